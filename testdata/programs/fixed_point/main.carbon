// Roots, a series and a fractal in fixed-point arithmetic, and a root in floating point.

import Core library "io";
import Core library "range";
import Fixed;

alias Number = Fixed.Number;

fn SquareRoot(square: Number) -> Number {
  var root: Number = square;
  for (_: i32 in Core.Range(12)) { root = (root + square / root) / (2 as i32); }
  return root;
}

fn Exponential(x: Number) -> Number {
  var (sum: Number, term: Number) = (Number.Ratio(1, 1), Number.Ratio(1, 1));
  for (n: i32 in Core.InclusiveRange(1, 12)) {
    term = term * x / n;
    sum = sum + term;
  }
  return sum;
}

fn Escapes(c: {.re: Number, .im: Number}) -> bool {
  var z: {.re: Number, .im: Number} = c;
  for (_: i32 in Core.Range(30)) {
    if ((z.re * z.re + z.im * z.im).Raw() > 4 << 16) { return true; }
    z = {.re = z.re * z.re - z.im * z.im + c.re, .im = z.re * z.im + z.re * z.im + c.im};
  }
  return false;
}

fn FloatRoot[N:! Core.IntLiteral](square: Core.Float(N), scale: Core.Float(N)) -> i32 {
  let two: Core.Float(N) = (2 as i32) as Core.Float(N);
  var root: Core.Float(N) = square;
  for (_: i32 in Core.Range(8)) { root = (root + square / root) / two; }
  return (root * scale) unsafe as i32;
}

fn Run() {
  SquareRoot(Number.Ratio(2, 1)).Print();
  SquareRoot(Number.Ratio(1000, 1)).Print();
  Exponential(Number.Ratio(1, 1)).Print();
  Exponential(Number.Ratio(-3, 2)).Print();
  for (row: i32 in Core.InclusiveRange(-4, 4)) {
    for (column: i32 in Core.InclusiveRange(-20, 6)) {
      let escapes: bool = Escapes({.re = Number.Ratio(column, 10), .im = Number.Ratio(row, 4)});
      if (escapes) { Core.PrintStr("."); } else { Core.PrintStr("#"); }
    }
    Core.PrintChar('\n');
  }
  Core.Print(FloatRoot(2.0 as f32, 100000.0 as f32));
  Core.Print(FloatRoot(2.0 as f64, 1000000000.0 as f64));
}
