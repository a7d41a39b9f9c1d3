// Uses what only the nightly dialect has.

import Core library "io";
import library "tools";

class Feather { impl as Light {} }
class Stone {}
class Window { var w: i32; var h: i32; }

alias Twice = fn (n: i32) -> i32 { return n + n; };

fn Size() -> auto { return {.w = 6 as i32, .h = 7 as i32}; }

fn Run() {
  Core.Print(Repeat(Twice, 5));  // 5 * 2 * 2 * 2
  Core.Print(Repeat(fn (n: i32) => n * n, 3, 2));
  let {.w = width: i32, h: i32} = Size();
  var sum: typeof(h) = width + h;
  let extra: auto = 100 as i32;
  sum += extra;
  Core.Print(sum);
  Core.Print(Area(Size()) + Area({.w = 2, .h = 4} as Window));
  Core.Print(({} as Feather).(Weight.Of)() + ({} as Stone).(Weight.Of)());
  let half: f64 = 0.75 - 0.25;
  Core.Print((half * (10.0 as f64)) unsafe as i32);
}
