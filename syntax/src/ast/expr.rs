//! Expressions, and the requirements of `where`.

use super::*;

view_enum! {
    /// An expression. Types are expressions too, and so are assignments.
    Expr {
        Name(NameExpr),
        Literal(LiteralExpr),
        PositionalParam(PositionalParamExpr),
        Designator(DesignatorExpr),
        Paren(ParenExpr),
        Tuple(TupleExpr),
        StructLiteral(StructLiteralExpr),
        StructType(StructTypeExpr),
        Array(ArrayExpr),
        Form(FormExpr),
        Typeof(TypeofExpr),
        Lambda(LambdaExpr),
        Member(MemberExpr),
        CompoundMember(CompoundMemberExpr),
        Call(CallExpr),
        Index(IndexExpr),
        Prefix(PrefixExpr),
        PointerType(PointerTypeExpr),
        Binary(BinaryExpr),
        If(IfExpr),
        Where(WhereExpr),
        Error(ErrorExpr),
    }
}

view_enum! {
    /// One of the conditions after `where`.
    Requirement {
        Rewrite(RewriteRequirement),
        Equal(EqualRequirement),
        Impls(ImplsRequirement),
        Error(ErrorRequirement),
    }
}

views! {
    /// An identifier, `self`, `Self`, `Core`, `Cpp`, `package` before a `.`, or `_` as a default value.
    NameExpr {}
    /// One token that stands for a value or a type: `42`, `"text"`, `true`, `i32`.
    LiteralExpr {}
    /// `$0`
    PositionalParamExpr {}
    /// `.Name` or `.Self`
    DesignatorExpr { name: name() }
    /// One expression in parentheses, without a comma.
    ParenExpr { expr: child(Expr) }
    /// `(elements)`, as in `()`, `(1,)` or `(1, 2)`.
    TupleExpr { elements: children(Expr) }
    /// `{.a = 1}` or `{}`
    StructLiteralExpr { fields: children(StructField) }
    /// `{.a: i32}`
    StructTypeExpr { fields: children(StructField) }
    /// `.name = value` or `.name: value`. A malformed one has no value.
    StructField { name: name(), value: child(Expr) }
    /// `array(element_type, length)`
    ArrayExpr { element_type: child(Expr), length: child(Expr, 1) }
    /// `form(ref ty)`
    FormExpr { ty: child(Expr) }
    /// `typeof(operand)`. The 2026-06 dialect reads this as a call of a function named `typeof`.
    TypeofExpr { keyword: token(TypeofKw), operand: child(Expr) }
    /// `fn implicit_params explicit_params return_clause body`, as in `fn (x: i32) => x + 1`.
    LambdaExpr {
        implicit_params: child(ImplicitParams),
        explicit_params: child(ExplicitParams),
        return_clause: child(ReturnClause),
        /// A block or a terse body.
        body: child(FunctionBody),
    }
    /// `object.name`, `object->name` or `object.0`
    MemberExpr { object: child(Expr), is_arrow: has(Arrow), name: name(), tuple_index: token(IntLiteral) }
    /// `object.(member)` or `object->(member)`
    CompoundMemberExpr { object: child(Expr), is_arrow: has(Arrow), member: child(Expr, 1) }
    /// `callee(args)`
    CallExpr { callee: child(Expr), args: children(Expr, 1), l_paren: token(LParen), r_paren: token(RParen) }
    /// `object[index]`
    IndexExpr { object: child(Expr), index: child(Expr, 1) }
    /// An operator and then its `operand`: `-x`, `*pointer`, `not done`, `const i32`.
    PrefixExpr { operand: child(Expr) }
    /// `pointee*`
    PointerTypeExpr { pointee: child(Expr) }
    /// `lhs + rhs`, or any other infix operator, `as` and the assignments among them.
    BinaryExpr { lhs: child(Expr), rhs: child(Expr, 1) }
    /// `if condition then then_expr else else_expr`
    IfExpr { condition: child(Expr), then_expr: child(Expr, 1), else_expr: child(Expr, 2) }
    /// `base where requirement and requirement`
    WhereExpr { base: child(Expr), where_token: token(WhereKw), requirements: children(Requirement) }
    /// An expression that is malformed or missing.
    ErrorExpr {}

    /// `.Name = value`
    RewriteRequirement { designator: child(DesignatorExpr), value: child(Expr, 1) }
    /// `lhs == rhs`
    EqualRequirement { lhs: child(Expr), rhs: child(Expr, 1) }
    /// `lhs impls rhs`
    ImplsRequirement { lhs: child(Expr), rhs: child(Expr, 1) }
    /// A requirement that is malformed or missing.
    ErrorRequirement {}
}

/// A literal's token is decoded by the function in [`crate::literal`] that its kind names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LiteralKind {
    /// `42`
    Int,
    /// `4.2`
    Real,
    /// `'a'`
    Char,
    /// `"text"`
    String,
    /// `true` or `false`
    Bool(bool),
    /// `i32`, `u8`, `f64` and the like.
    SizedType,
    /// `bool`
    BoolType,
    /// `char`
    CharType,
    /// `str`
    StrType,
    /// `type`
    TypeType,
    /// `auto`
    Auto,
}

impl LiteralKind {
    /// The kind of literal that such a token is, if it is one.
    #[inline]
    pub fn from_token(kind: SyntaxKind) -> Option<Self> {
        Some(match kind {
            SyntaxKind::IntLiteral => Self::Int,
            SyntaxKind::RealLiteral => Self::Real,
            SyntaxKind::CharLiteral => Self::Char,
            SyntaxKind::StringLiteral => Self::String,
            SyntaxKind::TrueKw => Self::Bool(true),
            SyntaxKind::FalseKw => Self::Bool(false),
            SyntaxKind::SizedTypeLiteral => Self::SizedType,
            SyntaxKind::BoolKw => Self::BoolType,
            SyntaxKind::CharKw => Self::CharType,
            SyntaxKind::StrKw => Self::StrType,
            SyntaxKind::TypeKw => Self::TypeType,
            SyntaxKind::AutoKw => Self::Auto,
            _ => return None,
        })
    }
}

/// The word that begins the operand of `form`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FormCategory {
    /// `form(ref T)`: a reference.
    Ref,
    /// `form(var T)`: an initializer.
    Var,
    /// `form(val T)`: a value.
    Val,
}

impl<'a> NameExpr<'a> {
    /// The word itself.
    #[inline]
    pub fn name(self) -> Name<'a> {
        Name::new(leading_token(self.0)).expect("a name expression is built around a word")
    }
}

impl<'a> LiteralExpr<'a> {
    /// The literal as it is written.
    #[inline]
    pub fn token(self) -> Token<'a> {
        leading_token(self.0)
    }

    /// Which sort of literal it is.
    #[inline]
    pub fn kind(self) -> LiteralKind {
        LiteralKind::from_token(self.token().kind()).expect("a literal expression is built around a literal")
    }
}

impl FormExpr<'_> {
    /// `None` if the word is missing.
    pub fn category(self) -> Option<FormCategory> {
        self.0.child_tokens().find_map(|token| match token.kind() {
            SyntaxKind::RefKw => Some(FormCategory::Ref),
            SyntaxKind::VarKw => Some(FormCategory::Var),
            SyntaxKind::ValKw => Some(FormCategory::Val),
            _ => None,
        })
    }
}

impl<'a> PrefixExpr<'a> {
    /// The operator as it is written.
    #[inline]
    pub fn op_token(self) -> Token<'a> {
        leading_token(self.0)
    }

    /// Which operator it is.
    #[inline]
    pub fn op(self) -> PrefixOp {
        PrefixOp::from_token(self.op_token().kind()).expect("a prefix expression is built around its operator")
    }
}

impl<'a> BinaryExpr<'a> {
    /// The operator, or the `unsafe` of `unsafe as`.
    #[inline]
    pub fn op_token(self) -> Token<'a> {
        leading_token(self.0)
    }

    /// Which operator it is.
    #[inline]
    pub fn op(self) -> BinaryOp {
        BinaryOp::from_token(self.op_token().kind()).expect("a binary expression is built around its operator")
    }
}
