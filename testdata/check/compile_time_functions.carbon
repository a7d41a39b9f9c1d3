// `eval fn` and `musteval fn`.

eval fn Factorial(n: i32) -> i32 { return if n == 0 then 1 else n * Factorial(n - 1); }
// eval: Factorial(5) => 120
var table: array(bool, Factorial(3)) = (true, true, true, true, true, true);

musteval fn Pick(wide: bool) -> type {
  if (wide) { return i64; }
  return i8;
}
var picked: Pick(true) = 1_000;

fn Ordinary() -> i32;
// Only the path that runs matters.
eval fn Sometimes(call: bool) -> i32 {
  if (call) {
    return Ordinary();
  }
  return 0;
}
eval fn Ahead() -> i32;

fn Calls(n: i32, flag: bool) {
  Factorial(n);
  Sometimes(false);
  Sometimes(flag);
  // error: NonConstantCallToCompTimeOnlyFunction
  Pick(flag);
  // With no body yet, the call is a run-time value.
  // error: InvalidArrayExpr
  array(i32, Ahead());
}

// A call with constant arguments always runs, and has no run-time fallback.
eval fn Always() -> i32 {
  // error: EvalRequiresConstantValue
  return Ordinary();
}
fn CallAlways() { Always(); }

// Parameters are run-time values in the body.
eval fn PointerTo(T: type) {
  // error: TypeExprEvaluationFailure
  T*;
}

// A symbolic argument puts the call off until there is a specific.
fn Buffer(N:! i32) { var _: array(i32, Factorial(N)); }
fn UseBuffer() { Buffer(3); }

// A conversion to a type that a call will give waits for each specific.
eval fn Number(Wide:! bool) -> type { return if Wide then i64 else bool; }
fn Waits(Wide:! bool) { let unused n: Number(Wide) = 1; }
fn Specifics() {
  Waits(true);
  // error: ResolvingSpecificHere
  Waits(false);
}
