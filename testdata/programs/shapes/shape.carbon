library "shape";

import Core library "io";

// It has no virtual functions, so in a `Shape` it comes after the pointer to the vtable.
base class Labelled {
  var label: char;
}

base class Shape {
  extend base: Labelled;

  virtual fn Area(unused self) -> i32 { return 0; }
  virtual fn Scale(unused ref self, unused factor: i32) {}
  virtual fn Name(unused self) -> str { return "shape"; }

  fn Describe(self);
}

base class Rectangle {
  extend base: Shape;

  fn Make(label: char, width: i32, height: i32) -> Rectangle;

  override fn Area(self) -> i32;
  override fn Scale(ref self, factor: i32);
  override fn Name(unused self) -> str { return "rectangle"; }
  virtual fn Sides(self) -> (i32, i32) { return (self.width, self.height); }

  var width: i32;
  var height: i32;
}

fn Shape.Describe(self) {
  Core.PrintChar(self.label);
  Core.PrintStr(": ");
  Core.PrintStr(self.Name());
  Core.PrintChar(' ');
  Core.Print(self.Area());
}

fn Rectangle.Make(label: char, width: i32, height: i32) -> Rectangle {
  return {.base = {.base = {.label = label}}, .width = width, .height = height};
}

fn Rectangle.Area(self) -> i32 { return self.width * self.height; }

fn Rectangle.Scale(ref self, factor: i32) {
  self.width *= factor;
  self.height *= factor;
}
