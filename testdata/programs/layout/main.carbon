// Objects that share padding, and values whose form differs from their objects'.

import Core library "io";

base class Padded {
  var wide: i64;
  var narrow: i8;
}

// `tail` sits in the padding of `head`, so writing a whole `head` must leave it alone.
class Packed {
  var head: Padded;
  var tail: i8;
  var odd: (i24, i8);
}

choice Direction { North, East, South }

class Point {
  var x: i32 = 3;
  var y: i32 = 4;
}

fn MakePadded(narrow: i8) -> Padded { return {.wide = -1, .narrow = narrow}; }

fn Sum(nested: ((Point,), bool, (i32, Point))) -> i32 {
  return if nested.1 then (nested.0).0.x + (nested.2).0 + (nested.2).1.y else 0;
}

fn Negate(single: (bool,)) -> (bool,) { return (not single.0,); }

fn Order(a: i32, b: i32) -> (i32, i32) { return if a < b then (a, b) else (b, a); }

fn Larger(ref a: i32, ref b: i32) -> ref i32 {
  if (a > b) { return a; }
  return b;
}

fn Noisy(value: i32) -> i32 {
  Core.Print(value);
  return value;
}

fn Defaults() -> {} {
  Core.PrintStr("defaults\n");
  return {};
}

class Nothing {}

fn Ignore(_: Direction, _: ()) {}

fn First() -> i32 {
  fn Local() -> i32 { return 1; }
  return Local();
}

fn Second() -> i32 {
  fn Local() -> i32 { return 20; }
  return Local();
}

fn Run() {
  var packed: Packed = {.head = MakePadded(1), .tail = 5, .odd = (-2, 6)};
  packed.head = MakePadded(2);
  packed.odd.0 -= 1;
  Core.Print(packed.head.narrow);
  Core.Print(packed.tail);
  Core.Print(packed.odd.0);
  Core.Print(packed.odd.1);

  var point: Point = {.y = 40};
  Core.Print(Sum(((point,), true, (500, point))));
  var single: (bool,) = Negate((false,));
  Core.Print(if single.0 then 1 else 0);
  var (low: i32, high: i32) = Order(9, 2);
  Larger(ref low, ref high) += 10;
  Core.Print(low * 100 + high);

  point = {.x = Noisy(7), .y = Noisy(8)};
  Core.Print(point.x * 10 + point.y);
  Ignore(Direction.South, ());
  Core.Print(First() + Second());

  // The result is a constant, but the call still runs.
  var unused nothing: Nothing = Defaults();

  var points: (Point, Point) = ({}, {.y = 9});
  let view: (Point, Point) = points;
  Noisy(view.0.y);
  Noisy(view.1.y);
}
