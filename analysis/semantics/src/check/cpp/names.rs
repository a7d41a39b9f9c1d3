//! Names in C++ scopes, and the expressions for variables and fields.

use carbon_cpp::{
    Answer, Binding, Candidate, CandidateKind, Constant, Description, Meaning, Named, Object, Parameter, Passing,
    Place, Question, Scope, Source, Target, TemplateParameter, Thunk, Type,
};

use super::functions::{declare, declare_with, function_of, root};
use super::types::{export, import, import_class, import_constant};
use super::{Exporter, Mentions, Reply, ask, ask_with, report_failure, report_unsupported};
use crate::base::cpp::{self, Forms, HeaderPlace, Item};
use crate::base::db::{Db, File};
use crate::base::entity::{Access, Member};
use crate::base::ir::{Category, ExprId, ExprKind};
use crate::base::pool::{EntityId, EntityKind, FormKind, Head, Name, Pool, Val};
use crate::base::span::Span;
use crate::check::env::Env;
use crate::check::generics::search::Found;
use crate::check::operations::Builder;
use crate::check::operations::category::Goal;
use crate::check::solver::Solver;

fn look_up(env: &Env, scope: EntityId, name: Name) -> Option<Reply> {
    let question = Question::Lookup(cpp::scope_of(env.pool, scope)?, env.pool.text(name).to_owned());
    let named = env.pool.cpp_entity(scope, EntityKind::Alias, name, None);
    Some(ask_about_name(env, named, question, &Mentions::of(env.pool, scope)))
}

/// Like [`ask`]. A name in the namespace `Carbon` is first declared there.
pub(super) fn ask_about_name(env: &Env, named: EntityId, question: Question, mentions: &Mentions) -> Reply {
    let pool = env.pool;
    let path: Vec<_> = std::iter::once(named).chain(pool.ancestors(named)).map(|it| pool.entity_name(it)).collect();
    if !matches!(path[..], [_, .., "Carbon", _]) {
        return ask(env, question, mentions);
    }
    let mut solver = Solver::new(env.fork());
    let mut exporter = Exporter::new(&mut solver);
    exporter.add_names_in(&path.join(" "));
    mentions.0.iter().for_each(|&class| exporter.add_class(class));
    let (declarations, exports) = exporter.finish();
    ask_with(env, question, declarations, exports.classes)
}

pub(super) fn template_parameters(env: &Env, template: EntityId) -> Vec<TemplateParameter> {
    let key = env.pool.key(template);
    match key.parent.and_then(|scope| look_up(env, scope, key.name)).as_ref().map(|reply| &*reply.answer) {
        Some(Answer::Named(Named { meaning: Meaning::Template(parameters), .. })) => parameters.clone(),
        _ => Vec::new(),
    }
}

pub(crate) fn find_member(solver: &mut Solver, scope: EntityId, name: Name, span: Span) -> Found {
    let pool = solver.pool;
    // `base` is a keyword, and `r#base` the name that C++ may have.
    if name != pool.name(pool.text(name)) {
        return Found::Nothing;
    }
    let may_be_in_api = solver.unit.api.is_some_and(|api| cpp::imports_any(solver.db, api));
    if !cpp::imports_any(solver.db, solver.file) && !may_be_in_api {
        report_unsupported(solver, "using C++ through another library, with no `import Cpp` here,", span);
    }
    let Some(reply) = look_up(solver, scope, name) else { return Found::Unknown };
    match &*reply.answer {
        Answer::Named(named) => Found::Member(member(solver, named, scope, name, &reply.known, span)),
        Answer::Nothing if !may_be_in_api => Found::Nothing,
        Answer::Rejected(rejection) if scope == root(pool) && !rejection.message.contains("ambiguous") => {
            report!(solver, InCppMacroEvaluation, span, "the macro `{}` is no expression", pool.text(name))
                .note(&rejection.message);
            Found::Unknown
        }
        answer => {
            report_failure(solver, answer, span);
            Found::Unknown
        }
    }
}

pub(super) fn member(
    solver: &mut Solver,
    named: &Named,
    scope: EntityId,
    name: Name,
    known: &Mentions,
    span: Span,
) -> Member {
    let pool = solver.pool;
    let of_kind = |kind| pool.cpp_entity(scope, kind, name, None);
    let reported = solver.reports.mark();
    let (entity, value) = match &named.meaning {
        Meaning::Namespace(path) => {
            (of_kind(EntityKind::Namespace), pool.of(Head::Namespace(cpp::namespace(pool, path)), &[]))
        }
        Meaning::Type(ty) => (of_kind(EntityKind::Alias), import(solver, ty, known, span)),
        Meaning::Functions | Meaning::Constructors => {
            (of_kind(EntityKind::Function), pool.of(Head::Function(of_kind(EntityKind::Function)), &[]))
        }
        Meaning::Template(_) => {
            (of_kind(EntityKind::Class), pool.of(Head::GenericName(of_kind(EntityKind::Class)), &[]))
        }
        Meaning::Object(object) => {
            (of_kind(EntityKind::Variable), object_value(solver, object, scope, name, known, span))
        }
        Meaning::Field { class, ty, offset } => {
            let (entity, operands) =
                (of_kind(EntityKind::Field), [import_class(pool, class, known), import(solver, ty, known, span)]);
            (
                entity,
                u32::try_from(*offset).map_or(Val::ERROR, |index| pool.of(Head::Field { entity, index }, &operands)),
            )
        }
        Meaning::Unsupported(what) => {
            report_unsupported(solver, what, span);
            (of_kind(EntityKind::Variable), Val::ERROR)
        }
    };
    // The compiler blames the declaration of a field or an alias that it can't import.
    if matches!(named.meaning, Meaning::Type(_) | Meaning::Field { .. } | Meaning::Unsupported(_))
        && solver.reports.any_since(reported)
        && let Some(place) = named.descriptions.first().and_then(|description| description.place.as_ref())
        && let Some(range) = cpp::range_in_outline(solver.db, solver.file, place)
        && let Some(report) = solver.reports.latest()
    {
        report.label(span, "it is used here").move_to_outline(Some(range.into()));
    }
    let ty = match *pool.head(value) {
        Head::Global(global) => solver.variable(global).map_or(Val::ERROR, |variable| variable.ty),
        _ => pool.type_of(value),
    };
    let access = match named.access {
        carbon_cpp::Access::Public => Access::Public,
        carbon_cpp::Access::Protected => Access::Protected,
        carbon_cpp::Access::Private => Access::Private,
    };
    Member { entity, ty, value, access, is_override: false }
}

/// A constant, or else a `Global`.
fn object_value(
    solver: &mut Solver,
    object: &Object,
    scope: EntityId,
    name: Name,
    known: &Mentions,
    span: Span,
) -> Val {
    let pool = solver.pool;
    let ty = import(solver, &object.ty, known, span);
    let constant = match &object.constant {
        Some(Constant::Address(path, name)) => {
            match find_member(solver, cpp::namespace(pool, path), pool.name(name), span) {
                Found::Member(Member { value, ty: pointee, .. })
                    if pool.of(Head::Pointer, &[pointee]) == solver.unqualified(ty).0 =>
                {
                    Some(pool.make(Head::AddressOf, &[value], ty))
                }
                _ => None,
            }
        }
        constant => constant.as_ref().and_then(|constant| import_constant(pool, constant, &object.ty, ty)),
    };
    let (expression, result) = match (&object.ty, constant) {
        _ if ty.is_error() => return Val::ERROR,
        (_, Some(constant)) if !object.is_lvalue => return constant,
        // Carbon sees a reference as a pointer, which C++ has no address for.
        (Type::Reference { to, .. }, _) => {
            let pointer = Type::Pointer { to: to.clone(), is_nullable: false };
            (format!("__builtin_addressof({})", object.expression), Type::Const(Box::new(pointer)))
        }
        (own, _) if object.is_lvalue => {
            (object.expression.clone(), Type::Reference { to: Box::new(own.clone()), is_rvalue: false })
        }
        (own, _) => (object.expression.clone(), own.clone()),
    };
    let thunk = Thunk { target: Target::Expression(expression), parameters: Vec::new(), result };
    let item = Item::Variable { accessor: declare(solver, &thunk.into(), scope, known, span), constant };
    pool.of(Head::Global(pool.cpp_entity(scope, EntityKind::Variable, name, Some(item))), &[])
}

pub(crate) fn variable(builder: &mut Builder, global: EntityId, ty: Val, span: Span) -> ExprId {
    let pool = builder.pool;
    let Some(&Item::Variable { accessor, constant }) = pool.cpp_item(global) else { return builder.error(span) };
    let result = function_of(pool, accessor).map(|function| &function.callee.thunk.result);
    match (constant, result) {
        // Its value is known, and it may have no definition to take the address of.
        (Some(value), _) => {
            let read = builder.constant(value, span);
            let init = builder.recategorize(read, ExprKind::InitFromValue, Category::Init);
            builder.add_folded(ExprKind::Storage(init), ty, Category::DurableRef, Some(value), span)
        }
        (None, Some(Type::Reference { .. })) => {
            let address = pool.of(Head::Global(global), &[]);
            builder.add_folded(ExprKind::Global(global), ty, Category::DurableRef, Some(address), span)
        }
        (None, _) => {
            let value = builder.call_operator(accessor, &[], span);
            builder.convert_category(value, Goal::Value)
        }
    }
}

/// A field is reached by a function that only adds its offset, which `field` has for its index.
pub(crate) fn field(builder: &mut Builder, object: ExprId, field: Val, span: Span) -> ExprId {
    let pool = builder.pool;
    let (&Head::Field { entity, index: offset }, &[mut class, mut ty]) = pool.term(field) else {
        return builder.error(span);
    };
    let (_, qualifiers) = builder.unqualified(builder.type_at(object));
    if qualifiers.partial {
        class = pool.of(Head::Partial, &[class]);
    }
    if qualifiers.maybe_unformed {
        [class, ty] = [class, ty].map(|ty| pool.of(Head::MaybeUnformed, &[ty]));
    }
    if qualifiers.is_const {
        [class, ty] = [class, ty].map(|ty| pool.const_of(ty));
    }
    let object = builder.convert(object, class, Goal::ValueOrRef, span);
    let category = builder.at(object).category;
    if builder.type_at(object).is_error() {
        return object;
    }
    let (kind, passing) =
        if category.is_ref() { (FormKind::Ref, Passing::Ref) } else { (FormKind::Value, Passing::Value) };
    let forms = Forms {
        params: pool.list(&[pool.form(kind, &[class])]),
        result: Some(pool.form(FormKind::Ref, &[ty])),
        has_self: true,
    };
    let parameters = vec![Parameter { ty: Type::Void, passing, binding: Binding::Lvalue }];
    let result = export(builder, ty, &mut Mentions::default()).unwrap_or(Type::Void);
    let thunk = Thunk { target: Target::Field(offset.into()), parameters, result };
    let scope = pool.key(entity).parent.unwrap_or(entity);
    let function = declare_with(builder.solver, thunk.into(), forms, scope, &Mentions::default());
    let call = ExprKind::Call { function, args: builder.list(&[object]) };
    if category.is_ref() {
        return builder.add(call, ty, category, span);
    }
    let place = builder.add(call, ty, Category::EphemeralRef, span);
    builder.convert_category(place, Goal::Value)
}

/// The public names in a scope of C++. They are not looked up, so they have neither types nor values.
pub(crate) fn offered_members(env: &Env, scope: EntityId) -> Vec<(Name, Member)> {
    let pool = env.pool;
    let Some(written) = scope.is_cpp().then(|| cpp::scope_of(pool, scope)).flatten() else { return Vec::new() };
    let constructors = if let Scope::Class(class) = &written { Some(class.name.clone()) } else { None };
    let reply = ask(env, Question::Members(written), &Mentions::of(pool, scope));
    let Answer::Members(candidates) = &*reply.answer else { return Vec::new() };
    let offer = |candidate: &Candidate| {
        let name = pool.name(&candidate.name);
        let entity = match candidate.kind {
            _ if constructors.as_ref() == Some(&candidate.name) => {
                pool.cpp_entity(scope, EntityKind::Function, name, None)
            }
            kind => pool.cpp_entity(scope, entity_kind(kind), name, Some(Item::Offered(Box::new(candidate.clone())))),
        };
        (name, Member { entity, ty: Val::ERROR, value: Val::ERROR, access: Access::Public, is_override: false })
    };
    candidates.iter().filter(|candidate| candidate.access == carbon_cpp::Access::Public).map(offer).collect()
}

/// Whether a name that completion offers is a field or a method. `None` unless it is a member of a C++ class or enum.
pub fn needs_object(pool: &Pool, offered: EntityId) -> Option<bool> {
    let scope = pool.key(offered).parent.filter(|_| offered.is_cpp())?;
    matches!(pool.cpp_item(scope)?, Item::Class { .. }).then(|| {
        matches!(pool.cpp_item(offered),
            Some(Item::Offered(it)) if matches!(it.kind, CandidateKind::Field | CandidateKind::Method))
    })
}

fn entity_kind(kind: CandidateKind) -> EntityKind {
    match kind {
        CandidateKind::Namespace => EntityKind::Namespace,
        CandidateKind::Type => EntityKind::Class,
        CandidateKind::Function | CandidateKind::Method => EntityKind::Function,
        CandidateKind::Field => EntityKind::Field,
        CandidateKind::Object => EntityKind::Variable,
    }
}

/// The declarations that an entity of C++ stands for at the end of a file. They are several only for an overload set.
pub fn descriptions(db: &dyn Db, file: File, entity: EntityId) -> Vec<Description> {
    let pool = db.pool();
    let key = pool.key(entity);
    match (pool.cpp_item(entity), key.parent) {
        (Some(Item::Offered(candidate)), _) => vec![candidate.description.clone()],
        (Some(Item::Function(function)), _) => vec![function.callee.description.clone()],
        (None | Some(Item::Variable { .. }), Some(scope)) if entity.is_cpp() => {
            match look_up(&Env::after_file(db, file), scope, key.name).as_ref().map(|reply| &*reply.answer) {
                Some(Answer::Named(named)) => named.descriptions.clone(),
                _ => Vec::new(),
            }
        }
        _ => Vec::new(),
    }
}

/// What the name at a place in a header refers to, if the file includes that header.
pub fn declaration_at(
    db: &dyn Db,
    file: File,
    HeaderPlace { path, line, column }: &HeaderPlace,
) -> Option<Description> {
    cpp::unit(db, file).filter(|unit| unit.files.contains(path))?;
    let place = Place { source: Source::Header(path.clone()), line: *line, column: *column };
    match &*ask(&Env::after_file(db, file), Question::At(place), &Mentions::default()).answer {
        Answer::Declaration(description) => Some(description.clone()),
        _ => None,
    }
}
