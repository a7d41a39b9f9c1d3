//! Patterns, and the bindings that they declare.

use carbon_syntax::ast::{self, BindingColon, PhaseWord};

use super::Checker;
use super::auto::is_auto;
use super::defaults::DefaultValue;
use crate::base::entity::{Access, VariableKind};
use crate::base::ir::Category;
use crate::base::kinds;
use crate::base::pool::{EntityId, FormKind, Head, Name, Pool, Val, Vals};
use crate::base::span::Span;
use crate::check::env::features::Construct;
use crate::check::generics::facet::FacetType;
use crate::check::recording::facts::LocalKind;
use crate::check::scopes::{Binding, BindingState};
use crate::check::solver::checking::Checking;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pattern {
    pub kind: PatternKind,
    pub form: Val,
    pub span: Span,
    pub default: Option<DefaultValue>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PatternKind {
    /// The index of its binding in the scopes.
    Local(usize),
    Global(EntityId),
    Var(Box<Pattern>),
    /// The old `addr self`: the parameter is a reference, and this binds its address.
    Address(Box<Pattern>),
    Tuple(Vec<Pattern>),
    /// The fields, which the type in its form names in the same order unless that is erroneous.
    Struct(Vec<Pattern>),
    Error,
}

impl Pattern {
    pub(crate) fn new(kind: PatternKind, form: Val, span: Span) -> Pattern {
        Pattern { kind, form, span, default: None }
    }

    pub(crate) fn error(pool: &Pool, span: Span) -> Pattern {
        Pattern::new(PatternKind::Error, pool.form(FormKind::Value, &[Val::ERROR]), span)
    }

    pub(crate) fn binding_count(&self) -> usize {
        match &self.kind {
            PatternKind::Local(_) | PatternKind::Global(_) => 1,
            PatternKind::Var(inner) | PatternKind::Address(inner) => inner.binding_count(),
            PatternKind::Tuple(parts) | PatternKind::Struct(parts) => parts.iter().map(Pattern::binding_count).sum(),
            PatternKind::Error => 0,
        }
    }

    /// The global that the pattern is, as in `let n: i32` and `var n: i32`.
    pub(crate) fn sole_global(&self) -> Option<EntityId> {
        match self.kind {
            PatternKind::Global(global) => Some(global),
            PatternKind::Var(ref inner) => inner.sole_global(),
            _ => None,
        }
    }

    /// Changes this pattern and each one inside it.
    pub(crate) fn change_all(&mut self, change: &mut impl FnMut(&mut Pattern)) {
        change(self);
        match &mut self.kind {
            PatternKind::Var(inner) | PatternKind::Address(inner) => inner.change_all(change),
            PatternKind::Tuple(parts) | PatternKind::Struct(parts) => {
                parts.iter_mut().for_each(|part| part.change_all(change))
            }
            _ => {}
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Site {
    /// A `let`, `var` or `for` in a function.
    Local,
    Global(Access),
    /// The `[...]` of a function.
    Implicit,
    /// The `(...)` of a function.
    Explicit,
    /// The `(...)` of a lambda.
    Lambda,
    /// Either list of a type or an impl.
    TypeParam,
}

#[derive(Clone, Copy)]
pub(crate) struct PatternContext {
    pub site: Site,
    /// This is the first pattern of its list.
    pub is_first: bool,
    pub under_var: bool,
    pub under_tuple: bool,
    pub is_unused: bool,
    /// The type of what the pattern is matched against, if there is an `auto` in it.
    pub matched: Option<Val>,
}

impl PatternContext {
    pub(super) fn deducing(site: Site, matched: Val) -> Self {
        PatternContext { matched: Some(matched), ..site.into() }
    }
}

impl From<Site> for PatternContext {
    fn from(site: Site) -> Self {
        PatternContext { site, is_first: false, under_var: false, under_tuple: false, is_unused: false, matched: None }
    }
}

impl<'a> Checker<'_, 'a> {
    pub(crate) fn pattern(&mut self, written: Option<ast::Pattern<'a>>, context: PatternContext) -> Pattern {
        let Some(written) = written else { return Pattern::error(self.pool, self.here()) };
        let span = Span::from(written.range());
        match written {
            ast::Pattern::Binding(binding) => self.binding_pattern(binding, context, span),
            ast::Pattern::Paren(paren) => self.pattern(paren.pattern(), context),
            ast::Pattern::Var(var) => self.var_pattern(var.pattern(), context, span),
            ast::Pattern::Unused(unused) => {
                let has_names = unused
                    .node()
                    .descendants()
                    .filter_map(<ast::BindingPattern as ast::AstNode>::cast)
                    .any(|binding| binding.name().is_none_or(|name| name.kind() != ast::NameKind::Underscore));
                if !has_names {
                    report!(
                        self,
                        UnusedPatternNoBindings,
                        span,
                        "`unused` has no effect on a pattern that binds no name"
                    );
                }
                self.pattern(unused.pattern(), PatternContext { is_unused: true, ..context })
            }
            ast::Pattern::Tuple(tuple) => {
                let context = PatternContext { is_first: false, under_tuple: true, ..context };
                let check = |(position, element)| self.pattern(Some(element), self.for_element(context, position));
                let elements: Vec<_> = tuple.elements().enumerate().map(check).collect();
                let form =
                    self.pool.form(FormKind::Tuple, &elements.iter().map(|element| element.form).collect::<Vals>());
                Pattern::new(PatternKind::Tuple(elements), form, span)
            }
            ast::Pattern::DefaultValue(default) => {
                let pattern = self.pattern(default.pattern(), context);
                Pattern { default: Some(self.default_value_of(default.value(), pattern.form)), ..pattern }
            }
            ast::Pattern::Struct(fields) => self.struct_pattern(fields, context, span),
            ast::Pattern::Expr(expr) => {
                self.optional_expr(expr.expr(), span);
                self.unsupported(span, "an expression as a pattern");
                Pattern::error(self.pool, span)
            }
            ast::Pattern::Error(_) => Pattern::error(self.pool, span),
        }
    }

    /// `span` starts at the `var` keyword.
    pub(super) fn var_pattern(
        &mut self,
        inner: Option<ast::Pattern<'a>>,
        context: PatternContext,
        span: Span,
    ) -> Pattern {
        let inner = self.pattern(inner, PatternContext { under_var: true, under_tuple: false, ..context });
        self.in_storage(inner, span)
    }

    fn in_storage(&self, inner: Pattern, span: Span) -> Pattern {
        let form = self.pool.form(FormKind::Var, &[self.pool.type_of_form(inner.form)]);
        Pattern::new(PatternKind::Var(Box::new(inner)), form, span)
    }

    /// `T:! type` is, and in nightly also the `T: type` of `fn F[T: type](x: T)`.
    pub(crate) fn is_generic(&self, written: ast::BindingPattern<'a>, site: Site) -> bool {
        let by_position = self.features().generics_by_position && matches!(site, Site::Implicit | Site::TypeParam);
        match (written.colon(), written.phase_word()) {
            (Some(BindingColon::Generic), _) | (_, Some(PhaseWord::Template | PhaseWord::Generic)) => true,
            (Some(BindingColon::Plain), None) => by_position && !written.is_receiver(),
            _ => false,
        }
    }

    /// `name: Type`. It declares the name, which gets its value when the pattern is matched.
    fn binding_pattern(&mut self, written: ast::BindingPattern<'a>, context: PatternContext, span: Span) -> Pattern {
        let (name, name_span) = written.name().map_or((Name::Unnamed, span), |it| (self.name(it), it.range().into()));
        let is_parameter = !matches!(context.site, Site::Local | Site::Global(_));
        let mut is_generic = self.is_generic(written, context.site) && !context.under_var;
        let mut form = self.binding_form(written, context, name, is_generic, span);
        if is_generic && !is_parameter {
            self.unsupported(span, "a generic `let`");
            self.reports_mut().note_latest("`alias` gives a name to a constant");
            is_generic = false;
            // Its uses would be rejected for not being constants, which is no fault of theirs.
            if context.site == Site::Local {
                form = self.pool.form(FormKind::Value, &[Val::ERROR]);
            }
        }
        let is_in_place = self.check_binding_site(context, name, is_generic, span);
        if !is_in_place {
            form = self.pool.form(FormKind::Value, &[Val::ERROR]);
            is_generic = false;
        }
        let mut ty = self.pool.type_of_form(form);
        if !is_parameter
            && !self.check_binding_type(ty, context.under_var, written.ty().map_or(span, |ty| ty.range().into()))
        {
            ty = Val::ERROR;
            form = self.pool.form(self.pool.form_kind(form).unwrap_or(FormKind::Value), &[ty]);
        }
        // `x:? form(var T)` is `var x: T`.
        let form_kind = self.pool.form_kind(form);
        let (kind, category) = match form_kind {
            _ if is_generic => (LocalKind::Generic, Category::Value),
            Some(FormKind::Ref) if !context.under_var => (LocalKind::Ref, Category::DurableRef),
            Some(FormKind::Ref | FormKind::Var) => (LocalKind::Var, Category::DurableRef),
            Some(_) => (LocalKind::Let, Category::Value),
            None => (LocalKind::Let, Category::Dependent),
        };
        if let Site::Global(access) = context.site {
            let kind = match kind {
                LocalKind::Var if !context.under_tuple => VariableKind::Storage,
                LocalKind::Var | LocalKind::Ref => VariableKind::Reference,
                _ => VariableKind::Value,
            };
            let global = self.declaring().declare_global(name, ty, kind, access, name_span, span);
            return Pattern::new(PatternKind::Global(global), form, span);
        }
        let mut state = if is_parameter { BindingState::Declared(category) } else { BindingState::Pending };
        if is_generic {
            let param = self.add_generic_param(name, ty, written.phase_word() == Some(PhaseWord::Template));
            state = BindingState::Constant(param);
            form = self.pool.form(FormKind::Generic, &[param]);
        }
        let is_watched = !is_parameter && !self.builder.body.is_unreachable;
        let binding = Binding::new(name, kind, ty, state, span);
        let index = self.add_binding(Binding {
            name_span,
            is_watched,
            is_marked_unused: context.is_unused,
            is_mentioned: !is_in_place,
            is_bare_var_self: self.is_bare_var_self(written, context),
            ..binding
        });
        self.record(|recording| recording.binding(index));
        if form_kind == Some(FormKind::Var) && !is_generic {
            let inner = Pattern::new(PatternKind::Local(index), self.pool.form(FormKind::Ref, &[ty]), span);
            return self.in_storage(inner, span);
        }
        let binding = Pattern::new(PatternKind::Local(index), form, span);
        match self.pool.term(ty) {
            (Head::Pointer, &[object]) if is_parameter && written.is_addr() => {
                Pattern::new(PatternKind::Address(Box::new(binding)), self.pool.form(FormKind::Ref, &[object]), span)
            }
            _ => binding,
        }
    }

    /// How the binding takes its value. Inside `var`, a binding refers to the object that the `var` makes.
    fn binding_form(
        &mut self,
        written: ast::BindingPattern<'a>,
        context: PatternContext,
        name: Name,
        is_generic: bool,
        span: Span,
    ) -> Val {
        let ty = match written.colon() {
            Some(BindingColon::Form) => {
                let form = self.form_expr(written.ty());
                if matches!(context.site, Site::Local | Site::Global(_)) {
                    self.unsupported(span, "`:?` outside a parameter list");
                } else if !form.is_error() {
                    return form;
                }
                Val::ERROR
            }
            None if name == Name::SelfValue => {
                self.check_borrowed_self(written, span);
                self.self_type(span)
            }
            _ if let Some(matched) = context.matched
                && written.lacks_type() =>
            {
                self.untyped_binding(written, matched)
            }
            _ if let Some(matched) = context.matched
                && is_auto(written.ty()) =>
            {
                let at = written.ty().map_or(span, |ty| ty.range().into());
                let first = self.reports_mut().mark();
                if self.supports(Construct::AutoBinding, at) {
                    matched
                } else {
                    self.spell_out_auto(matched, at, first)
                }
            }
            _ if is_generic => {
                self.builder.solver.premises.wheres.push(FacetType::default());
                let ty = self.type_expr(written.ty());
                self.builder.solver.premises.wheres.pop();
                ty
            }
            _ => self.type_expr(written.ty()),
        };
        let is_reference = written.is_ref() || context.under_var && !self.is_bare_var_self(written, context);
        self.pool.form(if is_reference { FormKind::Ref } else { FormKind::Value }, &[ty])
    }

    /// The 2026-06 compiler copies the object for `fn F(var self)`, and then binds only its value.
    pub(super) fn is_bare_var_self(&self, written: ast::BindingPattern<'a>, context: PatternContext) -> bool {
        context.under_var && written.is_receiver() && written.colon().is_none() && self.features().has_june_limitations
    }

    /// What `Self` stands for.
    pub(crate) fn self_type(&mut self, span: Span) -> Val {
        match self.scopes.nearest(Name::SelfType).map(|index| self.scopes.bindings[index].state) {
            Some(BindingState::Constant(ty)) => ty,
            _ => {
                report!(self, NameNotFound, span, "there is no `Self` here, outside any class, interface or impl");
                Val::ERROR
            }
        }
    }

    /// Reports a binding that is out of place. Gives false if it can't be used.
    fn check_binding_site(&mut self, context: PatternContext, name: Name, is_generic: bool, span: Span) -> bool {
        let is_repeated = name == Name::SelfValue && self.scopes.named_in(self.scopes.depth() - 1, name).is_some();
        let (kind, message, is_usable) = match (context.site, name == Name::SelfValue) {
            (Site::TypeParam, true) => {
                (kinds::SelfParameterNotAllowed, "only a function can have a `self` parameter", false)
            }
            (Site::Implicit, true) => {
                (kinds::SelfInImplicitParamList, "`self` belongs first in the `(...)` list", true)
            }
            (Site::Lambda, true) => (kinds::SelfParameterInLambda, "a lambda can't have a `self` parameter", true),
            (Site::Explicit, true) if !context.is_first && !is_repeated => {
                (kinds::SelfNotFirstParam, "`self` must be the first parameter", true)
            }
            (Site::Local | Site::Global(_), true) => {
                (kinds::SelfOutsideParamList, "only a parameter can be named `self`", true)
            }
            (Site::TypeParam, _) if !is_generic => {
                (kinds::GenericParamMustBeConstant, "the parameters of a type or impl must be generic", false)
            }
            (Site::Implicit, _) if !is_generic => {
                (kinds::ImplictParamMustBeConstant, "a deduced parameter must be generic", false)
            }
            _ => return true,
        };
        self.report(kind, span, message.to_owned());
        is_usable
    }

    /// A binding needs a complete type, and a `var` also one that is not abstract.
    pub(crate) fn check_binding_type(&mut self, ty: Val, is_storage: bool, span: Span) -> bool {
        let role = if is_storage { "this variable" } else { "this binding" };
        let Some(facts) = self.builder.solver.require_complete(ty, kinds::IncompleteTypeInBindingDecl, role, span)
        else {
            return false;
        };
        !is_storage || self.builder.solver.require_not_abstract(ty, facts, kinds::AbstractTypeInVarPattern, role, span)
    }
}
