// Views of one array, which read and change it.

import Core library "io";

fn Sum(numbers: slice(i32)) -> i32 {
  var sum: auto = 0 as i32;
  for (number: auto in numbers) { sum += number; }
  return sum;
}

fn Last[T: Core.Copy & Core.Destroy](items: slice(T)) -> T {
  var last: T = items[0];
  for (item: T in items) { last = item; }
  return last;
}

fn Reverse(numbers: slice(i32)) {
  if (numbers.Size() < 2) { return; }
  let last: u64 = numbers.Size() - 1;
  var first: i32 = numbers[0];
  numbers[0] = numbers[last];
  numbers[last] = first;
  Reverse(numbers.Range(1, last - 1));
}

fn Run() {
  var numbers: array(i32, 5) = (1, 2, 3, 4, 5);
  let all: slice(i32) = &numbers;
  Core.Print(Sum(all));
  Core.Print(Sum(all.Range(3, 2)));
  Core.Print(Sum(all.Range(5, 0)));
  Core.Print(Last(all));
  Reverse(all);
  for (number: i32 in numbers) { Core.Print(number); }
}
