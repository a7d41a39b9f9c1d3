//! Which locals can be reached other than by their names.

use std::cell::{OnceCell, RefCell};

use carbon_semantics::entity::Dispatch;
use carbon_semantics::inspect::{Symbol, function_of};
use carbon_semantics::pool::EntityId;
use carbon_syntax::ast::{AstNode, CallExpr, Expr, FunctionBody, LetDecl, PrefixExpr, PrefixOp};
use carbon_syntax::{Node, SyntaxKind};
use rustc_hash::{FxHashMap, FxHashSet};

use super::code::{Code, is_place, without_parentheses};

/// How far an object is followed through `ref` parameters. Beyond that, its address counts as taken.
const MAX_DEPTH: u32 = 3;

#[derive(Default)]
pub(super) struct Aliases {
    /// The locals that the function itself points to.
    referred: OnceCell<FxHashSet<Symbol>>,
    /// For each local, what it is passed to by `ref`. `None` is an unknown function.
    borrowers: OnceCell<FxHashMap<Symbol, Vec<Option<EntityId>>>>,
    takes_addresses: RefCell<FxHashMap<EntityId, bool>>,
}

impl<'a> Code<'a> {
    /// Whether a pointer, a `ref` binding or a view may lead to the local.
    pub(crate) fn is_aliased(&self, local: Symbol) -> bool {
        let referred = || {
            let objects = self.function.node().descendants().filter_map(|node| self.referred_object(node));
            objects.flat_map(|object| self.references_in(object.range())).map(|it| it.symbol).collect()
        };
        let mut borrowers = self.borrowers().get(&local).into_iter().flatten();
        self.aliases.referred.get_or_init(referred).contains(&local)
            || borrowers.any(|&callee| self.may_take_address(callee, MAX_DEPTH))
    }

    fn referred_object(&self, node: Node<'a>) -> Option<Expr<'a>> {
        let Some(decl) = LetDecl::cast(node) else { return addressed_object(node) };
        let is_ref = decl.pattern()?.node().tokens().any(|it| it.kind() == SyntaxKind::RefKw);
        decl.initializer().filter(|&value| is_ref || self.may_be_view(value))
    }

    /// Whether a `let` of the expression would hold on to an object, as `let pair: (C, i32) = (c, 1);` does.
    fn may_be_view(&self, value: Expr<'_>) -> bool {
        match without_parentheses(value) {
            Expr::Tuple(tuple) => tuple.elements().any(|it| self.may_be_view(it)),
            Expr::StructLiteral(it) => it.fields().filter_map(|field| field.value()).any(|it| self.may_be_view(it)),
            value => is_place(value) && self.type_of(value).is_some_and(|ty| !self.is_copied(ty)),
        }
    }

    fn borrowers(&self) -> &FxHashMap<Symbol, Vec<Option<EntityId>>> {
        self.aliases.borrowers.get_or_init(|| {
            let mut borrowers: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for call in self.function.node().descendants().filter_map(CallExpr::cast) {
                let tagged = call.args().map(Expr::node).filter(|it| it.kind() == SyntaxKind::PrefixExpr);
                for owner in tagged.chain([call.node()]).filter_map(|node| self.owner(self.changed_object(node)?)) {
                    borrowers.entry(owner.symbol).or_default().push(self.callee(call));
                }
            }
            borrowers
        })
    }

    /// `fn Address(ref n: i32) -> i32* { return &n; }` lets its argument escape.
    fn may_take_address(&self, function: Option<EntityId>, depth: u32) -> bool {
        let is_static = |&it: &EntityId| function_of(self.db, it).is_some_and(|it| it.dispatch == Dispatch::Static);
        let (Some(function), 1..) = (function.filter(is_static), depth) else { return true };
        if let Some(&known) = self.aliases.takes_addresses.borrow().get(&function) {
            return known;
        }
        let in_definition = |callee: &Code<'_>| {
            let FunctionBody::Block(body) = callee.function.body()? else { return None };
            let mut passed_on = callee.borrowers().values().flatten().filter(|&&it| it != Some(function));
            Some(
                body.node().descendants().any(|node| addressed_object(node).is_some())
                    || passed_on.any(|&next| callee.may_take_address(next, depth - 1)),
            )
        };
        let answer = Code::of_callee(self.db, function, in_definition).unwrap_or(true);
        self.aliases.takes_addresses.borrow_mut().insert(function, answer);
        answer
    }
}

/// The `x` of `&x`.
pub(crate) fn addressed_object(node: Node<'_>) -> Option<Expr<'_>> {
    PrefixExpr::cast(node).filter(|it| it.op() == PrefixOp::AddressOf)?.operand()
}
