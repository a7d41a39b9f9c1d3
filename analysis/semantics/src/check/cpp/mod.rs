//! Names from C++. Where the unit leaves a doubt, an expression becomes unknown and nothing is reported.

pub(super) mod calls;
pub(super) mod operations;
pub(super) mod overloads;
pub(super) mod types;

use carbon_cpp::{Constant, Decl, DeclId, DeclKind, ScopeKind, Type, Unit};

use crate::base::cpp;
use crate::base::entity::{Access, Member};
use crate::base::ir::{Category, ExprId, ExprKind, Obstacle};
use crate::base::pool::{EntityId, EntityKind, Head, Name, Val};
use crate::base::span::Span;
use crate::check::bodies::Checker;
use crate::check::env::Env;
use crate::check::env::declarations::{Answer, Question};
use crate::check::generics::search::Found;
use crate::check::operations::Builder;
use crate::check::operations::category::Goal;
use crate::check::solver::Solver;

impl<'a> Env<'a> {
    /// `None` if this file's C++ doesn't have it, as when it comes through another library.
    fn cpp_scope(&self, entity: EntityId) -> Option<(&'a Unit, DeclId)> {
        let unit = cpp::unit(self.db, self.file)?;
        Some((unit, cpp::scope_of_entity(self.pool, unit, entity)?))
    }

    fn cpp_scope_value(&self, unit: &Unit, scope: DeclId) -> Val {
        let entity = cpp::entity_of_scope(self.pool, unit, scope);
        let head = match unit[scope].scope().map(|scope| &scope.kind) {
            Some(ScopeKind::Namespace) => Head::Namespace(entity),
            Some(ScopeKind::ClassTemplate) => Head::GenericName(entity),
            _ => Head::Class(entity),
        };
        self.pool.of(head, &[])
    }

    pub(super) fn cpp_members(&self, scope: EntityId) -> Vec<Name> {
        let names = scope
            .is_cpp()
            .then(|| self.cpp_scope(scope))
            .flatten()
            .map(|(unit, id)| unit.names_in(id))
            .unwrap_or_default();
        let is_name = |name: &&str| !name.starts_with('_') && name.chars().all(|it| it.is_alphanumeric() || it == '_');
        names.into_iter().filter(is_name).filter(|name| !name.is_empty()).map(|name| self.pool.name(name)).collect()
    }
}

impl<'a> Solver<'a> {
    pub(super) fn cpp_member(&mut self, scope: EntityId, name: Name) -> Found {
        let Some((unit, id)) = self.cpp_scope(scope) else { return Found::Unknown };
        let text = self.pool.text(name);
        // `base` is a keyword, and `r#base` the name that C++ may have.
        let lookup = unit.lookup(id, if name == self.pool.name(text) { text } else { "" });
        let Some(&first) = lookup.found.first() else {
            let may_be_in_api = self.unit.api.is_some_and(|api| cpp::imports_any(self.db, api));
            let is_base = name == Name::Base && unit[id].class().is_some();
            return if lookup.is_uncertain || may_be_in_api || is_base { Found::Unknown } else { Found::Nothing };
        };
        let access = match lookup.found.iter().map(|&id| unit[id].access).min().unwrap_or_default() {
            carbon_cpp::Access::Public => Access::Public,
            carbon_cpp::Access::Protected => Access::Protected,
            carbon_cpp::Access::Private => Access::Private,
        };
        let (entity, ty, value) = self.cpp_meaning(unit, scope, name, first);
        let (ty, value) = if lookup.is_uncertain || ty.is_error() { (Val::ERROR, Val::ERROR) } else { (ty, value) };
        Found::Member(Member { entity, ty, value, access, is_override: false })
    }

    /// Its entity, type and value.
    fn cpp_meaning(&mut self, unit: &'a Unit, scope: EntityId, name: Name, id: DeclId) -> (EntityId, Val, Val) {
        let pool = self.pool;
        let entity = |kind| cpp::entity(pool, scope, kind, name, 0);
        let (entity, value) = match &unit[id].kind {
            DeclKind::Scope(_) => (cpp::entity_of_scope(pool, unit, id), self.cpp_scope_value(unit, id)),
            &DeclKind::ScopeAlias(target) => (entity(EntityKind::Alias), self.cpp_scope_value(unit, target)),
            DeclKind::TypeAlias(ty) => (entity(EntityKind::Alias), self.cpp_type(unit, ty)),
            DeclKind::Function(_) => {
                (entity(EntityKind::Function), pool.of(Head::Function(entity(EntityKind::Function)), &[]))
            }
            DeclKind::Value(ty, constant) => (entity(EntityKind::Variable), self.cpp_constant(unit, ty, constant)),
            DeclKind::Variable(ty, _) => {
                let entity = entity(EntityKind::Variable);
                return (entity, self.cpp_object_type(unit, ty), pool.of(Head::Global(entity), &[]));
            }
            DeclKind::Field(ty) => {
                let (entity, ty) = (entity(EntityKind::Field), self.cpp_object_type(unit, ty));
                (entity, pool.of(Head::Field { entity, index: 0 }, &[pool.of(Head::Class(scope), &[]), ty]))
            }
            DeclKind::Unknown => (entity(EntityKind::Variable), Val::ERROR),
        };
        (entity, pool.type_of(value), value)
    }

    fn cpp_constant(&mut self, unit: &'a Unit, ty: &Type, constant: &Constant) -> Val {
        use carbon_builtins::{Float, FloatFormat, IBig};
        let head = match (constant, ty.without_const().0) {
            (&Constant::Int(value), Type::Bool) => Head::Bool(value != 0),
            // Carbon's `char` is unsigned.
            (&Constant::Int(value), Type::Char) => Head::Int(IBig::from(value as u8)),
            (&Constant::Int(value), _) => Head::Int(value.into()),
            (&Constant::Float(value), &Type::Float { bits }) if let Some(format) = FloatFormat::from_width(bits) => {
                let double = Float { format: FloatFormat::F64, bits: value.to_bits().into() };
                Head::Float(Box::new(double.convert(format).value))
            }
            (Constant::String(bytes), _) => Head::String(bytes[..].into()),
            _ => return Val::ERROR,
        };
        self.pool.make(head, &[], self.cpp_type(unit, ty))
    }
}

impl Builder<'_, '_> {
    /// An expression of a known type, for which there is no code.
    fn opaque_cpp(&mut self, ty: Val, category: Category, span: Span) -> ExprId {
        self.body.ir.obstruct(Obstacle::Errors);
        self.body.ir.uses_cpp = true;
        self.add(ExprKind::Error, ty, category, span)
    }

    pub(super) fn cpp_variable(&mut self, variable: EntityId, ty: Val, span: Span) -> ExprId {
        if let [Decl { kind: DeclKind::Variable(written, Some(constant)), .. }] =
            cpp::declarations(self.db, self.file, variable)[..]
            && let Some(unit) = cpp::unit(self.db, self.file)
        {
            let value = self.solver.cpp_constant(unit, written, constant);
            let read = self.constant(value, span);
            let init = self.recategorize(read, ExprKind::InitFromValue, Category::Init);
            return self.add_folded(ExprKind::Storage(init), ty, Category::DurableRef, Some(value), span);
        }
        self.body.ir.obstruct(Obstacle::Errors);
        let address = self.pool.of(Head::Global(variable), &[]);
        self.add_folded(ExprKind::Global(variable), ty, Category::DurableRef, Some(address), span)
    }

    pub(super) fn cpp_field(&mut self, object: ExprId, ty: Val, span: Span) -> ExprId {
        let object = self.convert_category(object, Goal::ValueOrRef);
        let (expr, pool) = (self.at(object), self.pool);
        let ty = if self.unqualified(expr.ty).1.is_const { pool.const_of(ty) } else { ty };
        self.opaque_cpp(ty, expr.category, span)
    }
}

impl Checker<'_, '_> {
    pub(super) fn inline_cpp_decl(&mut self, span: Span) {
        if self.scopes.depth() > 1 {
            report!(self, InlineDeclNotAtFileScope, span, "`inline Cpp` must stand at file scope");
        } else if self.ask(self.file, Question::Member(self.unit.root, Name::CppPackage)) == Answer::No {
            report!(self, NameNotFound, span, "`inline Cpp` needs an `import Cpp;`");
        }
    }
}
