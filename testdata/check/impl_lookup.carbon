// Which impl a query selects.

interface Pick { let Is:! type; }
class A {}
class B {}
class Box(T:! type) {}
interface Rare {}

impl forall [T:! type] T as Pick where .Is = i8 {}
impl forall [T:! type] (T, B) as Pick where .Is = i16 {}
impl forall [T:! type] (A, T) as Pick where .Is = i32 {}
impl forall [T:! Rare] Box(T) as Pick where .Is = i64 {}
final impl forall [T:! type] T* as Pick where .Is = u8 {}

// The later hole wins, and a candidate whose constraints fail is passed over.
// eval: (A, B).(Pick.Is) => i32
// eval: ((B, B) as Pick).Is => i16
// eval: Box(A).(Pick.Is) => i8

// A symbolic query learns the members of a final impl alone.
fn Symbolic(T:! type, known: (T*).(Pick.Is), opaque: Box(T).(Pick.Is)) {
  let _: u8 = known;
  // error: ConversionFailure
  let _: i8 = opaque;
}

// Each specific looks again.
fn Chosen(T:! type) -> T.(Pick.Is)* { return Chosen(T); }
fn Concrete() -> i16* { return Chosen((B, B)); }

// A lookup sees earlier impls only, and a failure is not remembered.
interface Later {}
// error: ConversionFailureTypeToFacet
alias Before = A as Later;
impl A as Later {}
alias After = A as Later;

// A success is, so a better impl can't come afterwards.
interface Poisoned {}
impl forall [T:! type] T as Poisoned {}
// says: this one would win
// error: PoisonedImplLookupConcreteResult
alias First = A as Poisoned;
alias Second = A as Poisoned;
impl A as Poisoned {}

interface Zebra {}
interface Hen {}
interface Egg {}
impl forall [T:! Hen] T as Egg {}
impl forall [T:! Egg] T as Hen {}
// error: ImplLookupCycle, ConversionFailureTypeToFacet
alias Neither = A as Hen;
// The interface that is declared first is looked up first, so the cycle is not reached.
// error: ConversionFailureTypeToFacet
alias NoZebra = A as (Hen & Zebra);

// The message tells why a candidate did not apply.
interface Wanted {}
impl forall [T:! Rare] Box(T) as Wanted {}
// says: `B` does not implement `Rare`
// error: ConversionFailureTypeToFacet
alias Explained = Box(B) as Wanted;

// The compiler supplies these.
alias Fits = u8 as Core.IntFitsIn(i16);
alias FitsFloat = i16 as Core.IntFitsIn(f32);
alias Destroyed = (A, array(Box(B), 2), {.p: A*}) as Core.Destroy;
// error: ConversionFailureTypeToFacet
alias SignLost = i8 as Core.IntFitsIn(u64);
// error: ConversionFailureTypeToFacet
alias Inexact = i32 as Core.IntFitsIn(f32);
// error: ConversionFailureTypeToFacet
alias Narrower = f64 as Core.FloatFitsIn(f32);
