// What the 2026-06 compiler gets wrong: fields in another order than the type's, a result that is a value, and a
// choice between strings.

import Core library "io";

base class Padded {
  var wide: i64;
  var narrow: i8;
}

// `tail` sits in the padding of `head`, which is initialized after it.
class Packed {
  var head: Padded;
  var tail: i8;
}

class Point {
  var x: i32 = 3;
  var y: i32 = 4;
}

fn MakePadded(narrow: i8) -> Padded { return {.wide = -1, .narrow = narrow}; }

fn View(ref points: (Point, Point)) ->? form(val (Point, Point)) { return points; }

fn Noisy(value: i32) -> i32 {
  Core.Print(value);
  return value;
}

fn Run() {
  var packed: Packed = {.tail = 5, .head = MakePadded(1)};
  Core.Print(packed.tail);

  // Fields are evaluated as they are written, not as they are declared.
  var point: Point = {.y = Noisy(7), .x = Noisy(8)};
  Core.Print(point.x * 10 + point.y);

  var points: (Point, Point) = ({}, {.y = 9});
  let view: (Point, Point) = View(ref points);
  Noisy(view.0.y);
  Noisy(view.1.y);
  Core.PrintStr(if view.0.y == 4 then "four\n" else "other\n");
}
