// A parameter may be a tuple pattern, which takes one argument apart.

fn Area((w: i32, h: i32)) -> i32 { return w * h; }
fn Nested((a: i32, (b: i32, c: i32)), (d: i32)) -> i32 { return a + b + c + d; }

fn Calls(size: (i32, i32)) {
  Area((2, 3));
  Area(size);
  Nested((1, size), 4);
  // The compiler reports these two at the parameter. We report them at the argument, which is what must change.
  // error: TuplePatternSizeDoesntMatchLiteral
  Area((1, 2, 3));
  // error: ConversionFailure
  Area(1);
}

// Generic parameters are deduced from the elements.
fn First[T:! Core.Copy, U:! type]((first: T, _: U)) -> T { return first; }
fn Deduces(n: i32, flag: bool) -> i32 { return First((n, flag)); }
