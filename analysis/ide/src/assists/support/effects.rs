//! What a piece of code may read and change. Two pieces that don't conflict can run in either order.

use std::cell::Cell;

use carbon_builtins::When;
use carbon_semantics::entity::{Dispatch, Entity, VariableKind};
use carbon_semantics::inspect::{LocalKind, Reference, Role, Symbol, Target, entity_of, function_of};
use carbon_semantics::pool::{EntityId, EntityKind, View};
use carbon_syntax::Node;
use carbon_syntax::ast::{AstNode, BinaryOp, CallExpr, Expr, ForStmt, FunctionBody, FunctionDecl, PrefixOp};
use rustc_hash::FxHashSet;

use super::code::{Code, with_parts, without_parentheses};
use crate::declaration::with_declaration;
use crate::search::{callee, is_in};

/// The callees that one question may look into. Any further one counts as doing anything.
const MAX_CALLEES: u32 = 24;

#[derive(Clone, Default)]
pub(crate) struct Effects {
    /// The variables of the function, other than those that count as shared.
    reads: FxHashSet<Symbol>,
    writes: FxHashSet<Symbol>,
    /// Shared are the globals, and all that a pointer or a reference leads to.
    reads_shared: bool,
    writes_shared: bool,
    has_input_or_output: bool,
}

impl Effects {
    fn unknown() -> Effects {
        Effects { reads_shared: true, writes_shared: true, has_input_or_output: true, ..Effects::default() }
    }

    /// Whether it could be dropped or repeated.
    pub(crate) fn is_pure(&self) -> bool {
        self.writes.is_empty() && !self.writes_shared && !self.has_input_or_output
    }

    pub(crate) fn conflicts_with(&self, other: &Effects) -> bool {
        self.disturbs(other) || other.disturbs(self)
    }

    fn disturbs(&self, other: &Effects) -> bool {
        self.writes.iter().any(|local| other.reads.contains(local) || other.writes.contains(local))
            || self.writes_shared && (other.reads_shared || other.writes_shared)
            || self.has_input_or_output && other.has_input_or_output
    }

    pub(crate) fn writes_shared(&self) -> bool {
        self.writes_shared
    }

    pub(crate) fn add(&mut self, other: Effects) {
        self.reads.extend(other.reads);
        self.writes.extend(other.writes);
        self.reads_shared |= other.reads_shared;
        self.writes_shared |= other.writes_shared;
        self.has_input_or_output |= other.has_input_or_output;
    }
}

impl<'a> Code<'a> {
    /// Those of a node and all its parts.
    pub(crate) fn effects(&self, node: Node<'a>) -> Effects {
        self.effects_of(with_parts(node))
    }

    /// Those of just these nodes, without their parts.
    pub(crate) fn effects_of(&self, nodes: impl IntoIterator<Item = Node<'a>>) -> Effects {
        Walk { code: self, callees_left: &Cell::new(MAX_CALLEES) }.sum(nodes)
    }

    /// The object that the node assigns to, passes by `ref` or takes the address of.
    pub(crate) fn changed_object(&self, node: Node<'a>) -> Option<Expr<'a>> {
        match Expr::cast(node)? {
            Expr::Binary(it) if matches!(it.op(), BinaryOp::Assign | BinaryOp::CompoundAssign(_)) => it.lhs(),
            Expr::Prefix(it) if matches!(it.op(), PrefixOp::Increment | PrefixOp::Decrement | PrefixOp::Ref) => {
                it.operand()
            }
            Expr::Call(call) => match call.callee()? {
                Expr::Member(method) if !method.is_arrow() && self.takes_ref_self(call) => method.object(),
                Expr::CompoundMember(method) if !method.is_arrow() => method.object(),
                _ => None,
            },
            _ => None,
        }
    }

    fn takes_ref_self(&self, call: CallExpr<'_>) -> bool {
        let is_ref = |_: Node<'_>, declaration: Node<'_>| {
            let first = FunctionDecl::cast(declaration)?.name()?.last_part()?.explicit_params()?.patterns().next();
            Some(first.and_then(|it| it.sole_binding()).is_some_and(|it| it.is_receiver() && it.is_ref()))
        };
        self.callee(call).is_some_and(|callee| with_declaration(self.db, callee, is_ref).unwrap_or(true))
    }

    /// The binding that the object is, or is a part of: the `a` of `a.b[i]`, but not of `a->b`.
    pub(crate) fn owner(&self, object: Expr<'_>) -> Option<&Reference> {
        match without_parentheses(object) {
            Expr::Name(name) => self.reference(name.range()),
            Expr::Member(member) if !member.is_arrow() => self.owner(member.object()?),
            Expr::Index(index) => self.owner(index.object()?),
            _ => None,
        }
    }
}

struct Walk<'w, 'a> {
    code: &'w Code<'a>,
    callees_left: &'w Cell<u32>,
}

impl<'a> Walk<'_, 'a> {
    fn sum(&self, nodes: impl IntoIterator<Item = Node<'a>>) -> Effects {
        let mut effects = Effects::default();
        for node in nodes {
            if let Some(object) = self.code.changed_object(node) {
                match self.code.owner(object).filter(|owner| self.is_private(owner)) {
                    Some(owner) => _ = effects.writes.insert(owner.symbol),
                    None => effects.writes_shared = true,
                }
            }
            if let Some(expr) = Expr::cast(node) {
                self.add_expr(&mut effects, expr);
            } else if let Some(iterable) = ForStmt::cast(node).and_then(ForStmt::iterable) {
                let class = self.code.type_of(iterable).and_then(|ty| self.code.db.pool().entity_of(ty));
                if class.is_some_and(|class| !class.is_in_core()) {
                    effects.add(Effects::unknown());
                }
            }
        }
        effects
    }

    /// Whether it is a variable that only its name leads to.
    fn is_private(&self, reference: &Reference) -> bool {
        matches!(reference.meaning.target, Target::Local { kind: LocalKind::Var, .. })
            && !self.code.is_aliased(reference.symbol)
    }

    fn add_expr(&self, effects: &mut Effects, expr: Expr<'a>) {
        let code = self.code;
        for reference in expr.node().child_tokens().filter_map(|token| code.reference(token.range())) {
            match (reference.role, callee(code.db, reference)) {
                (Role::Implied, Some(operator)) if !operator.is_in_core() => effects.add(self.of_function(operator)),
                _ if self.is_private(reference) => _ = effects.reads.insert(reference.symbol),
                _ => effects.reads_shared |= self.is_shared(reference),
            }
        }
        match expr {
            Expr::Member(member) if member.is_arrow() => effects.reads_shared = true,
            Expr::CompoundMember(member) if member.is_arrow() => effects.reads_shared = true,
            Expr::Prefix(prefix) if prefix.op() == PrefixOp::Deref => effects.reads_shared = true,
            Expr::Lambda(_) => effects.add(Effects::unknown()),
            Expr::Call(call) => effects.add(self.of_call(call)),
            _ => {}
        }
    }

    fn is_shared(&self, reference: &Reference) -> bool {
        match reference.meaning.target {
            Target::Local { kind: LocalKind::Var | LocalKind::Ref, .. } => true,
            Target::Local { kind: LocalKind::Let, .. } => !self.code.is_copied(reference.meaning.ty),
            Target::Entity(entity) => match entity_of(self.code.db, entity) {
                Some(Entity::Variable(variable)) => variable.kind != VariableKind::Value,
                _ => entity.is_cpp(),
            },
            _ => false,
        }
    }

    fn of_call(&self, call: CallExpr<'a>) -> Effects {
        let pool = self.code.db.pool();
        let makes_type = self.code.type_of(Expr::Call(call)).is_some_and(|ty| pool.is_type_of_types(ty));
        let named = call.callee().and_then(|callee| self.code.meaning(callee.range())?.value);
        if makes_type || named.is_some_and(|it| matches!(pool.view(it), View::GenericName(_))) {
            return Effects::default();
        }
        self.code.callee(call).map_or_else(Effects::unknown, |callee| self.of_function(callee))
    }

    /// What its callers see of a function's effects.
    fn of_function(&self, function: EntityId) -> Effects {
        let db = self.code.db;
        let is_settled = function_of(db, function).is_some_and(|it| it.dispatch == Dispatch::Static)
            && !is_in(db, function, EntityKind::Interface);
        if !is_settled || self.callees_left.get() == 0 {
            return Effects::unknown();
        }
        self.callees_left.set(self.callees_left.get() - 1);
        let of_definition = |code: &Code<'_>| match code.function.body()? {
            FunctionBody::Builtin(body) => {
                let builtin = carbon_builtins::find(body.name()?.text().trim_matches('"'))?.get();
                Some(Effects { has_input_or_output: builtin.when == When::RunTime, ..Effects::default() })
            }
            body => {
                let inner = Walk { code, callees_left: self.callees_left }.sum(body.node().descendants());
                Some(Effects { reads: FxHashSet::default(), writes: FxHashSet::default(), ..inner })
            }
        };
        Code::of_callee(db, function, of_definition).unwrap_or_else(Effects::unknown)
    }
}
