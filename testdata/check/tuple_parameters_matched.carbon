// Tuple patterns where two signatures must agree. The 2026-06 compiler crashes on these, so they follow the design.

fn Area((w: i32, h: i32)) -> i32;
fn Area((w: i32, h: i32)) -> i32 { return w * h; }

// A redeclaration repeats the names inside the tuple too.
fn Move((x: i32, y: i32));
// error: RedeclParamDiffers
fn Move((unused x: i32, unused z: i32)) {}

// An impl's function may take apart what the interface passes whole, and the reverse.
interface Whole { fn Take(self, pair: (i32, i32)); }
interface Parts { fn Take(self, (a: i32, b: i32)); }
class Both {
  impl as Whole { fn Take(self, (a: i32, b: i32)); }
  impl as Parts { fn Take(self, pair: (i64, i64)); }
}
