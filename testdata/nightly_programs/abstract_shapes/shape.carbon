library "shape";

// It has no virtual functions, so in a `Shape` it comes after the pointer to the vtable.
base class Labelled {
  var label: char;
}

abstract class Shape {
  extend base: Labelled;

  abstract fn Area(self) -> i32;
  abstract fn Scale(ref self, factor: i32);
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
