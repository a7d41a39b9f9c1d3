// The built-in conversions, copying and destruction.

class Unfinished;
base class Base { var b: i32 = 0; }
class Derived { extend base: Base; }
class Wrapper { adapt Base; }

fn TakeUnfinished(u: Unfinished);
fn Incomplete(p: Unfinished*) {
  let _: Unfinished* = &*p;
  // error: IncompleteTypeInValueConversion
  TakeUnfinished(*p);
  // error: IncompleteTypeInConversion
  *p = {};
}

fn Pointers(derived: Derived*, base_class: Base*, fixed: const Base*, wrapper: Wrapper*) {
  let _: const Base* = derived;
  let _: Base = *derived;
  let _: Base = *fixed;
  // error: ConversionFailure
  let _: Derived* = base_class;
  // error: ConversionFailure
  fixed as Base*;
  fixed unsafe as Base*;
  // error: ConversionFailure
  wrapper as Base*;
  &(*wrapper as Base);
  // error: ConversionFailure
  let ref _: Base = *fixed;
}

fn Aggregates(pair: (i32, i32), ab: {.a: i32, .b: i32}, empty: {}) {
  let _: (i64, i64) = pair;
  let _: {.b: i64, .a: i32} = ab;
  // error: TupleInitElementCountMismatch
  let _: (i32,) = pair;
  // Elements convert implicitly, even under `as`.
  // error: ConversionFailure
  pair as (i8, i8);
  // An extra field is reported before a missing one.
  // error: StructInitUnexpectedFieldInLiteral
  let _: {.a: i32} = {.z = 1};
  // error: StructInitUnexpectedFieldInConversion
  let _: {.a: i32} = ab;
  // error: StructInitMissingFieldInLiteral
  let _: {.a: i32, .b: i32} = {.a = 1};
  // Defaults fill in for a literal alone.
  let _: Derived = {.base = {}};
  // error: StructInitMissingFieldInConversion
  let _: Base = empty;
  // error: ConversionFailure
  let _: Wrapper = {.b = 1};

  var _: array(i64, 2) = pair;
  // error: ArrayInitFromLiteralArgCountMismatch
  var _: array(i32, 2) = (1, 2, 3);
  // error: ArrayInitFromExprArgCountMismatch
  var _: array(i32, 3) = pair;
  // error: ArrayInitFromExprArgCountMismatch
  var _: array(i32, 1) = ();
}

fn Dependent(N:! Core.IntLiteral) {
  // error: ArrayInitDependentBound
  var _: array(i32, N) = (1, 2);
}

// Where a failure is reported.
fn Locations() {
  let _: i32 =
      // error: ConversionFailure
      true;
  // error: ConversionFailure
  var _: i32 =
      true;
  var _: (i32, (i32, i32)) = (1,
      // error: ConversionFailure
      (2,
       true));
}

fn MakeBase() -> Base;
fn Copies(b: Base, row: array(i32, 1), long: (i32, i32, i32, {.a: str})) {
  var _: Base = MakeBase();
  var _: (i32, i32, i32, {.a: str}) = long;
  var _: (i32, Base) = (1,
      // error: CopyOfUncopyableType
      b);
  // error: CopyOfUncopyableType
  var _: array(i32, 1) = row;
}

// A generic type can be destroyed only if its constraint says so.
fn Destroys[T:! Core.Copy, U:! Core.Copy & Core.Destroy](t: T, u: U, p: T*) -> T {
  var _: (U, T*) = (u, p);
  // error: MissingImplInMemberAccess
  var _: T = t;
  return t;
}

// A call's result gains `const` without a copy, and what `as` makes of a number is a value.
class Plain {}
fn GetPlain() -> Plain*;
fn GetConstPlain() -> const Plain* { return GetPlain(); }
fn Increase(ref n: i64);
fn IncreaseCast(n: i32) {
  // error: ValueForRefParam
  Increase(ref n as i64);
}

fn StrayTags(ref n: i64) {
  // error: RefTagNoRefParam
  ref n = 1;
  // error: RefTagNoRefParam
  ref n += 1;
  // error: AddrOfNonRef
  &(ref n);
}
