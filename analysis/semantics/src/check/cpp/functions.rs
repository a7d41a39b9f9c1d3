//! The Carbon declarations of the functions that Clang has chosen, and their values at compile time.

use std::sync::Arc;

use carbon_cpp::{Answer, Callee, Evaluation, Parameter, Passing, Question, Target, Type};

use super::types::{export_constant, import, import_constant};
use super::{Mentions, ask};
use crate::base::cpp::{Forms, Function, Item};
use crate::base::entity::{self, Entity, EvaluationMode, Header, Variable, VariableKind};
use crate::base::pool::{EntityId, EntityKind, FormKind, Head, Name, Pool, Val, Vals};
use crate::base::span::Span;
use crate::check::solver::Solver;

/// `None` if Carbon lacks one of the types.
pub(super) fn forms_of(
    solver: &mut Solver,
    parameters: &[Parameter],
    result: &Type,
    known: &Mentions,
    span: Span,
) -> Option<Forms> {
    let pool = solver.pool;
    let mut form = |kind, ty: &Type| {
        let ty = import(solver, ty, known, span);
        (!ty.is_error()).then(|| pool.form(kind, &[ty]))
    };
    let kind = |parameter: &Parameter| match parameter.passing {
        Passing::Value => FormKind::Value,
        Passing::Ref => FormKind::Ref,
        Passing::Var => FormKind::Var,
    };
    let params: Vals = parameters.iter().map(|it| form(kind(it), &it.ty)).collect::<Option<_>>()?;
    let result = match result {
        Type::Void => None,
        Type::Reference { to, .. } => Some(form(FormKind::Ref, to)?),
        ty => Some(form(FormKind::Var, ty)?),
    };
    Some(Forms { params: pool.list(&params), result, has_self: false })
}

/// The `Function` term for a callee, with the signature that its types map to.
pub(super) fn declare(solver: &mut Solver, callee: &Callee, scope: EntityId, known: &Mentions, span: Span) -> Val {
    let pool = solver.pool;
    let thunk = &callee.thunk;
    let Some(mut forms) = forms_of(solver, &thunk.parameters, &thunk.result, known, span) else { return Val::ERROR };
    forms.has_self = callee.has_object;
    if callee.takes_tuple {
        forms.params = pool.list(&[pool.form(FormKind::Tuple, pool.operands(forms.params))]);
    }
    if let (Target::Base(_), Some(form)) = (&thunk.target, forms.result) {
        forms.result = Some(pool.form(FormKind::Var, &[pool.of(Head::Partial, &[pool.type_of_form(form)])]));
    }
    declare_with(solver, callee.clone(), forms, scope, known)
}

pub(super) fn declare_with(solver: &Solver, callee: Callee, forms: Forms, scope: EntityId, known: &Mentions) -> Val {
    let function = Function { callee, forms, file: solver.file, exports: known.0.clone(), uncopied: None };
    term_of(solver.pool, function, scope)
}

pub(super) fn term_of(pool: &Pool, function: Function, scope: EntityId) -> Val {
    let name = match &function.callee.thunk.target {
        Target::Function(_, name, _)
        | Target::Method(_, name, _)
        | Target::ExplicitObject(_, name)
        | Target::Associated(name) => name.clone(),
        Target::Constructor(class) | Target::Base(class) | Target::Copy(class) | Target::InitializerList(class) => {
            class.name.clone()
        }
        Target::Destructor(class) => format!("~{}", class.name),
        Target::Operator(operator) => format!("operator{operator}"),
        Target::Conversion { to, .. } => format!("operator {to}"),
        Target::Expression(expression) => expression.rsplit("::").next().unwrap_or_default().to_owned(),
        Target::Field(offset) => format!("(field at {offset})"),
    };
    let item = Item::Function(Box::new(function));
    pool.of(Head::Function(pool.cpp_entity(scope, EntityKind::Function, pool.name(&name), Some(item))), &[])
}

/// The scope of what has none of its own.
pub(super) fn root(pool: &Pool) -> EntityId {
    pool.namespace(None, Name::CppPackage)
}

pub(super) fn function_of(pool: &Pool, function: Val) -> Option<&Function> {
    if let Item::Function(function) = pool.cpp_item(pool.head(function).entity()?)? { Some(function) } else { None }
}

pub(crate) fn declaration_of(pool: &Pool, entity: EntityId) -> Option<Arc<Entity>> {
    let (forms, evaluation) = match pool.cpp_item(entity)? {
        Item::Function(function) => (function.forms, function.callee.evaluation),
        Item::Virtual(_, forms) | Item::Entry(_, forms) => (*forms, Evaluation::RunTime),
        &Item::Variable { accessor, .. } => {
            let ty = pool.type_of_form(function_of(pool, accessor)?.forms.result?);
            let variable = Variable { ty, kind: VariableKind::Storage, access: Default::default() };
            return Some(Arc::new(Entity::Variable(variable)));
        }
        Item::Class { .. } | Item::Offered(_) => return None,
    };
    let header = Header {
        generic_params: Val::EMPTY_LIST,
        implicit: None,
        explicit: Some(forms.params),
        names: Box::default(),
        defaults: Box::default(),
        ownership: Default::default(),
    };
    Some(Arc::new(Entity::Function(entity::Function {
        header,
        has_self: forms.has_self,
        result: forms.result,
        dispatch: Default::default(),
        evaluation: match evaluation {
            Evaluation::RunTime => EvaluationMode::RunTime,
            Evaluation::Constexpr => EvaluationMode::Eval,
            Evaluation::Consteval => EvaluationMode::MustEval,
        },
        access: Default::default(),
        forwards_to: None,
    })))
}

/// The value of a call of a `constexpr` function, or `None` if it must run.
pub(crate) fn fold_call(solver: &mut Solver, function: Val, args: &[Val], ty: Val, span: Span) -> Option<Val> {
    let pool = solver.pool;
    let Function { callee, exports, file, .. } = function_of(pool, function)?;
    if callee.evaluation == Evaluation::RunTime || *file != solver.file || !callee.thunk.result.is_arithmetic() {
        return None;
    }
    let constants = args.iter().map(|&arg| export_constant(pool, arg)).collect::<Option<_>>()?;
    let reply = ask(solver, Question::Evaluate(callee.thunk.clone(), constants), &Mentions(exports.clone()));
    match &*reply.answer {
        Answer::Constant(constant) => import_constant(pool, constant, &callee.thunk.result, ty),
        Answer::Nothing if callee.evaluation == Evaluation::Consteval => {
            report!(
                solver,
                CppInteropParseError,
                span,
                "this call of a `consteval` function is no constant expression"
            );
            Some(Val::ERROR)
        }
        Answer::Nothing => None,
        // It might well be a constant.
        _ => Some(Val::ERROR),
    }
}
