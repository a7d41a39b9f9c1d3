//! Making and copying objects, and pointers.

use crate::builtin::builtins;
use crate::evaluation::Operation;

builtins! {
    /// Does nothing, whatever its arguments.
    "no_op" (..) {
        when: Either,
        example: "fn Ignore(a: i32, b: bool)",
        operation: Operation::Unit,
        lower: Nothing,
    }

    /// Copies a value that needs no more than its bits: a number, `bool`, pointer, literal or type.
    "primitive_copy" (operand: V) -> V {
        when: Either,
        symbolic: true,
        example: "fn Copy(a: i32) -> i32", "Copy(7)" => "7",
        operation: Operation::Identity,
        lower: Identity,
    }

    /// An object that holds no value yet, and must be assigned before it is read.
    "make_uninitialized" () -> T {
        when: RunTime,
        example: "fn Unformed() -> i32",
        lower: Uninitialized,
    }

    /// The null pointer.
    "pointer.make_null" () -> M {
        when: RunTime,
        example: "fn Null() -> Core.MaybeUnformed(i32*)",
        lower: NullPointer,
    }

    /// Whether a pointer is null.
    "pointer.is_null" (pointer: M) -> BOOL {
        when: RunTime,
        example: "fn IsNull(p: Core.MaybeUnformed(i32*)) -> bool",
        lower: IsNull,
    }

    /// The same address, as a pointer to another type.
    "pointer.unsafe_convert" (pointer: P) -> P2 {
        when: RunTime,
        example: "fn Bytes(p: i32*) -> u8*",
        lower: Identity,
    }

    /// The address that is `count` objects further on in the same array. Nothing checks its bounds.
    "pointer.offset" (pointer: P, count: I) -> P {
        when: RunTime,
        nightly: Everything,
        example: "fn Offset(p: i32*, count: u64) -> i32*",
        lower: PointerOffset,
    }

    /// A C++ `std::initializer_list` that views an array: its address, then its end or its length.
    "cpp.std.initializer_list.make" (elements: A) -> L {
        when: RunTime,
        example: "fn View(a: array(i32, 3)) -> {.begin: i32*, .size: u64}",
        lower: InitializerList,
    }
}
