//! Generic code with concrete arguments, for layout, lowering and interpretation.

use std::sync::Arc;

use carbon_builtins::{BuiltinId, ScalarType};
use carbon_syntax::TextRange;

use super::bodies::context::CheckedBody;
use super::queries::{checked_body, declarations_with, file_declarations, impl_header, needed_declarations};
use super::solver::Solver;
use super::{Checking, file_initializer};
use crate::base::db::{Db, File};
use crate::base::entity::{Access, Definition, Entity};
use crate::base::ir::Body;
use crate::base::pool::{EntityId, Pool, Val};
use crate::base::span::{Origin, Span};
use crate::check::cpp;

/// Sees all that the end of one file sees. What fails in it is collected for [`Instantiator::take_errors`].
pub struct Instantiator<'db>(Solver<'db>);

/// What a call runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Callee {
    /// A `Function` term with all its arguments. It may be a thunk, or virtual, or defined in a file out of sight.
    Function(Val),
    /// The builtin that this `Function` term is defined as.
    Builtin(BuiltinId, Val),
    /// A function of an impl that the language supplies, which destroys an object and has nothing to do.
    Supplied,
}

/// The IR of a function or thunk, or of a file's initializers.
#[derive(Clone)]
pub struct FunctionCode {
    /// The file that has its text.
    pub file: File,
    body: Arc<CheckedBody>,
    origin: Origin,
}

impl FunctionCode {
    /// It is generic where the function is.
    pub fn body(&self) -> &Body {
        &self.body.ir
    }

    /// Where a span of the body is in its file.
    pub fn range(&self, db: &dyn Db, span: Span) -> TextRange {
        self.origin.range(db, self.file, span)
    }
}

impl<'db> Instantiator<'db> {
    /// One that looks from the end of `file`.
    pub fn new(db: &'db dyn Db, file: File) -> Self {
        Instantiator(Solver::after_file(db, file))
    }

    /// That of its database.
    pub fn pool(&self) -> &'db Pool {
        self.0.pool
    }

    /// What the builtins' rules need to know of types.
    pub fn types(&mut self) -> &mut (impl carbon_builtins::Types<Ty = Val> + use<'db>) {
        &mut self.0
    }

    /// The messages of the errors since the last call. The results that they belong to are `Val::ERROR`.
    pub fn take_errors(&mut self) -> Vec<String> {
        self.0.reports.take_all().into_iter().filter(|report| report.is_error()).map(|report| report.message).collect()
    }

    /// Replaces generic parameters by `args`, which are the operands of a `Function` or `Class` term.
    pub fn substitute(&mut self, val: Val, args: &[Val]) -> Val {
        self.0.substitute(val, args)
    }

    /// What the entity's first declaration says.
    pub fn entity(&self, entity: EntityId) -> Option<Arc<Entity>> {
        self.0.entity(entity)
    }

    /// What its braces hold, if this file can see them.
    pub fn definition(&self, entity: EntityId) -> Option<Arc<Definition>> {
        self.0.definition(entity)
    }

    /// Whether the entity's first declaration is `private`.
    pub fn is_private(&self, entity: EntityId) -> bool {
        let key = self.pool().key(entity);
        let (Some(file), Some(scope)) = (key.file, key.parent) else { return false };
        let entry = declarations_with(self.0.db, file, scope).members.get((scope, key.name));
        entry.is_some_and(|entry| entry.member.access == Access::Private)
    }

    /// The initializer of a global `let`, if that is a constant. Such a global needs no storage.
    pub fn known_value(&self, global: EntityId) -> Option<Val> {
        self.0.known_value(global)
    }

    /// The type that a class adapts.
    pub fn adapted_by(&mut self, ty: Val) -> Option<Val> {
        self.0.adapted_by(ty)
    }

    /// The base class of a class.
    pub fn base_of(&mut self, ty: Val) -> Option<Val> {
        self.0.base_of(ty)
    }

    /// The types of a class's fields, its base first.
    pub fn field_types(&mut self, ty: Val) -> Option<Vec<Val>> {
        self.0.field_types(ty)
    }

    /// The primitive number, character or truth type that `ty` is or adapts.
    pub fn scalar_type(&mut self, ty: Val) -> Option<ScalarType> {
        self.0.scalar_type(ty)
    }

    /// Whether a value of this concrete type is a copy of its object, and not a reference to it.
    pub fn is_held_as_copy(&mut self, ty: Val) -> bool {
        self.0.holding(ty).is_some_and(|holding| holding.is_copy())
    }

    /// A constant as the argument of a generic parameter of type `ty`, converted as a call would convert it.
    pub fn generic_argument(&mut self, value: Val, ty: Val) -> Option<Val> {
        self.0.silently(|solver| solver.convert_constant(value, ty, Span::default()))?.filter(|it| !it.is_error())
    }

    /// Whether destroying an object of this concrete type runs any code.
    pub fn has_destructor(&mut self, ty: Val) -> bool {
        self.0.may_have_destructor(ty)
    }

    /// The type and the interface of an impl, in terms of its parameters.
    pub fn impl_header(&self, implementation: EntityId) -> Option<(Val, Val)> {
        impl_header(self.0.db, implementation).map(|header| (header.self_type, header.interface))
    }

    /// What the `function` of a `Call` runs, once its arguments are concrete. `None` if an impl is missing, or
    /// the builtin is unknown.
    pub fn callee(&mut self, function: Val) -> Option<Callee> {
        self.0.callee(function)
    }

    /// The value of a call of a builtin or `eval` function on constants, or `None` if it must run at run time.
    /// Arithmetic on generic parameters is no constant in the generic, but is one in each specific.
    pub fn fold_call(&mut self, function: Val, args: &[Val], result_type: Val) -> Option<Val> {
        self.0.fold_call(function, args, result_type, Span::default())
    }

    /// A constant as one of another type with the same representation.
    pub fn retyped_constant(&mut self, value: Val, ty: Val) -> Val {
        self.0.retyped_constant(value, ty)
    }

    /// The body of a function or thunk, if this file or the one that declares it has one.
    pub fn code(&self, function: EntityId) -> Option<FunctionCode> {
        let db = self.0.db;
        [Some(self.0.file), self.pool().key(function).file].into_iter().flatten().find_map(|file| {
            let origin = declarations_with(db, file, function).bodies.get(&function)?.origin(file.source(db));
            Some(FunctionCode { file, body: checked_body(db, file, function).cloned()?, origin })
        })
    }

    /// Like [`Self::code`] for a `Function` term. A template has code of its own for each.
    pub fn specific_code(&mut self, function: Val) -> Option<FunctionCode> {
        let entity = self.pool().head(function).entity()?;
        if let Some(body) = self.0.supplied_body(function) {
            return Some(FunctionCode { file: self.pool().key(entity).file?, body, origin: Origin::Outline(0) });
        }
        if let Some((file, body)) = cpp::entry_body(&mut self.0, entity) {
            return Some(FunctionCode { file, body, origin: Origin::Outline(0) });
        }
        let code = self.code(entity)?;
        Some(FunctionCode { body: self.0.instantiated_body(function).unwrap_or(code.body), ..code })
    }

    /// The layout of a C++ class, with its base as a Carbon type.
    pub fn cpp_class(&mut self, class: EntityId) -> Option<(carbon_cpp::ClassFacts, Option<Val>)> {
        let facts = cpp::facts_of(&self.0, class)?;
        Some((facts, self.0.class_definition(class)?.base))
    }

    /// The function that destroys an object of a C++ class, if that runs any code and the language doesn't call it
    /// itself. The 2026-06 compiler calls it when the function that has the object returns.
    pub fn cpp_destructor_at_exit(&mut self, ty: Val) -> Option<Val> {
        let is_cpp = self.pool().head(ty).entity().is_some_and(EntityId::is_cpp);
        let is_wanted = is_cpp && !self.0.may_have_destructor(ty);
        is_wanted.then(|| self.0.silently(|solver| cpp::destructor(solver, ty))).flatten()?
    }

    /// The symbol of the vtable that C++ makes for a Carbon class, if its base is a dynamic class of C++.
    pub fn cpp_vtable(&mut self, class: Val) -> Option<String> {
        cpp::vtable_symbol(&mut self.0, class)
    }

    /// The C++ that defines the thunks of these functions, which are of this file's unit, and the vtables of these
    /// classes.
    pub fn cpp_glue(&mut self, functions: &[EntityId], classes: &[Val]) -> cpp::Glue {
        cpp::Glue::of(&mut self.0, functions, classes)
    }

    /// The statements that initialize this file's globals.
    pub fn initializer(&self) -> FunctionCode {
        let db = self.0.db;
        let file = self.0.file;
        FunctionCode { file, body: file_initializer(db, file).clone(), origin: Origin::Outline(0) }
    }

    /// The bindings outside functions that this file declares, in order.
    pub fn globals(&self) -> &'db [EntityId] {
        &needed_declarations(self.0.db, self.0.file).globals
    }

    /// The classes that this file defines, in order.
    pub fn classes(&self) -> &'db [EntityId] {
        &file_declarations(self.0.db, self.0.file).classes
    }
}

impl Solver<'_> {
    pub(crate) fn callee(&mut self, function: Val) -> Option<Callee> {
        let function = self.resolve_interface_function(function)?;
        let entity = self.pool.head(function).entity()?;
        Some(match self.builtin_definition(entity).as_deref() {
            Some(&Definition::Builtin(builtin)) => Callee::Builtin(builtin, function),
            Some(Definition::UnknownBuiltin) => return None,
            _ if self.interface_of(entity).is_some()
                && self.definition(entity).is_none()
                && self.supplied_body(function).is_none() =>
            {
                Callee::Supplied
            }
            _ => Callee::Function(function),
        })
    }
}
