// `self` is the first explicit parameter of a method.

class Pen {
  fn Plain(self);
  fn Typed(self: Self);
  fn Grouped((self));
  fn Changes(ref self);
  // error: SelfInImplicitParamList
  fn Implicit[self: Self]();
}

fn Uses(pen: Pen) {
  pen.Plain();
  pen.Typed();
  // error: ValueForRefParam
  pen.Changes();
}
