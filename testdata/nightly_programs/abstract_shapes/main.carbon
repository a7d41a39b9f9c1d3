// Virtual calls across three files, with abstract, inherited and generic overriders.

import Core library "io";
import library "shape";

class Frame {
  extend base: Rectangle;

  override fn Area(self) -> i32 { return self.width * self.height - self.hole; }
  override fn Name(unused self) -> str { return "frame"; }
  override fn Sides(self) -> (i32, i32) { return (self.width, self.hole); }

  var hole: i32;
}

class Tiles(Count: i32) {
  extend base: Shape;

  override fn Area(self) -> i32 { return Count * self.side * self.side; }
  override fn Scale(ref self, factor: i32) { self.side *= factor; }

  var side: i32;
}

fn PrintSides(rectangle: Rectangle) {
  let (first: i32, second: i32) = rectangle.Sides();
  Core.Print(first * 100 + second);
}

fn Run() {
  var rectangle: Rectangle = Rectangle.Make('a', 3, 4);
  var frame: Frame = {.base = {.base = {.base = {.label = 'b'}}, .width = 5, .height = 6}, .hole = 7};
  var tiles: Tiles(3) = {.base = {.base = {.label = 'c'}}, .side = 2};
  var shapes: array(Shape*, 3) = (&rectangle, &frame, &tiles);
  for (shape: Shape* in shapes) {
    shape->Describe();
    shape->Scale(2);
    shape->Describe();
  }
  PrintSides(rectangle);
  PrintSides(frame);

  let labelled: Labelled* = &tiles;
  Core.PrintChar(labelled->label);
  Core.PrintChar('\n');
}
