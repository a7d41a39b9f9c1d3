// A tuple literal converts with `as` to an adapter of a tuple, whatever the categories of its elements.

class Size { adapt (i32, i32); }
fn Measure() -> i32 { return 3; }

fn Width(height: i32) -> i32 {
  var stored: Size = (Measure(), height) as Size;
  let held: Size = (Measure(), height) as Size;
  return (stored as (i32, i32)).0 + (held as (i32, i32)).1;
}

fn Implicitly(height: i32) {
  // error: ConversionFailure
  let _: Size = (1, height);
}
