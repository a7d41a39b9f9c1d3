//! The typed IR of one body: a tree in which every conversion, copy and operator is explicit.
//!
//! It is generic where the function is: types and constants may mention the function's parameters.

use smallvec::{SmallVec, smallvec};

use crate::base::pool::{EntityId, Head, Name, Pool, Val};
use crate::base::span::Span;

/// The typed IR of a function, or of a file's initializers. Index it by [`ExprId`] or [`ExprList`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Body {
    pub(crate) exprs: Vec<Expr>,
    pub(crate) lists: Vec<ExprId>,
    /// By [`LocalId::index`].
    pub locals: Vec<Local>,
    /// They begin by binding the parameters.
    pub statements: Vec<Stmt>,
    /// By [`DestructionId`].
    pub(crate) destructions: Vec<Destruction>,
    /// Each expression that an impl converts implicitly, with the result.
    pub(crate) implicit_conversions: Vec<(ExprId, ExprId)>,
    /// With one, it may hold `ExprKind::Error`, and must not be run or lowered.
    pub obstacle: Option<Obstacle>,
    /// What counts as an error may be just C++ for which there is no code.
    pub uses_cpp: bool,
}

/// Why a body has no code. Of several, the last in this order is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Obstacle {
    /// It is valid, but uses a local of an enclosing function, for which the compiler has no code either.
    Capture,
    /// It is valid, but an operation in it waits for the argument of a `template` parameter.
    AwaitsSpecific,
    /// It is valid, but makes an object, and `Core` destroys those in a way that we can't read.
    UnknownDestructor,
    /// It has an error, or uses a declaration that has.
    Errors,
}

impl Body {
    /// An empty one, with room for what so many bytes of code are likely to need.
    pub(crate) fn for_text(len: usize) -> Body {
        let mut body = Body::default();
        body.exprs.reserve(len / 3);
        body.lists.reserve(len / 8);
        body.locals.reserve(len / 32);
        body
    }

    /// Whether it may be run and lowered.
    pub fn has_code(&self) -> bool {
        self.obstacle.is_none()
    }

    pub(crate) fn obstruct(&mut self, obstacle: Obstacle) {
        self.obstacle = self.obstacle.max(Some(obstacle));
    }

    /// The expressions that are directly inside one, in the order of evaluation.
    pub fn operands(&self, id: ExprId) -> SmallVec<[ExprId; 4]> {
        let mut kind = self[id].kind;
        match kind.operands_mut() {
            Operands::Own(ids) => ids.into_iter().map(|id| *id).collect(),
            Operands::Listed(list) => self[*list].into(),
        }
    }

    /// The expression that gives this one's result, without the effects that are put before it.
    pub fn result_of(&self, mut id: ExprId) -> ExprId {
        while let ExprKind::Sequence { then, .. } = self[id].kind {
            id = then;
        }
        id
    }

    /// How each of these objects is destroyed, the newest first.
    pub fn destructions(&self, objects: Objects) -> impl Iterator<Item = (DestructionId, &[Stmt])> {
        let at = |id: DestructionId| &self.destructions[id.0 as usize];
        let ids = std::iter::successors(Some(objects.newest), move |&id| at(id).older);
        ids.take(objects.count as usize).map(move |id| (id, &*at(id).statements))
    }

    /// All that any [`Stmt::DestroyAll`] runs.
    pub fn destroying_statements(&self) -> impl Iterator<Item = &Stmt> {
        self.destructions.iter().flat_map(|destruction| &destruction.statements)
    }

    /// For a body that is to be kept.
    pub(crate) fn compacted(mut self) -> Body {
        self.exprs = self.exprs.to_vec();
        self.lists = self.lists.to_vec();
        self.locals = self.locals.to_vec();
        self
    }

    /// Empties it, and keeps its memory for the next use.
    pub(crate) fn clear(&mut self) {
        self.exprs.clear();
        self.lists.clear();
        self.statements.clear();
        self.destructions.clear();
        self.implicit_conversions.clear();
        self.obstacle = None;
    }

    /// Adds a body that stands outside any function, and so has neither locals nor blocks. Its spans move by `offset`.
    pub(crate) fn append(&mut self, other: &Body, offset: i32) {
        let first_expr = self.exprs.len() as u32;
        let first_listed = self.lists.len() as u32;
        let moved = |id: ExprId| ExprId(id.0 + first_expr);
        self.lists.extend(other.lists.iter().copied().map(moved));
        self.implicit_conversions.extend(other.implicit_conversions.iter().map(|&(from, to)| (moved(from), moved(to))));
        self.exprs.extend(other.exprs.iter().map(|&(mut expr)| {
            match expr.kind.operands_mut() {
                Operands::Own(ids) => ids.into_iter().for_each(|id| *id = moved(*id)),
                Operands::Listed(list) => list.start += first_listed,
            }
            Expr { span: expr.span.shifted(offset), ..expr }
        }));
        self.statements.extend(other.statements.iter().filter_map(|statement| match *statement {
            Stmt::Discard(value) => Some(Stmt::Discard(moved(value))),
            Stmt::InitGlobal { global, value } => Some(Stmt::InitGlobal { global, value: moved(value) }),
            _ => None,
        }));
        // One that only gives a constant its value has nothing to run, so it can't keep the others from running.
        if !other.statements.is_empty() {
            self.obstacle = self.obstacle.max(other.obstacle);
            self.uses_cpp |= other.uses_cpp;
        }
    }
}

/// Where the operands of an expression are kept.
enum Operands<'k> {
    Own(SmallVec<[&'k mut ExprId; 3]>),
    Listed(&'k mut ExprList),
}

impl ExprKind {
    /// The one list of each kind's operands, in the order of evaluation.
    #[inline]
    fn operands_mut(&mut self) -> Operands<'_> {
        use ExprKind::*;
        Operands::Own(match self {
            Literal(list) | Aggregate(list) | Effects(list) | Call { args: list, .. } => return Operands::Listed(list),
            Error | Constant | Local(_) | Global(_) | Parameter(_) => SmallVec::new(),
            BoundMethod { object: it, .. } | Placed { element: it, .. } | Element { base: it, .. } => smallvec![it],
            Storage(it) | StorageAt { init: it, .. } | ResultStorage(it) => smallvec![it],
            RefTag(it) | Deref(it) | AddressOf(it) | Load(it) => smallvec![it],
            ValueOfInit(it) | InitFromValue(it) | Retype(it) | Once(it) | Not(it) => smallvec![it],
            Index { base: first, index: then } | Sequence { first, then } => smallvec![first, then],
            If { condition, then, otherwise } => smallvec![condition, then, otherwise],
        })
    }
}

/// An `else if` chain nests too deeply to be freed by recursion on whichever thread drops it.
impl Drop for Body {
    fn drop(&mut self) {
        while let Some(statement) = self.statements.pop() {
            match statement {
                Stmt::If { then: first, otherwise: second, .. } | Stmt::Loop { header: first, body: second, .. } => {
                    self.statements.extend(first.into_iter().chain(second));
                }
                _ => {}
            }
        }
    }
}

/// An expression of a body. They are numbered in the order of their ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ExprId(pub(crate) u32);

/// Several expressions of a body, such as the arguments of a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExprList {
    pub(crate) start: u32,
    pub(crate) len: u32,
}

/// How a jump destroys one object. Each `return`, `break` and `continue` that leaves its block shares this.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Destruction {
    pub statements: Vec<Stmt>,
    /// That of the object which is destroyed next.
    pub older: Option<DestructionId>,
}

/// An object that a jump destroys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DestructionId(pub(crate) u32);

/// The objects whose blocks a jump leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Objects {
    /// It leads to the others.
    pub newest: DestructionId,
    /// At least one.
    pub count: u32,
}

/// A local of a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LocalId(pub(crate) u32);

impl LocalId {
    /// Its position in [`Body::locals`].
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl std::ops::Index<ExprId> for Body {
    type Output = Expr;

    fn index(&self, id: ExprId) -> &Expr {
        &self.exprs[id.0 as usize]
    }
}

impl std::ops::Index<ExprList> for Body {
    type Output = [ExprId];

    fn index(&self, list: ExprList) -> &[ExprId] {
        &self.lists[list.start as usize..][..list.len as usize]
    }
}

/// A name for a value or for a reference. It has no storage of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Local {
    /// `Name::Unnamed` for one that the checker has made.
    pub name: Name,
    /// The type of the value, or of the object referred to.
    pub ty: Val,
}

/// What an expression gives, besides its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    /// A value, which can be read but not changed: `1 + n`, or the name of a `let`.
    Value,
    /// An object that outlives the expression: a `var`, or `*pointer`.
    DurableRef,
    /// A temporary object.
    EphemeralRef,
    /// It initializes an object that its parent supplies.
    Init,
    /// A tuple or struct literal that has not been converted. None is left in a finished body.
    Mixed,
    /// It follows a symbolic form.
    Dependent,
}

impl Category {
    /// Whether it refers to an object.
    pub fn is_ref(self) -> bool {
        matches!(self, Category::DurableRef | Category::EphemeralRef)
    }
}

/// One node of the typed IR.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Expr {
    /// What it does, and its operands.
    pub kind: ExprKind,
    /// It may mention the function's generic parameters.
    pub ty: Val,
    /// Whether it is a value, a reference or an initialization.
    pub category: Category,
    /// Its value, if it is a constant by the language's rules. Then `kind` needn't be evaluated. For a reference,
    /// this is a `Global`, or else the value of a temporary, which must still be given storage.
    pub constant: Option<Val>,
    /// The code that it was made from.
    pub span: Span,
}

impl Expr {
    /// Its value, where that is a constant. The name of a global variable has none.
    pub(crate) fn constant_value(&self, pool: &Pool) -> Option<Val> {
        self.constant.filter(|&value| !self.category.is_ref() || !matches!(pool.head(value), Head::Global(_)))
    }
}

/// What an expression does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum ExprKind {
    /// It has no code. See [`Body::obstacle`].
    Error,
    /// Its value is in [`Expr::constant`].
    Constant,
    /// A parameter or a binding of the function.
    Local(LocalId),
    /// A binding outside any function. Its `VariableKind` says what the global holds.
    Global(EntityId),
    /// The run-time parameter with this number, counting `self` and each leaf of a tuple pattern. A `ref` or `var`
    /// parameter is a reference.
    Parameter(u32),

    /// A tuple or struct literal before conversion.
    Literal(ExprList),
    /// A method together with the object that it was named through, before the call.
    BoundMethod { object: ExprId, function: Val },
    /// `ref e`, before it meets its parameter.
    RefTag(ExprId),

    /// A tuple or struct value made of values; or a tuple, struct, array or class object initialized in place, by
    /// one initializing expression per element. Elements are in the order of evaluation, which is that of the
    /// type unless they are `Placed`.
    Aggregate(ExprList),
    /// An element of an `Aggregate`, with its position in the type.
    Placed { index: u32, element: ExprId },
    /// A field or tuple element, of a value or of a reference. A base class is field 0.
    Element { base: ExprId, index: u32 },
    /// An array element, of a value or of a reference. The index is an `i32` value.
    Index { base: ExprId, index: ExprId },
    /// The object that a pointer value points to.
    Deref(ExprId),
    /// A pointer to what a durable reference refers to.
    AddressOf(ExprId),
    /// The value of a reference.
    Load(ExprId),
    /// New storage, initialized by the operand: a variable if durable, else a temporary.
    Storage(ExprId),
    /// Like `Storage`, but the object is the one that `place` stands for, so that it can be destroyed later.
    StorageAt { place: LocalId, init: ExprId },
    /// The function's result object, initialized by the operand. It is durable for a `returned var`, and ephemeral for
    /// a result that waits while destructors run.
    ResultStorage(ExprId),
    /// The value of an initializing expression whose type is held by value.
    ValueOfInit(ExprId),
    /// Initializes an object with a value whose type is held by value, or is empty.
    InitFromValue(ExprId),
    /// The operand, as another type with the same representation.
    Retype(ExprId),
    /// The operand is evaluated where this node is first reached. Later uses of the node give the same result.
    Once(ExprId),
    /// Evaluates each in turn, and gives `()`.
    Effects(ExprList),
    /// Evaluates `first` for its effects, and gives `then`.
    Sequence { first: ExprId, then: ExprId },

    /// A call of a `Function` with all its generic arguments. The arguments are the run-time ones, as `Parameter`
    /// counts them: values, or references for `ref` and `var` parameters. A function of an interface stands for that
    /// of the impl which lookup finds once the arguments are concrete.
    Call { function: Val, args: ExprList },
    /// `not`, of a `bool` value.
    Not(ExprId),
    /// Also `and` and `or`. All three operands are values.
    If { condition: ExprId, then: ExprId, otherwise: ExprId },
}

/// A statement. A `for` has become a `Loop`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Stmt {
    /// Evaluates an expression of any category and drops the result.
    Discard(ExprId),
    /// Makes `local` stand for a value or a reference.
    Bind { local: LocalId, value: ExprId },
    /// Initializes a global that is storage, or sets one that is a reference or a value.
    InitGlobal { global: EntityId, value: ExprId },
    /// Makes the local stand for storage of its type, which a `StorageAt` initializes.
    Reserve(LocalId),
    /// Makes a call that destroys its one argument. A specific in which that type has no destructor leaves it out.
    Destroy(ExprId),
    /// Runs [`Body::destructions`]. It stands directly before a jump.
    DestroyAll(Objects),
    /// Initializes the target in place, so `init` sees the parts that it has overwritten already.
    Assign { target: ExprId, init: ExprId },
    /// Runs one of two blocks, by a `bool` value.
    If { condition: ExprId, then: Vec<Stmt>, otherwise: Vec<Stmt> },
    /// Runs `header`, and while `condition` holds, `body` and then `header` again.
    Loop { header: Vec<Stmt>, condition: ExprId, body: Vec<Stmt> },
    /// Leaves the innermost `Loop`.
    Break(Span),
    /// Goes on with the `header` of the innermost `Loop`.
    Continue(Span),
    /// The operand has the category that the function's result form asks for.
    Return(Option<ExprId>, Span),
    /// Returns the latest `ResultStorage`.
    ReturnVar(Span),
}
