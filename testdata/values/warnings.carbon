// Each warning about values, where it is certain.

import Core library "range";

let billions: i32 = 2_000_000_000;
let half: i32 = billions / 2;
// warning: signed-overflow
let twice: i32 = billions + billions;
// says: `2000000000 + 2000000000` is 4000000000, which overflows `i32`, whose greatest value is 2147483647

fn Overflows(n: i32) -> i32 {
  var sum: i32 = half * 2;
  // warning: signed-overflow
  sum += half;
  var least: i8 = -128;
  // warning: signed-overflow
  let _: i8 = -least;
  // warning: signed-overflow
  let _: i8 = least / -1;
  // warning: signed-overflow
  --least;
  let wide: i256 = 1 << 254;
  // warning: signed-overflow
  let _: i256 = wide * 2;
  return sum + n;
}

fn Factorial() -> i32 {
  var product: i32 = 1;
  for (i: i32 in Core.InclusiveRange(1, 20)) {
    // warning: signed-overflow
    product *= i;
  }
  return product;
}
// says: this happens in round 13 of the loop

fn Divides(n: i32, m: u64) -> i32 {
  var parts: i32 = 3;
  parts -= 3;
  // warning: division-by-zero
  let _: u64 = m % 0;
  if (n == 0) {
    // warning: division-by-zero
    return 100 / n;
  }
  while (n > 5) {
    if (m > 7) {
      // warning: division-by-zero
      return n / parts;
    }
  }
  for (i: i32 in Core.Range(3)) {
    if (n > i) {
      // warning: division-by-zero
      return n % parts;
    }
  }
  return 0;
}

fn Shifts(n: u32, m: i64) -> u32 {
  let distance: i64 = -1;
  // warning: shift-out-of-range
  let _: i64 = m >> distance;
  // warning: shift-out-of-range
  return n << 32;
}

fn Indexes(a: array(i32, 10), n: i32) -> i32 {
  var sum: i32 = 0;
  for (i: i32 in Core.Range(11)) {
    // warning: index-out-of-bounds
    sum += a[i];
  }
  var j: i32 = 9;
  while (j >= -1) {
    // warning: index-out-of-bounds
    sum += a[j];
    --j;
  }
  if (n >= 10) {
    // warning: index-out-of-bounds
    return a[n];
  }
  let text: str = "abc";
  // warning: index-out-of-bounds
  let _: char = text[3];
  return sum;
}
// says: index 10 is out of bounds for `array(i32, 10)`, whose last index is 9

fn LongLoops() {
  var big: array(i32, 200_000);
  for (i: i32 in Core.InclusiveRange(0, 200_000)) {
    // warning: index-out-of-bounds
    big[i] = i;
  }
  var j: i32 = 0;
  while (j < 200_000) {
    // warning: index-out-of-bounds
    big[j + 1] = big[j];
    j += 1;
  }
}

fn NestedLoops(n: i32, ref grid: array(array(i32, 4), 4)) {
  for (row: i32 in Core.Range(n)) {
    for (column: i32 in Core.Range(5)) {
      // warning: index-out-of-bounds
      grid[row][column] = 0;
    }
  }
}

fn Casts() {
  let n: i32 = 300;
  // warning: value-changing-cast
  let _: u8 = n as u8;
  // warning: value-changing-cast
  let _: i8 = (-200 as i32) as i8;
  // warning: precision-loss
  let _: f32 = 16_777_217 as f32;
  let odd: i64 = 9_007_199_254_740_993;
  // warning: precision-loss
  let _: f64 = odd as f64;
  // warning: float-narrowing
  let _: f32 = (1.0e300 as f64) as f32;
  let tiny: f64 = 1.0e-300;
  // warning: float-narrowing
  let _: f32 = tiny as f32;
}
// says: `f32` can't hold 16777217, which becomes 16777216
// says: `u8` can't hold the `i32` 300, which becomes 44
// says: which becomes infinity

fn Floats(x: f64) {
  // warning: excess-digits
  var _: f32 = 3.14159265358979;
  // warning: excess-digits
  let _: f32 = 16777217.0;
  // warning: literal-underflow
  let _: f64 = 1.0e-400;
  let big: f64 = 1.0e308;
  // warning: absorbed-addend
  let _: f64 = big + (1.0 as f64);
  // warning: non-finite-result
  let _: f64 = big + big;
  // warning: non-finite-result
  let _: f64 = x / (0.0 as f64);
  // warning: non-finite-result
  let _: f32 = (0.0 as f32) / (0.0 as f32);
}

fn Compares(n: u32, byte: u8, m: i32) {
  // warning: constant-comparison
  let _: bool = n >= 0;
  // warning: constant-comparison
  let _: bool = byte > 255;
  // warning: constant-comparison
  let _: bool = (m & 15) == 16;
  // warning: constant-comparison
  let _: bool = m % 10 < 10;
  // warning: constant-comparison
  let _: bool = (byte as i32) < 0;
}
// says: this is always `true`: the left side is a `u32`, from 0 to 4294967295, and the right side is 0

fn Generic[T:! type](unused x: T, n: i32) -> i32 {
  let zero: i32 = 0;
  // warning: division-by-zero
  return n / zero;
}

// A call can return a constant whatever its other arguments, and a pointer can set a variable.
fn SecondOf(unused first: i32, second: i32) -> i32 { return second; }
fn ThroughCall(p: i32) -> i32 {
  // warning: division-by-zero
  return p / SecondOf(p, 0);
}
fn ThroughPointer(p: i32) -> i32 {
  var d: i32 = p;
  let q: i32* = &d;
  *q = 0;
  // warning: division-by-zero
  return p / d;
}

// says: 65504.0 does not fit
fn LargestHalf() -> u8 {
  let half: f16 = 65504.0;
  // warning: value-changing-cast
  return half unsafe as u8;
}
