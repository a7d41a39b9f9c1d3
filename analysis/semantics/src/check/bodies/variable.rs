//! `let` and `var` declarations.

use carbon_syntax::ast::{self, Modifier};

use super::Checker;
use super::modifiers::Modifiers;
use super::pattern::{Pattern, PatternContext, PatternKind, Site};
use crate::base::ir::{Category, ExprId};
use crate::base::pool::{EntityKind, Name, Val};
use crate::base::span::Span;
use crate::check::generics::core::Operation;
use crate::check::operations::category::Goal;
use crate::check::solver::checking::Checking;

impl<'a> Checker<'_, 'a> {
    fn binding_site(&mut self, modifiers: &mut Modifiers<'a>) -> Site {
        let scope = self.kind_of_home(self.current_home());
        self.check_access_modifiers(modifiers, scope);
        self.check_interface_modifiers(modifiers, scope);
        if scope.is_some() { Site::Global(modifiers.access()) } else { Site::Local }
    }

    pub(crate) fn let_decl(&mut self, decl: ast::LetDecl<'a>, span: Span) {
        let allowed = [Modifier::Private, Modifier::Protected, Modifier::Default, Modifier::Final];
        let mut modifiers = self.modifiers(decl.modifiers(), &allowed, "let");
        let site = self.binding_site(&mut modifiers);
        if self.directly_inside(EntityKind::Class).is_some() && self.refuse_struct_pattern(decl.pattern()) {
            return;
        }
        let (context, ahead) = self.context_for(decl.pattern(), decl.initializer(), site, span);
        let pattern = self.pattern(decl.pattern(), context);
        let is_finished = decl.node().last_token().is_some_and(|last| last.text() == ";");
        if !decl.has_initializer() && is_finished && !decl.node().has_error() {
            report!(self, ExpectedInitializerAfterLet, span.last(), "a `let` needs `=` and a value");
        }
        match ahead {
            Some(value) => self.match_pattern(&pattern, value),
            None => self.initialize(&pattern, decl.initializer(), span),
        }
    }

    pub(crate) fn var_decl(&mut self, decl: ast::VarDecl<'a>, span: Span) {
        let mut modifiers =
            self.modifiers(decl.modifiers(), &[Modifier::Private, Modifier::Protected, Modifier::Static], "var");
        let site = self.binding_site(&mut modifiers);
        if let Some(class) = self.directly_inside(EntityKind::Class)
            && !modifiers.has(Modifier::Static)
        {
            return self.declaring().field_decl(class.entity, decl, modifiers.access(), span);
        }
        let keyword = ast::Decl::Var(decl).introducer().map_or(span, |keyword| keyword.range().into());
        let pattern_span = keyword.to(decl.pattern().map_or(keyword, |pattern| pattern.range().into()));
        let (context, ahead) = self.context_for(decl.pattern(), decl.initializer(), site, span);
        let reported = self.reports().mark();
        let pattern = self.var_pattern(decl.pattern(), context, pattern_span);
        if ahead.is_some() && !decl.has_initializer() && !self.reports().any_since(reported) {
            report!(
                self,
                ExpectedInitializerAfterAutoTypedVar,
                span.last(),
                "`auto` needs `=` and a value to take its type from"
            );
        }
        if let Some(returned) = decl.returned_token() {
            self.mark_returned(&pattern, returned.range().into());
        }
        let value = match ahead {
            Some(value) => value,
            None if decl.has_initializer() => return self.initialize(&pattern, decl.initializer(), span),
            None => self.default_value(self.pool.type_of_form(pattern.form), span),
        };
        self.match_pattern(&pattern, value);
    }

    /// The context of a declaration's pattern, and the initializer if the pattern needs its type.
    fn context_for(
        &mut self,
        pattern: Option<ast::Pattern<'a>>,
        initializer: Option<ast::Expr<'a>>,
        site: Site,
        span: Span,
    ) -> (PatternContext, Option<ExprId>) {
        let ahead = self.has_auto(pattern).then(|| self.initializer_ahead(pattern, initializer, site, span));
        (PatternContext { matched: ahead.map(|value| self.builder.type_at(value)), ..site.into() }, ahead)
    }

    fn initialize(&mut self, pattern: &Pattern, written: Option<ast::Expr<'a>>, span: Span) {
        if self.builder.body.function.is_some() {
            self.match_initializer(pattern, written, span);
        } else {
            self.declaring().initialize_global(pattern, written, span);
        }
    }

    pub(crate) fn match_initializer(&mut self, pattern: &Pattern, written: Option<ast::Expr<'a>>, span: Span) {
        let value = self.optional_expr(written, span);
        self.match_pattern(pattern, value);
    }

    /// What initializes a variable that has no initializer.
    fn default_value(&mut self, ty: Val, span: Span) -> ExprId {
        let operation =
            Operation { interface: Name::DefaultOrUnformed, function: Name::Op, self_type: ty, argument: None };
        if ty.is_error() || self.builder.solver.is_available(operation) {
            return self.builder.apply(operation, &[], span);
        }
        let facet_type = self.builder.solver.core_type_with(operation.interface, None, span);
        let ty = self.builder.constant(ty, span);
        let first = self.reports().mark();
        self.builder.convert(ty, facet_type, Goal::Value, span);
        self.reports_mut()
            .since_mut(first)
            .iter_mut()
            .for_each(|report| _ = report.note("a variable of this type needs an initializer"));
        self.builder.error(span)
    }

    /// `returned var p: Point;` is the function's result object itself, so it must have exactly that type.
    fn mark_returned(&mut self, pattern: &Pattern, keyword: Span) {
        let PatternKind::Var(inner) = &pattern.kind else { return };
        let PatternKind::Local(index) = inner.kind else {
            return self.unsupported(pattern.span, "this pattern after `returned var`");
        };
        let Some(form) = self.result_given(Some(self.scopes.bindings[index].ty), keyword) else {
            report!(self, ReturnedVarWithNoReturnType, keyword, "`returned var` needs a function with a return type");
            return;
        };
        let (result, category) = self.result_of(Some(form));
        let ty = self.scopes.bindings[index].ty;
        if category != Category::Init {
            report!(self, ReturnedVarNotInit, keyword, "`returned var` needs a function that initializes its result");
        } else if ty != result && !ty.is_error() && !result.is_error() {
            report!(
                self,
                ReturnedVarWrongType,
                inner.span,
                "a `returned var` must have the return type `{}`, not `{}`",
                self.show(result),
                self.show(ty)
            );
        }
        if let Some(earlier) = self.returned_var().map(|earlier| self.scopes.bindings[earlier].name_span) {
            report!(self, ReturnedVarShadowed, inner.span, "another `returned var` is still in scope")
                .label(earlier, "the other one");
        }
        self.scopes.returned.push(index);
        self.scopes.bindings[index].is_mentioned = true;
    }

    /// Reports the pattern of a class's member if it is a struct pattern.
    pub(crate) fn refuse_struct_pattern(&mut self, pattern: Option<ast::Pattern<'a>>) -> bool {
        let Some(ast::Pattern::Struct(pattern)) = pattern else { return false };
        report!(self, FieldWithStructPattern, pattern.range(), "each member of a class needs a declaration of its own");
        true
    }
}
