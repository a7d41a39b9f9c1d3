//! Terms with names for their parts. Outside this crate, they are read and made through this alone.

use carbon_builtins::{Float, IBig, Real};

use super::{EntityId, FormKind, Head, Name, Pool, Val};

/// What a [`Val`] is. The `args` of a generic entity are those of enclosing generics, and then its own.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum View<'p> {
    /// What a failed expression has as its type and value.
    Error,
    /// `type`, or `Core.Form`.
    Type,
    /// `bool`.
    BoolType,
    /// The type of integer, real or character literals.
    LiteralType,
    /// The primitive that `i32` and the like adapt.
    IntType { signed: bool, width: Val },
    /// The primitive that `f64` and the like adapt.
    FloatType { width: Val },
    /// `T*`
    Pointer { pointee: Val },
    /// `const T`
    Const(Val),
    /// `partial T`
    Partial(Val),
    /// The primitive that `Core.MaybeUnformed(T)` adapts.
    MaybeUnformed(Val),
    /// The primitive array. See also [`Pool::array_parts`].
    Array { element: Val, length: Val },
    /// What the builtin `spirv.make_type` makes of these operands.
    SpirvType { kind: Val, element: Val, numbers: [Val; 3] },
    /// `(i32, bool)`
    TupleType { elements: &'p [Val] },
    /// `{.x: i32}`. [`Pool::struct_fields`] gives the fields.
    StructType,
    /// A class or a choice.
    Class { entity: EntityId, args: &'p [Val] },
    /// The type of a function, a namespace or another name that is alone in its type.
    TypeOf { named: Val },
    /// A facet type, with the interfaces and constraints whose names it offers.
    FacetType { extended: &'p [Val] },
    /// An interface, as a part of a facet type.
    Interface { entity: EntityId, args: &'p [Val] },
    /// A named constraint, as a part of a facet type.
    Constraint { entity: EntityId, args: &'p [Val] },

    /// `true` or `false`.
    Bool(bool),
    /// An integer of any type, or a `char`.
    Int(&'p IBig),
    /// A value of a sized float type.
    Float(&'p Float),
    /// The exact value of a real literal.
    Real(&'p Real),
    /// A character literal.
    Char(char),
    /// A `str`.
    String(&'p [u8]),
    /// A tuple, struct, array or class value.
    Aggregate { elements: &'p [Val] },
    /// The storage of a global variable.
    Global(EntityId),
    /// `&global`
    AddressOf { global: Val },
    /// A value seen as an adapter, or as a qualified form, of its type.
    Retyped { value: Val },
    /// The form of a tuple pattern, with those of its elements.
    TupleForm { elements: &'p [Val] },
    /// How any other parameter takes its argument, or a function gives its result. See [`Pool::type_of_form`].
    Form(FormKind),

    /// A namespace or a package.
    Namespace(EntityId),
    /// A function. For one of an interface, the enclosing arguments end with `Self`.
    Function { entity: EntityId, args: &'p [Val] },
    /// A generic class, interface or constraint that has no arguments of its own yet.
    GenericName(EntityId),
    /// A field that is bound to no object, as `Point.x` is.
    Field { entity: EntityId, index: u32, class: Val, ty: Val },
    /// A member of an interface that is bound to no type.
    Associated(EntityId),

    /// A generic parameter.
    Param { name: Name },
    /// An associated constant whose value isn't known yet, as `T.ElementType`.
    Access(EntityId),
    /// A call, or an element of an aggregate, that waits for symbolic operands.
    Pending,
    /// Something that only the checker has a use for.
    Other,
}

impl View<'_> {
    /// Whether it is a namespace, a function or another name that is no value.
    pub fn is_name(self) -> bool {
        use View::*;
        matches!(self, Namespace(_) | Function { .. } | GenericName(_) | Field { .. } | Associated(_))
    }
}

impl Pool {
    /// Takes a term apart.
    pub fn view(&self, val: Val) -> View<'_> {
        let (head, operands) = self.term(val);
        match *head {
            Head::Error => View::Error,
            Head::Type | Head::FormType => View::Type,
            Head::BoolType => View::BoolType,
            Head::IntLiteralType | Head::FloatLiteralType | Head::CharLiteralType => View::LiteralType,
            Head::IntType { signed } => View::IntType { signed, width: operands[0] },
            Head::FloatType => View::FloatType { width: operands[0] },
            Head::Pointer => View::Pointer { pointee: operands[0] },
            Head::Const => View::Const(operands[0]),
            Head::Partial => View::Partial(operands[0]),
            Head::MaybeUnformed => View::MaybeUnformed(operands[0]),
            Head::Array => View::Array { element: operands[0], length: operands[1] },
            Head::SpirvType => View::SpirvType {
                kind: operands[0],
                element: operands[1],
                numbers: [operands[2], operands[3], operands[4]],
            },
            Head::TupleType => View::TupleType { elements: operands },
            Head::StructType => View::StructType,
            Head::Class(entity) => View::Class { entity, args: operands },
            Head::Singleton => View::TypeOf { named: operands[0] },
            Head::Facet { .. } => View::FacetType { extended: self.operands(operands[0]) },
            Head::Interface(entity) => View::Interface { entity, args: operands },
            Head::Constraint(entity) => View::Constraint { entity, args: operands },
            Head::Bool(truth) => View::Bool(truth),
            Head::Int(ref int) => View::Int(int),
            Head::Float(ref float) => View::Float(float),
            Head::Real(ref real) => View::Real(real),
            Head::Char(character) => View::Char(character),
            Head::String(ref bytes) => View::String(bytes),
            Head::Aggregate => View::Aggregate { elements: operands },
            Head::Global(entity) => View::Global(entity),
            Head::AddressOf => View::AddressOf { global: operands[0] },
            Head::Retyped => View::Retyped { value: operands[0] },
            Head::Form(FormKind::Tuple) => View::TupleForm { elements: operands },
            Head::Form(kind) => View::Form(kind),
            Head::Namespace(entity) => View::Namespace(entity),
            Head::Function(entity) => View::Function { entity, args: operands },
            Head::GenericName(entity) => View::GenericName(entity),
            Head::Field { entity, index } => View::Field { entity, index, class: operands[0], ty: operands[1] },
            Head::Associated(entity) => View::Associated(entity),
            Head::Param { name, .. } => View::Param { name },
            Head::Access(entity) => View::Access(entity),
            Head::Call | Head::Element(_) => View::Pending,
            Head::List
            | Head::StructField(_)
            | Head::TypeOfForm
            | Head::Requirement
            | Head::Rewrite(_)
            | Head::PeriodSelf
            | Head::Postponed(_) => View::Other,
        }
    }

    /// The class, function or other entity that a term names.
    pub fn entity_of(&self, val: Val) -> Option<EntityId> {
        self.head(val).entity()
    }

    /// The generic arguments of a function, class, interface or constraint. Any other term has none.
    pub fn args(&self, val: Val) -> &[Val] {
        match self.term(val) {
            (Head::Function(_) | Head::Class(_) | Head::Interface(_) | Head::Constraint(_), args) => args,
            _ => &[],
        }
    }

    /// The items of a list, such as an entity's parameters.
    pub fn items(&self, list: Val) -> &[Val] {
        match self.term(list) {
            (Head::List, items) => items,
            _ => &[],
        }
    }

    /// `val` and the terms inside it, each before its parts. One that occurs again may be left out.
    pub fn parts(&self, val: Val) -> Vec<Val> {
        let mut parts = Vec::new();
        self.walk(val, &mut |part, _| {
            parts.push(part);
            true
        });
        parts
    }

    /// A function with these generic arguments.
    pub fn function(&self, entity: EntityId, args: &[Val]) -> Val {
        self.of(Head::Function(entity), args)
    }

    /// A class with these generic arguments.
    pub fn class(&self, entity: EntityId, args: &[Val]) -> Val {
        self.of(Head::Class(entity), args)
    }

    /// `T*`
    pub fn pointer_to(&self, pointee: Val) -> Val {
        self.of(Head::Pointer, &[pointee])
    }
}
