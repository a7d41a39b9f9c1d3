// option: nightly

fn Offset(p: i32*, count: u64) -> i32* = "pointer.offset";

fn Third() -> i32 {
  var numbers: array(i32, 3) = (10, 20, 30);
  return *Offset(&numbers[0], 2);
}
// eval: Third() => 30

// The result has the operand's type.
// error: InvalidBuiltinSignature
fn Invalid(p: i32*, count: u64) -> i64* = "pointer.offset";
