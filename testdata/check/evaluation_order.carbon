// All operands run before any is read.

fn Bump(ref n: i32) -> i32 {
  ++n;
  return n;
}
fn Add(ref total: i32, amount: i32) { total += amount; }

fn Argument() -> i32 {
  var n: i32 = 1;
  Add(ref n, Bump(ref n));
  return n;
}
// eval: Argument() => 4

fn Pattern() -> i32 {
  var n: i32 = 1;
  let (first: i32, second: i32) = (n, Bump(ref n));
  return first * 10 + second;
}
// eval: Pattern() => 22
