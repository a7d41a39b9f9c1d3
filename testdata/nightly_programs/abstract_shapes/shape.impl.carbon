impl library "shape";

import Core library "io";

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
