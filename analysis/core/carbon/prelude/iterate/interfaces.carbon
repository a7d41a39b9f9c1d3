// The interfaces behind a `for` loop.

package Core library "prelude/iterate/interfaces";

import library "prelude/copy";
import library "prelude/destroy";
import library "prelude/operators";
//# nightly
import library "prelude/types/array";
//# both
import library "prelude/types/bool";
import library "prelude/types/int";
import library "prelude/types/int_literal";
import library "prelude/types/optional";
//# nightly
import library "prelude/types/slice";
import library "prelude/types/uint";
//# both

// Types that a `for` loop can visit.
interface Iterate {
  let ElementType:! Copy & Destroy;
  let CursorType:! Destroy;
  // A cursor before the first element.
  fn NewCursor(self) -> CursorType;
  // Moves the cursor past the next element and returns that, or nothing at the end.
//# 2026-06
  fn Next(self, cursor: CursorType*) -> Optional(ElementType);
//# nightly
  fn Next(self, ref cursor: CursorType) -> Optional(ElementType);
//# both
}

impl forall [T:! Copy & Destroy, N:! IntLiteral]
    array(T, N) as Iterate where .ElementType = T and .CursorType = i32 {
  fn NewCursor(unused self) -> i32 { return 0; }
//# 2026-06
  fn Next(self, cursor: i32*) -> Optional(T) {
    var index: i32 = *cursor;
    if (index >= (N as i32)) {
      return Optional(T).None();
    }
    *cursor = index + 1;
//# nightly
  fn Next(self, ref cursor: i32) -> Optional(T) {
    var index: i32 = cursor;
    if (index >= (N as i32)) {
      return Optional(T).None();
    }
    cursor = index + 1;
//# both
    return Optional(T).Some(self[index]);
  }
}

//# nightly
final impl forall [T:! Copy & Destroy] Slice(T) as Iterate where .ElementType = T and .CursorType = u64 {
  fn NewCursor(unused self) -> u64 { return 0; }
  fn Next(self, ref cursor: u64) -> Optional(T) {
    let index: u64 = cursor;
    if (index >= self.Size()) {
      return Optional(T).None();
    }
    cursor = index + 1;
    return Optional(T).Some(*self.Range(index, 1).Ptr());
  }
}

//# both
// C++ types that have `begin` and `end`, as a range-based `for` needs. The compiler implements it.
interface CppRangeForIterate {
  let Iterator:! type;
  let Sentinel:! type;
  // Calls `begin`.
  fn Begin(self) -> Iterator;
  // Calls `end`.
  fn End(self) -> Sentinel;
}

impl forall [R:! CppRangeForIterate
    where .Sentinel impls Copy & Destroy
      and .Iterator impls Copy & Destroy & CppUnsafeDeref & Inc & EqWith(.Sentinel)
      and .Iterator.(CppUnsafeDeref.Result) impls Copy & Destroy]
    R as Iterate
    where .ElementType = R.Iterator.(CppUnsafeDeref.Result)
      and .CursorType = (R.Iterator, R.Sentinel) {
  fn NewCursor(self) -> (R.Iterator, R.Sentinel) { return (self.Begin(), self.End()); }
//# 2026-06
  fn Next(unused self, cursor: (R.Iterator, R.Sentinel)*)
      -> Optional(R.Iterator.(CppUnsafeDeref.Result)) {
    if ((*cursor).0 != (*cursor).1) {
      returned var element: Optional(R.Iterator.(CppUnsafeDeref.Result)) =
          Optional(R.Iterator.(CppUnsafeDeref.Result)).Some((*cursor).0.(CppUnsafeDeref.Op)());
      ++(*cursor).0;
//# nightly
  fn Next(unused self, ref cursor: (R.Iterator, R.Sentinel))
      -> Optional(R.Iterator.(CppUnsafeDeref.Result)) {
    if (cursor.0 != cursor.1) {
      returned var element: Optional(R.Iterator.(CppUnsafeDeref.Result)) =
          Optional(R.Iterator.(CppUnsafeDeref.Result)).Some(cursor.0.(CppUnsafeDeref.Op)());
      ++cursor.0;
//# both
      return var;
    }
    return Optional(R.Iterator.(CppUnsafeDeref.Result)).None();
  }
}
