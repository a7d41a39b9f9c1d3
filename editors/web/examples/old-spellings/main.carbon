// Code from an old tutorial, with a few habits of C++. It is read as it was
// meant, so values still show, and each error has a fix.

import Core library "io";

fn Twice[T:! Core.Copy & Core.Destroy](value: T) -> (T, T) {
  return (value, value);
}

fn IsLeap(year: i32) -> bool {
  return (year % 4) == 0 && (year % 100) != 0;
}

fn Run() {
  let pair: (i32, i32) = Twice(2028 as i32);
  if (IsLeap(pair.0)) {
    Core.Print(pair.1);
  }
}
