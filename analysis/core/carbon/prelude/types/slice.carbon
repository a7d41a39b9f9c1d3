// Views of arrays.

package Core library "prelude/types/slice";

import library "prelude/copy";
import library "prelude/default";
import library "prelude/destroy";
import library "prelude/operators";
import library "prelude/types/array";
import library "prelude/types/bool";
import library "prelude/types/int";
import library "prelude/types/int_literal";
import library "prelude/types/uint";

private fn Advance[T:! type](start: T*, count: u64) -> T* = "pointer.offset";

// Refers to objects that stand side by side, and owns none of them. `slice(T)` names it.
class Slice(T:! type) {
  // The `size` objects that begin at `ptr`.
  fn Make(ptr: T*, size: u64) -> Self { return {.ptr = ptr, .size = size}; }

  // The number of elements.
  fn Size(self) -> u64 { return self.size; }

  // The address of the first element.
  fn Ptr(self) -> T* { return self.ptr; }

  // The `count` elements from index `start` on. Nothing checks the bounds.
  fn Range(self, start: u64, count: u64) -> Self {
    return {.ptr = Advance(self.ptr, start), .size = count};
  }

  private var ptr: T*;
  private var size: u64;
}

impl forall [T:! type] Slice(T) as Copy {
  fn Op(self) -> Self { return Self.Make(self.Ptr(), self.Size()); }
}

impl forall [T:! type] Slice(T) as UnformedInit {}

// The function asks for a `u64`, so that a literal is converted at the call.
final impl forall [T:! type, Index:! ImplicitAs(u64)]
    Slice(T) as IndirectIndexWith(Index) where .ElementType = T {
  fn Ref(self, subscript: u64) -> ref T { return *Advance(self.Ptr(), subscript); }
}

impl forall [T:! type, N:! IntLiteral] array(T, N)* as ImplicitAs(Slice(T)) {
  fn Convert(self) -> Slice(T) {
    let size: u64 = N;
    return Slice(T).Make(if size == 0 then self unsafe as T* else &(*self)[0], size);
  }
}
