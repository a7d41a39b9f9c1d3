// What the compute shader computes. It is ordinary Carbon, so the interpreter can compute it too.

library "numbers";

class Digits {
  var counts: array(u32, 4);
  var is_odd: bool;
}

// Counts the digits in base 4, in an array that is indexed at run time.
fn CountDigits(number: u32) -> Digits {
  returned var digits: Digits = {.counts = (0, 0, 0, 0), .is_odd = number % 2 == 1};
  var rest: u32 = number;
  while (rest > 0) {
    digits.counts[(rest % 4) as i32] += 1;
    rest /= 4;
  }
  return var;
}

// A loop with three ways out.
fn CollatzSteps(start: u32) -> u32 {
  var number: u32 = start;
  var steps: u32 = 0;
  while (number > 1) {
    if (steps == 100) {
      return 1000;
    }
    if (number == 40) {
      break;
    }
    number = if number % 2 == 0 then number / 2 else 3 * number + 1;
    ++steps;
  }
  return steps;
}

// Loops inside a loop, which are left in every way.
fn Tangle(number: u32) -> u32 {
  var sum: u32 = 0;
  var row: u32 = 0;
  while (row < number % 7) {
    ++row;
    var column: u32 = 0;
    while (column < 6) {
      ++column;
      if (row == column) {
        continue;
      }
      if (sum > 60 and number % 3 == 0) {
        return sum * 11;
      }
      if (column + row == 8 or sum == 9) {
        break;
      }
      sum += column;
    }
    sum += 1;
  }
  return sum;
}

fn Score(number: u32) -> u32 {
  let weights: array(u32, 4) = (2, 3, 5, 7);
  let digits: Digits = CountDigits(number);
  var score: u32 = CollatzSteps(number) + Tangle(number);
  for (digit: i32 in Core.Range(4)) {
    score += digits.counts[digit] * weights[digit];
  }
  return if digits.is_odd then score ^ 0xFF00 else score;
}

fn Halve(number: u32) -> f32 { return (number as f32) * (0.5 as f32); }
