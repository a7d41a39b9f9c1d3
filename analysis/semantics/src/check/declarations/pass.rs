//! The order of the pass: each declaration in turn, and the bodies of members after the outermost type around them.

use std::sync::Arc;

use carbon_syntax::ast::{self, Decl};
use carbon_syntax::{Outline, SyntaxError};

use super::DeclarationPass;
use crate::base::entity::Definition;
use crate::base::pool::EntityId;
use crate::base::span::Span;
use crate::check::env::declarations::{FunctionBody, Moment};
use crate::check::env::draft::{BodySource, PendingBody, Waiting};
use crate::check::scopes::NamedScope;
use crate::check::solver::checking::Checking;

impl<'a> DeclarationPass<'_, '_, 'a> {
    pub(crate) fn check_file(&mut self, outline: &'a Outline) {
        self.draft_mut().outline = Some(outline);
        self.checker.scopes.push(Some(NamedScope::namespace(self.unit.root)));
        self.draft_mut().reserve(outline);
        self.import_libraries();
        self.import_cpp();
        self.decls(outline.file().decls(), Span { start: 0, end: i32::MAX });
        for (entity, span) in std::mem::take(&mut self.draft_mut().promised) {
            if !self.draft().output.definitions.contains_key(&entity) {
                self.report_missing_definition(entity, span);
                self.draft_mut().impls.retain(|(header, _)| header.entity != entity);
            }
        }
        self.require_owning_declarations();
    }

    pub(super) fn decls(&mut self, decls: impl Iterator<Item = Decl<'a>>, span: Span) {
        let mut position = span.start;
        for decl in decls {
            let at = Span::from(decl.range());
            self.set_here(at);
            self.checker.record(|recording| recording.gap(Span { start: position, end: at.end }));
            position = at.end + 1;
            if self.checker.scopes.depth() > 1 || !self.list_if_lazy(decl) {
                self.member_decl(decl);
            }
        }
        self.checker.record(|recording| recording.gap(Span { start: position, end: span.end }));
    }

    /// Checks a declaration of a file, a type or an impl.
    pub(super) fn member_decl(&mut self, decl: Decl<'a>) {
        let first_report = self.reports().mark();
        match decl {
            _ if self.checker.builder.body.function.is_some() => {
                self.decl(decl);
                for (global, value) in std::mem::take(&mut self.checker.builder.body.known_values) {
                    self.set_known_value(global, value);
                }
            }
            Decl::Let(_) | Decl::Var(_) => self.with_own_body(decl),
            _ => {
                self.decl(decl);
                // Only its types matter.
                self.checker.builder.body.ir.clear();
                self.checker.builder.body.last_call = None;
            }
        }
        self.note_doubts(decl, first_report);
    }

    pub(crate) fn decl(&mut self, decl: Decl<'a>) {
        let span = Span::from(decl.range());
        match decl {
            Decl::Function(function) => self.function_decl(function, span),
            Decl::Let(binding) => self.checker.let_decl(binding, span),
            Decl::Var(variable) => self.checker.var_decl(variable, span),
            Decl::Class(class) => self.class_decl(class, span),
            Decl::Adapt(adapt) => self.adapt_decl(adapt, span),
            Decl::Base(base) => self.base_decl(base, span),
            Decl::Choice(choice) => self.choice_decl(choice, span),
            Decl::Interface(interface) => self.interface_decl(decl, interface.body(), span),
            Decl::Constraint(constraint) => self.interface_decl(decl, constraint.body(), span),
            Decl::AssociatedConstant(constant) => self.associated_constant_decl(constant, span),
            Decl::Require(require) => self.require_decl(require, span),
            Decl::Impl(implementation) => self.impl_decl(implementation, None, span),
            Decl::Alias(alias) => self.alias_decl(alias, span),
            Decl::Namespace(namespace) => self.namespace_decl(namespace, span),
            Decl::Export(export) => self.export_decl(export, span),
            Decl::Package(_) | Decl::Library(_) => {
                _ = self.checker.modifiers(decl.modifiers(), &[ast::Modifier::Impl], "package")
            }
            Decl::Import(_) => _ = self.checker.modifiers(decl.modifiers(), &[ast::Modifier::Export], "import"),
            Decl::Observe(observe) => self.observe_decl(observe, span),
            Decl::Friend(friend) => self.friend_decl(friend, span),
            Decl::MatchFirst(block) => self.match_first_decl(block, span),
            Decl::Where(requirements) => self.where_decl(requirements, span),
            Decl::InlineCpp(inline) => self.inline_cpp_decl(inline, span),
            Decl::Empty(_) | Decl::Error(_) => {}
        }
    }

    pub(super) fn tick(&mut self) -> Moment {
        self.draft_mut().now.0 += 1;
        self.draft().now
    }

    pub(super) fn define(&mut self, entity: EntityId, definition: Arc<Definition>) {
        let moment = self.tick();
        self.draft_mut().output.definitions.insert(entity, (moment, definition));
        self.solver().forget_answers();
    }

    /// Changes a definition that has begun and not ended.
    pub(super) fn amend(&mut self, entity: EntityId, change: impl FnOnce(&mut Definition)) {
        if let Some(definition) = self.draft_mut().open_definitions.get_mut(&entity) {
            change(Arc::make_mut(definition));
        }
        self.solver().forget_answers();
    }

    pub(super) fn close_definition(&mut self, entity: EntityId) {
        if let Some(definition) = self.draft_mut().open_definitions.remove(&entity) {
            self.define(entity, definition);
        }
    }

    /// Runs `declare`, which checks a declaration that can have members, and closes its scopes, those from `depth` on.
    /// Then it starts the bodies of those members, unless they must also wait for an enclosing declaration.
    pub(super) fn deferring_bodies(&mut self, depth: usize, declare: impl FnOnce(&mut Self)) {
        let is_outermost = self.draft().waiting.is_none();
        self.draft_mut().waiting.get_or_insert(Waiting { depth, bodies: Vec::new() });
        declare(self);
        self.checker.scopes.truncate(depth);
        if is_outermost {
            self.draft_mut().waiting.take().into_iter().flat_map(|it| it.bodies).for_each(|body| self.start_body(body));
        }
    }

    pub(super) fn schedule_body(&mut self, body: PendingBody<'a>) {
        let draft = self.draft_mut();
        match &mut draft.waiting {
            Some(waiting) => {
                if body.context.deduces_result {
                    draft.undeduced.insert(body.context.function, Some(body.clone()));
                }
                waiting.bodies.push(body);
            }
            None => self.start_body(body),
        }
    }

    pub(super) fn start_body(&mut self, PendingBody { mut context, source }: PendingBody<'a>) {
        let function = context.function;
        if context.deduces_result {
            // A call has needed its result already.
            if self.draft().output.bodies.contains_key(&function) {
                return;
            }
            self.draft_mut().undeduced.insert(function, None);
        }
        let body = match source {
            BodySource::Inline(written) => {
                let entities = self.draft().output.sites.len();
                let mut body = self.checker.function_body(&context, Some(written), false);
                // Only this pass can declare entities, so a body that does can't be checked again.
                if context.is_template() && self.draft().output.sites.len() == entities {
                    body.template = Some((context, Span::from(written.range()).start));
                }
                FunctionBody::Checked(Arc::new(body.compacted()))
            }
            BodySource::Later(offset) => {
                self.checker.record(|recording| recording.context(&context));
                context.rebase(offset);
                FunctionBody::Deferred { context: Arc::new(context), moment: self.draft().now, offset: offset as u32 }
            }
        };
        self.draft_mut().output.functions.push(function);
        self.draft_mut().output.bodies.insert(function, body);
    }

    /// Whether the parser reported an error within `span` of the outline, other than an old spelling.
    pub(crate) fn has_syntax_errors(&self, span: Span) -> bool {
        let errors = self.draft().outline.map_or(&[][..], Outline::errors);
        let start = |error: &SyntaxError| Span::from(error.range).start;
        let later = &errors[errors.partition_point(|error| start(error) < span.start)..];
        let mut within = later.iter().take_while(|error| start(error) <= span.end);
        within.any(|error| error.applies_to(self.dialect) && error.fix.is_none())
    }
}
