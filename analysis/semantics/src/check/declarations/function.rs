//! Function declarations and definitions.

use std::sync::Arc;

use carbon_syntax::ast::{self, Modifier};
use carbon_syntax::literal;

use super::DeclarationPass;
use super::name::{DeclaredName, ParamsOf};
use super::redeclaration::Merge;
use crate::base::entity::{
    Definition, Dispatch, Entity, EvaluationMode, Function, Inheritance, Member, MemberDefault, Ownership,
};
use crate::base::kinds;
use crate::base::pool::{EntityId, EntityKind, FormKind, Head, Name, Val};
use crate::base::span::Span;
use crate::check::bodies::context::BodyContext;
use crate::check::bodies::modifiers::Modifiers;
use crate::check::env::draft::{BodySource, PendingBody};
use crate::check::scopes::Home;
use crate::check::solver::checking::Checking;

const VIRTUAL_MODIFIERS: [(Modifier, Dispatch); 3] = [
    (Modifier::Virtual, Dispatch::Virtual),
    (Modifier::Abstract, Dispatch::Abstract),
    (Modifier::Override, Dispatch::Override),
];

impl<'a> DeclarationPass<'_, '_, 'a> {
    pub(super) fn function_decl(&mut self, decl: ast::FunctionDecl<'a>, span: Span) {
        use Modifier::*;
        let allowed = [Private, Protected, Extern, Export, Abstract, Virtual, Override, Default, Final, Eval, MustEval];
        let written = self.with_old_override(decl.modifiers());
        let mut modifiers = self.checker.modifiers(written, &allowed, "fn");
        let mut name = self.enter_name(decl.name(), ParamsOf::Function);
        let body = decl.body();
        let (result, deduces_result) = self.written_result(decl.return_clause(), body);
        let has_syntax_errors = self.has_syntax_errors(span);
        self.require_param_list(&mut name, span);

        let scope = self.checker.kind_of_home(name.home);
        self.checker.check_access_modifiers(&mut modifiers, scope);
        self.checker.check_interface_modifiers(&mut modifiers, scope);
        name.params.header.ownership = self.checker.ownership(&mut modifiers, scope, body.is_some());
        let has_self = name.params.has_self;
        let function = Function {
            header: name.params.header.clone(),
            has_self,
            result,
            dispatch: self.dispatch(&mut modifiers, &name, has_self, span),
            evaluation: match () {
                _ if modifiers.has(Eval) => EvaluationMode::Eval,
                _ if modifiers.has(MustEval) => EvaluationMode::MustEval,
                _ => EvaluationMode::RunTime,
            },
            access: modifiers.access(),
            forwards_to: None,
        };
        if matches!(name.home, Home::Named(scope) if self.is_entry_point(scope, name.name)) {
            self.check_entry_point(&function, span);
        }
        let builtin = match body {
            Some(ast::FunctionBody::Builtin(body)) => body.name().and_then(|written| {
                let text = String::from_utf8_lossy(&literal::string(written.text())).into_owned();
                self.solver().check_builtin(&function, &text, written.range().into(), span)
            }),
            _ => None,
        };
        let ownership = function.header.ownership;
        let is_abstract = function.dispatch == Dispatch::Abstract;
        let entity = self.declare_function(&name, function, body.is_some(), deduces_result, span);
        if modifiers.has(Default) || modifiers.has(Final) {
            let value = self.pool.of(Head::Function(entity), self.pool.operands(name.enclosing));
            self.add_member_default(MemberDefault { member: entity, value, is_final: modifiers.has(Final) });
        }

        let Some(body) = body else {
            if !has_syntax_errors {
                self.refuse_unused_markers(&name);
            }
            if !is_abstract && scope != Some(EntityKind::Interface) {
                self.note_forward_declaration(entity, ownership, span);
            }
            return self.checker.scopes.truncate(name.depth);
        };
        if self.function(entity).is_some_and(|function| function.dispatch == Dispatch::Abstract) {
            report!(
                self,
                DefinedAbstractFunction,
                Span::from(body.range()).first(),
                "an `abstract` function can't have a body"
            );
        }
        self.note_definition_site(entity, span);
        let definition = match body {
            _ if let Some(builtin) = builtin => Definition::Builtin(builtin),
            ast::FunctionBody::Builtin(_) if entity.is_in_core() => Definition::UnknownBuiltin,
            _ => Definition::Body,
        };
        if definition != Definition::Body {
            self.draft_mut().output.builtins.insert(entity);
        }
        self.define(entity, Arc::new(definition));
        let source = match body {
            ast::FunctionBody::Placeholder(_) => BodySource::Later(Span::from(body.range()).start),
            ast::FunctionBody::Builtin(_) => return self.checker.scopes.truncate(name.depth),
            _ => BodySource::Inline(body),
        };
        let body = self.leave_signature(entity, name, (result, deduces_result), decl.return_clause(), source, span);
        self.schedule_body(body);
    }

    pub(super) fn require_param_list(&mut self, name: &mut DeclaredName<'a>, span: Span) {
        if name.params.header.explicit.is_none() {
            if !self.has_syntax_errors(span) {
                self.unsupported(span, "a function without a parameter list");
            }
            name.params.header.explicit = Some(Val::EMPTY_LIST);
        }
    }

    /// Closes the scope of a function's parameters, and gives its body with what that needs to open it again.
    pub(super) fn leave_signature(
        &mut self,
        function: EntityId,
        name: DeclaredName<'a>,
        (result, deduces_result): (Option<Val>, bool),
        clause: Option<ast::ReturnClause<'a>>,
        source: BodySource<'a>,
        span: Span,
    ) -> PendingBody<'a> {
        let waiting = self.draft().waiting.as_ref();
        // A body that is checked just once, and in its turn, finds the outer scopes still open. Copying them would cost
        // each local function as much as all that its block has declared.
        let is_checked_elsewhere = matches!(source, BodySource::Later(_))
            || self.checker.scopes.generic_params.iter().any(|param| param.is_template())
            || deduces_result && waiting.is_some();
        let still_open = if is_checked_elsewhere { 0 } else { waiting.map_or(name.depth, |waiting| waiting.depth) };
        let context = BodyContext {
            function,
            scopes: self.checker.scopes.save(still_open),
            first_binding: name.first_binding,
            enclosing_impls: self.solver().premises.enclosing_impls.clone(),
            params: name.params.implicit.into_iter().chain(name.params.explicit).collect(),
            result,
            deduces_result,
            span: clause.map_or(name.span, |clause| clause.range().into()),
            is_thunk: false,
            has_syntax_errors: self.has_syntax_errors(span),
        };
        self.checker.scopes.truncate(name.depth);
        PendingBody { context, source }
    }

    /// `virtual` needs a `base` or `abstract` class, and `override` a base class.
    pub(crate) fn dispatch(
        &mut self,
        modifiers: &mut Modifiers<'a>,
        name: &DeclaredName<'a>,
        has_self: bool,
        span: Span,
    ) -> Dispatch {
        if VIRTUAL_MODIFIERS.iter().all(|&(modifier, _)| !modifiers.has(modifier)) {
            return Dispatch::Static;
        }
        let definition = if let Home::Named(scope) = name.home { self.definition_so_far(scope) } else { None };
        let Some(Definition::Class(class)) = definition.as_deref() else {
            self.checker.forbid(
                modifiers,
                &VIRTUAL_MODIFIERS.map(|it| it.0),
                kinds::ModifierRequiresClass,
                "is only for functions of a class",
            );
            return Dispatch::Static;
        };
        if class.inheritance == Inheritance::Final {
            self.checker.forbid(
                modifiers,
                &[Modifier::Virtual],
                kinds::ModifierVirtualNotAllowed,
                "needs a `base` or `abstract` class",
            );
        }
        if class.inheritance != Inheritance::Abstract {
            self.checker.forbid(
                modifiers,
                &[Modifier::Abstract],
                kinds::ModifierAbstractNotAllowed,
                "needs an `abstract` class",
            );
        }
        let Some(&(_, dispatch)) = VIRTUAL_MODIFIERS.iter().find(|it| modifiers.has(it.0)) else {
            return Dispatch::Static;
        };
        if !has_self {
            report!(self, VirtualWithoutSelf, span, "a virtual function needs a `self` parameter");
        } else if dispatch == Dispatch::Override && class.base.is_none() {
            report!(self, OverrideWithoutBase, span, "`override` needs a base class, declared before it");
        } else if name.params.header.generic_params != name.enclosing {
            report!(self, GenericVirtual, span, "a virtual function can't have generic parameters of its own");
        } else {
            return dispatch;
        }
        Dispatch::Static
    }

    fn declare_function(
        &mut self,
        name: &DeclaredName<'a>,
        function: Function,
        is_definition: bool,
        deduces_result: bool,
        span: Span,
    ) -> EntityId {
        let merge = self.merge(name, EntityKind::Function, is_definition, span, |pass, earlier| {
            if deduces_result {
                report!(
                    pass,
                    DeducedReturnTypeRedecl,
                    span,
                    "a function that is declared again must spell its return type"
                )
                .label(earlier, "the earlier declaration");
            }
            !deduces_result && pass.same_result_and_mode(&function, earlier, span)
        });
        if let Merge::Same(entity) = merge {
            return entity;
        }
        let entity = self.entity_for(name, EntityKind::Function, span);
        let access = function.access;
        let dispatch = function.dispatch;
        if matches!(merge, Merge::New) && !matches!(function.header.ownership, Ownership::ExternLibrary(_)) {
            self.checker.require_given_defaults(&name.params.explicit);
        }
        self.draft_mut().output.entities.insert(entity, Arc::new(Entity::Function(function)));
        if let Merge::New = merge {
            let mut value = self.pool.of(Head::Function(entity), self.pool.operands(name.enclosing));
            if let Home::Named(scope) = name.home {
                if dispatch != Dispatch::Static {
                    self.note_virtual_function(scope, entity, value, span);
                }
                value = self.add_associated(scope, entity).unwrap_or(value);
            }
            let member = self.member_with_value(entity, value, access);
            self.declare(name, Member { is_override: dispatch == Dispatch::Override, ..member });
        }
        entity
    }

    /// After `fn F() -> i32;`, a definition must repeat `-> i32`, and any `eval`.
    fn same_result_and_mode(&mut self, new: &Function, entity: EntityId, span: Span) -> bool {
        let Some(old) = self.function(entity) else { return false };
        if [old.result, new.result].into_iter().flatten().any(|form| self.pool.type_of_form(form).is_error()) {
            return false;
        }
        let show =
            |form: Option<Val>| form.map_or("nothing".to_owned(), |form| format!("`{}`", self.show_result(form)));
        let was = show(old.result);
        let is = show(new.result);
        let report = match new.result {
            _ if old.result == new.result && old.evaluation == new.evaluation => return true,
            _ if old.result == new.result => report!(
                self,
                FunctionRedeclEvaluationModeDiffers,
                span,
                "`eval` or `musteval` must be the same on every declaration"
            ),
            None => report!(
                self,
                FunctionRedeclReturnTypeDiffersNoReturn,
                span,
                "this declaration returns nothing, but the earlier one returns {was}"
            ),
            Some(_) => report!(
                self,
                FunctionRedeclReturnTypeDiffers,
                span,
                "this declaration returns {is}, but the earlier one returns {was}"
            ),
        };
        report.label(entity, "the earlier declaration");
        false
    }

    fn show_result(&self, form: Val) -> String {
        self.show(if self.pool.form_kind(form) == Some(FormKind::Var) { self.pool.type_of_form(form) } else { form })
    }

    fn refuse_unused_markers(&mut self, name: &DeclaredName<'a>) {
        for index in name.first_binding..self.checker.scopes.bindings.len() {
            if self.checker.scopes.bindings[index].is_marked_unused {
                report!(
                    self,
                    UnusedModifierWithoutDefinition,
                    self.checker.scopes.bindings[index].span,
                    "`unused` belongs on the definition only"
                );
            }
        }
    }

    pub(super) fn is_entry_point(&self, scope: EntityId, name: Name) -> bool {
        name == Name::Run && scope == self.unit.root && self.unit.library.package == Name::Main
    }

    /// `fn Run()`, `fn Run() -> i32` or `fn Run(argc: i32, argv: char**) -> i32`.
    pub(super) fn check_entry_point(&mut self, function: &Function, span: Span) {
        let pool = self.pool;
        let is_i32 =
            |pass: &mut Self, ty: Val| ty.is_error() || ty == pass.solver().core_type(Name::Int, Some(32), span);
        let forms = pool.operands(function.params());
        let types: Vec<_> = forms.iter().map(|&form| pool.type_of_form(form)).collect();
        let has_right_params = function.header.implicit.is_none()
            && forms.iter().all(|&form| pool.form_kind(form) == Some(FormKind::Value))
            && match types[..] {
                [] => true,
                [count] => is_i32(self, count),
                [count, values] => is_i32(self, count) && matches!(pool.head(values), Head::Pointer | Head::Error),
                _ => false,
            };
        let (result, category) = self.result_of(function.result);
        if !has_right_params {
            report!(
                self,
                InvalidMainRunParameters,
                span,
                "`Run` takes no parameters, or an `i32`, or an `i32` and a pointer"
            );
        } else if category != crate::base::ir::Category::Init || result != Val::UNIT_TYPE && !is_i32(self, result) {
            report!(self, InvalidMainRunReturnType, span, "`Run` returns an `i32`, or nothing");
        }
    }
}
