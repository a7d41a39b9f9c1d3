// What is read before, and what after, a change in the same statement.

import Core library "io";

class Point {
  var x: i32;
  var y: i32;
}

base class Tally {
  fn Add(ref self) { self.count += 1; }
  var count: i32;
}
class Score { extend base: Tally; }

fn AddThroughValue(score: Score) { score.Add(); }

class Track { var legs: (i32, i32); }

fn Bump(ref n: i32) -> i32 {
  n += 1;
  return n;
}

fn Both(first: i32, second: i32) -> i32 { return first * 100 + second; }

fn Run() {
  // The value of a tuple is a snapshot, and that of a class goes on referring to the object.
  var pos: (i32, i32) = (1, 2);
  let old: (i32, i32) = pos;
  pos.0 += 4;
  Core.Print(pos.0 - old.0);
  var point: Point = {.x = 1, .y = 2};
  let seen: Point = point;
  point.x += 4;
  Core.Print(point.x - seen.x);

  // That goes for one inside the other too.
  let held: (Point, i32) = (point, 1);
  point.x += 1;
  Core.Print(held.0.x);
  var track: Track = {.legs = (1, 2)};
  let whole: Track = track;
  let legs: (i32, i32) = whole.legs;
  track.legs = (7, 8);
  Core.Print(Both(legs.0, legs.1));

  // So an inherited method can change the object through a value.
  var score: Score = {.base = {.count = 1}};
  AddThroughValue(score);
  Core.Print(score.count);

  // Operands are evaluated first, and read afterwards.
  var n: i32 = 1;
  Core.Print(n + Bump(ref n));
  Core.Print(Both(n, Bump(ref n)));
  Core.Print(Both(n + 0, Bump(ref n)));

  // An assignment initializes its target in place.
  pos = (pos.1, pos.0);
  Core.Print(Both(pos.0, pos.1));
  point = {.x = point.y, .y = point.x};
  Core.Print(Both(point.x, point.y));
}
