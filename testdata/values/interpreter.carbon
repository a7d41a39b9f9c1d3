// What the interpreter runs, and why it stops.

import Core library "range";
import Core library "io";

fn Fib(n: i32) -> i32 { return if n < 2 then n else Fib(n - 1) + Fib(n - 2); }
// eval: Fib(20) => 6765

namespace Sieve;
fn Sieve.Count(limit: i32) -> i32 {
  var crossed: array(bool, 1000);
  for (i: i32 in Core.Range(limit)) { crossed[i] = false; }
  var count: i32 = 0;
  var n: i32 = 2;
  while (n < limit) {
    if (not crossed[n]) {
      ++count;
      var multiple: i32 = n * n;
      while (multiple < limit) {
        crossed[multiple] = true;
        multiple += n;
      }
    }
    ++n;
  }
  return count;
}
// eval: Sieve.Count(1000) => 168
// eval: Sieve.Count(1001) => stops: index 1000 is out of bounds for `array(bool, 1000)`, whose last index is 999

class Counter {
  fn Make() -> Counter {
    returned var made: Counter = {.total = 0, .step = 2};
    made.Add();
    return var;
  }
  fn Add(ref self) { self.total += self.step; }
  var total: i64;
  var step: i64;
}
fn Counted() -> i64 {
  var counter: Counter = Counter.Make();
  let p: Counter* = &counter;
  p->Add();
  return counter.total;
}
// eval: Counted() => 4

fn Swapped[T:! Core.Copy & Core.Destroy](a: T, b: T) -> (T, T) {
  var pair: (T, T) = (a, b);
  let old: (T, T) = pair;
  pair = (old.1, old.0);
  return pair;
}
// eval: Swapped(1 as u8, 2 as u8) => (2, 1)
// eval: Swapped("a", "bc") => ("bc", "bc")

base class Shape {
  virtual fn Sides(unused self) -> i32 { return 0; }
}
class Square {
  extend base: Shape;
  override fn Sides(self) -> i32 { return self.sides; }
  var sides: i32;
}
fn SidesOf(shape: Shape*) -> i32 { return shape->Sides(); }
fn Virtual() -> i32 {
  var plain: Shape = {};
  var square: Square = {.base = {}, .sides = 4};
  return SidesOf(&square) * 10 + SidesOf(&plain);
}
// eval: Virtual() => 40

fn Linked() -> i32 {
  var n: i32 = 7;
  var link: Core.Optional(i32*) = Core.Optional(i32*).None();
  if (link.HasValue()) { return 0; }
  link = Core.Optional(i32*).Some(&n);
  return *link.Get();
}
// eval: Linked() => 7

fn Power(exponent: i32) -> u256 {
  var result: u256 = 1;
  for (_: i32 in Core.Range(exponent)) { result *= 10; }
  return result;
}
// eval: Power(30) => 1000000000000000000000000000000

fn Hash(text: str) -> u64 {
  var hash: u64 = 14695981039346656037;
  var i: i64 = 0;
  while ((i as u64) < text.Size()) {
    hash = (hash ^ ((text[i] as u8) as u64)) * 1099511628211;
    ++i;
  }
  return hash;
}
// eval: Hash("a") => 12638187200555641996

fn Third() -> f32 {
  var x: f32 = 1.0;
  x /= 3.0 as f32;
  return x;
}
// eval: Third() => 0.33333334

let table: array(i32, 3) = (5, 6, 7);
let derived: i32 = Fib(table[2]) + 1;
// eval: derived * 2 => 28

fn Early() -> i32;
let early: i32 = Early();
let late: i32 = Fib(3);
fn Early() -> i32 { return late; }
// eval: early => stops: it uses the global `late`, whose value is not known

var counter: i32 = 0;
fn ReadsGlobal() -> i32 { return counter; }
// eval: ReadsGlobal() => stops: it uses the global `counter`, whose value is not known
fn Prints() -> i32 {
  Core.Print(1);
  return 1;
}
// eval: Prints() => stops: `Core.Print` does input or output
fn Recurses(n: i32) -> i32 { return Recurses(n) + 1; }
// eval: Recurses(0) => stops: calls nest more than 10000 deep
fn Hoards(n: i32) -> i32 {
  var room: array(i32, 1_000_000);
  room[0] = n;
  return Hoards(n) + room[0];
}
// eval: Hoards(0) => stops: it needs room for more than 8388608 numbers
fn Undefined() -> i32;
// eval: Undefined() => stops: `Undefined` has no body that can be run
fn Unformed() -> i32 {
  var flag: bool;
  // warning: unformed-read
  return if flag then 1 else 2;
}
// eval: Unformed() => stops: it branches on a value that is not known
// eval: Fib(2) / Fib(0) => stops: 1 is divided by zero

class Stateless {
  fn Four(unused self) -> i32 { return 4; }
}
// eval: ({} as Stateless).Four() => 4

// An assignment works in place, and operands are read once all of them have been evaluated.
fn Overwritten() -> (i32, i32) {
  var pair: (i32, i32) = (1, 2);
  // warning: order-dependent
  pair = (pair.1, pair.0);
  return pair;
}
// eval: Overwritten() => (2, 2)

fn Bumped(ref n: i32) -> i32 {
  n += 1;
  return n;
}
fn ReadLate() -> i32 {
  var n: i32 = 1;
  // warning: order-dependent
  return n + Bumped(ref n);
}
// eval: ReadLate() => 4

// A class's value inside a tuple's goes on referring to the object, and a tuple's inside a class's doesn't.
class Spot { var at: (i32, i32); }
fn Held() -> (i32, i32) {
  var spot: Spot = {.at = (0, 0)};
  let held: (Spot, i32) = (spot, 1);
  let before: (i32, i32) = held.0.at;
  spot.at.0 = 7;
  return (14 / held.0.at.0, before.0);
}
// eval: Held() => (2, 0)
