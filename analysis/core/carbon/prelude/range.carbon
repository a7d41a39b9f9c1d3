// Ranges of integers, for `for` loops.

//# 2026-06
package Core library "range";

//# nightly
package Core library "prelude/range";

//# both
import library "prelude/copy";
import library "prelude/destroy";
import library "prelude/iterate/interfaces";
import library "prelude/operators";
import library "prelude/types/bool";
import library "prelude/types/int";
import library "prelude/types/int_literal";
import library "prelude/types/optional";

// The `N`-bit signed integers from a start up to an end, which is left out.
class IntRange(N:! IntLiteral) {
  // The integers from `start` up to `end`, which is left out.
  fn Make(start: Int(N), end: Int(N)) -> Self { return {.start = start, .end = end}; }

  impl as Iterate where .ElementType = Int(N) and .CursorType = Int(N) {
    fn NewCursor(self) -> Int(N) { return self.start; }
//# 2026-06
    fn Next(self, cursor: Int(N)*) -> Optional(Int(N)) {
      var current: Int(N) = *cursor;
      if (current >= self.end) {
        return Optional(Int(N)).None();
      }
      ++*cursor;
//# nightly
    fn Next(self, ref cursor: Int(N)) -> Optional(Int(N)) {
      var current: Int(N) = cursor;
      if (current >= self.end) {
        return Optional(Int(N)).None();
      }
      ++cursor;
//# both
      return Optional(Int(N)).Some(current);
    }
  }

  private var start: Int(N);
  private var end: Int(N);
}

// The integers from 0 up to `end`, which is left out.
fn Range(end: i32) -> IntRange(32) { return IntRange(32).Make(0, end); }

// The integers from `start` to `end`, both included. `end` must be below the greatest `i32`.
fn InclusiveRange(start: i32, end: i32) -> IntRange(32) {
  return IntRange(32).Make(start, end + 1);
}
