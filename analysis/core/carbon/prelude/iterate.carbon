// What a `for` loop needs. It declares nothing itself, so that a loop doesn't pay for checking all the types.

package Core library "prelude/iterate";

export import library "prelude/copy";
export import library "prelude/destroy";
export import library "prelude/iterate/interfaces";
export import library "prelude/operators";
export import library "prelude/types";
