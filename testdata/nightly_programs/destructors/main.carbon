// Each object prints its number when it is destroyed.

import Core library "io";

class Loud {
  fn Make(number: i32) -> Self { return {.number = number}; }
  impl as Core.DestroyImpl {
    fn Op(ref self) { Core.Print(self.number); }
  }
  var number: i32;
}

class Pair {
  impl as Core.DestroyImpl {
    fn Op(unused ref self) { Core.PrintStr("pair\n"); }
  }
  var first: Loud;
  var second: Loud;
}

base class Owner { var owned: Loud; }
class Heir {
  extend base: Owner;
  var own: Loud;
}

fn Scopes() {
  Core.PrintStr("scopes\n");
  var unused outer: Loud = {.number = 3};
  var unused later: Loud = {.number = 2};
  if (true) {
    var unused inner: Loud = {.number = 1};
  }
}

fn Jumps() {
  Core.PrintStr("jumps\n");
  for (round: i32 in Core.Range(5)) {
    var unused each: Loud = {.number = round};
    if (round == 0) { continue; }
    if (round == 2) { break; }
    var unused rest: Loud = {.number = 10 + round};
  }
}

// The result is computed before the locals go.
fn Early(leaves: bool) -> i32 {
  var kept: Loud = {.number = 1};
  if (leaves) { return kept.number + 100; }
  var unused more: Loud = {.number = 2};
  return 200;
}

fn Parts() {
  Core.PrintStr("parts\n");
  var unused row: array(Loud, 2) = ({.number = 8}, {.number = 7});
  var unused tuple: (Loud, i32, Loud) = ({.number = 6}, 0, {.number = 5});
  var unused heir: Heir = {.base = {.owned = {.number = 4}}, .own = {.number = 3}};
  var unused pair: Pair = {.first = {.number = 2}, .second = {.number = 1}};
}

fn NumberOf(loud: Loud) -> i32 { return loud.number; }

fn Temporaries() {
  Core.PrintStr("temporaries\n");
  Loud.Make(1);
  Core.Print(NumberOf(Loud.Make(2)) + 100);
  let bound: Loud = Loud.Make(3);
  Core.Print(bound.number + 100);
}

fn Returned() -> Loud {
  returned var result: Loud = {.number = 1};
  return var;
}

fn Hold[T: Core.Destroy](unused var held: T) {}

fn Drop(generic T: Core.Destroy & Core.Default) { var unused local: T; }
impl Loud as Core.Default {
  fn Op() -> Self { return {.number = 3}; }
}

fn Run() {
  Scopes();
  Jumps();
  Core.PrintStr("returns\n");
  Core.Print(Early(true));
  Core.Print(Early(false));
  Parts();
  Temporaries();
  Core.PrintStr("calls\n");
  Returned();
  Hold(Loud.Make(2));
  Drop(Loud);
}
