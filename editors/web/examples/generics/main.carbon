// Go to the definition of `Shape`, or rename `Area` in both files at once.
// Typed IR shows what the checker makes of the function at the cursor.

import Core library "io";
import library "shapes";

// Hover over `first` to see what it is in each use.
fn Larger[T: Shape, U: Shape](first: T, second: U) -> i32 {
  let one: i32 = first.Area();
  let other: i32 = second.Area();
  return if one > other then one else other;
}

fn Run() {
  let square: Square = {.side = 6};
  let triangle: Triangle = {.width = 12, .height = 7};
  let area: i32 = Larger(square, triangle);
  Core.Print(area);
}
