// The statements that an `eval fn` may run at compile time.

// A function without a result gives `()`, whether or not it says `return`.
eval fn Nothing(early: bool) { if (early) { return; } }
// eval: Nothing(true) => ()
// eval: Nothing(false) => ()
eval fn Ignores(n: i32) -> i32 {
  Nothing(n == 0);
  return n;
}
var ignored: array(bool, Ignores(1)) = (true,);

// Nothing can be assigned, so only its condition, `break` or `return` ends a loop.
eval fn Leaves(enter: bool) -> i32 {
  while (enter) {
    if (not enter) { continue; }
    break;
  }
  return 2;
}
var skipped: array(bool, Leaves(false)) = (true, true);
var left: array(bool, Leaves(true)) = (true, true);

eval fn Outside(n: i32) -> bool { return not (n > 0 and n < 10); }
eval fn Length(n: i32) -> i32 { return if Outside(n) or n == 5 then 1 else 2; }
var outside: array(bool, Length(11)) = (true,);
var inside: array(bool, Length(3)) = (true, true);
