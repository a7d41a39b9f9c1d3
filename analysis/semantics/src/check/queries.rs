//! The queries that check a file: one declaration pass, and one query for each body.

use std::sync::Arc;

use carbon_syntax::BodyText;
use rustc_hash::FxHashMap;

use super::bodies::context::{BodyContext, CheckedBody};
use super::bodies::function_body::deferred_body;
use super::declaration_pass;
use super::declarations::lazy_impls::{pass_of_lazy_impl, pass_with_lazy_impls};
use super::env::declarations::{Answer, Declarations, FunctionBody, Question};
use super::env::lazy_impls::Extent;
use super::generics::obligations::Obligations;
use super::solver::memo::{Answers, Shared};
use crate::base::db::{Db, File, Program, outline};
use crate::base::entity::Impl;
use crate::base::libraries::{core_files, unit};
use crate::base::pool::{EntityId, Name, Val};
use crate::base::report::Report;

/// What other code needs of a file's declarations. For a closed file of `Core`, that leaves out its lazy impls.
#[salsa::tracked]
pub(crate) fn needed_declarations(db: &dyn Db, file: File) -> Declarations {
    let (unit, is_open) = (unit(db, file), file.is_open(db));
    if !is_open && !unit.root.is_in_core() {
        return declaration_pass(db, file, &file.settled(db).outline_for_one_use(), None);
    }
    let outline = outline(db, file);
    let lazy = (!is_open && !unit.is_impl).then(|| pass_with_lazy_impls(db, file, outline)).flatten();
    lazy.unwrap_or_else(|| declaration_pass(db, file, outline, None))
}

#[salsa::tracked]
pub(crate) fn lazy_impl(db: &dyn Db, file: File, entity: EntityId) -> Declarations {
    let Extent::AllBut(lazy) = &needed_declarations(db, file).extent else { return Declarations::default() };
    lazy.get(entity).map(|lazy| pass_of_lazy_impl(db, file, lazy)).unwrap_or_default()
}

/// The part of a file's declarations that has `entity`, if any does.
pub(crate) fn declarations_with(db: &dyn Db, file: File, entity: EntityId) -> &Declarations {
    let needed = needed_declarations(db, file);
    match &needed.extent {
        Extent::AllBut(lazy) if let Some(around) = lazy.around(db.pool(), entity) => lazy_impl(db, file, around),
        _ => needed,
    }
}

/// All that a file declares, with all its reports.
pub(crate) fn file_declarations(db: &dyn Db, file: File) -> &Declarations {
    let needed = needed_declarations(db, file);
    if needed.extent == Extent::All { needed } else { complete_declarations(db, file) }
}

#[salsa::tracked]
fn complete_declarations(db: &dyn Db, file: File) -> Declarations {
    declaration_pass(db, file, outline(db, file), None)
}

/// Makes what the importers of a file wait for.
pub fn prepare_declarations(db: &dyn Db, file: File) {
    needed_declarations(db, file);
}

/// The header of an impl that takes part in lookup.
pub(crate) fn impl_header(db: &dyn Db, entity: EntityId) -> Option<&Impl> {
    let impls = &declarations_with(db, db.pool().key(entity).file?, entity).impls;
    impls.values().flat_map(|table| &table.entries).map(|(_, header)| header).find(|header| header.entity == entity)
}

/// What an open file's declarations say to the body of `viewpoint`, or with none, at the end of the file.
#[salsa::tracked]
pub(crate) fn answer(db: &dyn Db, file: File, viewpoint: Option<EntityId>, question: Question) -> Answer {
    let declarations = file_declarations(db, file);
    declarations.answer(question, declarations.moment_of(viewpoint))
}

/// The position and type of each field of a struct type.
#[salsa::tracked]
pub(super) fn struct_fields_by_name(db: &dyn Db, _: Program, ty: Val) -> FxHashMap<Name, (u32, Val)> {
    db.pool().struct_fields(ty).zip(0..).map(|((name, ty), position)| (name, (position, ty))).collect()
}

/// A cache of what depends on `Core` alone. Any change to `Core` makes a new one, and reruns all who used it.
#[salsa::tracked(no_eq)]
pub(crate) fn shared_memo(db: &dyn Db, program: Program) -> Shared<Answers> {
    program.options(db);
    for &file in core_files(db, program) {
        file.source(db);
    }
    Shared::default()
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct BodyInput {
    pub context: Arc<BodyContext>,
    /// A thunk has none.
    pub text: Option<BodyText>,
}

/// Which version of its file a body is read from. Each has queries of its own, so that the first keystroke in a body
/// changes nothing that the other bodies depend on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Edition {
    Settled,
    Typed,
}

impl Edition {
    /// The one that has the function's current text.
    pub(crate) fn of(db: &dyn Db, file: File, function: EntityId) -> Edition {
        if file.is_open(db) && is_typed(db, file, function) { Edition::Typed } else { Edition::Settled }
    }
}

#[salsa::tracked(returns(copy))]
fn is_typed(db: &dyn Db, file: File, function: EntityId) -> bool {
    let body = file_declarations(db, file).bodies.get(&function);
    body.and_then(|body| body.cut_index(file.settled(db))).is_some_and(|index| file.typed_bodies(db).contains(&index))
}

pub(crate) fn body_input(db: &dyn Db, file: File, function: EntityId) -> Option<BodyInput> {
    body_input_in(db, file, function, Edition::of(db, file, function))
}

pub(crate) fn body_input_in(db: &dyn Db, file: File, function: EntityId, edition: Edition) -> Option<BodyInput> {
    if file.is_open(db) {
        open_body_input(db, file, function, edition).clone()
    } else {
        find_body_input(db, file, function, edition)
    }
}

/// A query, so that an edit elsewhere in the file leaves it equal.
#[salsa::tracked]
fn open_body_input(db: &dyn Db, file: File, function: EntityId, edition: Edition) -> Option<BodyInput> {
    let input = find_body_input(db, file, function, edition)?;
    Some(BodyInput { text: input.text.map(BodyText::detached), ..input })
}

fn find_body_input(db: &dyn Db, file: File, function: EntityId, edition: Edition) -> Option<BodyInput> {
    let body = declarations_with(db, file, function).bodies.get(&function)?;
    let FunctionBody::Deferred { context, .. } = body else { return None };
    let source = match edition {
        Edition::Settled => file.settled(db),
        Edition::Typed => file.source(db),
    };
    let text = body.cut_index(source).map(|index| source.bodies()[index].text.clone());
    Some(BodyInput { context: context.clone(), text })
}

/// The functions that a file defines with a body, and its thunks, in order.
pub fn functions(db: &dyn Db, file: File) -> &[EntityId] {
    &file_declarations(db, file).functions
}

/// A body that was checked on its own, with its IR.
#[derive(PartialEq, Eq)]
pub(crate) struct KeptBody {
    pub body: Arc<CheckedBody>,
    pub reports: Vec<Report>,
}

#[salsa::tracked]
pub(crate) fn kept_body(db: &dyn Db, file: File, function: EntityId, edition: Edition) -> Option<KeptBody> {
    let (body, reports) = deferred_body(db, file, &body_input_in(db, file, function, edition)?, None);
    Some(KeptBody { body: Arc::new(body.compacted()), reports })
}

/// The typed IR of a function or thunk that `file` defines.
pub(crate) fn checked_body(db: &dyn Db, file: File, function: EntityId) -> Option<&Arc<CheckedBody>> {
    match kept_body(db, file, function, Edition::of(db, file, function)) {
        Some(kept) => Some(&kept.body),
        None => body_checked_by_the_pass(db, file, function).as_ref(),
    }
}

/// A query, so that its callers don't depend on the file's other declarations.
#[salsa::tracked]
fn body_checked_by_the_pass(db: &dyn Db, file: File, function: EntityId) -> Option<Arc<CheckedBody>> {
    match declarations_with(db, file, function).bodies.get(&function)? {
        FunctionBody::Checked(body) => Some(body.clone()),
        FunctionBody::Deferred { .. } => None,
    }
}

/// What a generic function demands of each specific. Most edits of its body leave this equal.
#[salsa::tracked]
pub(super) fn generic_obligations(db: &dyn Db, file: File, function: EntityId) -> Option<Obligations> {
    Some(kept_body(db, file, function, Edition::of(db, file, function)).as_ref()?.body.obligations.clone())
}
