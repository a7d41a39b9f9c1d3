// Standard input and output.

package Core library "io";

import library "prelude/copy";
import library "prelude/destroy";
import library "prelude/operators";
import library "prelude/types/bool";
import library "prelude/types/char";
import library "prelude/types/int";
import library "prelude/types/string";

// Prints `x` in decimal, and a newline.
fn Print(x: i32) = "print.int";

// Prints one byte. Returns it, or `EOF()` on failure.
fn PrintChar(x: char) -> i32 = "print.char";

// Prints the bytes of `msg`, and adds no newline.
fn PrintStr(msg: str) {
  var index: i64 = 0;
  while (index < msg.Size()) {
    PrintChar(msg[index]);
    ++index;
  }
}

//# nightly
// Prints `true` or `false`, and a newline.
fn PrintBool(x: bool) { PrintStr(if x then "true\n" else "false\n"); }

//# both
// Reads one byte. Returns `EOF()` at the end of the input.
fn ReadChar() -> i32 = "read.char";

// What `ReadChar` returns at the end of the input: -1.
fn EOF() -> i32 { return -1; }
