package Shapes library "plane" api;

interface Measure(Unit:! Type) {
  let Sides:! Core.IntLiteral();
  fn Area[self: Self]() -> Unit;
}

base class Shape {
  virtual fn Name[unused self: Self]() -> String { return "shape"; }
}

class Square extends Shape {
  impl fn Name[unused self: Self]() -> String { return "square"; }
  fn Side[me: Self]() -> i32 { return me.sides[0]; }
  fn Scale[addr self: Self*](by: i32);
  fn Itself[addr me: Self*]() -> Self* { return me; }
  fn With[self: Self, T:! type](unused x: T) -> i32 { return self.Side(); }
  var sides: [i32; 4];
}

fn Square.Scale[addr self: Self*](by: i32) {
  // A comment stays.
  self->sides[0] *= by;
  (*self).sides[1] = self->Itself()->Side();
}

external impl Square as Measure(i32) where .Sides = 4 {
  fn Area[self: Self]() -> i32 { return self.Side() * self.Side(); }
}

adapter Metres for i32 {
}

class Countdown {
  impl as Core.Iterate where .ElementType = i32 and .CursorType = i32 {
    fn NewCursor[self: Self]() -> i32 { return self.from; }
    fn Next[unused self: Self](cursor: i32*) -> Core.Optional(i32) {
      if (*cursor == 0) { return Core.Optional(i32).None(); }
      --*cursor;
      return Core.Optional(i32).Some(*cursor);
    }
  }
  var from: i32;
}

class Grid(T:! type) { fn Zero(N:! i32) -> i32; }
fn Grid(T:! type).Zero(N:! i32) -> i32 { return N - N; }

fn AreaOf[T:! type where .Self is Measure(i32)](shape: T) -> i32 { return shape.(Measure(i32).Area)(); }

fn Total(ref square: Square, grid: [[i32; 2]; 3], runtime: Metres) -> i32 {
  let Factor: i32 = 2;
  square.Scale(Factor);
  var sum: i32 = square.With(true) + AreaOf(square) + grid[2][1] + (runtime as i32);
  for (n: i32 in {.from = 3} as Countdown) { sum += n; }
  return sum;
}
