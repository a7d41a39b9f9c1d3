//! Calls, operators and conversions. What Clang chooses then takes its arguments by Carbon's rules.

use carbon_cpp::{Access, Answer, Callee, Question, Scope, Target, TemplateParameter};

use super::arguments::{argument, arguments, is_template_argument, of_type, template_arguments};
use super::classes::{class_of, inherits, plain_class};
use super::functions::{declare, function_of, root};
use super::types::{export, import};
use super::{Mentions, Reply, ask, names, report_failure};
use crate::base::cpp;
use crate::base::ir::{ExprId, ExprKind};
use crate::base::kinds;
use crate::base::pool::{EntityId, EntityKind, Head, Name, Pool, Val};
use crate::base::span::Span;
use crate::check::generics::core::Operation;
use crate::check::operations::Builder;
use crate::check::operations::call::Style;
use crate::check::operations::category::Goal;
use crate::check::operations::ir::ExprIds;
use crate::check::solver::checking::Checking;

/// The operators that C++ can supply: the interface of `Core`, its function, and the spelling in C++.
pub(super) const OPERATORS: [(Name, Name, &str); 31] = [
    (Name::Inc, Name::Op, "++"),
    (Name::Dec, Name::Op, "--"),
    (Name::Negate, Name::Op, "-"),
    (Name::AddWith, Name::Op, "+"),
    (Name::SubWith, Name::Op, "-"),
    (Name::MulWith, Name::Op, "*"),
    (Name::DivWith, Name::Op, "/"),
    (Name::ModWith, Name::Op, "%"),
    (Name::AddAssignWith, Name::Op, "+="),
    (Name::SubAssignWith, Name::Op, "-="),
    (Name::MulAssignWith, Name::Op, "*="),
    (Name::DivAssignWith, Name::Op, "/="),
    (Name::ModAssignWith, Name::Op, "%="),
    (Name::EqWith, Name::Equal, "=="),
    (Name::EqWith, Name::NotEqual, "!="),
    (Name::OrderedWith, Name::Less, "<"),
    (Name::OrderedWith, Name::LessOrEquivalent, "<="),
    (Name::OrderedWith, Name::Greater, ">"),
    (Name::OrderedWith, Name::GreaterOrEquivalent, ">="),
    (Name::BitComplement, Name::Op, "~"),
    (Name::BitAndWith, Name::Op, "&"),
    (Name::BitOrWith, Name::Op, "|"),
    (Name::BitXorWith, Name::Op, "^"),
    (Name::LeftShiftWith, Name::Op, "<<"),
    (Name::RightShiftWith, Name::Op, ">>"),
    (Name::BitAndAssignWith, Name::Op, "&="),
    (Name::BitOrAssignWith, Name::Op, "|="),
    (Name::BitXorAssignWith, Name::Op, "^="),
    (Name::LeftShiftAssignWith, Name::Op, "<<="),
    (Name::RightShiftAssignWith, Name::Op, ">>="),
    (Name::IndexWith, Name::At, "[]"),
];

/// So many of the first [`OPERATORS`] also implement their interfaces, for generic code.
pub(super) const OPERATORS_WITH_IMPLS: usize = 19;

/// Whether the entity is an overload set or a template.
pub(crate) fn is_callable_name(pool: &Pool, entity: EntityId) -> bool {
    entity.is_cpp()
        && pool.cpp_item(entity).is_none()
        && matches!(pool.key(entity).kind, EntityKind::Function | EntityKind::Class)
}

/// `callee` is the expression for `entity`, which is an overload set or a template.
pub(crate) fn call_name(
    builder: &mut Builder,
    entity: EntityId,
    callee: ExprId,
    args: &[ExprId],
    span: Span,
) -> ExprId {
    let result = match builder.pool.key(entity).kind {
        EntityKind::Class => specialize(builder, entity, args, span),
        _ => call_overloads(builder, entity, callee, args, span),
    };
    result.unwrap_or_else(|| builder.error(span))
}

fn specialize(builder: &mut Builder, template: EntityId, args: &[ExprId], span: Span) -> Option<ExprId> {
    let pool = builder.pool;
    let key = builder.pool.key(template);
    let (scope, mut mentions) = key.parent.map(|scope| (scope, Mentions::of(pool, scope)))?;
    let parameters = names::template_parameters(builder, template);
    let mut convert = |(index, &arg): (usize, &ExprId)| {
        let span = builder.at(arg).span;
        match parameters.get(index) {
            Some(TemplateParameter::Type) => builder.convert(arg, Val::TYPE, Goal::Value, span),
            // The address of a variable has no need to be wrapped in an optional.
            Some(TemplateParameter::Value(ty)) if ty.is_arithmetic() => {
                let ty = import(builder.solver, ty.without_const(), &mentions, span);
                builder.convert(arg, ty, Goal::Value, span)
            }
            _ => arg,
        }
    };
    let args: ExprIds = args.iter().enumerate().map(&mut convert).collect();
    let arguments = template_arguments(builder, &args, &mut mentions)?;
    let question = Question::Specialize(cpp::scope_of(pool, scope)?, pool.text(key.name).to_owned(), arguments);
    let reply = ask(builder, question, &mentions);
    let Answer::Named(named) = &*reply.answer else {
        report_failure(builder.solver, &reply.answer, span.last());
        return None;
    };
    let member = names::member(builder.solver, named, scope, key.name, &reply.known, span);
    Some(builder.named_value(member.value, member.ty, span))
}

fn call_overloads(builder: &mut Builder, set: EntityId, callee: ExprId, args: &[ExprId], span: Span) -> Option<ExprId> {
    let pool = builder.pool;
    let (scope, mut mentions) = pool.key(set).parent.map(|scope| (scope, Mentions::of(pool, scope)))?;
    let explicit = args.iter().rposition(|&arg| is_template_argument(builder, arg)).map_or(0, |last| last + 1);
    let (explicit, args) = args.split_at(explicit);
    let explicit = template_arguments(builder, explicit, &mut mentions)?;
    let object = if let ExprKind::BoundMethod { object, .. } = builder.at(callee).kind { Some(object) } else { None };
    let args: ExprIds = object.into_iter().chain(args.iter().copied()).collect();
    let mut written = Vec::new();
    let class_of_object = object.and_then(|it| pool.head(builder.unqualified(builder.type_at(it)).0).entity());
    let is_own_object = inherits(builder, class_of_object, scope);
    if is_own_object && let Some(object) = object {
        // The object may be of a Carbon class that derives from the C++ one.
        let class = pool.of(Head::Class(scope), &[]);
        let expr = builder.at(object);
        let class = if builder.unqualified(expr.ty).1.is_const { pool.const_of(class) } else { class };
        written.push(of_type(builder, class, expr.category, None, expr.span, &mut mentions)?);
    }
    written.extend(arguments(builder, &args[written.len()..], &mut mentions)?);
    let name = pool.entity_name(set).to_owned();
    let target = match cpp::scope_of(pool, scope)? {
        Scope::Class(class) if class.name == name && object.is_none() => Target::Constructor(class),
        scope if is_own_object => Target::Method(scope, name, explicit),
        scope if object.is_some() => Target::ExplicitObject(scope, name),
        scope => Target::Function(scope, name, explicit),
    };
    let reply = names::ask_about_name(builder, set, Question::Call(target, written), &mentions);
    let function = chosen(builder, &reply, scope, span.last(), span).unwrap_or_else(|| {
        report!(
            builder,
            CppInteropParseError,
            span.last(),
            "`{}` has no overload for this call",
            pool.show_entity(set)
        );
        Val::ERROR
    });
    let style = if object.is_some() { Style::Method } else { Style::Function };
    if let Some(chosen) = pool.head(function).entity() {
        let span = builder.at(callee).span;
        builder.recorder.iter_mut().for_each(|recorder| recorder.choose_overload(span, chosen));
    }
    if object.is_some() && function_of(pool, function).is_some_and(|it| !it.callee.has_object) {
        let name = pool.entity_name(set);
        report!(builder, CallArgCountMismatch, span, "`{name}` is static, so it can't be called through an object")
            .note(format!("call it through its class, as `{}`", pool.show_entity(set)));
        return None;
    }
    Some(builder.call_function(function, &args, style, span))
}

/// The function that Clang has chosen, which is erroneous after a report. `None` if it has chosen none.
fn chosen(builder: &mut Builder, reply: &Reply, scope: EntityId, error_span: Span, span: Span) -> Option<Val> {
    match &*reply.answer {
        Answer::Callee(callee) => {
            let function = declare(builder.solver, callee, scope, &reply.known, span);
            check_access(builder, callee, function, scope, span);
            Some(function)
        }
        Answer::Nothing => None,
        answer => {
            let span = if matches!(answer, Answer::Rejected(_)) { error_span } else { span };
            report_failure(builder.solver, answer, span);
            Some(Val::ERROR)
        }
    }
}

fn check_access(builder: &mut Builder, callee: &Callee, function: Val, scope: EntityId, span: Span) {
    let pool = builder.pool;
    if callee.access == Access::Public {
        return;
    }
    let Some(forms) = function_of(pool, function).map(|it| it.forms) else {
        return;
    };
    let own = if callee.has_object { pool.operands(forms.params).first().copied() } else { forms.result };
    let owners = own.and_then(|form| class_of(pool, pool.type_of_form(form))).into_iter().chain([scope]);
    let enclosing = || builder.body.function.iter().flat_map(|function| pool.ancestors(function.entity));
    if callee.access == Access::Private || !owners.into_iter().any(|owner| inherits(builder, enclosing(), owner)) {
        let access = if callee.access == Access::Private { "private" } else { "protected" };
        report!(builder, ClassInvalidMemberAccess, span, "`{}` is {access}", callee.description.text);
    }
}

/// Like [`chosen`], where Carbon's own impls come next if C++ has no candidate.
fn chosen_if_any(builder: &mut Builder, reply: &Reply, span: Span) -> Option<Val> {
    match &*reply.answer {
        Answer::Rejected(rejection) if rejection.lacks_candidate => None,
        _ => chosen(builder, reply, root(builder.pool), span, span),
    }
}

/// The C++ function for an operator. `None` leaves it to Carbon's impls.
pub(crate) fn operator(builder: &mut Builder, operation: Operation, operands: &[ExprId], span: Span) -> Option<Val> {
    let pool = builder.pool;
    let types = || operands.iter().map(|&operand| builder.body.ir[operand].ty);
    if types().all(|ty| plain_class(pool, ty).is_none()) || types().any(|ty| !ty.is_concrete() || ty.is_error()) {
        return None;
    }
    let (.., spelling) = OPERATORS.iter().find(|it| (it.0, it.1) == (operation.interface, operation.function))?;
    for &operand in operands {
        let ty = builder.type_at(operand);
        let kind = kinds::IncompleteOperandTypeInCppOperatorLookup;
        if builder.solver.require_complete(ty, kind, "an operand", span).is_none() {
            return Some(Val::ERROR);
        }
    }
    let mut mentions = Mentions::default();
    let Some(written) = arguments(builder, operands, &mut mentions) else { return Some(Val::ERROR) };
    let reply = ask(builder, Question::Call(Target::Operator((*spelling).to_owned()), written), &mentions);
    chosen_if_any(builder, &reply, span)
}

/// The constructor or the conversion function that converts `source`. `None` leaves it to Carbon's impls.
pub(crate) fn conversion(builder: &mut Builder, source: ExprId, to: Val, is_explicit: bool, span: Span) -> Option<Val> {
    let pool = builder.pool;
    let from = builder.type_at(source);
    let is_cpp = |ty: Val| !ty.is_universal() && plain_class(pool, ty).is_some();
    if !is_cpp(from) && !is_cpp(to) || !from.is_concrete() || *pool.head(from) == Head::StructType {
        return None;
    }
    let mut mentions = Mentions::default();
    let to = export(builder, to, &mut mentions)?;
    let written = builder.silently(|builder| argument(builder, source, &mut mentions))??;
    let reply = ask(builder, Question::Call(Target::Conversion { to, is_explicit }, vec![written]), &mentions);
    chosen_if_any(builder, &reply, span)
}
