//! Templates. What depends on a `template` parameter has no code in the generic body, which is checked again for each
//! specific with that parameter's argument in its place.

use std::sync::Arc;

use carbon_syntax::ast::{self, AstNode};
use carbon_syntax::{BodyText, TextSize};

use super::convert::Goal;
use super::scope::BindingState;
use super::{BodyContext, CheckedBody, Checker, View};
use crate::base::db::{Db, File, outline};
use crate::base::entity::EvaluationMode;
use crate::base::ir::{Category, ExprId, ExprKind};
use crate::base::kinds;
use crate::base::pool::{EntityId, Head, Postponed, Val, Vals};
use crate::base::report::Report;
use crate::base::span::Span;
use crate::check::declarations::{Answer, Declarations, Question};
use crate::check::queries::body_input;

/// The body of a template for one `Function` term. It is still generic in the parameters that are not `template`.
#[derive(PartialEq, Eq)]
pub(super) struct Instantiation {
    pub body: Arc<CheckedBody>,
    pub errors: Vec<Report>,
}

/// Names are looked up as at the end of `file`, which defines the function.
#[salsa::tracked]
fn instantiation(db: &dyn Db, file: File, function: Val) -> Option<Instantiation> {
    instantiate(db, file, function, None)
}

fn instantiate(db: &dyn Db, file: File, function: Val, guest: Option<(File, &Declarations)>) -> Option<Instantiation> {
    let (&Head::Function(entity), args) = db.pool().term(function) else { return None };
    let input = if guest.is_none() { body_input(db, file, entity).as_ref() } else { None };
    let tree = input.map(|input| (&input.context, input.text.as_ref().map(BodyText::parse)));
    let mut checker = Checker::with_guest(db, file, guest);
    let (mut context, written) = match (&tree, checker.ask(file, Question::CheckedBody(entity))) {
        (Some((context, tree)), _) => {
            (BodyContext::clone(context), tree.as_ref().map(|it| ast::FunctionBody::Block(it.block())))
        }
        (None, Answer::CheckedBody(body)) => {
            let (mut context, offset) = body.template.clone()?;
            if context.deduces_result && !checker.has_postponed_result(entity) {
                (context.result, context.deduces_result) = (checker.function(entity)?.result, false);
            }
            let found = outline(db, file).node().token_at(TextSize::new(offset as u32))?;
            (context, Some(ast::FunctionBody::cast(found.ancestors[0])?))
        }
        _ => return None,
    };
    checker.bind_template_params(&mut context, args);
    let has_syntax_errors = tree
        .iter()
        .flat_map(|it| &it.1)
        .flat_map(|tree| tree.errors())
        .any(|it| it.applies_to(checker.dialect) && it.fix.is_none());
    let body = Arc::new(checker.function_body(&context, written, has_syntax_errors));
    Some(Instantiation { body, errors: checker.reports.into_iter().filter(Report::is_fault).collect() })
}

impl<'a> Checker<'a> {
    pub(super) fn instantiation(&self, function: Val) -> Option<&'a Instantiation> {
        let entity = self.pool.head(function).entity()?;
        let is_template = function.is_concrete() && self.header(entity)?.generic_params.is_template();
        let mut files = [Some(self.file), self.pool.key(entity).file].into_iter().flatten().filter(|_| is_template);
        files.find_map(|file| instantiation(self.db, file, function).as_ref())
    }

    /// The IR of a specific, if its function is a template.
    pub(crate) fn instantiated_body(&self, function: Val) -> Option<Arc<CheckedBody>> {
        Some(self.instantiation(function)?.body.clone())
    }

    fn bind_template_params(&mut self, context: &mut BodyContext, given: &[Val]) {
        let mut args = Vals::new();
        for (param, &arg) in context.scopes.generic_params.iter_mut().zip(given) {
            let is_template = matches!(self.pool.head(*param), Head::Param { template: true, .. });
            *param = if is_template { arg } else { self.substitute(*param, &args) };
            args.push(*param);
        }
        self.body.has_known_facets = true;
        let mut bind = |val: &mut Val| *val = self.substitute(*val, &args);
        context.result.iter_mut().for_each(&mut bind);
        for binding in &mut context.scopes.bindings {
            bind(&mut binding.ty);
            if let BindingState::Constant(value) = &mut binding.state {
                bind(value);
            }
        }
        for frame in &mut context.scopes.frames {
            frame.members.iter_mut().flat_map(|(_, it)| [&mut it.ty, &mut it.value]).for_each(&mut bind);
            if let Some(named) = &mut frame.named {
                [&mut named.params]
                    .into_iter()
                    .chain(&mut named.self_type)
                    .chain(&mut named.implements)
                    .for_each(&mut bind);
            }
        }
        for param in &mut context.params {
            param.change_all(&mut |pattern| bind(&mut pattern.form));
        }
    }

    /// Whether an impl that can't be found is assumed, because a template's argument will tell.
    pub(super) fn is_left_to_instantiation(&self, self_type: Val, interface: Val) -> bool {
        (self_type.is_template() || interface.is_template())
            && self.features().instantiates_templates
            && (self.body.function.is_some() || matches!(self.view, View::Building))
    }

    /// Deals with the body's errors about an expression with an operand that depends on a template parameter. Where
    /// templates are instantiated, each specific will tell.
    pub(super) fn settle_dependent_errors(&mut self, first_report: usize) {
        const INDEPENDENT: &[&carbon_diagnostics::Kind] = &[
            kinds::UnusedButUsed,
            kinds::ReturnStatementDisallowExpr,
            kinds::ReturnExprWithReturnedVar,
            kinds::CallArgCountMismatch,
        ];
        let exprs =
            self.body.ir.exprs.iter().filter(|it| it.ty.is_template() || it.constant.is_some_and(Val::is_template));
        let mut starts: Vec<_> = exprs.map(|expr| expr.span.start).collect();
        starts.sort_unstable();
        let has_operand =
            |span: Span| starts.get(starts.partition_point(|&it| it < span.start)).is_some_and(|&it| it < span.end);
        let is_dependent = |report: &mut Report| {
            report.is_fault() && !INDEPENDENT.contains(&report.kind) && report.span.is_some_and(has_operand)
        };
        let dependent: Vec<_> = self.reports.extract_if(first_report.., is_dependent).collect();
        self.body.ir.has_errors |= !dependent.is_empty();
        if self.features().instantiates_templates {
            return;
        }
        for report in dependent {
            self.reports.push(report);
            self.note_limitation(
                "only lets member access and the conversion of a `let` or an argument wait for a template's argument",
                "bind the value with `let` and a known type first, or constrain the parameter by an interface",
            );
        }
    }

    /// A value of type `ty`, given that each specific will evaluate `check`. There is no code for it.
    pub(super) fn postponed(&mut self, check: Val, ty: Val, span: Span) -> ExprId {
        self.body.ir.has_errors = true;
        self.constant(check, span);
        self.add(ExprKind::Error, ty, Category::Init, span)
    }

    /// Whether only a specific can tell what a type or a constant is. Besides what depends on a `template` parameter,
    /// that is a call of an `eval fn` on symbolic arguments: `let n: F(B) = 1;`.
    pub(super) fn awaits_specific(&self, val: Val) -> bool {
        val.is_template()
            || matches!(self.pool.term(val), (Head::Call, &[function, ..]) if self.is_eval_function(function))
    }

    fn is_eval_function(&self, function: Val) -> bool {
        let declared = self.pool.head(function).entity().and_then(|entity| self.function(entity));
        declared.is_some_and(|it| it.evaluation != EvaluationMode::RunTime)
    }

    /// The result of a conversion, if it waits for a specific.
    pub(super) fn postponed_conversion(&mut self, source: ExprId, ty: Val, goal: Goal, span: Span) -> Option<ExprId> {
        let (from, constant) = (self.type_at(source), self.constant_value(source));
        let awaits_type = [from, ty].into_iter().any(|it| it.is_symbolic() && self.awaits_specific(it));
        let waits = match self.features().instantiates_templates {
            true => awaits_type,
            // So with `template N:! i32`, the length in `array(i32, N)` is no constant.
            false => goal == Goal::Value && (awaits_type || constant.is_some_and(Val::is_template)),
        };
        if !waits {
            return None;
        }
        let operands: Vals = [from, ty].into_iter().chain(constant).collect();
        let check = self.pool.of(Head::Postponed(Postponed::Conversion), &operands);
        let result = self.postponed(if goal.is_explicit() { Val::ERROR } else { check }, ty, span);
        Some(if goal == Goal::Value {
            self.recategorize(result, ExprKind::ValueOfInit, Category::Value)
        } else {
            result
        })
    }

    /// Whether a value's very type waits for a specific, as that of `t.x` does.
    pub(super) fn is_postponed(&self, ty: Val) -> bool {
        ty.is_template() && matches!(self.pool.head(ty), Head::Postponed(_))
    }

    /// Whether any operation on a value of this type is left to each specific.
    pub(super) fn allows_anything(&self, ty: Val) -> bool {
        self.is_postponed(ty) && self.features().instantiates_templates
    }

    /// Carries out an operation on a stand-in for its operand, and gives the type of the result.
    pub(super) fn carry_out(&mut self, operation: Postponed, types: &[Val]) -> Val {
        let span = self.here;
        let mut operand = |constant: Option<&Val>| match constant {
            Some(&constant) => self.constant_of_type(constant, types[0], span),
            None => self.add(ExprKind::Error, types[0], Category::Value, span),
        };
        let result = match operation {
            Postponed::Member(name) => {
                let operand = operand(types.get(1));
                self.member_access(operand, name, span).0
            }
            Postponed::Conversion => {
                let operand = operand(types.get(2));
                self.convert(operand, types[1], Goal::Value, span)
            }
            Postponed::Result => return self.instantiated_result(types[0]).unwrap_or(Val::ERROR),
        };
        self.type_at(result)
    }

    /// What callers see of a deduced result type that the generic body of `function` could not give.
    pub(super) fn postponed_result(&mut self, function: EntityId) -> Option<Val> {
        let params = self.header(function)?.generic_params;
        let term = self.pool.of(Head::Function(function), self.pool.operands(params));
        let is_postponed = params.is_template() && self.features().instantiates_templates;
        is_postponed.then(|| self.pool.make(Head::Postponed(Postponed::Result), &[term], Val::TYPE))
    }

    fn has_postponed_result(&mut self, function: EntityId) -> bool {
        let result = self.function(function).and_then(|function| function.result);
        result.is_some_and(|form| *self.pool.head(self.pool.type_of_form(form)) == Head::Postponed(Postponed::Result))
    }

    fn instantiated_result(&mut self, function: Val) -> Option<Val> {
        // The query would wait for the declarations that are being made.
        let form = match if let View::Building = self.view { Some((self.file, &self.pass.output)) } else { self.guest }
        {
            None => self.instantiation(function)?.body.result?,
            guest => {
                let file = self.pool.key(self.pool.head(function).entity().filter(|_| function.is_concrete())?).file?;
                instantiate(self.db, file, function, guest)?.body.result?
            }
        };
        Some(self.substitute(self.pool.type_of_form(form), self.pool.operands(function)))
    }
}
