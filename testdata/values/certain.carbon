// Mistakes that are certain once their line is reached, although the inputs are not known.

import Core library "io";
import Core library "range";

fn Product(a: i16, b: i16) -> i16 { return a * b; }
fn Divide(a: i32, b: i32) -> i32 { return a / b; }
fn Scaled(a: i32, b: i32) -> i32 { Core.Print(a); return Divide(a, b) + 1; }
fn Shift[T:! type](unused tag: T, x: u32, n: u32) -> u32 { return x << n; }
// warning: signed-overflow
fn InCallee() -> i16 { return Product(20000, 3); }
// says: in `Product`, `20000 * 3` is 60000, which overflows `i16`
// warning: division-by-zero
fn InChain(x: i32) -> i32 { return Scaled(x, 0); }
// says: the calls are `Scaled` → `Divide`
// warning: shift-out-of-range
fn InGeneric(x: u32) -> u32 { return Shift(x, x, 32); }
fn Factorial(n: i32) -> i32 { return if n <= 1 then 1 else n * Factorial(n - 1); }
// warning: signed-overflow
fn InRecursion() -> i32 { return Factorial(13); }
fn IfPositive(x: i32, n: i32) -> i32 { if (x <= 0) { return 0; } return x / n; }
// warning: division-by-zero
fn BehindGuard(x: i32) -> i32 { return IfPositive(x, 0); }
class Tally {
  fn Mean(self) -> i32 { return self.sum / self.count; }
  fn Next(ref self) -> i32 { ++self.count; return self.count; }
  var sum: i32;
  var count: i32;
}
// warning: division-by-zero
fn InMethod(sum: i32) -> i32 { var t: Tally = {.sum = sum, .count = 0}; return t.Mean(); }
// What a function does whatever its arguments is reported once.
// warning: division-by-zero
fn Broken(x: i32) -> i32 { let zero: i32 = 0; return x / zero; }
fn CallsBroken() -> i32 { return Broken(1); }
// warning: division-by-zero
fn ZeroField(t: Tally*) -> i32 { if (t->count == 0) { return t->sum / t->count; } return 0; }
// warning: non-finite-result
fn ZeroFloat(x: f64, d: f64) -> f64 { if (d == (0.0 as f64)) { return x / d; } return x; }

// warning: value-changing-cast
fn Large(x: i32) -> u8 { if (x > 255) { return x as u8; } return 0; }
// warning: value-changing-cast
fn LargeUnsigned(x: u64) -> u16 { if (x <= 65535) { return 0; } return x as u16; }
// warning: value-changing-cast
fn Negative(x: i32) -> u8 { if (x < 0) { return x as u8; } return 0; }

// warning: always-zero
fn MaskedAway(w: u32) -> u8 { return (w & 0xFF00) as u8; }
// warning: always-zero
fn ShiftedAway(w: i64) -> u16 { return (w << 16) as u16; }
// warning: always-zero
fn WrongWay(w: u32) -> u32 { return (w & 0xFF) >> 8; }
// warning: always-zero
fn Disjoint(w: u16) -> u16 { let high: u16 = w & 0xF0; return high & 0x0F; }
// warning: always-zero
fn PastType(b: u8) -> u32 { return (b as u32) >> 8; }
// warning: always-zero
fn InPlace(var w: u32) -> u32 { w <<= 4; w &= 0xF; return w; }
// warning: constant-comparison
fn Nibble(r: u32) -> bool { return (r & 0x0F) == 0x10; }
// warning: constant-comparison
fn LowBit(r: u32) -> bool { return (r & 0xF0) != 0x11; }
// says: this is always `true`: bit 0 is 0 on the left side, and 1 on the right
// warning: constant-comparison
fn Flag(r: u8) -> bool { return (r & 4) == 1; }
// warning: constant-comparison
fn Odd(r: i32) -> bool { return (r | 1) == 0; }
// warning: constant-comparison
fn Even(r: i64) -> bool { return r * 2 == 7; }
// warning: constant-comparison
fn UnderGuard(r: u32) -> bool { return r > 5 and (r & 3) > 3; }

// warning: zero-quotient
fn Half(x: f32) -> f32 { return x * ((1 / 2) as f32); }
// warning: zero-quotient
fn Implicit() -> f64 { return 5 / 9; }
// warning: zero-quotient
fn ByName(x: f64) -> f64 { let a: i32 = 3; let ratio: i32 = a / 4; return x * (ratio as f64); }
// warning: zero-quotient
fn Fraction(ms: u32) -> f32 { return ((ms % 1000) / 1000) as f32; }

// warning: cancellation
fn Close() -> f32 { let a: f32 = 1.0000001; let b: f32 = 1.0; return a - b; }
// says: which is 19% off the exact
// warning: cancellation
fn Folded() -> f64 { return (1.000000000000001 as f64) - (1.0 as f64); }
fn Difference(a: f32, b: f32) -> f32 { return a - b; }
// warning: cancellation
fn InHelper() -> f32 { return Difference(100000.01, 100000.0); }
// warning: cancellation
fn Variance() -> f32 { let x: f32 = 4097.0; let y: f32 = 4096.9; let z: f32 = 4097.1; return x * x - y * z; }

// warning: endless-loop
fn NoStep(a: array(i32, 8)*) { var i: i32 = 0; while (i < 8) { (*a)[i] = 0; } }
// warning: endless-loop
fn OtherCounter(n: i32) { var i: i32 = 0; var j: u32 = 0; while (i < n) { ++j; } }
// warning: endless-loop
fn Parameter(var n: u32) { while (n > 0) { Core.Print(1); } }
// warning: endless-loop
fn OfField(ref t: Tally) { while (t.count < 8) { t.sum = 1; } }
// warning: endless-loop
fn Away(n: i32) { var i: i32 = 0; while (i < n) { i -= 1; } }
// warning: endless-loop
fn Past() { var i: i32 = 0; while (i != 10) { i = i + 3; } }
// warning: endless-loop
fn PastUnsigned() { var i: u8 = 1; while (i != 10) { i += 2; } }
// warning: endless-loop, constant-comparison
fn Down() { var i: u32 = 7; while (i >= 0) { --i; } }
// warning: endless-loop
fn Byte() { let last: u8 = 255; var i: u8 = 0; while (i <= last) { ++i; } }
// warning: endless-loop
fn Doubling() { var i: u32 = 0; while (i < 100) { i *= 2; } }
// warning: endless-loop
fn Skips(a: array(i32, 8)*) { var i: i32 = 0; while (i < 8) { if ((*a)[i] == 0) { continue; } ++i; } }
// warning: endless-loop
fn NeverBreaks() { var i: i32 = 0; while (true) { if (i >= 8) { break; } Core.Print(i); } }
// warning: endless-loop
fn Tenths() { var t: f64 = 0.0; while (t != (1.0 as f64)) { t += 0.1 as f64; } }
// says: the counter goes past 1.0
// warning: endless-loop
fn TenthsDown() { var t: f32 = 1.0; while (t != (0.0 as f32)) { t = t - (0.1 as f32); } }
// warning: endless-loop
fn Stalls() { var t: f32 = 0.0; while (t < (2.0e7 as f32)) { t += 1.0 as f32; } }

// warning: unformed-read
fn Unformed() -> i32 { var n: i32; return n; }
// warning: unformed-read
fn Sum(n: i32) -> i32 { var sum: i32; for (i: i32 in Core.Range(n)) { if (i > 2) { sum += i; } } return sum; }
// warning: unformed-read
fn Best(a: array(i32, 8)*) { var best: i32; for (i: i32 in Core.Range(8)) { if ((*a)[i] > best) { best = (*a)[i]; } } }
// warning: unformed-read
fn Pointer() -> i32 { var p: i32*; return *p; }
// warning: unformed-read
fn Element() -> f32 { var a: array(f32, 4); return a[1]; }
// warning: unformed-read
fn Tested() { var done: bool; if (done) { Core.Print(1); } }

// warning: dangling-address
fn Dangling() -> i32* { var x: i32 = 1; return &x; }
// warning: dangling-address
fn ThroughName() -> i32* { var a: array(i32, 2) = (1, 2); let p: i32* = &a[1]; return p; }
// warning: dangling-address
fn OfParameter(var t: Tally) -> i32* { return &t.sum; }
// warning: dangling-address
fn InStruct() -> {.p: i32*} { var x: i32 = 1; return {.p = &x}; }

// warning: unreachable-code
fn AfterReturn(a: i32) -> i32 { if (a > 0) { return 1; Core.Print(1); } return 0; }
// warning: unreachable-code
fn AfterBreak(ref a: i32) { while (a > 0) { break; --a; } }
// warning: unreachable-code
fn AfterBoth(a: i32) -> i32 { if (a > 0) { return 1; } else { return 2; } return 3; }
// warning: unreachable-code
fn AfterForever() { while (true) { Core.Print(1); } Core.Print(2); }

// warning: no-effect
fn Compares(ref a: i32) { a == 3; }
// warning: no-effect
fn Adds(ref t: Tally) { t.sum + 1; }
// warning: no-effect
fn Negates(ref a: f32) { -a; }
// warning: no-effect
fn Reads(p: i32*) { *p; }
// warning: no-effect
fn DropsResult(a: i32) { Divide(a, a); }

fn Bump(ref n: i32) -> i32 { n += 1; return n; }
fn Take(p: i32*) -> i32 { *p = 0; return 1; }
class Point { var x: i32; var y: i32; }
// warning: order-dependent
fn Swap() -> i32 { var t: (i32, i32) = (1, 2); t = (t.1, t.0); return t.1; }
// warning: order-dependent
fn Turn(p: Point*) { *p = {.x = -p->y, .y = p->x}; }
// warning: order-dependent
fn Rotate(ref a: array(i32, 3)) { a = (a[1], a[2], a[0]); }
// warning: order-dependent
fn Beside(var n: i32) -> i32 { return n + Bump(ref n); }
// warning: order-dependent
fn Argument(var n: i32) -> i32 { return Divide(n, Take(&n)); }
// warning: order-dependent
fn BesideMethod(ref t: Tally) -> i32 { return t.count * t.Next(); }

// warning: signed-overflow
fn LongSum() -> i32 { var sum: i32 = 0; for (_: i32 in Core.Range(1000)) { sum += 3_000_000; } return sum; }
// warning: endless-loop
fn StalledAtOnce() { var t: f32 = 16777216.0; while (t < (2.0e7 as f32)) { t += 1.0 as f32; } }
// warning: dangling-address
fn OneArm(p: i32*, first: bool) -> i32* { var x: i32 = 1; return if first then &x else p; }

// warning: constant-comparison
fn NotNegative(c: u8, other: u8) -> bool { return c >= 0 and other <= 31; }
// warning: no-effect
fn WithoutCall(ref t: Tally) { t.Next; }
// says: doesn't call it
