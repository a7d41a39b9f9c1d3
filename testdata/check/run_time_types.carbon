// A type or a facet that is passed like any other value is no constant, so little can be done with it.

interface Shape { fn Sides() -> i32; }

fn Passes(T: type) -> type { return T; }
fn Forgets(S: Shape) -> type { return S; }

fn Converts(T: type) {
  // error: SemanticsTodo
  let _: Shape = T;
}

fn Calls(S: Shape) {
  // error: SemanticsTodo
  S.(Shape.Sides)();
}
