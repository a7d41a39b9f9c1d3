// Valid code without generics, as people write it.

import Core library "io";
import Core library "range";

namespace Geometry;
namespace Geometry.Detail;

class Geometry.Point {
  fn Origin() -> Point { return {}; }
  fn Moved(self, dx: i32) -> Self { return {.x = self.x + dx, .y = self.y}; }
  fn Reset(ref self);
  static var count: i32 = 0;
  var x: i32 = 0;
  var y: i32 = 0;
}
fn Geometry.Point.Reset(ref self) {
  self = Origin();
  count += 1;
}
fn Geometry.Detail.Norm(p: Point) -> i32 { return p.x * p.x + p.y * p.y; }
alias Point = Geometry.Point;
alias Detail = Geometry.Detail;

impl Point as Core.MulWith(i32) where .Result = Point {
  fn Op(self, k: i32) -> Point { return {.x = self.x * k, .y = self.y * k}; }
}
impl i32 as Core.MulWith(Point) where .Result = Point {
  fn Op(self, p: Point) -> Point { return p * self; }
}
impl forall [T:! Core.ImplicitAs(i32)] Point as Core.AddAssignWith(T) {
  fn Op(ref self, k: i32) { self.x += k; }
}
impl Point as Core.As((i32, i32)) {
  fn Convert(self) -> (i32, i32) { return (self.x, self.y); }
}
impl (i32, i32) as Core.ImplicitAs(Point) {
  fn Convert(self) -> Point { return {.x = self.0, .y = self.1}; }
}

var grid: array(array(char, 3), 2) = (('a', 'b', 'c'), ('d', 'e', 'f'));
var corners: array(Point, 2) = ({.x = 1}, Point.Origin());
var (low: i32, high: i64) = (1, 2);
let limit: u64 = 0xFFFF_FFFF_FFFF_FFFF;
let cell: char* = &grid[1][2];
// warning: misplaced-fields
var config: {.name: str, .size: (i32, i32)} = {.size = (1, 2), .name = "x"};

fn DivMod(a: i32, b: i32) -> (i32, i32) { return (a / b, a % b); }
fn Bounds() -> {.low: i32, .high: i32} { return {.low = 0, .high = 9}; }
fn Row() -> array(i32, 2) { return DivMod(7, 2); }
fn Area((w: i32, h: i32), var scale: i64) -> i64 {
  scale *= w * h;
  return scale;
}

fn Aggregates(n: i32) -> i64 {
  let (q: i32, var r: i64) = DivMod(n, 3);
  // warning: misplaced-fields
  var wide: {.high: i64, .low: i64} = Bounds();
  var p: Point = DivMod(q, 2);
  p += 1;
  p = n * p.Moved(1).Moved(2);
  corners[0].Reset();
  let (x: i32, _: i32) = p as (i32, i32);
  let ref size: (i32, i32) = config.size;
  // warning: order-dependent
  size = (size.1, size.0);
  // warning: misplaced-fields
  r += Row()[1] + Detail.Norm({.y = x}) + Point.count;
  return r + wide.high + Area(size, 2) + Area((1, 2), high) + low;
}

fn Numbers(n: i32, wide: i64, byte: u8, bits: u64, x: f64, c: char, text: str) -> bool {
  var hash: u64 = (bits ^ (bits >> 33)) * 0x9E37_79B9 + byte;
  hash <<= 1;
  hash = (hash & limit) | (n as u64);
  let digit: i32 = c - '0';
  let letter: char = ('a' as char) + digit;
  let mean: f64 = (n as f64) / (2.0 as f64) + x * (wide as f64);
  let sign: i32 = if n < 0 then -1 else 1;
  let rounded: i32 = mean unsafe as i32;
  for (i: i32 in Core.Range(text.Size() as i32)) { Core.PrintChar(text[i]); }
  while (Core.ReadChar() != Core.EOF()) { *cell = (n as u8) as char; }
  return (letter >= 'a' and 'z' >= c) or not (hash > wide) or (sign << 2) == -rounded or (c as i32) == byte;
}

abstract class Animal {
  fn Make(legs: i32) -> partial Self { return {.legs = legs}; }
  abstract fn Speak(self) -> str;
  virtual fn Legs(self) -> i32 { return self.legs; }
  protected fn Grow(ref self) { ++self.legs; }
  protected var legs: i32;
}
base class Dog {
  extend base: Animal;
  fn New() -> Self { return {.base = Animal.Make(4)}; }
  override fn Speak(unused self) -> str { return "woof"; }
  fn Mutate(ref self) -> i32 {
    self.Grow();
    return self.legs + self.base.Legs();
  }
}
class Puppy {
  extend base: Dog;
  override fn Legs(self) -> i32 { return self.age; }
  var age: i32;
}
fn Count(animal: Animal) -> i32 { return animal.Legs(); }
fn NewPuppy() -> Puppy { return {.base = {.base = Animal.Make(4)}, .age = 1}; }
fn Hierarchy(ref dog: Dog, ref puppy: Puppy) -> i32 {
  var all: array(Animal*, 2) = (&dog, &puppy);
  for (animal: Animal* in all) { Core.PrintStr(animal->Speak()); }
  let view: const Animal* = &puppy;
  let maybe: Core.Optional(Animal*) = &dog as Animal*;
  return Count(puppy) + puppy.Mutate() + view->Legs() + maybe.Get()->Legs();
}

choice Turn { Left, Right }
fn Steer(_: Turn) {}
class Meters {
  adapt i32;
  fn Double(self) -> Self { return ((self as i32) * 2) as Self; }
}
class Place {
  extend adapt Point;
}
fn Wrappers(n: i32, p: Point) -> i32 {
  Steer(if n > 0 then Turn.Left else Turn.Right);
  var length: Meters = (n as Meters).Double();
  (length as i32) += 1;
  let place: Place = p as Place;
  return (length as i32) + (place as Point).x + Place.Origin().y;
}

// Mutual recursion, and declarations in a body.
fn IsOdd(n: u32) -> bool;
fn IsEven(n: u32) -> bool { return n == 0 or IsOdd(n - 1); }
fn IsOdd(n: u32) -> bool {
  class Step {
    fn Down(self) -> u32 { return self.from - 1; }
    var from: u32;
  }
  fn Make(from: u32) -> Step { return {.from = from}; }
  return n != 0 and IsEven(Make(n).Down());
}
