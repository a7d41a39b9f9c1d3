//! What a call of a builtin becomes at run time, as plain data for a backend to interpret.
//!
//! Operands are the call's run-time arguments in order. Widths and signedness come from their types, and from the
//! result's. Nothing is checked at run time.

use std::cmp::Ordering;

/// The code of a call at run time, as plain data in the terms of LLVM.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lowering {
    /// A valid program has no run-time call of it.
    CompileTimeOnly,
    /// No code. The result is `()` or a type, and neither takes storage.
    Nothing,
    /// The result is the one operand.
    Identity,
    /// `poison`. A result that is returned through a slot is left unwritten.
    Uninitialized,
    /// One instruction on the one operand.
    Unary(UnaryOp),
    /// One instruction on the two operands.
    Binary(BinaryOp),
    /// Loads through the first operand, an address, applies the operation and stores the result there.
    Assign(BinaryOp),
    /// `icmp` of integers or of `bool`s. Each operand is extended by its own signedness to the smallest width that
    /// holds both (`i33` for `i32` with `u32`), and the comparison is signed if either operand is.
    IntCompare(Comparison),
    /// An ordered `fcmp`, except that `NotEqual` is `une`: it holds for a NaN, as it does at compile time.
    FloatCompare(Comparison),
    /// Converts the one operand to the result's type.
    Convert(Conversion),
    /// `null`
    NullPointer,
    /// `icmp eq` of the operand with `null`.
    IsNull,
    /// `getelementptr` of the first operand, a pointer, by as many of its pointees as the second says.
    PointerOffset,
    /// Loads a byte through the first field of the first operand, at the offset that the second operand gives.
    StringByte,
    /// Stores the address of the operand, an array, in the result's first field. The second field gets the array's end
    /// if it is a pointer, and otherwise its length.
    InitializerList,
    /// Calls the C library.
    Runtime(RuntimeCall),
    /// Counts or rearranges the bits of the one operand.
    Bits(BitOp),
    /// `llvm.fshl` or `llvm.fshr` of the first operand with itself. The distance counts modulo the width.
    Rotate(Direction),
    /// `bitcast`, once aggregates have been taken apart.
    BitCast,
    /// Uses what the first operand's type stands for in a shader.
    Shader(ShaderAccess),
}

/// How a shader uses a value of one of SPIR-V's own types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ShaderAccess {
    /// Gives a pointer into its memory.
    Address,
    /// Reads an input or a texel.
    Read,
    /// Writes an output or a texel.
    Write,
    /// Waits for the rest of the workgroup.
    Barrier,
}

/// Each is one of LLVM's intrinsics, and is defined for zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BitOp {
    /// `llvm.ctlz`
    CountLeadingZeros,
    /// `llvm.cttz`
    CountTrailingZeros,
    /// `llvm.ctpop`
    CountOnes,
    /// `llvm.bswap`
    ByteSwap,
    /// `llvm.bitreverse`
    Reverse,
}

/// Which way bits are rotated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Towards the most significant bit.
    Left,
    /// Towards the least significant bit.
    Right,
}

/// An instruction with one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    /// `sub 0, x`
    Negate,
    /// `xor -1, x`
    Complement,
    /// `fneg x`
    FloatNegate,
}

/// Integer operations wrap, so they carry no `nsw` or `nuw`. Float operations carry no fast-math flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    /// `add`
    Add,
    /// `sub`
    Sub,
    /// `mul`
    Mul,
    /// `sdiv`
    SignedDiv,
    /// `udiv`
    UnsignedDiv,
    /// `srem`
    SignedRem,
    /// `urem`
    UnsignedRem,
    /// `and`
    And,
    /// `or`
    Or,
    /// `xor`
    Xor,
    /// The distance is first zero-extended or truncated to the left operand's width.
    ShiftLeft,
    /// `ashr` or `lshr`, by the left operand's signedness. The distance is resized as for `ShiftLeft`.
    ShiftRight,
    /// `fadd`
    FloatAdd,
    /// `fsub`
    FloatSub,
    /// `fmul`
    FloatMul,
    /// `fdiv`
    FloatDiv,
}

/// What a comparison asks of its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    /// `==`
    Equal,
    /// `!=`
    NotEqual,
    /// `<`
    Less,
    /// `<=`
    LessOrEqual,
    /// `>`
    Greater,
    /// `>=`
    GreaterOrEqual,
}

impl Comparison {
    /// Whether the comparison holds of operands that are so ordered. `None` is the ordering of a NaN.
    pub fn holds(self, ordering: Option<Ordering>) -> bool {
        let Some(ordering) = ordering else { return self == Comparison::NotEqual };
        match self {
            Comparison::Equal => ordering.is_eq(),
            Comparison::NotEqual => ordering.is_ne(),
            Comparison::Less => ordering.is_lt(),
            Comparison::LessOrEqual => ordering.is_le(),
            Comparison::Greater => ordering.is_gt(),
            Comparison::GreaterOrEqual => ordering.is_ge(),
        }
    }
}

/// A conversion between sized numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Conversion {
    /// `trunc`, or `sext` or `zext` by the operand's signedness; nothing between equal widths.
    IntToInt,
    /// `sitofp` or `uitofp`, by the operand's signedness.
    IntToFloat,
    /// `fpext` or `fptrunc`; nothing between equal widths.
    FloatToFloat,
    /// `fptosi` or `fptoui`, by the result's signedness.
    FloatToInt,
}

/// A call of a C library function that returns `int`.
///
/// Each operand is resized to `i32`, extending by its own signedness. The returned `i32` is sign-extended or truncated
/// to the builtin's result type, or dropped if that is `()`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RuntimeCall {
    /// The function's name, such as `printf`.
    pub symbol: &'static str,
    /// A C string to pass first. The function is then variadic, and the operands follow as its variable arguments.
    pub format: Option<&'static str>,
}
