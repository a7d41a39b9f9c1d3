//! Operators.

use crate::SyntaxKind;

/// The operators that have a compound assignment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ArithmeticOp {
    /// `+`
    Add,
    /// `-`
    Sub,
    /// `*`
    Mul,
    /// `/`
    Div,
    /// `%`
    Mod,
    /// `&`
    BitAnd,
    /// `|`
    BitOr,
    /// `^`
    BitXor,
    /// `<<`
    Shl,
    /// `>>`
    Shr,
}

/// The operators that compare two values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ComparisonOp {
    /// `==`
    Eq,
    /// `!=`
    NotEq,
    /// `<`
    Less,
    /// `<=`
    LessEq,
    /// `>`
    Greater,
    /// `>=`
    GreaterEq,
    /// `<=>`
    ThreeWay,
}

/// The operator of a [`BinaryExpr`](super::BinaryExpr).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    /// `a + b` and the like.
    Arithmetic(ArithmeticOp),
    /// `a < b` and the like.
    Comparison(ComparisonOp),
    /// `a and b`
    And,
    /// `a or b`
    Or,
    /// `a as T`
    As,
    /// `a unsafe as T`
    UnsafeAs,
    /// `a = b`
    Assign,
    /// `a += b` and the like.
    CompoundAssign(ArithmeticOp),
}

/// The operator of a [`PrefixExpr`](super::PrefixExpr).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PrefixOp {
    /// `*`
    Deref,
    /// `&`
    AddressOf,
    /// `-`
    Negate,
    /// `^`
    Complement,
    /// `++`
    Increment,
    /// `--`
    Decrement,
    /// `not`
    Not,
    /// `const`, before a type.
    Const,
    /// `partial`, before a class.
    Partial,
    /// `ref`, before an argument.
    Ref,
    /// `expand`, before a tuple.
    Expand,
}

impl BinaryOp {
    /// The operator that begins with this token.
    #[inline]
    pub fn from_token(kind: SyntaxKind) -> Option<Self> {
        // A jump on the kind would be mispredicted at each operator.
        static BY_KIND: [Option<BinaryOp>; 256] = {
            let mut table = [None; 256];
            let mut index = 0;
            while index < SyntaxKind::ALL.len() {
                table[index] = BinaryOp::spelled_by(SyntaxKind::ALL[index]);
                index += 1;
            }
            table
        };
        BY_KIND[kind as usize]
    }

    const fn spelled_by(kind: SyntaxKind) -> Option<Self> {
        use {ArithmeticOp as A, ComparisonOp as C, SyntaxKind as K};
        Some(match kind {
            K::Plus => Self::Arithmetic(A::Add),
            K::Minus => Self::Arithmetic(A::Sub),
            K::Star => Self::Arithmetic(A::Mul),
            K::Slash => Self::Arithmetic(A::Div),
            K::Percent => Self::Arithmetic(A::Mod),
            K::Amp => Self::Arithmetic(A::BitAnd),
            K::Pipe => Self::Arithmetic(A::BitOr),
            K::Caret => Self::Arithmetic(A::BitXor),
            K::Shl => Self::Arithmetic(A::Shl),
            K::Shr => Self::Arithmetic(A::Shr),
            K::EqEq => Self::Comparison(C::Eq),
            K::NotEq => Self::Comparison(C::NotEq),
            K::Less => Self::Comparison(C::Less),
            K::LessEq => Self::Comparison(C::LessEq),
            K::Greater => Self::Comparison(C::Greater),
            K::GreaterEq => Self::Comparison(C::GreaterEq),
            K::Spaceship => Self::Comparison(C::ThreeWay),
            K::AndKw => Self::And,
            K::OrKw => Self::Or,
            K::AsKw => Self::As,
            K::UnsafeKw => Self::UnsafeAs,
            K::Eq => Self::Assign,
            K::PlusEq => Self::CompoundAssign(A::Add),
            K::MinusEq => Self::CompoundAssign(A::Sub),
            K::StarEq => Self::CompoundAssign(A::Mul),
            K::SlashEq => Self::CompoundAssign(A::Div),
            K::PercentEq => Self::CompoundAssign(A::Mod),
            K::AmpEq => Self::CompoundAssign(A::BitAnd),
            K::PipeEq => Self::CompoundAssign(A::BitOr),
            K::CaretEq => Self::CompoundAssign(A::BitXor),
            K::ShlEq => Self::CompoundAssign(A::Shl),
            K::ShrEq => Self::CompoundAssign(A::Shr),
            _ => return None,
        })
    }
}

impl PrefixOp {
    /// The operator that this token is before an operand.
    #[inline]
    pub fn from_token(kind: SyntaxKind) -> Option<Self> {
        Some(match kind {
            SyntaxKind::Star => Self::Deref,
            SyntaxKind::Amp => Self::AddressOf,
            SyntaxKind::Minus => Self::Negate,
            SyntaxKind::Caret => Self::Complement,
            SyntaxKind::PlusPlus => Self::Increment,
            SyntaxKind::MinusMinus => Self::Decrement,
            SyntaxKind::NotKw => Self::Not,
            SyntaxKind::ConstKw => Self::Const,
            SyntaxKind::PartialKw => Self::Partial,
            SyntaxKind::RefKw => Self::Ref,
            SyntaxKind::ExpandKw => Self::Expand,
            _ => return None,
        })
    }
}
