library "shapes";

// Anything that covers a part of the plane.
interface Shape {
  fn Area(self) -> i32;
}

class Square {
  var side: i32;

  extend impl as Shape {
    fn Area(self) -> i32 { return self.side * self.side; }
  }
}

class Triangle {
  var width: i32;
  var height: i32;

  extend impl as Shape {
    fn Area(self) -> i32 { return self.width * self.height / 2; }
  }
}
