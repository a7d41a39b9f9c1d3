// The end of an object's life.

package Core library "prelude/destroy";

//# 2026-06
// Types whose objects can be destroyed, as each local variable and temporary must be. The compiler
// implements it for every complete type whose parts have it.
interface Destroy {
  // Ends the object's life.
  fn Op(ref self);
}
//# nightly
// Types whose bases, fields or elements can all be destroyed. The compiler implements it.
interface SubobjectDestroy {
  // Ends the lives of the object's parts.
  fn Op(ref self);
}

// What a type does before its parts are destroyed. A type without an impl does nothing.
interface DestroyImpl {
  // Releases what the object owns.
  fn Op(ref self);
}

// Types whose objects can be destroyed, as each local variable and temporary must be.
constraint Destroy {
  require impls SubobjectDestroy;
  extend require impls DestroyImpl;
}

// Types whose destruction runs no code. The compiler implements it.
interface TrivialDestroy {}

// Ends an object's life.
fn SelfDestruct[T:! Destroy](ref object: T) {
  object.(DestroyImpl.Op)();
  object.(SubobjectDestroy.Op)();
}
