package Shapes library "plane";

interface Measure(Unit: type) {
  let Sides: Core.IntLiteral;
  fn Area(self) -> Unit;
}

base class Shape {
  virtual fn Name(unused self) -> str { return "shape"; }
}

class Square {
  extend base: Shape;
  override fn Name(unused self) -> str { return "square"; }
  fn Side(self) -> i32 { return self.sides[0]; }
  fn Scale(ref self, by: i32);
  fn Itself(ref self) -> Self* { return &self; }
  fn With[T: type](self, unused x: T) -> i32 { return self.Side(); }
  var sides: array(i32, 4);
}

fn Square.Scale(ref self, by: i32) {
  // A comment stays.
  self.sides[0] *= by;
  self.sides[1] = self.Itself()->Side();
}

impl Square as Measure(i32) where .Sides = 4 {
  fn Area(self) -> i32 { return self.Side() * self.Side(); }
}

class Metres {
adapt i32;
}

class Countdown {
  impl as Core.Iterate where .ElementType = i32 and .CursorType = i32 {
    fn NewCursor(self) -> i32 { return self.from; }
    fn Next(unused self, ref cursor: i32) -> Core.Optional(i32) {
      if (cursor == 0) { return Core.Optional(i32).None(); }
      --cursor;
      return Core.Optional(i32).Some(cursor);
    }
  }
  var from: i32;
}

class Grid(T: type) { fn Zero(generic N: i32) -> i32; }
fn Grid(unused T: type).Zero(generic N: i32) -> i32 { return N - N; }

fn AreaOf[T: type where .Self impls Measure(i32)](shape: T) -> i32 { return shape.(Measure(i32).Area)(); }

fn Total(ref square: Square, grid: array(array(i32, 2), 3), r#runtime: Metres) -> i32 {
  let Factor: i32 = 2;
  square.Scale(Factor);
  var sum: i32 = square.With(true) + AreaOf(square) + grid[2][1] + (r#runtime as i32);
  for (n: i32 in {.from = 3} as Countdown) { sum += n; }
  return sum;
}
