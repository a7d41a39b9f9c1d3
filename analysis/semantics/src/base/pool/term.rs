//! Types and constant values. Each is a head applied to operands, so one traversal serves them all.

use std::num::NonZeroU32;
use std::sync::Arc;

use carbon_builtins::{Float, IBig, Real};

use super::{EntityId, Name};

/// A type or a constant. Two are the same exactly when their `Val`s are equal.
///
/// A facet is the `Val` of its type: that `i32` was converted to `Copy` shows only in the type of the expression.
/// Impls are coherent, so a witness is found again by lookup whenever it is needed.
///
/// The order is that of creation and differs between runs. It must not show in any output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Val(NonZeroU32);

/// What a `Val` depends on, and the heads that every conversion asks about. These live in its top bits, so that asking
/// costs no memory access.
pub(super) mod flags {
    pub const SYMBOLIC: u32 = 1 << 31;
    pub const PERIOD_SELF: u32 = 1 << 30;
    pub const TEMPLATE: u32 = 1 << 29;
    pub const OUTSIDE_CORE: u32 = 1 << 28;
    /// Those that a term gets from its parts.
    pub const INHERITED: u32 = 0xF << 28;
    pub const IS_SINGLETON_TYPE: u32 = 1 << 27;
    pub const IS_FACET_TYPE: u32 = 1 << 26;
    pub const ALL: u32 = 0x3F << 26;
}

macro_rules! well_known_vals {
    ($($(#[$doc:meta])* $name:ident = $head:expr, $ty:ident, $flags:expr;)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Number { $($name),* }

        impl Val {
            $($(#[$doc])* pub const $name: Val = Val::new(Number::$name as u32, $flags);)*
        }

        pub(super) fn well_known() -> Vec<(Head, Val)> {
            vec![$(($head, Val::$ty)),*]
        }
    };
}

well_known_vals! {
    /// What a failed expression has as its type and value. It absorbs every operation in silence.
    ERROR = Head::Error, ERROR, 0;
    /// `type`
    TYPE = Head::Type, TYPE, 0;
    /// `bool`
    BOOL = Head::BoolType, TYPE, 0;
    /// The type of `1`.
    INT_LITERAL = Head::IntLiteralType, TYPE, 0;
    /// The type of `1.0`.
    FLOAT_LITERAL = Head::FloatLiteralType, TYPE, 0;
    /// The type of `'a'`.
    CHAR_LITERAL = Head::CharLiteralType, TYPE, 0;
    /// The type of `form(var i32)`.
    FORM = Head::FormType, TYPE, 0;
    /// `()`, as a type.
    UNIT_TYPE = Head::TupleType, TYPE, 0;
    /// `{}`, as a type.
    EMPTY_STRUCT_TYPE = Head::StructType, TYPE, 0;
    /// A list of nothing.
    EMPTY_LIST = Head::List, TYPE, 0;
    /// `()`, as a value.
    UNIT = Head::Aggregate, UNIT_TYPE, 0;
    /// `false`
    FALSE = Head::Bool(false), BOOL, 0;
    /// `true`
    TRUE = Head::Bool(true), BOOL, 0;
    /// `.Self`
    PERIOD_SELF = Head::PeriodSelf, TYPE, flags::PERIOD_SELF;
}

impl Val {
    pub(super) const fn new(index: u32, flags: u32) -> Val {
        assert!((index + 1) & flags::ALL == 0, "too many constants");
        Val(NonZeroU32::new((index + 1) | flags).expect("one was added"))
    }

    pub(super) fn index(self) -> u32 {
        (self.0.get() & !flags::ALL) - 1
    }

    pub(super) fn flags(self) -> u32 {
        self.0.get() & flags::INHERITED
    }

    /// `true` or `false`.
    pub fn from_bool(value: bool) -> Val {
        if value { Val::TRUE } else { Val::FALSE }
    }

    /// Whether it is [`Val::ERROR`].
    pub fn is_error(self) -> bool {
        self == Val::ERROR
    }

    /// It is the type of a function, a namespace or another name that is alone in its type.
    pub(crate) fn is_singleton_type(self) -> bool {
        self.0.get() & flags::IS_SINGLETON_TYPE != 0
    }

    /// For a value whose head [`is_singleton`](Head::is_singleton).
    pub(super) fn singleton_type(self) -> Val {
        Val(self.0 | flags::IS_SINGLETON_TYPE)
    }

    pub(super) fn is_facet_type(self) -> bool {
        self.0.get() & flags::IS_FACET_TYPE != 0
    }

    /// It mentions a generic parameter.
    pub fn is_symbolic(self) -> bool {
        self.flags() & flags::SYMBOLIC != 0
    }

    /// It mentions a `template` parameter.
    pub fn is_template(self) -> bool {
        self.flags() & flags::TEMPLATE != 0
    }

    /// It mentions a `.Self` that is not inside a facet type of its own.
    pub fn has_period_self(self) -> bool {
        self.flags() & flags::PERIOD_SELF != 0
    }

    /// It mentions neither a generic parameter nor `.Self`.
    pub fn is_concrete(self) -> bool {
        self.flags() & (flags::SYMBOLIC | flags::PERIOD_SELF) == 0
    }

    /// It is concrete and names nothing outside the `Core` package, so it means the same in every file.
    pub fn is_universal(self) -> bool {
        self.flags() == 0
    }
}

/// How a parameter takes its argument, or a function gives its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FormKind {
    /// `[type]`
    Value,
    /// `[type]`
    Ref,
    /// `[type]`: a `var` parameter, or an initializing result.
    Var,
    /// `[parameter]`: an explicit generic parameter.
    Generic,
    /// `[forms...]`: a tuple pattern.
    Tuple,
}

/// The comments give each head's operands. What is large is in a box, so that a term fits in a cache line.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Head {
    Error,
    /// `[items...]`: a sequence inside another term or an entity.
    List,

    Type,
    BoolType,
    IntLiteralType,
    FloatLiteralType,
    CharLiteralType,
    FormType,
    /// `[width]`
    IntType {
        signed: bool,
    },
    /// `[width]`
    FloatType,
    /// `[pointee]`
    Pointer,
    /// `[type]`
    Const,
    /// `[class]`
    Partial,
    /// `[type]`
    MaybeUnformed,
    /// `[element, bound]`
    Array,
    /// `[kind, element, x, y, z]`: one of SPIR-V's own types.
    SpirvType,
    /// `[elements...]`
    TupleType,
    /// `[fields...]`
    StructType,
    /// `[type]`: one field of a struct type.
    StructField(Name),
    /// `[arguments...]`, those of enclosing generics first.
    Class(EntityId),
    /// `[value]`: the type of a function, namespace or other name that is alone in its type.
    Singleton,
    /// `[form]`: the type that a symbolic form describes.
    TypeOfForm,

    /// `[extended, required of .Self, required of other types, rewrites]`, each a sorted list.
    Facet {
        has_equality: bool,
    },
    /// `[arguments...]`: inside a facet type.
    Interface(EntityId),
    /// `[arguments...]`: a named constraint, inside a facet type.
    Constraint(EntityId),
    /// `[type, interface or constraint]`
    Requirement,
    /// `[interface, value]`: the value of this associated constant.
    Rewrite(EntityId),

    Bool(bool),
    Int(Box<IBig>),
    Float(Box<Float>),
    Real(Box<Real>),
    Char(char),
    String(Box<Arc<[u8]>>),
    /// `[elements...]`: a tuple, struct, array or class value.
    Aggregate,
    Form(FormKind),
    /// The storage of a global variable.
    Global(EntityId),
    /// `[global]`
    AddressOf,

    Namespace(EntityId),
    /// `[arguments...]`: those of enclosing generics, then its own once they are deduced. For a function of an
    /// interface, the enclosing arguments end with `Self`.
    Function(EntityId),
    /// `[enclosing arguments...]`: a generic class, interface or constraint that has no arguments of its own yet.
    GenericName(EntityId),
    /// `[class, type]`: a field that is bound to no object.
    Field {
        entity: EntityId,
        index: u32,
    },
    /// `[interface]`: a member of an interface that is bound to no type.
    Associated(EntityId),

    /// A generic parameter, by its place among all the parameters in scope.
    Param {
        index: u32,
        name: Name,
        template: bool,
    },
    PeriodSelf,
    /// `[type, interface]`: an associated constant whose value isn't known yet.
    Access(EntityId),
    /// `[function, arguments...]`: a call that waits for its symbolic arguments.
    Call,
    /// `[aggregate]`: an element of a symbolic tuple or struct.
    Element(u32),
    /// `[value]`: a symbolic value seen as an adapter or a qualified form of its type.
    Retyped,
    /// `[types...]`: the type of the result of an operation on a value of a `template` type.
    Postponed(Postponed),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Postponed {
    /// `[object]`, and then its value if that is a constant.
    Member(Name),
    /// `[source, target]`, and then the value if that is a constant.
    Conversion,
    /// `[function]`, whose body gives the type.
    Result,
}

impl Head {
    pub fn entity(&self) -> Option<EntityId> {
        match *self {
            Head::Class(entity)
            | Head::Interface(entity)
            | Head::Constraint(entity)
            | Head::Rewrite(entity)
            | Head::Global(entity)
            | Head::Namespace(entity)
            | Head::Function(entity)
            | Head::GenericName(entity)
            | Head::Field { entity, .. }
            | Head::Associated(entity)
            | Head::Access(entity) => Some(entity),
            _ => None,
        }
    }

    /// The value is alone in its type, which is `Singleton` of the value.
    pub fn is_singleton(&self) -> bool {
        matches!(
            self,
            Head::Namespace(_) | Head::Function(_) | Head::GenericName(_) | Head::Field { .. } | Head::Associated(_)
        )
    }

    /// A symbolic type or value, as opposed to a known shape that may have symbolic parts.
    pub fn is_opaque(&self) -> bool {
        use Head::*;
        matches!(self, Param { .. } | PeriodSelf | Access(_) | Call | Element(_) | Retyped | TypeOfForm | Postponed(_))
    }

    /// The flags of a term with this head, given those of its type and operands.
    pub(super) fn flags(&self, mut inherited: u32) -> u32 {
        match self {
            Head::Param { template, .. } => {
                inherited = inherited & !flags::PERIOD_SELF | flags::SYMBOLIC;
                if *template {
                    inherited |= flags::TEMPLATE;
                }
            }
            Head::PeriodSelf => inherited |= flags::PERIOD_SELF,
            Head::Facet { .. } => inherited = inherited & !flags::PERIOD_SELF | flags::IS_FACET_TYPE,
            // An access that stayed opaque must be tried again, even if its operands are concrete.
            Head::Access(_) if inherited & flags::PERIOD_SELF == 0 => inherited |= flags::SYMBOLIC,
            _ => {}
        }
        if self.entity().is_some_and(|entity| !entity.is_in_core()) {
            inherited |= flags::OUTSIDE_CORE;
        }
        inherited
    }
}
