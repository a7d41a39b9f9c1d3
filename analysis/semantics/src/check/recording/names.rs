//! What each name in the source refers to.

use carbon_syntax::ast::{self, BinaryOp, Expr, PrefixOp};

use super::facts::{Item, Meaning, Role, Symbol, Target};
use super::{Recording, binding_meaning};
use crate::base::entity::Member;
use crate::base::ir::{ExprId, ExprKind};
use crate::base::pool::{EntityId, Head, Name, Val};
use crate::base::span::Span;
use crate::check::bodies::context::BodyContext;
use crate::check::scopes::BindingState;

#[derive(Clone, Copy)]
pub(crate) struct NameRecord {
    pub span: Span,
    pub referent: Referent,
    pub role: Role,
    pub meaning: Meaning,
    pub within: Option<EntityId>,
}

#[derive(Clone, Copy)]
pub(crate) enum Referent {
    Symbol(Symbol),
    /// The binding with this index in the scopes. In a body that is checked on its own, `declaration` is of use only
    /// if it lies in that body.
    Binding {
        name: Name,
        index: usize,
        declaration: Span,
    },
}

impl Recording<'_, '_> {
    pub(super) fn record_name(&mut self, span: Span, referent: Referent, role: Role, meaning: Meaning) {
        let within = self.body.function.map(|function| function.entity);
        self.recorder.names.push(NameRecord { span, referent, role, meaning, within });
    }

    fn record_entity(&mut self, span: Span, entity: EntityId, role: Role, meaning: Meaning) {
        self.record_name(span, Referent::Symbol(Symbol::Entity(entity)), role, meaning);
    }

    /// A binding where it is declared.
    pub(crate) fn binding(&mut self, index: usize) {
        let binding = &self.scopes.bindings[index];
        let meaning = binding_meaning(&self.scopes.bindings[index]);
        let name = binding.name;
        let declaration = binding.name_span;
        let item = if let BindingState::Bound { local, .. } = binding.state { Some(Item::Local(local)) } else { None };
        self.occurrence(declaration, meaning, item);
        if name != Name::Unnamed {
            self.record_name(declaration, Referent::Binding { name, index, declaration }, Role::Declaration, meaning);
        }
    }

    /// A member where it is declared, or declared again.
    pub(crate) fn member(&mut self, span: Span, member: Member) {
        let meaning = self.member_meaning(member);
        self.occurrence(span, meaning, None);
        // The span of a `base` or of a nameless variable is that of its whole declaration.
        if ![Name::Base, Name::Underscore, Name::Unnamed].contains(&self.pool.key(member.entity).name) {
            self.record_entity(span, member.entity, Role::Declaration, meaning);
        }
    }

    /// A member that is named outside any expression, as by a qualifier.
    pub(crate) fn named_use(&mut self, span: Span, member: Member) {
        let meaning = self.member_meaning(member);
        self.occurrence(span, meaning, None);
        self.record_entity(span, member.entity, Role::Read, meaning);
    }

    pub(crate) fn rewritten(&mut self, written: ast::DesignatorExpr<'_>, member: Member) {
        if let Some(name) = written.name() {
            self.named_use(name.range().into(), member);
        }
    }

    /// An impl has no name, so its keyword stands for it.
    pub(crate) fn impl_keyword(&mut self, decl: ast::ImplDecl<'_>, entity: EntityId) {
        if let Some(keyword) = ast::Decl::Impl(decl).introducer() {
            let meaning = Meaning { ty: Val::ERROR, value: None, target: Target::Entity(entity) };
            self.record_entity(keyword.range().into(), entity, Role::Declaration, meaning);
        }
    }

    pub(crate) fn context(&mut self, context: &BodyContext) {
        let declarations = context.scopes.bindings.iter().map(|binding| binding.name_span);
        self.recorder.contexts.insert(context.function, declarations.collect());
    }

    pub(super) fn record_names_of(&mut self, written: Expr<'_>, id: ExprId, meaning: Meaning) {
        match (written, last_name(written), meaning.target) {
            (_, Some(name), Target::Entity(entity)) => {
                self.record_entity(name.range().into(), entity, Role::Read, meaning)
            }
            (_, Some(at), Target::Local { name, .. }) => self.record_local(at.range().into(), name, meaning),
            (Expr::Member(member), Some(name), _) if !meaning.ty.is_error() => {
                let Some(object) = self.meaning_of_part(member.object()) else { return };
                let ty = if member.is_arrow() { self.pointee(object.ty).unwrap_or(Val::ERROR) } else { object.ty };
                self.record_struct_field(name, ty, Role::Read);
            }
            (Expr::StructType(ty), ..) => {
                for name in ty.fields().filter_map(ast::StructField::name) {
                    self.record_struct_field(name, meaning.value.unwrap_or(Val::ERROR), Role::Declaration);
                }
            }
            (Expr::StructLiteral(literal), ..) => {
                for name in literal.fields().filter_map(ast::StructField::name) {
                    self.record_struct_field(name, meaning.ty, Role::Write);
                }
            }
            (Expr::Binary(binary), ..) => {
                if matches!(binary.op(), BinaryOp::Assign | BinaryOp::CompoundAssign(_)) {
                    self.record_write(binary.lhs());
                }
                self.record_operator(written, binary.op_token().range().into(), id);
            }
            (Expr::Prefix(prefix), ..) => {
                if matches!(prefix.op(), PrefixOp::Increment | PrefixOp::Decrement | PrefixOp::Ref) {
                    self.record_write(prefix.operand());
                }
                self.record_operator(written, prefix.op_token().range().into(), id);
            }
            (Expr::Index(index), ..) => {
                if let Some(bracket) = index.node().child_tokens().next() {
                    self.record_operator(written, bracket.range().into(), id);
                }
            }
            _ => {}
        }
    }

    fn record_local(&mut self, span: Span, name: Name, meaning: Meaning) {
        if name == Name::SelfType {
            let class = meaning.value.and_then(|ty| self.scope_of(ty)).map(|scope| scope.entity);
            let enclosing = self.scopes.frames.iter().rev().find_map(|frame| frame.named).map(|named| named.entity);
            if let Some(entity) = class.or(enclosing) {
                self.record_entity(span, entity, Role::Implied, meaning);
            }
        } else if let Some(index) = self.scopes.nearest(name) {
            let declaration = self.scopes.bindings[index].name_span;
            self.record_name(span, Referent::Binding { name, index, declaration }, Role::Read, meaning);
        }
    }

    fn record_struct_field(&mut self, written: ast::Name<'_>, ty: Val, role: Role) {
        let name = self.name(written);
        if let Some((_, field_type)) = self.struct_field_named(ty, name) {
            let meaning = Meaning { ty: field_type, value: None, target: Target::Expression };
            self.record_name(written.range().into(), Referent::Symbol(Symbol::StructField { ty, name }), role, meaning);
        }
    }

    fn record_write(&mut self, place: Option<Expr<'_>>) {
        let Some(span) = place.and_then(last_name).map(|name| Span::from(name.range())) else { return };
        let later_first = self.recorder.names.iter_mut().rev();
        let mut inside = later_first.take_while(|name| name.span.start >= span.start);
        if let Some(name) = inside.find(|name| name.span == span) {
            name.role = Role::Write;
        }
    }

    fn record_operator(&mut self, written: Expr<'_>, operator: Span, id: ExprId) {
        let expr = self.body.ir[self.body.ir.result_of(id)];
        // An operator that has nothing to do gives its operand, which may be a call too.
        if let ExprKind::Call { function, .. } = expr.kind
            && expr.span == written.range().into()
            && let Head::Function(entity) = *self.pool.head(function)
        {
            let meaning =
                Meaning { ty: self.pool.type_of(function), value: Some(function), target: Target::Entity(entity) };
            self.record_entity(operator, entity, Role::Implied, meaning);
        }
    }
}

/// The name that an expression looks up last.
pub(super) fn last_name(written: Expr<'_>) -> Option<ast::Name<'_>> {
    match written {
        Expr::Name(it) => Some(it.name()),
        Expr::Member(it) => it.name(),
        Expr::Designator(it) => it.name(),
        _ => None,
    }
}
