// The group `suspicious`: classic mistakes that are right for some callers.

import Core library "io";
import Core library "range";

// warning: widened-late
fn Implicit(a: i16, b: i16) -> i32 { return a * b; }
// says: which overflows `i16` before it becomes `i32`
// warning: widened-late
fn Explicit(a: u32, b: u32) -> u64 { return (a * b) as u64; }
// warning: widened-late
fn Seconds(s: i32) -> i64 { return (s * 1000) as i64; }
// warning: widened-late
fn Sum(a: u8, b: u8) -> u16 { return (a + b) as u16; }
// warning: widened-late
fn Shifted(b: u8) -> u32 { return (b << 4) as u32; }
// warning: widened-late
fn Bit(n: u32) -> u64 { let one: u32 = 3; return (one << n) as u64; }
// warning: widened-late
fn ByName(a: i32, b: i32) -> i64 { let area: i32 = a * b; return area; }
// warning: widened-late
fn Wide(a: i64, b: i64) -> i128 { return (a * b) as i128; }
fn Dot(a: array(i16, 4)*, b: array(i16, 4)*) -> i64 {
  var sum: i64 = 0;
  for (i: i32 in Core.Range(4)) {
    // warning: widened-late
    sum += (*a)[i] * (*b)[i];
  }
  return sum;
}
class Box {
  // warning: widened-late
  fn Area(self) -> i64 { return (self.width * self.height) as i64; }
  var width: i32;
  var height: i32;
}

// warning: midpoint-overflow
fn Midpoint(low: i32, high: i32) -> i32 { return (low + high) / 2; }
// warning: midpoint-overflow
fn ShiftedMidpoint(low: u64, high: u64) -> u64 { return (low + high) >> 1; }
fn Root(n: i32) -> i32 {
  var low: i32 = 0;
  var high: i32 = n;
  while (low < high) {
    // warning: midpoint-overflow
    let middle: i32 = (low + high) / 2;
    if (middle < n) { low = middle + 1; } else { high = middle; }
  }
  return low;
}

// warning: divided-first
fn Millivolts(x: i32) -> i32 { return x / 1000 * 3300; }
// warning: divided-first
fn Percent(part: u32, whole: u32) -> u32 { return 100 * (part / whole); }
// warning: integer-quotient
fn Ratio(x: i32, n: i32) -> f32 { return (x / n) as f32; }
// warning: integer-quotient
fn Halved(x: u8) -> f64 { return (x / 2) as f64; }
// warning: integer-quotient
fn Fahrenheit(c: f64) -> f64 { return c * ((9 / 5) as f64); }
// warning: float-equality
fn Equal(a: f32, b: f32) -> bool { return a + b == (0.3 as f32); }
// warning: float-equality
fn Differ(a: f64, b: f64) -> bool { return a != b; }
// warning: wide-mask
fn WideMask(w: u32) -> u8 { return (w & 0xFFF) as u8; }
// warning: wide-mask
fn WideField(w: u64) -> u16 { return ((w >> 8) & 0x1FFFF) as u16; }
// warning: maybe-unformed
fn OnePath(p: bool) -> i32 { var n: i32; if (p) { n = 1; } return n; }
// says: with `p` = false, `n` is read before it has a value
// warning: maybe-unformed
fn NoElse(k: i32) -> i32 { var n: i32; if (k < 0) { n = 1; } else if (k > 0) { n = 2; } return n; }
// warning: maybe-unformed
fn NoRound(k: i32) -> i32 { var last: i32; for (i: i32 in Core.Range(k)) { last = i; } return last; }
// warning: wide-mask
fn ShiftedMask(w: u32) -> u8 { return ((w & 0xFFF0) >> 4) as u8; }
