// A `default fn` of an interface can be defined after the interface, where it sees the interface's members.
// option: nightly

interface Shape {
  fn Sides(self) -> i32;
  default fn Corners(self) -> i32;
}
fn Shape.Corners(self) -> i32 { return self.Sides(); }
