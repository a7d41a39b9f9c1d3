package Calculator library "scanner";

import Core library "io";

private fn Code(character: char) -> i32 { return (character as u8) as i32; }

class Scanner {
  fn Start() -> Self;
  fn IsAtEnd(self) -> bool;
  // Passes the next character if it is this one.
  fn Take(ref self, wanted: char) -> bool;
  fn TakeNumber(ref self) -> i64;

  private fn Advance(ref self);
  private var next: i32;
}

fn Scanner.Start() -> Self {
  returned var scanner: Self = {.next = 0};
  scanner.Advance();
  return var;
}

fn Scanner.IsAtEnd(self) -> bool { return self.next == Core.EOF(); }

fn Scanner.Take(ref self, wanted: char) -> bool {
  if (self.next != Code(wanted)) { return false; }
  self.Advance();
  return true;
}

fn Scanner.TakeNumber(ref self) -> i64 {
  var number: i64 = 0;
  while (self.next >= Code('0') and self.next <= Code('9')) {
    number = number * 10 + (self.next - Code('0'));
    self.Advance();
  }
  return number;
}

fn Scanner.Advance(ref self) {
  self.next = Core.ReadChar();
  while (self.next == Code(' ')) { self.next = Core.ReadChar(); }
}
