//! C++ classes and enums as Carbon classes. One has no fields but its base, because its layout is C++'s affair.

use std::sync::Arc;

use carbon_cpp::{Answer, Class, ClassFacts, Override, Parameter, Passing, Question, Type};

use super::functions::forms_of;
use super::types::import_class;
use super::{Mentions, Reply, ask};
use crate::base::cpp::Item;
use crate::base::entity::{ClassDefinition, Definition, Inheritance};
use crate::base::pool::{EntityId, EntityKind, Head, Name, Pool, Val};
use crate::base::span::Span;
use crate::check::env::Env;
use crate::check::solver::Solver;

/// The C++ class or enum that a type is, qualifiers aside.
pub(crate) fn class_of(pool: &Pool, ty: Val) -> Option<EntityId> {
    match pool.term(ty) {
        _ if ty.is_universal() => None,
        (Head::Const | Head::Partial | Head::MaybeUnformed, &[inner]) => class_of(pool, inner),
        (&Head::Class(class), _) if class.is_cpp() => Some(class),
        _ => None,
    }
}

/// Like [`class_of`], for a type that has no qualifiers.
pub(super) fn plain_class(pool: &Pool, ty: Val) -> Option<(EntityId, &Class)> {
    let &Head::Class(entity) = pool.head(ty) else { return None };
    Some((entity, written(pool, entity)?))
}

fn written(pool: &Pool, class: EntityId) -> Option<&Class> {
    if let Item::Class { class, .. } = pool.cpp_item(class)? { Some(class) } else { None }
}

pub(crate) fn is_enum(pool: &Pool, ty: Val) -> bool {
    !ty.is_universal() && plain_class(pool, ty).is_some_and(|(_, class)| class.is_enum)
}

fn ask_about(env: &Env, class: EntityId) -> Option<Reply> {
    Some(ask(env, Question::Class(written(env.pool, class)?.clone()), &Mentions::of(env.pool, class)))
}

pub(crate) fn facts_of(env: &Env, class: EntityId) -> Option<ClassFacts> {
    if let Answer::Class(facts) = &*ask_about(env, class)?.answer { Some(facts.clone()) } else { None }
}

/// `None` for a class that is only declared.
pub(crate) fn definition_of(env: &Env, class: EntityId) -> Option<Arc<Definition>> {
    let pool = env.pool;
    let reply = ask_about(env, class)?;
    let definition = match &*reply.answer {
        Answer::Nothing | Answer::Rejected(_) => return None,
        Answer::Class(facts) => ClassDefinition {
            inheritance: match facts.inheritance {
                carbon_cpp::Inheritance::Final => Inheritance::Final,
                carbon_cpp::Inheritance::Base => Inheritance::Base,
                carbon_cpp::Inheritance::Abstract => Inheritance::Abstract,
            },
            base: facts.base.as_ref().map(|base| import_class(pool, &base.class, &reply.known)),
            adapted: facts
                .underlying
                .map(|(signed, bits)| pool.of(Head::IntType { signed }, &[pool.int(bits, Val::INT_LITERAL)])),
            ..ClassDefinition::default()
        },
        _ => ClassDefinition { inheritance: Inheritance::Base, ..ClassDefinition::default() },
    };
    Some(Arc::new(Definition::Class(definition)))
}

/// Whether a struct of type `from` initializes `ty` as it would a Carbon class. Only `{}` can, and only an empty one.
pub(crate) fn is_empty_aggregate(env: &Env, ty: Val, from: Val) -> bool {
    let facts = || facts_of(env, class_of(env.pool, ty)?);
    *env.pool.head(from) == Head::StructType && facts().is_some_and(|facts| facts.is_empty_aggregate)
}

/// Whether one of these entities is a class that derives from `base`, or adapts one that does.
pub(crate) fn inherits(env: &Env, classes: impl IntoIterator<Item = EntityId>, base: EntityId) -> bool {
    let parent = |&class: &EntityId| match env.definition_so_far(class).as_deref() {
        Some(Definition::Class(definition)) => env.pool.head(definition.base.or(definition.adapted)?).entity(),
        _ => None,
    };
    let mut classes = classes.into_iter().filter(|&entity| env.pool.key(entity).kind == EntityKind::Class);
    classes.any(|class| std::iter::successors(Some(class), parent).any(|ancestor| ancestor == base))
}

/// The facts of the nearest C++ class among a class and its bases.
pub(super) fn inherited_facts(solver: &mut Solver, class: Val) -> Option<ClassFacts> {
    let chain: Vec<_> = std::iter::successors(Some(class), |&class| solver.base_of(class)).collect();
    facts_of(solver, chain.into_iter().find_map(|ty| plain_class(solver.pool, ty))?.0)
}

/// The virtual functions of this name in the nearest C++ class that has any, from `base` up. `None` if that is unknown.
pub(crate) fn virtual_functions(
    solver: &mut Solver,
    base: Option<Val>,
    name: Name,
    span: Span,
) -> Option<Vec<(EntityId, Override)>> {
    let pool = solver.pool;
    let bases: Vec<_> = std::iter::successors(base, |&class| solver.base_of(class)).collect();
    for (entity, class) in bases.into_iter().filter_map(|ty| plain_class(pool, ty)) {
        let question = Question::Virtuals(class.clone(), pool.text(name).to_owned());
        let reply = ask(solver, question, &Mentions::of(pool, entity));
        let overrides = match &*reply.answer {
            Answer::Virtuals(overrides) => overrides,
            Answer::Nothing => continue,
            _ => return None,
        };
        let declare = |written: &Override| {
            let passing = if written.is_const { Passing::Value } else { Passing::Ref };
            let object = Parameter { passing, ..Parameter::value(Type::Class(class.clone())) };
            let parameters = [&[object], &written.parameters[..]].concat();
            let mut forms = forms_of(solver, &parameters, &written.result, &reply.known, span)?;
            forms.has_self = true;
            let item = Item::Virtual(Box::new(written.clone()), forms);
            Some((pool.cpp_entity(entity, EntityKind::Function, name, Some(item)), written.clone()))
        };
        return overrides.iter().map(declare).collect();
    }
    Some(Vec::new())
}
