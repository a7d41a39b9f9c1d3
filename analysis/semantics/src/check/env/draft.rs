//! A file's declarations while its declaration pass is making them.

use std::sync::Arc;

use carbon_syntax::{Outline, SyntaxKind, ast};
use rustc_hash::FxHashMap;

use super::declarations::{Declarations, Moment};
use crate::base::entity::{Definition, Impl};
use crate::base::pool::{EntityId, Name, Val};
use crate::base::span::Span;
use crate::check::bodies::context::BodyContext;

/// What only the end of a class's definition can judge.
pub(crate) struct OpenClass {
    pub entity: EntityId,
    pub adapt: Option<Span>,
    /// Each with its `Function` term and its declaration.
    pub virtual_functions: Vec<(EntityId, Val, Span)>,
}

/// What the pass has declared so far, and what it has still to do.
#[derive(Default)]
pub(crate) struct Draft<'a> {
    pub output: Declarations,
    pub now: Moment,
    /// The definitions that have begun and not ended.
    pub open_definitions: FxHashMap<EntityId, Arc<Definition>>,
    pub open_classes: Vec<OpenClass>,
    /// The first lookup that missed each name in each scope.
    pub poisoned: FxHashMap<(EntityId, Name), Span>,
    /// The same for initializers. The pass of an open file doesn't see those, so a miss must not hide the later declaration.
    pub missed_by_initializers: FxHashMap<(EntityId, Name), Span>,
    pub is_in_initializer: bool,
    /// How this file first spelled each entity's parameters.
    pub spellings: FxHashMap<EntityId, ast::NamePart<'a>>,
    /// Inside a class, interface or impl: the bodies that wait for the outermost one to end.
    pub waiting: Option<Waiting<'a>>,
    /// The functions whose results are still to be deduced, each with its body unless that is being checked.
    pub undeduced: FxHashMap<EntityId, Option<PendingBody<'a>>>,
    /// The forward declarations that this file must go on to define.
    pub promised: Vec<(EntityId, Span)>,
    /// The sound impls of this file, each at its latest declaration.
    pub impls: Vec<(Impl, Span)>,
    /// How many later entities have had the same scope, kind and name as each of these.
    pub namesakes: FxHashMap<EntityId, u32>,
    pub outline: Option<&'a Outline>,
}

impl Draft<'_> {
    /// Growing the tables would take as long as filling them.
    pub fn reserve(&mut self, outline: &Outline) {
        use SyntaxKind::{BodyPlaceholder, DeclName, FunctionDecl, VarDecl};
        let [functions, named, variables, bodies] = outline.counts([FunctionDecl, DeclName, VarDecl, BodyPlaceholder]);
        let names = named + variables;
        self.spellings.reserve(functions);
        self.output.entities.reserve(functions);
        self.output.sites.reserve(names);
        self.output.members.reserve(names);
        self.output.definitions.reserve(bodies);
        self.output.bodies.reserve(bodies);
    }
}

pub(crate) struct Waiting<'a> {
    /// How many scopes are still open when the bodies start.
    pub depth: usize,
    pub bodies: Vec<PendingBody<'a>>,
}

#[derive(Clone)]
pub(crate) struct PendingBody<'a> {
    pub context: BodyContext,
    pub source: BodySource<'a>,
}

#[derive(Clone)]
pub(crate) enum BodySource<'a> {
    Inline(ast::FunctionBody<'a>),
    /// A placeholder or a thunk, at this offset.
    Later(i32),
}
