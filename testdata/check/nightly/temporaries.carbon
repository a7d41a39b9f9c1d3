// A temporary with a destructor may stand in any expression, even one that is not always evaluated.
// option: nightly
import Core library "range";

class Lock {
  fn Take() -> Self { return {.held = true}; }
  fn IsHeld(self) -> bool { return self.held; }
  fn Count(unused self) -> i32 { return 1; }
  impl as Core.DestroyImpl { fn Op(ref self) { self.held = false; } }
  var held: bool;
}

fn Sometimes(first: bool) -> bool { return first and Lock.Take().IsHeld(); }
fn Chosen(first: bool) -> i32 { return if first then Lock.Take().Count() else 0; }
// eval: Sometimes(false) => false
// eval: Sometimes(true) => true
// eval: Chosen(true) => 1

// The result is computed before the objects that it reads are destroyed.
fn ReadsFirst() -> bool {
  var lock: Lock = Lock.Take();
  return lock.held;
}
// eval: ReadsFirst() => true

fn Conditions() -> i32 {
  var count: i32 = 0;
  if (Lock.Take().IsHeld()) { ++count; }
  while (Lock.Take().Count() == count) { ++count; }
  return count;
}
// eval: Conditions() => 2

// Qualifiers don't hide a destructor.
base class Guard {
  impl as Core.DestroyImpl { fn Op(unused ref self) {} }
  var lock: Lock;
}
fn Qualified(var unused fixed: const Guard, var unused early: partial Guard) {}
