// Welcome! The analyzer runs in this page, and works out values as you type.
// Hover over a name or an operator, change a number, or press Run.

import Core library "io";

fn Fib(n: i32) -> i32 {
  return if n < 2 then n else Fib(n - 1) + Fib(n - 2);
}

fn Mask(bits: u32) -> u32 {
  return ((1 as u32) << bits) - 1;
}

fn Run() {
  let answer: i32 = Fib(15);
  // Its hover has the bits.
  let low: u32 = Mask(12);
  // No float is exactly 0.1. Its hover has the error.
  let tenth: f32 = 0.1;
  // An `f32` has 24 bits, and this number needs 25.
  let large: f32 = 16_777_217 as f32;

  Core.PrintStr("Hello, Carbon!\n");
  Core.Print(answer + (low as i32));
  Core.Print((large * tenth) unsafe as i32);
}
