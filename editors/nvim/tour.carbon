// A tour in three steps. Change whatever you like: this copy is yours.

import Core library "io";

fn Mask(bits: u32) -> u32 {
  return ((1 as u32) << bits) - 1;
}

// 1. Hover over `low_bits` to see its value, in hexadecimal and in binary too.
fn Run() {
  let low_bits: u32 = Mask(12);
  Core.Print(low_bits as i32);
}

// 2. The product does not fit. Make `days` an `i64`, and the warning goes.
fn Milliseconds() -> i64 {
  let days: i32 = 30;
  return days * 86_400_000;
}

// 3. Show the assembly with the cursor in here, and then change the 8 to a 7.
fn Scale(value: u64) -> u64 {
  return value * 8;
}
