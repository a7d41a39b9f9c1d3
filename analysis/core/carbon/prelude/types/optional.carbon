// Values that may be absent.

package Core library "prelude/types/optional";

import library "prelude/copy";
import library "prelude/default";
import library "prelude/destroy";
import library "prelude/operators/as";
import library "prelude/operators/bitwise";
import library "prelude/types/bool";
import library "prelude/types/maybe_unformed";

// Types that an `Optional` can hold, and how it holds them.
private interface OptionalStorage {
//# 2026-06
  let Storage:! type;
//# nightly
  let Storage:! Destroy;
//# both
  fn Empty() -> Storage;
  fn Wrap(value: Self) -> Storage;
  fn IsFull(storage: Storage) -> bool;
  fn Unwrap(storage: Storage) -> Self;
  fn Clone(storage: Storage) -> Storage;
}

// Either a `T` or nothing. `T` is a pointer, or any other `Copy & Destroy` type.
class Optional(T:! OptionalStorage) {
  // An optional that holds nothing.
  fn None() -> Self { return T.Empty() as Self; }

  // An optional that holds a copy of `value`.
  fn Some(value: T) -> Self { return T.Wrap(value) as Self; }

  // Whether it holds a value.
  fn HasValue(self) -> bool { return T.IsFull(self as T.Storage); }

  // A copy of the value. Nothing checks that there is one, so ask `HasValue` first.
  fn Get(self) -> T { return T.Unwrap(self as T.Storage); }

  adapt T.Storage;
}

// A pointer needs no flag, because null can stand for nothing.

//# 2026-06
private fn IsNull(T:! type, pointer: MaybeUnformed(T*)) -> bool = "pointer.is_null";
//# nightly
private fn IsNull(generic T: type, pointer: MaybeUnformed(T*)) -> bool = "pointer.is_null";
//# both

final impl forall [T:! type] T* as OptionalStorage where .Storage = MaybeUnformed(T*) {
  fn Empty() -> MaybeUnformed(T*) = "pointer.make_null";
  fn Wrap(value: T*) -> MaybeUnformed(T*) {
    returned var storage: MaybeUnformed(T*) = Empty();
    (storage unsafe as T*) = value;
    return var;
  }
  fn IsFull(storage: MaybeUnformed(T*)) -> bool { return not IsNull(T, storage); }
  fn Unwrap(storage: MaybeUnformed(T*)) -> T* { return storage unsafe as T*; }
  fn Clone(storage: MaybeUnformed(T*)) -> MaybeUnformed(T*) { return Wrap(Unwrap(storage)); }
}

// Any other type is followed by a flag.

// As with the compiler's `Optional`, the value's destructor never runs.
private class Flagged(T:! Destroy) {
  var value: MaybeUnformed(T);
  var full: bool;
}

//# 2026-06
private fn Unformed(T:! type) -> T = "make_uninitialized";
//# nightly
private fn Unformed(generic T: type) -> T = "make_uninitialized";
//# both

impl forall [T:! Copy & Destroy] T as OptionalStorage where .Storage = Flagged(T) {
  fn Empty() -> Flagged(T) { return {.value = Unformed(MaybeUnformed(T)), .full = false}; }
  fn Wrap(value: T) -> Flagged(T) {
    returned var storage: Flagged(T) = {.value = Unformed(MaybeUnformed(T)), .full = true};
    (storage.value unsafe as T) = value;
    return var;
  }
  fn IsFull(storage: Flagged(T)) -> bool { return storage.full; }
  fn Unwrap(storage: Flagged(T)) -> T { return storage.value unsafe as T; }
  fn Clone(storage: Flagged(T)) -> Flagged(T) {
    if (storage.full) {
      return Wrap(storage.value unsafe as T);
    }
    return Empty();
  }
}

impl forall [T:! OptionalStorage] Optional(T) as Copy {
  fn Op(self) -> Self { return T.Clone(self as T.Storage) as Self; }
}

impl forall [T:! OptionalStorage & UnformedInit] Optional(T) as UnformedInit {}

// The function asks for a `T`, so that a literal is converted at the call, and a `T` is copied
// once.
impl forall [T:! OptionalStorage & Destroy, From:! ImplicitAs(T)] From as ImplicitAs(Optional(T)) {
  fn Convert(self: T) -> Optional(T) { return Optional(T).Some(self); }
}

impl forall [T:! OptionalStorage & Destroy, From:! OptionalStorage & Destroy & ImplicitAs(T)]
    Optional(From) as ImplicitAs(Optional(T)) {
  fn Convert(self) -> Optional(T) {
    if (self.HasValue()) {
      return Optional(T).Some(self.Get());
    }
    return Optional(T).None();
  }
}
