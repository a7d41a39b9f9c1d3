// All of this compiles, and each function has a bug. A warning is either
// certain, or comes with inputs for which the fault really happens.

import Core library "io";

// The product is computed in 32 bits. Make `days` an `i64`.
fn Milliseconds() -> i64 {
  let days: i32 = 30;
  return days * 86_400_000;
}

// The guard lets one index too many through.
fn Lookup(table: array(i32, 8), index: i32) -> i32 {
  if (index < 0 or index > 8) {
    return 0;
  }
  return table[index];
}

// The mask allows a divisor of zero.
fn Share(total: u32, flags: u32) -> u32 {
  return total / (flags & 7);
}

// Run stops at the fault, and links to it.
fn Run() {
  let primes: array(i32, 8) = (2, 3, 5, 7, 11, 13, 17, 19);
  var index: i32 = Core.ReadChar() + 1;
  while (true) {
    Core.Print(Lookup(primes, index));
    ++index;
  }
}
