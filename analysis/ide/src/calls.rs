//! Who calls a function, and whom it calls.

use carbon_semantics::inspect::{Role, Symbol, function_at, function_of, reference_at, references_in};
use carbon_semantics::pool::EntityId;
use carbon_semantics::{Database, Db, File, FileRange};
use carbon_syntax::{TextRange, TextSize};
use rustc_hash::FxHashMap;

use crate::declaration::written;
use crate::navigation::{defined_at, defined_or_declared_at};
use crate::search::{Search, Threads, callee};

/// A function in a call hierarchy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Callable {
    /// The name to show.
    pub name: String,
    /// Whether it takes `self`.
    pub is_method: bool,
    /// Its declaration without the body.
    pub header: String,
    /// Its name in its definition, or if there is none, in its declaration.
    pub place: FileRange,
    /// All of that definition or declaration.
    pub whole: TextRange,
}

/// The calls from one function to another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    /// The caller of an incoming call, or the callee of an outgoing one.
    pub other: Callable,
    /// In the caller's file.
    pub sites: Vec<TextRange>,
}

fn callable(db: &dyn Db, function: EntityId) -> Option<Callable> {
    let (place, whole) = defined_or_declared_at(db, function)?;
    let is_method = function_of(db, function)?.has_self;
    let header = written(db, function)?.header;
    Some(Callable { name: db.pool().show_entity(function), is_method, header, place, whole })
}

fn function_named_at(db: &dyn Db, file: File, offset: TextSize) -> Option<EntityId> {
    let reference = reference_at(db, file, offset)?;
    match reference.symbol {
        // Its type may be in error.
        Symbol::Entity(function) if reference.role == Role::Declaration && function_of(db, function).is_some() => {
            Some(function)
        }
        _ => callee(db, &reference),
    }
}

/// The function that is named at `offset`, or else the one around it.
pub fn callable_at(db: &dyn Db, file: File, offset: TextSize) -> Option<Callable> {
    callable(db, function_named_at(db, file, offset).or_else(|| function_at(db, file, offset))?)
}

/// `offset` is at the function's name.
pub fn incoming_calls(db: &Database, threads: &impl Threads, file: File, offset: TextSize) -> Vec<Call> {
    let Some(function) = function_named_at(db, file, offset) else { return Vec::new() };
    let found = Search::for_uses(db, file, Symbol::Entity(function)).everywhere(db, threads);
    let uses = found.iter().flat_map(|(_, references)| references).filter(|it| it.role != Role::Declaration);
    grouped(db, uses.filter_map(|reference| Some((reference.within?, reference.range))))
}

/// Operators count only where they lead outside `Core`, or every sum would be a call.
pub fn outgoing_calls(db: &dyn Db, file: File, offset: TextSize) -> Vec<Call> {
    let Some(function) = function_named_at(db, file, offset) else { return Vec::new() };
    let Some((FileRange { file, .. }, whole)) = defined_at(db, function) else { return Vec::new() };
    let own = references_in(db, file, whole).into_iter().filter(|reference| reference.within == Some(function));
    let calls = own.filter_map(|reference| {
        let callee = callee(db, &reference)?;
        let is_noise = reference.role == Role::Declaration || reference.role == Role::Implied && callee.is_in_core();
        (!is_noise).then_some((callee, reference.range))
    });
    grouped(db, calls)
}

fn grouped(db: &dyn Db, sites: impl Iterator<Item = (EntityId, TextRange)>) -> Vec<Call> {
    let mut positions = FxHashMap::default();
    let mut groups = Vec::<(EntityId, Vec<TextRange>)>::new();
    for (function, site) in sites {
        let position = *positions.entry(function).or_insert(groups.len());
        if position == groups.len() {
            groups.push((function, Vec::new()));
        }
        groups[position].1.push(site);
    }
    groups.into_iter().filter_map(|(function, sites)| Some(Call { other: callable(db, function)?, sites })).collect()
}
