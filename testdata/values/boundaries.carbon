// Faults at a value that the code's own guard, mask or clamp admits. Each has a witness.

import Core library "io";
import Core library "range";

// warning: index-out-of-bounds
fn Guard(a: array(i32, 8)*, i: i32) -> i32 { if (i >= 0 and i <= 8) { return (*a)[i]; } return 0; }
// says: with `i` = 8, index 8 is out of bounds for `array(i32, 8)`, whose last index is 7
// warning: index-out-of-bounds
fn EarlyReturn(a: array(u8, 16), i: i32) -> u8 { if (i < 0 or i > 16) { return 0; } return a[i]; }
// warning: index-out-of-bounds
fn Mirrored(a: array(u8, 16), i: i32) -> u8 { if (not (16 >= i)) { return 0; } return a[i]; }
// warning: index-out-of-bounds
fn Unsigned(a: array(u8, 16), i: u64) -> u8 { return if i <= 16 then a[i as i32] else 0 as u8; }
// warning: index-out-of-bounds
fn Below(a: array(i32, 8)*, i: i32) -> i32 { if (i >= 0 and i < 8) { return (*a)[i - 1]; } return 0; }
// warning: index-out-of-bounds
fn Neighbour(a: array(i32, 8)*, i: i32) -> i32 { if (i >= 0 and i < 8) { return (*a)[i + 1]; } return 0; }
// warning: index-out-of-bounds
fn Named(a: array(i32, 8)*, i: i32) -> i32 { let ok: bool = i >= 0 and i <= 8; if (ok) { return (*a)[i]; } return 0; }
// warning: index-out-of-bounds
fn WithFlag(a: array(i32, 8)*, i: i32, on: bool) -> i32 { if (not on and i <= 8) { return (*a)[i]; } return 0; }
// says: with `i` = 8 and `on` = false
fn Grid(g: array(i32, 12)*, row: i32, column: i32) -> i32 {
  if (row < 0 or row >= 3 or column < 0 or column > 4) { return 0; }
  // warning: index-out-of-bounds
  return (*g)[row * 4 + column];
}
// warning: index-out-of-bounds
fn Prints(a: array(i32, 8)*, i: i32) { if (i <= 8) { Core.Print(i); Core.Print((*a)[i]); } }
// warning: index-out-of-bounds
fn UpTo(a: array(i32, 8)*, n: i32) { if (n > 9) { return; } for (i: i32 in Core.Range(n)) { (*a)[i] = 0; } }
// warning: index-out-of-bounds
fn Search(a: array(i32, 8)*, key: i32) -> i32 { var i: i32 = 0; while (i <= 8 and (*a)[i] != key) { ++i; } return i; }
fn Finds(a: array(i32, 8)*, key: i32) -> i32 {
  for (i: i32 in Core.InclusiveRange(0, 8)) {
    // warning: index-out-of-bounds
    if ((*a)[i] == key) { return i; }
  }
  return -1;
}
// warning: index-out-of-bounds
fn Text(i: i32) -> char { let digits: str = "0123"; if (i >= 0 and i <= 4) { return digits[i]; } return 'x'; }

// warning: index-out-of-bounds
fn Mask(t: array(u32, 256)*, c: u32) -> u32 { return (*t)[(c & 0x1FF) as i32]; }
// warning: index-out-of-bounds
fn Remainder(t: array(u32, 10)*, h: u32) -> u32 { return (*t)[(h % 11) as i32]; }
// warning: index-out-of-bounds
fn Field(t: array(u8, 8)*, w: u32) -> u8 { return (*t)[((w >> 12) & 0xF) as i32]; }
// warning: index-out-of-bounds
fn TopBits(t: array(u8, 8)*, w: u32) -> u8 { return (*t)[(w >> 28) as i32]; }
fn FromData(t: array(u32, 16)*, data: array(u8, 4)*) -> u32 {
  var sum: u32 = 0;
  for (i: i32 in Core.Range(4)) {
    // warning: index-out-of-bounds
    sum += (*t)[((*data)[i] & 0x1F) as i32];
  }
  return sum;
}
fn Register() -> u32;
// warning: index-out-of-bounds
fn FromCall(t: array(u32, 16)*) -> u32 { return (*t)[(Register() & 0x1F) as i32]; }
var mode: i32 = 0;
// warning: index-out-of-bounds
fn FromGlobal(t: array(u32, 4)*) -> u32 { if (mode > 4) { return 0; } return (*t)[mode]; }

fn Clamp(x: i32, low: i32, high: i32) -> i32 { if (x < low) { return low; } if (x > high) { return high; } return x; }
fn Min(a: i32, b: i32) -> i32 { return if a < b then a else b; }
fn IsValid(i: i32) -> bool { return i >= 0 and i <= 8; }
fn At(a: array(i32, 8)*, i: i32) -> i32 { return (*a)[i]; }
fn Wrapped(i: u32) -> u32 { return i % 9; }
// warning: index-out-of-bounds
fn Clamped(a: array(i32, 8)*, i: i32) -> i32 { return (*a)[Clamp(i, 0, 8)]; }
// warning: index-out-of-bounds
fn Least(a: array(i32, 8)*, i: i32) -> i32 { return (*a)[Min(i, 8)]; }
// warning: index-out-of-bounds
fn ClampedInPlace(a: array(i32, 8)*, var i: i32) -> i32 { if (i > 8) { i = 8; } return (*a)[i]; }
// warning: index-out-of-bounds
fn GuardInHelper(a: array(i32, 8)*, i: i32) -> i32 { if (not IsValid(i)) { return 0; } return (*a)[i]; }
// warning: index-out-of-bounds
fn IndexInHelper(a: array(i32, 8)*, i: i32) -> i32 { if (i >= 0 and i <= 8) { return At(a, i); } return 0; }
// says: with `i` = 8, in `At`, index 8 is out of bounds
// warning: index-out-of-bounds
fn MaskedForHelper(a: array(i32, 8)*, i: i32) -> i32 { return At(a, i & 15); }
// warning: index-out-of-bounds
fn MaskInHelper(a: array(i32, 8)*, i: u32) -> i32 { return (*a)[Wrapped(i) as i32]; }

class Stack {
  fn Push(ref self, value: i32) {
    if (self.size > 8) { return; }
    // warning: index-out-of-bounds
    self.items[self.size] = value;
    ++self.size;
  }
  // warning: division-by-zero
  fn Mean(self) -> i32 { if (self.size >= 0) { return self.items[0] / self.size; } return 0; }
  var items: array(i32, 8);
  var size: i32;
}
// says: with `self.size` = 8
// warning: index-out-of-bounds
fn Top(s: Stack*) -> i32 { if (s->size < 0) { return 0; } return s->items[s->size - 1]; }

// warning: division-by-zero
fn Zero(a: i32, n: i32) -> i32 { if (n < 0) { return 0; } return a / n; }
// warning: division-by-zero
fn ZeroWide(a: i64, n: i64) -> i64 { if (n <= 0) { return a % n; } return 0; }
// warning: division-by-zero
fn ZeroBetween(a: i32, n: i32) -> i32 { if (n >= -4 and n <= 4) { return a / n; } return 0; }
// warning: division-by-zero
fn ZeroAfter(a: u32, n: u32) -> u32 { if (n >= 1) { return a / (n - 1); } return 0; }
// warning: division-by-zero
fn ZeroMasked(a: u32, w: u32) -> u32 { return a / (w & 0xF); }
// warning: division-by-zero
fn ZeroClamped(a: i32, n: i32) -> i32 { return a / Clamp(n, 0, 10); }
// warning: shift-out-of-range
fn Distance(x: u32, n: u32) -> u32 { if (n <= 32) { return x << n; } return 0; }
// warning: shift-out-of-range
fn DistanceMasked(x: u32, n: u32) -> u32 { return x >> (n & 63); }
// warning: shift-out-of-range
fn Rotates(x: u32, n: u32) -> u32 { let by: u32 = n & 31; return (x << by) | (x >> (32 - by)); }
// warning: signed-overflow
fn Squares(x: i32) -> i32 { if (x >= 0 and x <= 46341) { return x * x; } return 0; }
// warning: signed-overflow
fn Narrow(x: i8) -> i8 { if (x <= 100) { return x + 28; } return 0; }

// warning: value-changing-cast
fn Byte(x: i32) -> u8 { if (x >= 0 and x <= 256) { return x as u8; } return 0; }
// says: with `x` = 256, `u8` can't hold 256, which becomes 0
// warning: value-changing-cast
fn Signed(x: i32) -> i8 { if (x < -128 or x > 128) { return 0; } return x as i8; }
// warning: value-changing-cast
fn Negative(x: i32) -> u8 { if (x >= -1 and x <= 255) { return x as u8; } return 0; }
// warning: value-changing-cast
fn Half(x: u32) -> u16 { if (x > 65536) { return 65535; } return x as u16; }
// warning: value-changing-cast
fn Saturated(x: i32) -> u8 { return Clamp(x, 0, 256) as u8; }
// warning: value-changing-cast
fn SaturatedInPlace(x: i32) -> i16 { var y: i32 = x; if (y > 32768) { y = 32768; } return y as i16; }
// warning: index-out-of-bounds
fn Digit(t: array(i32, 10)*, c: char) -> i32 { if (c >= '0' and c <= ':') { return (*t)[c - '0']; } return 0; }

// warning: index-out-of-bounds
fn OneTest(a: array(i32, 8)*, i: i32) -> i32 { if ((i as u32) <= 8) { return (*a)[i]; } return 0; }
// says: with `i` = 8
// warning: division-by-zero
fn SameSignTwice(a: i32, n: i32) -> i32 { if (n > 0) { Core.Print(a % n); } if (n < 0) { return 0; } return a / n; }
