// A field has the qualifiers of the object that it is in.

base class Shape { var sides: i32; }
base class Polygon {
  extend base: Shape;
  var closed: bool;
}

// Of a `partial` object only the base is partial, as the other fields are complete objects.
fn Partial(p: partial Polygon*) -> bool* {
  let _: partial Shape* = &p->base;
  // error: ConversionFailure
  let _: Shape* = &p->base;
  return &p->closed;
}

fn Const(p: const Polygon*) -> const bool* {
  // error: ConversionFailure
  let _: bool* = &p->closed;
  return &p->closed;
}
