// Everyday code, which gets no warning of any group.

import Core library "io";
import Core library "range";

fn LowByte() -> u8 { let crc: u32 = 0xCBF4_3926; return crc as u8; }
fn Bits() -> u32 { let s: i32 = -1; return s as u32; }
fn BitsOfByte() -> u8 { let s: i32 = -2; return s as u8; }
fn Signed() -> i32 { let u: u32 = 0xFFFF_FFFF; return u as i32; }
fn SignExtend(w: u32) -> i8 { return (w & 0xFF) as i8; }
fn SameBits(x: i32) -> u8 { if (x >= -128 and x <= 127) { return x as u8; } return 0; }
fn Magnitude(x: i32) -> u32 { if (x < 0) { return 0 - (x as u32); } return x as u32; }
fn Split(out: array(u8, 2)*) { let n: i32 = 0x1234; (*out)[0] = n as u8; (*out)[1] = (n >> 8) as u8; }
fn Length(out: array(u8, 2)*, n: u32) { if (n > 255) { (*out)[0] = n as u8; (*out)[1] = (n >> 8) as u8; } }
fn Put(byte: u8);
fn Varint(var v: u64) { while (v >= 128) { Put((v | 128) as u8); v >>= 7; } Put(v as u8); }
fn Pattern(out: array(u8, 1000)*) { for (i: i32 in Core.Range(1000)) { (*out)[i] = i as u8; } }
fn Utf8(c: u32) { if (c < 0x80) { Put(c as u8); } else if (c < 0x800) { Put((0xC0 | (c >> 6)) as u8); Put((0x80 | (c & 0x3F)) as u8); } }
fn Aligned(w: u32) -> u8 { return (w & 0xFFFF_FFFC) as u8; }
fn Join(high: u8, low: u8) -> u16 { return ((high as u16) << 8) | (low as u16); }
fn Hash(h: u32, c: u8) -> u64 { return ((h ^ (c as u32)) * 16777619) as u64; }
fn Elapsed(now: u32, start: u32) -> u64 { return (now - start) as u64; }
fn Successor(i: i32) -> i64 { return (i + 1) as i64; }
fn Rotate(x: u32, n: u32) -> u32 { return (x << (n & 31)) | (x >> ((32 - n) & 31)); }
fn NoFlag(w: u32) -> u32 { let none: u32 = 0; return w & none; }
fn SmallProduct(a: i32, b: i32) -> i64 { return ((a & 0xFF) * (b & 0xFF)) as i64; }
fn WideMidpoint(a: i32, b: i32) -> i32 { return (((a as i64) + (b as i64)) / 2) as i32; }
fn SafeMidpoint(low: i32, high: i32) -> i32 { return low + (high - low) / 2; }
fn GuardedMidpoint(a: u32, b: u32) -> u32 { if (a > 1000 or b > 1000) { return 0; } return (a + b) / 2; }
fn RoundUp(x: u32, step: u32) -> u32 { return (x + step - 1) / step * step; }
fn Bcd(n: u8) -> u8 { return n / 10 * 16 + (n % 10); }
fn ExactQuotient(x: i32) -> f32 { if (x % 4 != 0) { return 0.0; } return (x / 4) as f32; }
fn IsNan(x: f64) -> bool { return x != x; }
fn IsOne(x: f64) -> bool { return x == (1.0 as f64); }
fn Abs(x: f32) -> f32 { return if x < (0.0 as f32) then -x else x; }
fn IsClose() -> bool { let root: f32 = 1.4142135; return Abs(root * root - (2.0 as f32)) < (0.001 as f32); }
fn Kahan() -> f32 { let x: f32 = 1.1; let y: f32 = 0.001; let t: f32 = x + y; return (t - x) - y; }
fn Sqrt(x: f64) -> f64 { var r: f64 = x; for (_: i32 in Core.Range(20)) { r = r - (r * r - x) / ((2.0 as f64) * r); } return r; }
fn RootOfTwo() -> f64 { return Sqrt(2.0); }

fn Bare(a: array(i32, 8)*, i: u8) -> i32 { return (*a)[i as i32]; }
fn OneSided(a: array(i32, 8)*, i: i32) -> i32 { if (i < 0) { return 0; } return (*a)[i]; }
fn Related(a: array(i32, 8)*, i: i32, n: i32) -> i32 { if (i <= 8 and i < n and n <= 8) { return (*a)[i]; } return 0; }
fn BelowCount(a: array(i32, 8)*, h: i32, n: i32) -> i32 { let i: i32 = h & 15; if (i < n) { return (*a)[i]; } return 0; }
fn RelatedAbove(a: array(i32, 8)*, i: i32, n: i32) -> i32 { if (i < n and n <= 8 and i <= 8) { return (*a)[i]; } return 0; }
fn Ratio(x: i32, n: i32, m: i32) -> i32 { let y: i32 = x + 1; if (m == n) { return 0; } if (m != 0) { return 1; } return y / n; }
fn RatioOfZero(x: i32, m: i32) -> i32 { return Ratio(x, 0, m); }
fn Excluded(a: array(i32, 8)*, i: i32) -> i32 { if (i >= 0 and i <= 8 and i != 8) { return (*a)[i]; } return 0; }
fn OneBased(a: array(i32, 8)*, i: i32) -> i32 { if (i >= 1 and i <= 8) { return (*a)[i - 1]; } return 0; }
fn Distance(a: array(i32, 8)*, i: i32, j: i32) -> i32 { if (0 <= j and j <= i and i < 8) { return (*a)[i - j]; } return 0; }
fn Ring(a: array(i32, 8)*, i: i32) -> i32 { return (*a)[(i + 1) % 8]; }
fn Bitset(words: array(u32, 8)*, i: u32) -> bool { return (((*words)[(i >> 5) as i32] >> (i & 31)) & 1) == 1; }
fn Abort();
fn Asserted(a: array(i32, 8)*, h: i32) -> i32 { let i: i32 = h & 15; if (i >= 8) { Abort(); } return (*a)[i]; }
fn IsSlot(i: i32) -> bool;
fn Asked(a: array(i32, 8)*, h: i32) -> i32 { let i: i32 = h & 15; if (IsSlot(i)) { return (*a)[i]; } return 0; }
fn Clamp(x: i32, low: i32, high: i32) -> i32 { if (x < low) { return low; } if (x > high) { return high; } return x; }
fn Clamped(a: array(i32, 8)*, i: i32) -> u8 { return Clamp((*a)[Clamp(i, 0, 7)], 0, 255) as u8; }
fn NonZero(a: i32, n: i32) -> i32 { if (n < -4 or n > 4 or n == 0) { return 0; } return a / n; }
fn Span(a: i32, low: i32, high: i32) -> i32 { if (low < 0 or high > 100 or high <= low) { return 0; } return a / (high - low); }
fn Gcd(var a: u32, var b: u32) -> u32 { while (b != 0) { let r: u32 = a % b; a = b; b = r; } return a; }
fn Mean(a: array(i32, 8)*) -> i32 {
  var sum: i32 = 0;
  var count: i32 = 0;
  for (x: i32 in *a) { if (x > 0) { sum += x; ++count; } }
  return sum / count;
}
fn Sort(a: array(i32, 8)*) {
  for (i: i32 in Core.InclusiveRange(1, 7)) {
    var j: i32 = i;
    while (j > 0 and (*a)[j - 1] > (*a)[j]) { let t: i32 = (*a)[j]; (*a)[j] = (*a)[j - 1]; (*a)[j - 1] = t; --j; }
  }
}
fn Bubble(a: array(i32, 8)*) { for (i: i32 in Core.Range(8)) { for (j: i32 in Core.Range(7 - i)) { (*a)[j] = (*a)[j + 1]; } } }
fn Search(a: array(i32, 8)*, key: i32) -> i32 {
  var low: i32 = 0;
  var high: i32 = 8;
  while (low < high) { let m: i32 = (low + high) / 2; if ((*a)[m] < key) { low = m + 1; } else { high = m; } }
  return low;
}
fn Reverse(a: array(i32, 8)*) { var i: i32 = 0; var j: i32 = 7; while (i < j) { (*a)[i] = (*a)[j]; ++i; --j; } }
class Queue {
  fn Push(ref self, v: i32) { if (self.size >= 8) { return; } self.items[(self.head + self.size) & 7] = v; ++self.size; }
  fn Pop(ref self) -> i32 { if (self.size <= 0) { return 0; } --self.size; return self.items[self.size]; }
  fn Drain(ref self) { while (self.size > 0) { self.Pop(); } }
  fn Total(ref self) { self.head += self.Pop(); }
  fn Size(ref self) -> i32* { return &self.size; }
  var items: array(i32, 8);
  var head: i32;
  var size: i32;
}

fn Forever() -> i32 { while (true) { Core.Print(1); } return 0; }
fn Waits(flag: bool*) { while (not (*flag)) {} }
fn Ready() -> bool;
fn Polls() { while (not Ready()) {} }
fn Bump(ref n: i32) -> i32 { n += 1; return n; }
fn StepsInCallee() { var i: i32 = 0; while (i < 8) { Bump(ref i); } }
fn StepsThroughPointer() { var i: i32 = 0; let p: i32* = &i; while (i < 8) { *p += 1; } }
fn Quarters() { var t: f32 = 0.0; while (t < (1.0 as f32)) { t += 0.1 as f32; } }
fn WrapsAround() { var i: u8 = 1; while (i != 0) { ++i; } }
fn CountsDown() { var i: u32 = 7; while (i < 8) { --i; } }
fn Collatz(var n: u64) { while (n != 1) { n = if n % 2 == 0 then n / 2 else 3 * n + 1; } }
fn Closes(var i: i32, var n: i32) { while (i < n) { --i; n -= 2; } }
fn Breaks() { var i: i32 = 0; while (true) { ++i; if (i == 8) { break; } } }
fn SwitchedOff() -> i32 { let verbose: bool = false; if (not verbose) { return 0; } Core.Print(1); return 1; }

fn Fill(out: i32*) { *out = 1; }
fn Filled() -> i32 { var n: i32; Fill(&n); return n; }
fn Correlated(p: bool, q: i32) -> i32 { var n: i32; if (q > 0) { n = 1; } if (p and q > 0) { return n; } return 0; }
fn Previous(a: array(i32, 8)*) -> i32 {
  var last: i32;
  var sum: i32 = 0;
  for (i: i32 in Core.Range(8)) { if (i == 0) { last = (*a)[0]; continue; } sum += last; last = (*a)[i]; }
  return sum + last;
}
fn Buffer() -> i32 { var a: array(i32, 4); for (i: i32 in Core.Range(4)) { a[i] = i; } return a[3]; }
var shared: i32 = 0;
fn Global() -> i32* { return &shared; }
fn Passed(p: i32*, ref q: i32, first: bool) -> i32* { var r: i32* = p; if (first) { return r; } return &q; }
fn Fibonacci(ref t: (i32, i32)) { t = (t.1, t.0 + t.1); }
fn KeepsFirst(ref t: (i32, i32)) { t = (t.0, t.0); }
fn Swaps(ref t: (i32, i32)) { let old: (i32, i32) = t; t = (old.1, old.0); }
fn Peek(p: i32*) -> i32 { return *p; }
fn OnlyReads(var n: i32) -> i32 { return n + Peek(&n); }
fn TwoSteps(var n: i32) -> i32 { return Bump(ref n) * 256 + Bump(ref n); }
fn Drops(var n: i32) { Bump(ref n); let _: i32 = n + 1; n > 0 and Ready(); }
fn LongSum() -> i32 { var sum: i32 = 0; for (i: i32 in Core.Range(1000)) { if (i < 9) { sum += 3_000_000; } } return sum; }
fn ReadsEither(first: bool) -> i32 { var x: i32 = 1; var y: i32 = 2; return *(if first then &x else &y); }

fn BySign(a: i32, b: i32) -> i32 { if (b < 0) { return -a / -b; } return a / b; }
fn FloorBySign(a: i32, b: i32) -> i32 { if (b >= 0) { return a / b; } return (a - b - 1) / b; }
fn Unit(sample: i32) -> f32 { return (sample as f32) / (2147483647 as f32); }
fn UnitOfKnown(sample: u32) -> f32 { let most: u32 = 0xFFFF_FFFF; return (sample as f32) / (most as f32); }
fn Seconds() -> f32 { let ms: i32 = 500; return ((ms / 1000) as f32) + ((ms % 1000) as f32) / (1000.0 as f32); }
fn EitherByte(x: i32) -> u8 { if (x >= -128 and x <= 255) { return x as u8; } return 0; }
fn IsControl(c: u8) -> bool { return c >= 0 and c <= 31; }
fn IsOutside(n: u32, limit: u32) -> bool { return n < 0 or n > limit; }
fn RoundDownByName(x: i32) -> i32 { let size: i32 = 8; return x / size * 8; }
fn OneTest(a: array(i32, 8)*, i: i32) -> i32 { if ((i as u32) < 8) { return (*a)[i]; } return 0; }
