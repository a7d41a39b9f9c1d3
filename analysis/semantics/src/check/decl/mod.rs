//! The declaration pass: one walk over a file's outline, in source order.

mod alias;
mod choice;
mod class;
mod function;
mod impl_members;
mod impl_validation;
mod impls;
mod import;
mod interface;
mod lambda;
mod match_first;
mod modifiers;
mod name;
mod redeclaration;
mod result;
mod table;
mod thunk;
mod variable;

use std::sync::Arc;

use carbon_syntax::ast::{self, Decl};
use carbon_syntax::{Outline, SyntaxError};
use rustc_hash::{FxHashMap, FxHashSet};

use self::class::OpenClass;
use super::scope::NamedScope;
use super::{BodyContext, CheckedBody, Checker};
use crate::base::entity::{Definition, Impl};
use crate::base::pool::{EntityId, Name};
use crate::base::report::Report;
use crate::base::span::Span;
use crate::check::declarations::{Declarations, FunctionBody, Moment};

/// The state of the declaration pass.
#[derive(Default)]
pub(super) struct Pass<'a> {
    /// How many initializers have been checked. Even a constant one keeps its IR, for hovers and warnings.
    initializers: u32,
    pub output: Declarations,
    now: Moment,
    /// The definitions that have begun and not ended.
    pub open_definitions: FxHashMap<EntityId, Arc<Definition>>,
    open_classes: Vec<OpenClass>,
    /// The first lookup that missed each name in each scope.
    pub poisoned: FxHashMap<(EntityId, Name), Span>,
    /// How this file first spelled each entity's parameters.
    spellings: FxHashMap<EntityId, ast::NamePart<'a>>,
    /// Inside a class, interface or impl: the bodies that wait for the outermost one to end.
    waiting: Option<Vec<PendingBody<'a>>>,
    /// The functions whose results are still to be deduced, each with its body unless that is being checked.
    undeduced: FxHashMap<EntityId, Option<PendingBody<'a>>>,
    /// The forward declarations that this file must go on to define.
    promised: Vec<(EntityId, Span)>,
    /// The sound impls of this file, each at its latest declaration.
    impls: Vec<(Impl, Span)>,
    /// How many later entities have had the same scope, kind and name as each of these.
    namesakes: FxHashMap<EntityId, u32>,
    exported_by_name: FxHashSet<(EntityId, Name)>,
    outline: Option<&'a Outline>,
}

#[derive(Clone)]
struct PendingBody<'a> {
    context: BodyContext,
    source: BodySource<'a>,
}

#[derive(Clone)]
enum BodySource<'a> {
    Inline(ast::FunctionBody<'a>),
    /// A placeholder or a thunk, at this offset.
    Later(i32),
}

impl<'a> Checker<'a> {
    pub(crate) fn check_file(&mut self, outline: &'a Outline) {
        self.pass.outline = Some(outline);
        self.scopes.push(Some(NamedScope::namespace(self.unit.root)));
        self.import_libraries();
        self.decls(outline.file().decls(), Span { start: 0, end: i32::MAX });
        for (entity, span) in std::mem::take(&mut self.pass.promised) {
            if !self.pass.output.definitions.contains_key(&entity) {
                self.report_missing_definition(entity, span);
                self.pass.impls.retain(|(header, _)| header.entity != entity);
            }
        }
        self.require_owning_declarations();
    }

    pub(crate) fn into_declarations(mut self) -> Declarations {
        self.body.obligations.impls = self.pass.impls;
        let initializer =
            Arc::new(CheckedBody { ir: self.body.ir, obligations: self.body.obligations, ..CheckedBody::default() });
        self.reports.append(&mut self.pass.output.reports);
        Declarations { initializer, reports: self.reports, ..self.pass.output }
    }

    fn decls(&mut self, decls: impl Iterator<Item = Decl<'a>>, span: Span) {
        let mut position = span.start;
        for decl in decls {
            self.here = decl.range().into();
            self.probe(Span { start: position, end: self.here.end });
            position = self.here.end + 1;
            let ir = &self.body.ir;
            let (exprs, lists, statements, had_errors) =
                (ir.exprs.len(), ir.lists.len(), ir.statements.len(), ir.has_errors);
            let (first_report, initializers) = (self.reports.len(), self.pass.initializers);
            self.decl(decl);
            self.note_doubts(decl, first_report);
            self.pass.initializers += u32::from(match decl {
                Decl::Let(binding) => binding.has_initializer(),
                Decl::Var(variable) => variable.has_initializer(),
                _ => false,
            });
            // Of a declaration that initializes nothing, only the types matter.
            let ir = &mut self.body.ir;
            if ir.statements.len() == statements {
                if self.pass.initializers == initializers {
                    ir.truncate(exprs, lists);
                    self.body.last_call = None;
                }
                ir.has_errors = had_errors;
            } else if matches!(decl, Decl::Let(_) | Decl::Var(_)) {
                ir.has_errors |= self.reports[first_report..].iter().any(Report::is_fault);
            }
        }
        self.probe(Span { start: position, end: span.end });
    }

    pub(super) fn decl(&mut self, decl: Decl<'a>) {
        let span = Span::from(decl.range());
        match decl {
            Decl::Function(function) => self.function_decl(function, span),
            Decl::Let(binding) => self.let_decl(binding, span),
            Decl::Var(variable) => self.var_decl(variable, span),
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
                _ = self.modifiers(decl.modifiers(), &[ast::Modifier::Impl], "package")
            }
            Decl::Import(_) => _ = self.modifiers(decl.modifiers(), &[ast::Modifier::Export], "import"),
            Decl::Observe(observe) => self.observe_decl(observe, span),
            Decl::Friend(friend) => self.friend_decl(friend, span),
            Decl::MatchFirst(block) => self.match_first_decl(block, span),
            Decl::Where(requirements) => self.where_decl(requirements, span),
            Decl::InlineCpp(_) => self.inline_cpp_decl(span),
            Decl::Empty(_) | Decl::Error(_) => {}
        }
    }

    fn tick(&mut self) -> Moment {
        self.pass.now.0 += 1;
        self.pass.now
    }

    fn define(&mut self, entity: EntityId, definition: Arc<Definition>) {
        let moment = self.tick();
        self.pass.output.definitions.insert(entity, (moment, definition));
        self.local_memo.invalidate();
    }

    /// Changes a definition that has begun and not ended.
    fn amend(&mut self, entity: EntityId, change: impl FnOnce(&mut Definition)) {
        if let Some(definition) = self.pass.open_definitions.get_mut(&entity) {
            change(Arc::make_mut(definition));
        }
        self.local_memo.invalidate();
    }

    fn close_definition(&mut self, entity: EntityId) {
        if let Some(definition) = self.pass.open_definitions.remove(&entity) {
            self.define(entity, definition);
        }
    }

    /// Runs `declare`, which checks a declaration that can have members, and then the bodies of those members unless
    /// they must also wait for an enclosing declaration.
    fn deferring_bodies(&mut self, declare: impl FnOnce(&mut Self)) {
        let is_outermost = self.pass.waiting.is_none();
        self.pass.waiting.get_or_insert_default();
        declare(self);
        if is_outermost {
            self.pass.waiting.take().into_iter().flatten().for_each(|body| self.start_body(body));
        }
    }

    fn schedule_body(&mut self, body: PendingBody<'a>) {
        match &mut self.pass.waiting {
            Some(waiting) => {
                if body.context.deduces_result {
                    self.pass.undeduced.insert(body.context.function, Some(body.clone()));
                }
                waiting.push(body);
            }
            None => self.start_body(body),
        }
    }

    fn start_body(&mut self, PendingBody { mut context, source }: PendingBody<'a>) {
        let function = context.function;
        if context.deduces_result {
            // A call has needed its result already.
            if self.pass.output.bodies.contains_key(&function) {
                return;
            }
            self.pass.undeduced.insert(function, None);
        }
        let body = match source {
            BodySource::Inline(written) => {
                let entities = self.pass.output.sites.len();
                let mut body = self.function_body(&context, Some(written), false);
                // Only this pass can declare entities, so a body that does can't be checked again.
                if context.is_template() && self.pass.output.sites.len() == entities {
                    body.template = Some((context, Span::from(written.range()).start));
                }
                FunctionBody::Checked(Arc::new(body))
            }
            BodySource::Later(offset) => {
                self.record_context(&context);
                context.rebase(offset);
                FunctionBody::Deferred { context: Arc::new(context), moment: self.pass.now, offset: offset as u32 }
            }
        };
        self.pass.output.functions.push(function);
        self.pass.output.bodies.insert(function, body);
    }

    /// Whether the parser reported an error within `span` of the outline, other than an old spelling.
    pub(super) fn has_syntax_errors(&self, span: Span) -> bool {
        let errors = self.pass.outline.map_or(&[][..], Outline::errors);
        let start = |error: &SyntaxError| Span::from(error.range).start;
        let later = &errors[errors.partition_point(|error| start(error) < span.start)..];
        let mut within = later.iter().take_while(|error| start(error) <= span.end);
        within.any(|error| error.applies_to(self.dialect) && error.fix.is_none())
    }
}
