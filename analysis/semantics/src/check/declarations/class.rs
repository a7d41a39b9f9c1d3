//! Classes: their bases, adapted types, fields and virtual functions.

use std::sync::Arc;

use carbon_syntax::ast::{self, Modifier};
use rustc_hash::FxHashMap;

use super::DeclarationPass;
use super::name::{DeclaredName, ParamsOf};
use super::redeclaration::Merge;
use crate::base::entity::{
    Access, ClassDefinition, Definition, Dispatch, Entity, Field, FieldDefault, Inheritance, Member, Ownership,
    VirtualSlot,
};
use crate::base::ir::Expr;
use crate::base::kinds;
use crate::base::pool::{EntityId, EntityKind, Head, Name, Val};
use crate::base::span::Span;
use crate::check::env::draft::OpenClass;
use crate::check::generics::facet::FacetType;
use crate::check::operations::category::Goal;
use crate::check::recording::facts::Target;
use crate::check::scopes::{Home, NamedScope};
use crate::check::solver::checking::Checking;

impl<'a> DeclarationPass<'_, '_, 'a> {
    pub(super) fn class_decl(&mut self, decl: ast::ClassDecl<'a>, span: Span) {
        use Modifier::{Abstract, Base, Extern, Private, Protected};
        let mut modifiers =
            self.checker.modifiers(decl.modifiers(), &[Private, Protected, Extern, Abstract, Base], "class");
        let mut name = self.enter_name(decl.name(), ParamsOf::Type);
        let body = decl.body();
        let scope = self.checker.kind_of_home(name.home);
        self.checker.check_access_modifiers(&mut modifiers, scope);
        if body.is_none() {
            self.checker.forbid(
                &mut modifiers,
                &[Abstract, Base],
                kinds::ModifierOnlyAllowedOnDefinition,
                "belongs on the class's definition",
            );
        }
        let mut ownership = self.checker.ownership(&mut modifiers, scope, body.is_some());
        if let Ownership::ExternLibrary(_) = ownership {
            self.unsupported(span, "`extern library` on a class");
            ownership = Ownership::Extern;
        }
        name.params.header.ownership = ownership;
        let merge = self.merge(&name, EntityKind::Class, body.is_some(), span, |_, _| true);
        let class = self.declare_type(&name, EntityKind::Class, merge, modifiers.access(), span);
        let Some(body) = body else {
            self.note_forward_declaration(class, ownership, span);
            return self.checker.scopes.truncate(name.depth);
        };
        let inheritance = match () {
            _ if modifiers.has(Abstract) => Inheritance::Abstract,
            _ if modifiers.has(Base) => Inheritance::Base,
            _ => Inheritance::Final,
        };
        self.deferring_bodies(name.depth, |pass| {
            let ty = pass.open_class(class, inheritance, span);
            if let Some(relative) = decl.old_relative() {
                let add = if decl.is_old_adapter() { Self::add_adapted } else { Self::add_base };
                add(pass, Some(relative), decl.extends_old_relative(), relative.range().into());
            }
            pass.decls(body.decls(), body.range().into());
            pass.close_class(ty);
        });
    }

    /// Declares a class, choice, interface or constraint.
    pub(super) fn declare_type(
        &mut self,
        name: &DeclaredName<'a>,
        kind: EntityKind,
        merge: Merge,
        access: Access,
        span: Span,
    ) -> EntityId {
        let header = &name.params.header;
        if let (Some(list), None) = (name.params.written.and_then(ast::NamePart::implicit_params), header.explicit) {
            report!(
                self,
                GenericMissingExplicitParameters,
                list.range(),
                "deduced parameters need a `(...)` list to be deduced from"
            );
        }
        if let Merge::Same(entity) = merge {
            return entity;
        }
        let entity = self.entity_for(name, kind, span);
        self.draft_mut().output.entities.insert(entity, Arc::new(Entity::Type(header.clone())));
        if let Merge::New = merge {
            self.checker.require_given_defaults(&name.params.explicit);
            let enclosing = self.pool.operands(name.enclosing);
            let value = match header.explicit.or(header.implicit) {
                Some(_) => self.pool.of(Head::GenericName(entity), enclosing),
                None => self.solver().type_named(entity, enclosing),
            };
            self.declare(name, self.member_with_value(entity, value, access));
        }
        entity
    }

    /// Opens the scope of a class whose parameters are in scope, and gives its `Self`.
    pub(super) fn enter_class_scope(&mut self, entity: EntityId) -> Val {
        let ty = self.pool.of(Head::Class(entity), &self.checker.scopes.generic_params);
        self.checker.enter_type_scope(
            NamedScope { entity, params: self.checker.generic_params(), self_type: Some(ty), implements: None },
            Val::TYPE,
        );
        ty
    }

    pub(super) fn open_class(&mut self, entity: EntityId, inheritance: Inheritance, span: Span) -> Val {
        self.note_definition_site(entity, span);
        let definition = ClassDefinition { inheritance, ..ClassDefinition::default() };
        self.draft_mut().open_definitions.insert(entity, Arc::new(Definition::Class(definition)));
        self.draft_mut().open_classes.push(OpenClass { entity, adapt: None, virtual_functions: Vec::new() });
        self.enter_class_scope(entity)
    }

    pub(super) fn amend_class(&mut self, class: EntityId, change: impl FnOnce(&mut ClassDefinition)) {
        self.amend(class, |definition| {
            if let Definition::Class(definition) = definition {
                change(definition);
            }
        });
    }

    fn read_class<T: Default>(&self, class: EntityId, read: impl FnOnce(&ClassDefinition) -> T) -> T {
        match self.draft().open_definitions.get(&class).map(Arc::as_ref) {
            Some(Definition::Class(definition)) => read(definition),
            _ => T::default(),
        }
    }

    /// Checks what only the whole class can tell, and makes its vtable.
    pub(super) fn close_class(&mut self, ty: Val) {
        let Some(OpenClass { entity, adapt, virtual_functions }) = self.draft_mut().open_classes.pop() else { return };
        let (base, has_fields) = self.read_class(entity, |class| (class.base, class.has_fields()));
        if let Some(span) = adapt {
            let refusal = match () {
                _ if base.is_some() => Some((kinds::AdaptWithBase, "a base class")),
                _ if has_fields => Some((kinds::AdaptWithFields, "fields")),
                _ if !virtual_functions.is_empty() => Some((kinds::AdaptWithVirtual, "virtual functions")),
                _ => None,
            };
            if let Some((kind, what)) = refusal {
                self.report(kind, span, format!("an adapter can't have {what}"));
                self.amend_class(entity, |class| class.adapted = Some(Val::ERROR));
            }
        }
        let vtable = self.vtable(ty, base, &virtual_functions);
        self.amend_class(entity, |class| class.vtable = vtable);
        self.close_definition(entity);
        self.draft_mut().output.classes.push(entity);
    }

    pub(super) fn note_virtual_function(&mut self, class: EntityId, entity: EntityId, function: Val, span: Span) {
        if let Some(open) = self.draft_mut().open_classes.last_mut().filter(|open| open.entity == class) {
            open.virtual_functions.push((entity, function, span));
        }
    }

    /// The base's slots, and then the class's own. `override fn F(self)` takes the slot with its name and number of
    /// parameters.
    fn vtable(&mut self, ty: Val, base: Option<Val>, own: &[(EntityId, Val, Span)]) -> Vec<VirtualSlot> {
        let pool = self.pool;
        let mut slots = Vec::new();
        if let Some((&Head::Class(class), args)) = base.map(|base| pool.term(base)) {
            for slot in self.class_definition(class).iter().flat_map(|definition| &definition.vtable) {
                slots.push(VirtualSlot {
                    declaration: self.solver().substitute(slot.declaration, args),
                    target: self.solver().substitute(slot.target, args),
                });
            }
        }
        let shape = |pass: &Self, entity: EntityId| {
            pass.function(entity).map(|it| (pool.key(entity).name, pool.operands(it.params()).len()))
        };
        let declared = |(position, slot): (usize, &VirtualSlot)| {
            let declaration = pool.head(slot.declaration).entity()?;
            Some((shape(self, declaration), (position, declaration)))
        };
        // Of two with one shape, the later stays.
        let inherited: FxHashMap<_, _> = slots.iter().enumerate().filter_map(declared).collect();
        for &(entity, function, span) in own {
            if self.function(entity).is_some_and(|function| function.dispatch != Dispatch::Override) {
                slots.push(VirtualSlot { declaration: function, target: function });
                continue;
            }
            match inherited.get(&shape(self, entity)).copied() {
                Some((position, declaration)) => {
                    slots[position].target =
                        self.fit_function(declaration, pool.operands(slots[position].declaration), function, Some(ty));
                }
                None if base.is_some_and(Val::is_error) => {}
                None if self.override_cpp(ty, base, function, span) => {}
                None => {
                    _ = report!(
                        self,
                        OverrideWithoutVirtualInBase,
                        span,
                        "no base class has a virtual `{}` with this many parameters",
                        pool.entity_name(entity)
                    )
                }
            }
        }
        slots
    }

    fn enclosing_class(&mut self, what: &str, span: Span) -> Option<EntityId> {
        let class = self.checker.directly_inside(EntityKind::Class).map(|named| named.entity);
        if class.is_none() {
            report!(self, ClassSpecificDeclOutsideClass, span, "`{what}` must stand directly inside a class");
        }
        class
    }

    pub(super) fn adapt_decl(&mut self, decl: ast::AdaptDecl<'a>, span: Span) {
        let extends = self.checker.modifiers(decl.modifiers(), &[Modifier::Extend], "adapt").has(Modifier::Extend);
        self.add_adapted(decl.ty(), extends, span);
    }

    /// `adapt i32;` gives the class the representation of another type, and with `extend` also its names.
    fn add_adapted(&mut self, written: Option<ast::Expr<'a>>, extends: bool, span: Span) {
        let mut ty = self.checker.type_expr(written);
        let Some(class) = self.enclosing_class("adapt", span) else { return };
        if let Some(earlier) = self.draft().open_classes.last().and_then(|open| open.adapt) {
            report!(self, AdaptDeclRepeated, span, "a class can adapt only one type")
                .label(earlier, "the first `adapt`");
            return;
        }
        if !self.solver().require_concrete(
            ty,
            [kinds::IncompleteTypeInAdaptDecl, kinds::AbstractTypeInAdaptDecl],
            "this `adapt`",
            span,
        ) {
            ty = Val::ERROR;
        }
        self.draft_mut().open_classes.last_mut().into_iter().for_each(|open| open.adapt = Some(span));
        self.amend_class(class, |class| {
            class.adapted = Some(ty);
            if extends {
                class.extended.add(ty, None);
            }
        });
    }

    pub(super) fn base_decl(&mut self, decl: ast::BaseDecl<'a>, span: Span) {
        let extends = self.checker.modifiers(decl.modifiers(), &[Modifier::Extend], "base").has(Modifier::Extend);
        if !extends {
            report!(self, BaseMissingExtend, span, "a base class is declared with `extend base`");
        }
        self.add_base(decl.ty(), extends, span);
    }

    /// `extend base: Shape;` is the field `base`, which comes first.
    fn add_base(&mut self, written: Option<ast::Expr<'a>>, extends: bool, span: Span) {
        let mut ty = self.checker.type_expr(written);
        let at_type = written.map_or(span, |it| it.range().into());
        let Some(class) = self.enclosing_class("base", span) else { return };
        match self.read_class(class, |class| (class.base.is_some(), class.has_fields())) {
            (true, _) => {
                report!(self, BaseDeclRepeated, span, "a class can have only one base class");
                return;
            }
            (_, true) => {
                report!(self, BaseDeclAfterFieldDecl, span, "the base class must come before the fields");
                return;
            }
            _ => {}
        }
        if self.solver().require_complete(ty, kinds::IncompleteTypeInBaseDecl, "this base", at_type).is_none() {
            ty = Val::ERROR;
        }
        let inheritance = self.inheritance_of(ty);
        if !ty.is_error() && inheritance.is_none_or(|inheritance| inheritance == Inheritance::Final) {
            report!(
                self,
                BaseIsFinal,
                at_type,
                "`{}` can't be a base, because it is no `base` or `abstract` class",
                self.show(ty)
            );
            ty = inheritance.map_or(Val::ERROR, |_| ty);
        }
        self.amend_class(class, |class| {
            class.base = Some(ty);
            // The base must be the first field.
            class.fields.clear();
            if extends {
                class.extended.add(ty, None);
            }
        });
        self.add_field(class, Field { name: Name::Base, ty, default: FieldDefault::None }, Access::Public, span, span);
    }

    /// `friend Reader;` lets that class use the private members of this one.
    pub(super) fn friend_decl(&mut self, decl: ast::FriendDecl<'a>, span: Span) {
        self.checker.modifiers(decl.modifiers(), &[], "friend");
        let Some(class) = self.checker.directly_inside(EntityKind::Class) else {
            report!(self, FriendNotAllowedInScope, span, "`friend` must stand directly inside a class");
            return;
        };
        let Some(written) = decl.name() else { return };
        let at = Span::from(written.range());
        let (named, target) = self.checker.unqualified_name(written, at);
        if let Target::Entity(entity) = target {
            let Expr { ty, constant, .. } = self.checker.builder.at(named);
            let value = constant.unwrap_or(Val::ERROR);
            self.checker.record(|recording| {
                recording.named_use(at, Member { entity, ty, value, access: Access::Public, is_override: false })
            });
        }
        let value = self.checker.builder.at(named).constant;
        let value = value.map(|value| FacetType::of(self.pool, value).extended.first().copied().unwrap_or(value));
        let friend = match value.map(|value| self.pool.head(value)) {
            Some(Head::Error) => return,
            Some(&Head::Function(function)) => {
                self.unsupported(span, "a function as a friend");
                function
            }
            Some(
                &(Head::Class(scope)
                | Head::Interface(scope)
                | Head::Constraint(scope)
                | Head::GenericName(scope)
                | Head::Namespace(scope)),
            ) => scope,
            _ => {
                report!(
                    self,
                    FriendNotNameScope,
                    at,
                    "a friend must be a class or an interface, and `{}` is not",
                    written.text()
                );
                return;
            }
        };
        self.amend_class(class.entity, |class| class.friends.push(friend));
    }

    /// `var x: i32 = 0;` in a class. The initializer is a default for struct literals.
    pub(crate) fn field_decl(&mut self, class: EntityId, decl: ast::VarDecl<'a>, access: Access, span: Span) {
        let mut pattern = decl.pattern();
        let binding = loop {
            pattern = match pattern {
                Some(ast::Pattern::Binding(binding)) => break binding,
                Some(ast::Pattern::Paren(inner)) => inner.pattern(),
                Some(ast::Pattern::Unused(inner)) => inner.pattern(),
                Some(ast::Pattern::Tuple(tuple)) => {
                    report!(
                        self,
                        FieldWithTuplePattern,
                        Span::from(tuple.range()).last(),
                        "each field needs a `var` of its own"
                    );
                    return;
                }
                Some(ast::Pattern::Error(_)) | None => return,
                _ if self.checker.refuse_struct_pattern(pattern) => return,
                Some(other) => return self.unsupported(other.range().into(), "this pattern as a field"),
            }
        };
        let Some(written) = binding.name() else { return };
        let name = self.name(written);
        let mut ty = self.checker.type_expr(binding.ty());
        if !self.checker.check_binding_type(ty, true, binding.ty().map_or(span, |ty| ty.range().into())) {
            ty = Val::ERROR;
        }
        if name == Name::Underscore {
            report!(self, FieldNamedUnderscore, binding.range(), "a field needs a name");
        }
        let position = self.add_field(
            class,
            Field { name, ty, default: FieldDefault::None },
            access,
            written.range().into(),
            span,
        );
        if let Some(written) = decl.initializer() {
            let source = self.checker.expr(written);
            let init = self.checker.builder.convert(source, ty, Goal::Value, written.range().into());
            let default = match self.checker.builder.at(init).constant {
                Some(Val::ERROR) => FieldDefault::None,
                Some(value) => FieldDefault::Constant(value),
                None => FieldDefault::NotConstant,
            };
            self.amend_class(class, |class| class.fields[position].default = default);
        }
    }

    /// A declaration that can't be read may be a field, so neither the layout nor a list of the fields is known.
    pub(super) fn add_unreadable_field(&mut self) {
        let field = Field { name: Name::Unnamed, ty: Val::ERROR, default: FieldDefault::None };
        if let Some(class) = self.checker.directly_inside(EntityKind::Class) {
            self.amend_class(class.entity, |class| class.fields.push(field));
        }
    }

    fn add_field(&mut self, class: EntityId, field: Field, access: Access, name_span: Span, span: Span) -> usize {
        let position = self.read_class(class, |class| class.fields.len());
        self.amend_class(class, |class| class.fields.push(field));
        let entity = self.new_entity(
            Home::Named(class),
            EntityKind::Field,
            field.name,
            self.checker.generic_params(),
            name_span,
            span,
        );
        let owner = self.pool.of(Head::Class(class), &self.checker.scopes.generic_params);
        let value = self.pool.of(Head::Field { entity, index: position as u32 }, &[owner, field.ty]);
        if field.name != Name::Underscore {
            self.add_member(Home::Named(class), field.name, name_span, self.member_with_value(entity, value, access));
        }
        position
    }
}
