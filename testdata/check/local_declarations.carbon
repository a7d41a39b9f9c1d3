// A function body can declare types, aliases and impls, which are in scope to the end of their block.

interface Shape { fn Sides() -> i32; }

fn Counts() -> i32 {
  class Square {}
  impl Square as Shape { fn Sides() -> i32 { return 4; } }
  alias Box = Square;
  return Box.(Shape.Sides)();
}

fn Clashes(unused n: i32) {
  class Twice {}
  // error: NameDeclDuplicate
  alias Twice = Shape;
}

fn Ends() {
  if (true) { class Inner {} }
  // error: NameNotFound
  var _: Inner;
}

fn Groups() {
  // error: NamespaceDeclNotAtTopLevel
  namespace Tools;
}
