// option: nightly

class Guard {
  impl as Core.DestroyImpl {
    fn Op(ref self) { *self.count += 1; }
  }
  var count: i32*;
}
class Holder { var guards: array(Guard, 2); }

fn AfterScope(total: i32) -> i32 {
  var count: i32 = 0;
  if (true) { var unused guard: Guard = {.count = &count}; }
  return total / count;
}
// eval: AfterScope(6) => 6

fn BeforeScopeEnds(total: i32) -> i32 {
  var count: i32 = 0;
  var unused guard: Guard = {.count = &count};
  // warning: division-by-zero
  return total / count;
}

fn Make(count: i32*) -> Guard { return {.count = count}; }

fn Exits() -> i32 {
  var count: i32 = 0;
  for (round: i32 in Core.Range(4)) {
    var unused holder: Holder = {.guards = (Make(&count), Make(&count))};
    if (round == 0) { continue; }
    Make(&count);
    if (round == 2) { break; }
  }
  return count;
}
// eval: Exits() => 8
