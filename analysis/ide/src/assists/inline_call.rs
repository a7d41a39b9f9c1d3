//! Puts a function's body in the place of a call of it. An argument that can't stand for its parameter is bound by a
//! `let` first.

use carbon_semantics::entity::Dispatch;
use carbon_semantics::inspect::{
    Candidate, LocalKind, Reference, Role, Symbol, Target, candidates_at, function_at, function_of,
};
use carbon_semantics::pool::{EntityId, EntityKind, View};
use carbon_syntax::ast::{AstNode, BindingPattern, CallExpr, Expr, FunctionBody, Pattern, PrefixOp, ReturnStmt};
use carbon_syntax::{SyntaxKind, TextRange, TextSize};

use super::support::code::{Code, callee_name, fresh_name, is_place, without_parentheses};
use super::support::effects::Effects;
use super::support::layout::text_with;
use super::support::position::Position;
use super::support::site::Site;
use super::support::substitute::{Binding, Substitute};
use crate::actions::{Action, ActionKind};
use crate::edit::Edit;
use crate::search::{is_in, words_in};
use crate::spelling::without_own_package;

pub(super) fn inline_call(site: &Site<'_>) -> Option<Action> {
    let call: CallExpr<'_> = site.nearest()?;
    let name = callee_name(call).filter(|name| name.range().contains_range(site.selection))?;
    let db = site.db;
    let caller = site.code()?;
    let entity = caller.callee(call).filter(|it| !it.is_in_core() && !it.is_cpp())?;
    let function = function_of(db, entity)?;
    // A generic's names are looked up in its constraints, and would mean something else for a concrete type.
    let generics = function.header.generic_params;
    let is_beside = || {
        let own = function_at(db, site.file, call.range().start());
        let outer = |function: EntityId| db.pool().key(function).parent;
        let shared = |own| {
            outer(own) == outer(entity) && function_of(db, own).is_some_and(|it| it.header.generic_params == generics)
        };
        own.is_some_and(shared) && function.header.implicit.is_none()
    };
    let is_concrete = db.pool().items(generics).is_empty() || is_beside();
    if function.dispatch != Dispatch::Static || is_in(db, entity, EntityKind::Interface) || !is_concrete {
        return None;
    }
    let position = Position::of(caller, Expr::Call(call)).filter(Position::is_independent)?;
    let edits = Code::of_callee(db, entity, |callee| {
        let inlining = Inlining {
            caller,
            callee,
            position: &position,
            call,
            prologue: Vec::new(),
            edits: Vec::new(),
            names: Vec::new(),
            literals: Vec::new(),
        };
        inlining.edits()
    })?;
    site.action(ActionKind::Inline, format!("Inline the call of `{}`", name.text()), edits)
}

struct Inlining<'i, 'a, 'b> {
    caller: &'i Code<'a>,
    callee: &'i Code<'b>,
    position: &'i Position<'i, 'a>,
    call: CallExpr<'a>,
    /// The declarations of those parameters that remain.
    prologue: Vec<String>,
    /// What makes the callee's text fit the caller.
    edits: Vec<Edit>,
    /// The names that were given out.
    names: Vec<String>,
    /// The parameters whose arguments are literals.
    literals: Vec<Symbol>,
}

/// What a parameter is given. With `is_pointer`, it is the `p` of `p->F()`.
#[derive(Clone, Copy)]
struct Argument<'a> {
    expr: Expr<'a>,
    is_pointer: bool,
}

impl<'a, 'b> Inlining<'_, 'a, 'b> {
    fn edits(mut self) -> Option<Vec<Edit>> {
        let Inlining { caller, callee, position, call, .. } = self;
        let (statements, returned) = self.body()?;
        if callee.declares_destructor(callee.function.range()) {
            return None;
        }
        self.bind_parameters()?;
        self.rename_locals();
        self.qualify_names()?;

        let mut lines = std::mem::take(&mut self.prologue);
        lines.push(text_with(callee.text, statements, &self.edits).trim().to_owned());
        lines.retain(|line| !line.is_empty());
        if !lines.is_empty() && !position.is_unconditional() {
            return None;
        }
        let is_statement = position.around.is_empty() && position.statement.kind() == SyntaxKind::ExprStmt;
        if is_statement {
            let remains = returned.filter(|expr| !callee.effects(expr.node()).is_pure());
            lines.extend(remains.map(|expr| format!("{};", text_with(callee.text, expr.range(), &self.edits))));
            return Some(vec![Edit::replace(position.statement.range(), lines.join("\n"))]);
        }

        let returned = returned?;
        let ty = caller.type_of(Expr::Call(call))?;
        let is_stored = position.around.is_empty()
            && matches!(position.statement.kind(), SyntaxKind::VarDecl | SyntaxKind::ReturnStmt);
        // The call gave a copy, and this would be a view.
        if is_place(returned) && !caller.is_copied(ty) && !is_stored {
            return None;
        }
        let text = text_with(callee.text, returned.range(), &self.edits);
        // A parameter may have become any expression.
        let is_replaced = matches!(returned, Expr::Name(_)) && text.contains([' ', '-', '*', '&', '^']);
        let binding = if is_replaced { Binding::Loose } else { Binding::of(returned) };
        let value = Substitute { text, binding, from: callee.type_of(returned)?, to: ty };
        let before = lines.iter().map(|line| format!("{line}\n")).collect::<String>();
        Some(vec![
            Edit::insert(position.statement.range().start(), before),
            Edit::replace(call.range(), value.text_at(caller, position, caller, |_| true)),
        ])
    }

    /// The callee's statements, and what it returns after them. `None` if it can return elsewhere.
    fn body(&self) -> Option<(TextRange, Option<Expr<'b>>)> {
        let FunctionBody::Block(block) = self.callee.function.body()? else { return None };
        let last = block.node().children().last().and_then(ReturnStmt::cast);
        let mut returns = block.node().descendants().filter_map(ReturnStmt::cast);
        let start = block.range().start() + TextSize::of('{');
        let end = last.map_or(block.range().end() - TextSize::of('}'), |last| last.range().start());
        let has_comment_after = last
            .is_some_and(|last| self.callee.text[last.range().end().into()..block.range().end().into()].contains("//"));
        let is_plain = returns.all(|it| Some(it) == last && it.var_token().is_none()) && !has_comment_after;
        is_plain.then(|| (TextRange::new(start, end), last.and_then(ReturnStmt::value)))
    }

    fn bind_parameters(&mut self) -> Option<()> {
        let parameters: Vec<_> = self.callee.function.name()?.last_part()?.explicit_params()?.patterns().collect();
        let mut arguments: Vec<_> = self.call.args().map(|expr| Argument { expr, is_pointer: false }).collect();
        if let Some(Expr::Member(method)) = self.call.callee() {
            let object = method.object()?;
            if arguments.len() < parameters.len() {
                arguments.insert(0, Argument { expr: object, is_pointer: method.is_arrow() });
            } else if !self.caller.effects(object.node()).is_pure() {
                return None;
            }
        }
        if arguments.len() != parameters.len() {
            return None;
        }

        // What is passed by `ref` changes in the body, and not where it is passed.
        let untagged = |argument: &Argument<'a>| match argument.expr {
            Expr::Prefix(tag) if tag.op() == PrefixOp::Ref => tag.operand().unwrap_or(argument.expr),
            expr => expr,
        };
        let mut of_body = self.caller.effects_of([self.call.node()]);
        of_body.add(
            self.caller.effects_of(self.call.args().map(Expr::node).filter(|it| it.kind() == SyntaxKind::PrefixExpr)),
        );
        let arguments: Vec<_> = arguments.iter().map(|it| Argument { expr: untagged(it), ..*it }).collect();
        let effects: Vec<_> = arguments.iter().map(|it| self.caller.effects(it.expr.node())).collect();
        for (parameter, argument) in parameters.iter().zip(&arguments) {
            if let View::LiteralType = self.caller.db.pool().view(self.caller.type_of(argument.expr)?) {
                self.literals.push(self.callee.reference(parameter.sole_binding()?.name()?.range())?.symbol);
            }
        }
        for (index, own) in effects.iter().enumerate() {
            if effects[..index].iter().any(|other| other.conflicts_with(own)) {
                return None;
            }
            self.bind(parameters[index], arguments[index], own, &of_body)?;
        }
        Some(())
    }

    fn bind(
        &mut self,
        parameter: Pattern<'b>,
        argument: Argument<'a>,
        effects: &Effects,
        of_body: &Effects,
    ) -> Option<()> {
        let Inlining { caller, callee, .. } = *self;
        let binding: BindingPattern<'_> = parameter.sole_binding()?;
        let declared = callee.reference(binding.name()?.range())?;
        let Target::Local { kind, .. } = declared.meaning.target else { return None };
        let ty = declared.meaning.ty;
        let mut value = Substitute::of(caller, argument.expr, ty)?;
        if argument.is_pointer {
            let pointer = if value.binding == Binding::Postfix { value.text } else { format!("({})", value.text) };
            let View::Pointer { pointee } = caller.db.pool().view(value.from) else { return None };
            value = Substitute { text: format!("*{pointer}"), binding: Binding::Prefix, from: pointee, to: ty };
        }

        let uses: Vec<_> = callee.uses(declared.symbol).collect();
        let is_short = is_path(argument.expr) || matches!(argument.expr, Expr::Literal(_));
        let can_stand_in = match kind {
            LocalKind::Ref => is_path(argument.expr) && !argument.is_pointer && value.from == ty,
            LocalKind::Let => {
                let is_read_late = argument.is_pointer && of_body.writes_shared();
                effects.is_pure() && !effects.conflicts_with(of_body) && !is_read_late && (is_short || uses.len() <= 1)
            }
            LocalKind::Var => false,
            LocalKind::Generic | LocalKind::Alias => return None,
        };
        if can_stand_in {
            let stays_typed = |other: Expr<'_>| {
                callee.references_in(other.range()).iter().all(|it| !self.literals.contains(&it.symbol))
            };
            for usage in uses {
                let position = Position::of(callee, Expr::cast(*callee.ancestors(usage.range).first()?)?)?;
                // What is returned has no conversion after it any more.
                let is_result = position.around.is_empty() && position.statement.kind() == SyntaxKind::ReturnStmt;
                if is_result && value.from != ty {
                    return None;
                }
                self.edits.push(Edit::replace(usage.range, value.text_at(callee, &position, caller, stays_typed)));
            }
            return Some(());
        }

        let name = if uses.is_empty() { "_".to_owned() } else { self.rename(declared) };
        let keyword = match kind {
            LocalKind::Var => "var",
            LocalKind::Ref => "let ref",
            _ => "let",
        };
        self.prologue.push(format!("{keyword} {name}: {} = {};", caller.spell(ty), value.text));
        Some(())
    }

    /// Gives a binding of the callee a name that the caller doesn't have.
    fn rename(&mut self, declared: &Reference) -> String {
        let Inlining { caller, callee, .. } = *self;
        let old = &callee.text[declared.range];
        let is_taken = |name: &str| {
            caller.mentions(name) || name != old && callee.mentions(name) || self.names.iter().any(|it| it == name)
        };
        let name = fresh_name(if old == "self" { "object" } else { old }, is_taken);
        let mentions = callee.references.iter().filter(|it| it.symbol == declared.symbol);
        self.edits.extend(mentions.map(|it| Edit::replace(it.range, &name)));
        self.names.push(name.clone());
        name
    }

    fn rename_locals(&mut self) {
        let callee = self.callee;
        let is_local = |it: &&Reference| it.role == Role::Declaration && matches!(it.symbol, Symbol::Local { .. });
        for declared in callee.references.iter().filter(is_local).filter(|it| &callee.text[it.range] != "_") {
            self.rename(declared);
        }
    }

    /// Writes in full each name that would mean something else at the call, or nothing.
    fn qualify_names(&mut self) -> Option<()> {
        let Inlining { caller, callee, .. } = *self;
        let pool = caller.db.pool();
        let first = self.call.node().first_token()?.range();
        let in_scope = candidates_at(caller.db, caller.file, first).map_or_else(Vec::new, |found| found.names);
        let names = callee.function.body()?.node().descendants().filter(|node| node.kind() == SyntaxKind::NameExpr);
        for reference in names.filter_map(|name| callee.reference(name.range())) {
            let written = &callee.text[reference.range];
            let is_same =
                |it: &Candidate| pool.text(it.name) == written && it.meaning.target == reference.meaning.target;
            let spelling = match reference.meaning.target {
                _ if written == "Self" => caller.spell(reference.meaning.value?),
                Target::Entity(entity) if pool.key(entity).parent.is_some() && !in_scope.iter().any(is_same) => {
                    let path = without_own_package(caller.db, caller.file, &pool.show_entity(entity));
                    let is_hidden =
                        path == written && words_in(caller.text, caller.function.range(), written).next().is_some();
                    if is_hidden { format!("package.{path}") } else { path }
                }
                _ => continue,
            };
            self.edits.push(Edit::replace(reference.range, spelling));
        }
        Some(())
    }
}

/// Whether it is `a` or `a.b.c`, which is the same object wherever it is evaluated.
fn is_path(expr: Expr<'_>) -> bool {
    match without_parentheses(expr) {
        Expr::Name(_) => true,
        Expr::Member(member) => !member.is_arrow() && member.object().is_some_and(is_path),
        _ => false,
    }
}
