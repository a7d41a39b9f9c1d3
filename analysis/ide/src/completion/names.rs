//! The names that lookup can find, and those that an import would add.

use std::rc::Rc;

use carbon_semantics::Db;
use carbon_semantics::entity::Entity;
use carbon_semantics::inspect::{Candidate, CandidateSource, Meaning, Target, candidates_at, entity_of, function_of};
use carbon_semantics::pool::{EntityId, EntityKind, Val, View};
use carbon_syntax::{TextRange, TextSize};

use super::context::{Context, Position};
use super::{Completion, CompletionKind, Documentation, FollowUp, Group, Offer, Rank};
use crate::cpp;
use crate::declaration::{Written, written, written_at};
use crate::edit::Edit;
use crate::importable::{Importable, import_adder, importables};
use crate::matching::{Fit, fit};
use crate::search::is_in;
use crate::spelling::spell_name;
use crate::symbol::{SymbolKind, shown_type};
use crate::tokens::qualifier_before;

/// With fewer letters, most of the workspace would fit.
const LETTERS_FOR_IMPORTS: usize = 2;

/// Tells whether more letters could give more names.
pub(super) fn offer<'a>(context: &'a Context<'a>, offers: &mut Vec<Offer<'a>>) -> bool {
    let db = context.db;
    let pool = context.db.pool();
    let is_qualified = context.position == Position::AfterPeriod;
    let found = candidates_at(db, context.file, context.word)
        .filter(|it| (it.source == CandidateSource::Scope) != is_qualified);
    if let Some(found) = found {
        for (order, candidate) in found.names.into_iter().enumerate() {
            let name = pool.text(candidate.name);
            let Some(fit) = fit(name, context.typed) else { continue };
            if !is_qualified && context.being_initialized.iter().any(|declared| declared == name) {
                continue;
            }
            if has_object(found.source) && needs_object_in_cpp(db, candidate.meaning) == Some(false) {
                continue;
            }
            let has_other_type = !found.expected.is_some_and(|expected| gives(db, candidate.meaning, expected));
            let rank =
                Rank { has_other_type, ..Rank::new(name, fit, group(db, found.source, candidate.meaning, order)) };
            offers.push((rank, Box::new(move || complete(context, found.source, candidate))));
        }
    }
    if !is_qualified && context.typed.len() < LETTERS_FOR_IMPORTS {
        return true;
    }
    offer_importables(context, offers);
    false
}

/// Whether the name, a call of it or one of its alternatives has the expected type.
fn gives(db: &dyn Db, meaning: Meaning, expected: Val) -> bool {
    let pool = db.pool();
    if meaning.value == Some(expected) && SymbolKind::of(db, meaning) == SymbolKind::Choice {
        return true;
    }
    let ty = match (meaning.value.map(|value| pool.view(value)), meaning.target) {
        (Some(View::GenericName(_)), _) => Val::TYPE,
        (_, Target::Entity(entity)) => match entity_of(db, entity) {
            Some(Entity::Function(function)) => function.result.map_or(Val::UNIT_TYPE, |form| pool.type_of_form(form)),
            Some(&Entity::AssociatedConstant { ty }) => ty,
            _ => shown_type(pool, meaning),
        },
        _ => meaning.ty,
    };
    ty == expected || pool.is_type_of_types(ty) && pool.is_type_of_types(expected)
}

fn has_object(source: CandidateSource) -> bool {
    matches!(source, CandidateSource::Members | CandidateSource::MembersOfPointee)
}

/// `None` unless it is a member of a C++ class.
fn needs_object_in_cpp(db: &dyn Db, meaning: Meaning) -> Option<bool> {
    if let Target::Entity(entity) = meaning.target {
        carbon_semantics::cpp::needs_object(db.pool(), entity)
    } else {
        None
    }
}

fn group(db: &dyn Db, source: CandidateSource, meaning: Meaning, order: usize) -> Group {
    let entity = match meaning.target {
        Target::Entity(entity) if source != CandidateSource::Designators => entity,
        _ => return Group::Near(order),
    };
    let is_field = db.pool().key(entity).kind == EntityKind::Field;
    let needs_object = needs_object_in_cpp(db, meaning)
        .unwrap_or_else(|| is_field || function_of(db, entity).is_some_and(|function| function.has_self));
    let has_object = has_object(source);
    match () {
        _ if db.pool().key(entity).parent.is_none() => Group::OtherPackage,
        _ if is_in(db, entity, EntityKind::Namespace) => Group::Global,
        _ if is_field && has_object => Group::Near(0),
        _ if needs_object == has_object => Group::Member,
        _ => Group::OtherMember,
    }
}

fn complete(context: &Context<'_>, source: CandidateSource, Candidate { name, meaning }: Candidate) -> Completion {
    let db = context.db;
    let pool = context.db.pool();
    let kind = SymbolKind::of(db, meaning);
    let entity = if let Target::Entity(entity) = meaning.target { Some(entity) } else { None };
    let mut item = described(
        spell_name(pool, name),
        kind,
        entity.and_then(|entity| cpp::written(db, context.file, entity).or_else(|| written(db, entity))),
    );
    let ty = shown_type(pool, meaning);
    let shows_type =
        matches!(kind, SymbolKind::Field | SymbolKind::Variable | SymbolKind::Constant) || entity.is_none();
    if shows_type && !ty.is_error() && !matches!(pool.view(ty), View::TypeOf { .. }) {
        item.detail = Some(pool.show(ty));
    }
    let next = context.text[context.word.end().into()..].trim_start_matches(' ');
    if source == CandidateSource::Designators && !next.starts_with('=') {
        item.snippet = Some(format!("{} = $0", item.text));
    } else if !next.starts_with('(')
        && let Some(arguments) = entity.and_then(|entity| arguments_of(db, entity, source))
    {
        item.add_parentheses(arguments);
    }
    if source == CandidateSource::MembersOfPointee {
        let period = TextSize::of(context.text[..context.word.start().into()].trim_end());
        item.also = context.text[..period.into()]
            .ends_with('.')
            .then(|| Edit::replace(TextRange::new(period - TextSize::of('.'), period), "->"));
    }
    item
}

fn described(text: String, kind: SymbolKind, written: Option<Written>) -> Completion {
    let (detail, comment) = written.map(|it| (it.header, it.comment.join("\n"))).unzip();
    let documentation = comment.filter(|comment| !comment.is_empty()).map(Documentation::Comment);
    Completion { detail, documentation, ..Completion::new(text, CompletionKind::Symbol(kind)) }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Arguments {
    None,
    Some,
}

/// `None` for what is never called.
fn arguments_of(db: &dyn Db, entity: EntityId, source: CandidateSource) -> Option<Arguments> {
    let (params, bound) = match entity_of(db, entity)? {
        Entity::Function(function) => {
            (function.params(), function.has_self && source != CandidateSource::MembersOfType)
        }
        Entity::Type(header) => (header.explicit?, false),
        _ => return None,
    };
    Some(if db.pool().items(params).len() > usize::from(bound) { Arguments::Some } else { Arguments::None })
}

impl Completion {
    fn add_parentheses(&mut self, arguments: Arguments) {
        let name = &self.text;
        self.snippet = Some(if arguments == Arguments::Some { format!("{name}($0)") } else { format!("{name}()$0") });
        self.then = (arguments == Arguments::Some).then_some(FollowUp::ShowSignature);
    }
}

/// After a qualifier, these are its members in libraries that are not imported. Without one, they are all the names
/// that need an import or a qualifier.
fn offer_importables<'a>(context: &'a Context<'a>, offers: &mut Vec<Offer<'a>>) {
    let db = context.db;
    let file = context.file;
    let (qualifier, _) = qualifier_before(context.text, context.word.start());
    let is_qualified = context.position == Position::AfterPeriod;
    if is_qualified && qualifier.first().is_none_or(|first| first.is_empty()) {
        return;
    }
    let fits = |name: &str| {
        fit(name, context.typed).filter(|&fit| fit != Fit::Scattered || context.typed.len() > LETTERS_FOR_IMPORTS)
    };
    let add_import = Rc::new(import_adder(db, file));
    for found in importables(db, file, is_qualified.then_some(&qualifier[..]), |entry| fits(&entry.name).is_some()) {
        let Some(fit) = fits(&found.entry.name) else { continue };
        if found.import.is_none() && (is_qualified || found.qualifier.is_empty()) {
            continue;
        }
        let rank = Rank { needs_import: true, ..Rank::new(&found.entry.name, fit, Group::OtherPackage) };
        let add_import = add_import.clone();
        offers.push((
            rank,
            Box::new(move || {
                let also = found.import.as_deref().map(&*add_import);
                Completion { also, ..complete_importable(context, &found, is_qualified) }
            }),
        ));
    }
}

fn complete_importable(context: &Context<'_>, found: &Importable<'_>, is_qualified: bool) -> Completion {
    let entry = found.entry;
    let source = found.file.source(context.db);
    let text = if is_qualified { entry.name.to_string() } else { found.path() };
    let mut item = described(text, entry.kind, written_at(source, source.outline_to_file(entry.name_range.start())));
    let is_called = entry.kind == SymbolKind::Function && !context.text[context.word.end().into()..].starts_with('(');
    let has_empty_list = item.detail.as_ref().is_some_and(|header| header.contains(&format!("{}()", entry.name)));
    if is_called {
        item.add_parentheses(if has_empty_list { Arguments::None } else { Arguments::Some });
    }
    item.key = Some(entry.name.to_string());
    if let Some(import) = &found.import {
        item.detail = Some(format!("{} ({})", item.detail.unwrap_or_default(), import.trim_end_matches(';')));
    }
    item
}
