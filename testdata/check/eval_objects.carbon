// At compile time there are values, but no objects to read or write.

var counter: i32 = 0;

eval fn Reads() -> i32 {
  // error: EvalRequiresConstantValue
  return counter;
}
fn CallsReads() { Reads(); }

eval fn Declares(n: i32) -> i32 {
  // error: EvalRequiresConstantValue
  var copy: i32 = n;
  return copy;
}
fn CallsDeclares() { Declares(1); }

// With a run-time argument, it is an ordinary call.
fn Later(n: i32) -> i32 { return Declares(n); }

// A body that has an error gives no second one where it is called.
eval fn Broken() -> i32 {
  // error: NameNotFound
  return missing;
}
var unknown: array(bool, Broken());
