//! Calls of functions, and of the names of generic types.

use carbon_builtins::Lowering;

use super::Builder;
use super::category::Goal;
use super::ir::ExprIds;
use crate::base::diagnostic::Fix;
use crate::base::entity::EvaluationMode;
use crate::base::ir::{Category, Expr, ExprId, ExprKind};
use crate::base::kinds;
use crate::base::pool::{EntityId, FormKind, Head, Val, Vals};
use crate::base::span::Span;
use crate::check::bodies::Checker;
use crate::check::cpp;
use crate::check::generics::deduce::Deduction;
use crate::check::generics::signature::Signature;
use crate::check::solver::checking::Checking;

/// How the arguments of a call were written.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Style {
    Function,
    /// The first argument is the object before the `.`.
    Method,
    /// No argument needs a `ref` tag.
    Operator,
}

impl Builder<'_, '_> {
    /// Calls a function, or gives a generic type its arguments, as in `Box(i32)`.
    pub(crate) fn call(&mut self, callee: ExprId, args: &[ExprId], span: Span) -> ExprId {
        let expr = self.at(callee);
        if let (Head::Singleton, &[named]) = self.pool.term(expr.ty)
            && let Some(entity) =
                self.pool.head(named).entity().filter(|&entity| cpp::is_callable_name(self.pool, entity))
        {
            return cpp::call_name(self, entity, callee, args, span);
        }
        if let ExprKind::BoundMethod { object, function } = expr.kind {
            let args: ExprIds = std::iter::once(object).chain(args.iter().copied()).collect();
            return self.call_function(function, &args, Style::Method, span);
        }
        if let (Head::Singleton, &[named]) = self.pool.term(expr.ty) {
            match self.pool.head(named) {
                Head::Function(_) => {
                    let call = self.call_function(named, args, Style::Function, span);
                    return match expr.kind {
                        ExprKind::Sequence { first, .. } => self.after(first, call),
                        _ => call,
                    };
                }
                Head::GenericName(_) => {
                    let ty = self.instantiate_name(named, args, span);
                    return self.constant(ty, span);
                }
                _ => {}
            }
        }
        if args.is_empty() && self.is_old_type_call(callee, span) {
            return self.constant(expr.constant.unwrap_or(Val::ERROR), span);
        }
        if !expr.ty.is_error() && !self.solver.allows_anything(expr.ty) {
            report!(self, CallToNonCallable, span, "a value of type `{}` can't be called", self.show(expr.ty));
        }
        self.error(span)
    }

    /// Calls a function on behalf of the language. For a method, the first argument is `self`.
    pub(crate) fn call_operator(&mut self, function: Val, args: &[ExprId], span: Span) -> ExprId {
        self.call_function(function, args, Style::Operator, span)
    }

    /// The class, or the facet type of the interface or constraint, that `name(args)` stands for.
    fn instantiate_name(&mut self, name: Val, args: &[ExprId], span: Span) -> Val {
        let (&Head::GenericName(entity), enclosing) = self.pool.term(name) else { return Val::ERROR };
        let Some(header) = self.header(entity) else { return Val::ERROR };
        let forms = self.pool.operands(header.explicit.unwrap_or(Val::EMPTY_LIST));
        let args = &self.with_defaults(&header.defaults, forms, args, enclosing, span);
        if !self.check_count(entity, forms.len(), args.len(), 0, span) {
            return Val::ERROR;
        }
        let deduction = Deduction::new(self.pool, header.generic_params, enclosing);
        match self.deduce_call(entity, deduction, forms, args, span) {
            Some(args) => self.solver.type_named(entity, &args),
            None => Val::ERROR,
        }
    }

    /// `implied` is the number of arguments that are not in the parentheses.
    #[inline]
    fn check_count(&mut self, callee: EntityId, wanted: usize, given: usize, implied: usize, span: Span) -> bool {
        if wanted != given {
            self.report_count(callee, wanted, given, implied, span);
        }
        wanted == given
    }

    #[cold]
    fn report_count(&mut self, callee: EntityId, wanted: usize, given: usize, implied: usize, span: Span) {
        let optional =
            self.header(callee).map_or(0, |it| it.defaults.iter().rev().take_while(|it| it.is_optional()).count());
        let wanted = wanted.saturating_sub(implied);
        let given = given - implied;
        let range = if optional > 0 { format!("{} to ", wanted.saturating_sub(optional)) } else { String::new() };
        let name = self.pool.entity_name(callee);
        let plural = if wanted == 1 { "" } else { "s" };
        report!(self, CallArgCountMismatch, span, "`{name}` takes {range}{wanted} argument{plural}, but gets {given}")
            .label(callee, "declared here");
    }

    /// Fills in defaults, deduces the generic arguments, and then converts the others.
    pub(crate) fn call_function(&mut self, function: Val, args: &[ExprId], style: Style, span: Span) -> ExprId {
        let Some(signature) = self.signature_for_call(function, span) else { return self.error(span) };
        if !signature.has_defaults {
            return self.call_with_all(function, &signature, args, style, span);
        }
        match self.complete_call(function, signature, args, span) {
            Some((function, signature, args)) => self.call_with_all(function, &signature, &args, style, span),
            None => self.error(span),
        }
    }

    fn call_with_all(
        &mut self,
        function: Val,
        signature: &Signature,
        args: &[ExprId],
        style: Style,
        span: Span,
    ) -> ExprId {
        let entity = signature.entity;
        let forms = self.pool.operands(signature.params);
        if !self.check_count(entity, forms.len(), args.len(), usize::from(style == Style::Method), span) {
            return self.error(span);
        }
        let is_core_operator = style == Style::Operator && entity.is_in_core();
        if !is_core_operator && !self.deduce_again(function, *signature, args, span) {
            return self.error(span);
        }
        let Some(params) = signature.undeduced else {
            return self.call_specific(function, signature, forms, args, style, span);
        };
        match self.deduce_specific(function, params, forms, args, span) {
            Some((function, specific)) => {
                self.call_specific(function, &specific, self.pool.operands(specific.params), args, style, span)
            }
            None => self.error(span),
        }
    }

    #[inline(never)]
    fn deduce_specific(
        &mut self,
        function: Val,
        generic_params: Val,
        forms: &[Val],
        args: &[ExprId],
        span: Span,
    ) -> Option<(Val, Signature)> {
        let (head, enclosing) = self.pool.term(function);
        let deduction = Deduction::new(self.pool, generic_params, enclosing);
        let all = self.deduce_call(head.entity()?, deduction, forms, args, span)?;
        let specific = self.pool.of(head.clone(), &all);
        Some((specific, self.signature_for_call(specific, span)?))
    }

    /// `forms` are those of the signature's parameters.
    fn call_specific(
        &mut self,
        function: Val,
        signature: &Signature,
        forms: &[Val],
        args: &[ExprId],
        style: Style,
        span: Span,
    ) -> ExprId {
        let (mut ty, category) = signature.gives;
        let return_kinds = [kinds::IncompleteTypeInFunctionReturnType, kinds::AbstractTypeInFunctionReturnType];
        if category == Category::Init
            && ty != Val::UNIT_TYPE
            && !self.solver.require_concrete(ty, return_kinds, "the result of this call", span)
        {
            ty = Val::ERROR;
        }
        let mut operands: ExprIds = args.iter().copied().collect();
        let mut ahead = self.arguments_ahead(forms, &mut operands);
        for (position, (&form, operand)) in forms.iter().zip(&mut operands).enumerate() {
            let needs_tag = style == Style::Function || style == Style::Method && position > 0;
            *operand = self.convert_argument(form, *operand, needs_tag);
        }
        let call = match signature.forwards_to {
            Some(target) => self.forward(target, signature.has_self, &operands, span),
            None => {
                if !signature.is_flat {
                    operands = self.flattened(forms, &operands);
                }
                self.add_call(function, signature, &operands, style, ty, span)
            }
        };
        ahead.as_mut().map_or(call, |ahead| self.after_ahead(ahead, call))
    }

    /// Makes the call of a specific, whose result has the type `ty`.
    #[inline]
    fn add_call(
        &mut self,
        function: Val,
        signature: &Signature,
        operands: &[ExprId],
        style: Style,
        ty: Val,
        span: Span,
    ) -> ExprId {
        let entity = signature.entity;
        let are_constants = operands.iter().all(|&operand| self.value_argument(operand).is_some());
        // It might well give a constant, and then no use of the result is the user's fault.
        let mut constant = (signature.is_unknown_builtin && are_constants).then_some(Val::ERROR);
        if signature.builtin.is_some() || signature.evaluation != EvaluationMode::RunTime {
            if operands.iter().any(|&operand| self.type_at(operand).is_error()) {
                return self.error(span);
            } else if are_constants {
                constant = self.fold_operands(function, operands, ty, span);
            } else if signature.is_compile_time_only {
                self.report_run_time_operand(entity, operands, style, span);
            } else if signature.builtin.is_some_and(|builtin| builtin.get().lowering == Lowering::BitCast) {
                self.solver.check_bit_cast(self.type_at(operands[0]), ty, span);
            }
        }
        if signature.builtin.is_none() && !entity.is_in_core() && !self.pool.operands(function).is_empty() {
            self.solver.obligations.calls.push((function, span));
        }
        if entity.is_cpp() {
            cpp::note_call(self.solver, function, span);
        }
        let args = self.list(operands);
        // A call whose evaluation failed still has its type.
        if ty.is_error() {
            return self.error(span);
        }
        let category = signature.gives.1;
        let call = self.push(Expr { kind: ExprKind::Call { function, args }, ty, category, constant, span });
        if signature.builtin.is_none() && constant.is_none() {
            self.body.last_call = Some(call);
        }
        call
    }

    #[inline(never)]
    pub(super) fn fold_operands(&mut self, function: Val, operands: &[ExprId], ty: Val, span: Span) -> Option<Val> {
        let constants: Vals = operands.iter().map(|&it| self.value_argument(it).unwrap_or(Val::ERROR)).collect();
        if constants.contains(&Val::ERROR) {
            Some(Val::ERROR)
        } else {
            self.solver.fold_call(function, &constants, ty, span)
        }
    }

    #[cold]
    fn report_run_time_operand(&mut self, callee: EntityId, operands: &[ExprId], style: Style, span: Span) {
        let name = self.pool.entity_name(callee);
        let what = if style == Style::Operator { "this operation".to_owned() } else { format!("`{name}`") };
        report!(
            self,
            NonConstantCallToCompTimeOnlyFunction,
            span,
            "{what} works only at compile time, but an operand is not a constant"
        )
        .label(callee, "this function needs constants");
        if let Some(&literal) = operands.iter().find(|&&it| self.at(it).constant.is_none())
            && let ty @ (Val::INT_LITERAL | Val::FLOAT_LITERAL) = self.type_at(literal)
        {
            let note = format!("it is a `{}`; give a variable a sized type, as in `5 as i32`", self.show(ty));
            self.reports_mut().note_latest(note);
        }
    }

    pub(super) fn value_argument(&self, operand: ExprId) -> Option<Val> {
        let expr = &self.body.ir[operand];
        if expr.category == Category::Value { expr.constant } else { None }
    }

    /// What a thunk does: it passes its parameters on to `target`.
    pub(crate) fn forward(&mut self, target: Val, has_self: bool, args: &[ExprId], span: Span) -> ExprId {
        if has_self && self.signature_for_call(target, span).is_some_and(|signature| !signature.has_self) {
            report!(
                self,
                CompoundMemberAccessDoesNotUseBase,
                span,
                "`{}` must take `self`, like the function that it implements",
                self.show(target)
            );
            return self.error(span);
        }
        // Converting an argument can lead back to the very thunk that is being expanded.
        self.nested(|builder| builder.call_operator(target, args, span)).unwrap_or_else(|| self.error(span))
    }

    /// A value parameter reads its argument, a `ref` one refers to it, and a `var` one gets a copy.
    #[inline]
    pub(crate) fn convert_argument(&mut self, form: Val, argument: ExprId, needs_tag: bool) -> ExprId {
        let span = self.body.ir[argument].span;
        let (ty, goal) = match self.pool.term(form) {
            (Head::Form(FormKind::Value), &[ty]) => (ty, Goal::Value),
            (Head::Form(FormKind::Ref), &[ty]) => (ty, Goal::RefParam { needs_tag }),
            _ => return self.convert_other_argument(form, argument, needs_tag, span),
        };
        self.convert(argument, ty, goal, span)
    }

    #[inline(never)]
    fn convert_other_argument(&mut self, form: Val, argument: ExprId, needs_tag: bool, span: Span) -> ExprId {
        match self.pool.term(form) {
            (Head::Form(FormKind::Var), &[ty]) => {
                let init = self.convert(argument, ty, Goal::Init, span);
                self.materialize(init, Category::DurableRef, span)
            }
            (Head::Form(FormKind::Generic), &[value]) => self.constant(value, span),
            (Head::Form(FormKind::Tuple), forms) => {
                let Some(elements) = self.destructure(argument, forms.len(), self.pool.type_of_form(form), span) else {
                    return self.error(span);
                };
                let convert = |(&form, element)| self.convert_argument(form, element, needs_tag);
                let elements: ExprIds = forms.iter().zip(elements).map(convert).collect();
                self.tuple_literal(&elements, span)
            }
            _ => self.convert(argument, self.pool.type_of_form(form), Goal::ValueOrRef, span),
        }
    }

    fn flattened(&self, forms: &[Val], args: &[ExprId]) -> ExprIds {
        let mut operands = ExprIds::new();
        forms.iter().zip(args).for_each(|(&form, &argument)| self.flatten_argument(form, argument, &mut operands));
        operands
    }

    fn flatten_argument(&self, form: Val, argument: ExprId, into: &mut ExprIds) {
        match (self.pool.term(form), self.body.ir[argument].kind) {
            ((Head::Form(FormKind::Generic), _), _) => {}
            ((Head::Form(FormKind::Tuple), forms), ExprKind::Literal(elements)) => {
                for (&form, &element) in forms.iter().zip(&self.body.ir[elements]) {
                    self.flatten_argument(form, element, into);
                }
            }
            _ => into.push(argument),
        }
    }

    /// The signature of a function whose result may have yet to be deduced, as `F`'s has in
    /// `class C { fn G() { F(); } fn F() -> auto { return 1; } }`.
    #[inline(always)]
    pub(crate) fn signature_for_call(&mut self, function: Val, span: Span) -> Option<Signature> {
        if self.draft.as_ref().is_some_and(|draft| !draft.undeduced.is_empty()) {
            self.deduce_result(self.pool.head(function).entity()?, span)?;
        }
        self.solver.signature(function, span)
    }

    #[cold]
    fn deduce_result(&mut self, function: EntityId, span: Span) -> Option<()> {
        let Some(pending) = self.solver.env.draft.as_mut()?.undeduced.get_mut(&function) else { return Some(()) };
        // The bodies of a class's functions come after all its declarations.
        let Some(body) = pending.take_if(|_| self.solver.premises.is_in_function) else {
            let name = self.pool.entity_name(function);
            report!(
                self,
                CallBeforeReturnTypeDeduced,
                span,
                "`{name}` is called before its body has given its return type"
            )
            .note("write the type after `->`");
            return None;
        };
        self.nested(|builder| {
            let mut ahead = Checker::new(builder.solver, builder.recorder.as_deref_mut());
            ahead.builder.body.nesting = builder.body.nesting;
            ahead.declaring().check_ahead(body);
        })
    }

    pub(crate) fn parameter(&mut self, form: Val, count: &mut u32, span: Span) -> ExprId {
        let (category, ty) = self.parameter_category(form);
        if let Some(facts) =
            self.solver.require_complete(ty, kinds::IncompleteTypeInFunctionParam, "this parameter", span)
            && self.pool.form_kind(form) == Some(FormKind::Var)
        {
            self.solver.require_not_abstract(ty, facts, kinds::AbstractTypeInVarPattern, "this parameter", span);
        }
        *count += 1;
        self.add(ExprKind::Parameter(*count - 1), ty, category, span)
    }

    pub(crate) fn thunk_argument(&mut self, form: Val, count: &mut u32, span: Span) -> ExprId {
        match self.pool.term(form) {
            (Head::Form(FormKind::Generic), &[param]) => self.constant(param, span),
            (Head::Form(FormKind::Tuple), forms) => {
                let elements: ExprIds = forms.iter().map(|&form| self.thunk_argument(form, count, span)).collect();
                self.tuple_literal(&elements, span)
            }
            _ => self.parameter(form, count, span),
        }
    }

    /// Reports a call without arguments of one of the primitive types that `Core` once made by functions.
    /// `bool` is not among them, because `bool()` is more likely meant as a value.
    fn is_old_type_call(&mut self, callee: ExprId, span: Span) -> bool {
        let expr = self.at(callee);
        let primitives = [Val::INT_LITERAL, Val::FLOAT_LITERAL, Val::CHAR_LITERAL, Val::FORM];
        let Some(ty) = expr.constant.filter(|ty| primitives.contains(ty)) else { return false };
        let range = Span { start: expr.span.end, ..span };
        report!(self, CallToNonCallable, span, "`{}` is a type, and no longer takes `()`", self.show(ty)).fix =
            Some(Fix { title: "Remove `()`".to_owned(), range, replacement: String::new() });
        true
    }

    pub(crate) fn convert_result(&mut self, value: ExprId, form: Val, span: Span) -> ExprId {
        let (ty, category) = self.result_of(Some(form));
        let goal = match category {
            Category::Init => Goal::Init,
            Category::DurableRef => Goal::DurableRef,
            Category::Value => Goal::Value,
            _ => Goal::As,
        };
        self.convert(value, ty, goal, span)
    }
}
