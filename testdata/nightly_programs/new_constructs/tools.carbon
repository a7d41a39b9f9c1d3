library "tools";

interface Weight {
  fn Of(self) -> i32;
}

interface Light {}

match_first {
  impl forall [T: Light] T as Weight { fn Of(unused self) -> i32 { return 1; } }
  impl forall [T: type] T as Weight { fn Of(unused self) -> i32 { return 100; } }
}

fn Repeat[template F: type](step: F, start: i32, times: i32 = 3) -> i32 {
  var value: i32 = start;
  for (_: i32 in Core.Range(times)) { value = step(value); }
  return value;
}

fn Area[template T: type](shape: T) => shape.w * shape.h;
