package Fixed;

import Core library "io";

// A number with 16 bits on each side of the point.
class Number {
  adapt i32;

  fn FromRaw(raw: i64) -> Number;

  fn Ratio(numerator: i64, denominator: i64) -> Number { return FromRaw((numerator << 16) / denominator); }

  fn Raw(self) -> i64 { return self as i32; }

  // In units of 0.0001, rounded down.
  fn Print(self) { Core.Print(((self.Raw() * 10000) >> 16) as i32); }
}

impl Number as Core.Copy {
  fn Op(self) -> Self = "primitive_copy";
}

// It copies, so it comes after the impl.
fn Number.FromRaw(raw: i64) -> Number { return (raw as i32) as Number; }

impl Number as Core.AddWith(Number) where .Result = Number {
  fn Op(self, other: Number) -> Number = "int.sadd";
}

impl Number as Core.SubWith(Number) where .Result = Number {
  fn Op(self, other: Number) -> Number = "int.ssub";
}

impl Number as Core.MulWith(Number) where .Result = Number {
  fn Op(self, other: Number) -> Number { return Number.FromRaw((self.Raw() * other.Raw()) >> 16); }
}

impl Number as Core.DivWith(Number) where .Result = Number {
  fn Op(self, other: Number) -> Number { return Number.Ratio(self.Raw(), other.Raw()); }
}

// The function takes a wider operand than the interface says, so it is called through a thunk.
impl Number as Core.DivWith(i32) where .Result = Number {
  fn Op(self, other: i64) -> Number { return Number.FromRaw(self.Raw() / other); }
}
