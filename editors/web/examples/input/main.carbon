// Counts the letters of the input, which is under the output.

import Core library "io";

var counts: array(i32, 26);

fn PrintBar(letter: i32, length: i32) {
  Core.PrintChar((letter as u8) as char);
  Core.PrintChar(' ');
  for (_: i32 in Core.Range(length)) {
    Core.PrintChar('#');
  }
  Core.PrintChar('\n');
}

fn Run() -> i32 {
  let a: i32 = 0x61;
  var byte: i32 = Core.ReadChar();
  while (byte != Core.EOF()) {
    if (byte >= a and byte < a + 26) {
      ++counts[byte - a];
    }
    byte = Core.ReadChar();
  }
  for (index: i32 in Core.Range(26)) {
    if (counts[index] > 1) {
      PrintBar(a + index, counts[index]);
    }
  }
  return 0;
}
