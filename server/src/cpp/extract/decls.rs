//! Scopes, and the declarations in them.

use carbon_cpp::{Access, Class, Constant, Decl, DeclId, DeclKind, Scope, ScopeKind, Type};
use clang::{Accessibility, Availability, Entity, EntityKind, EvaluationResult, PrintingPolicyFlag};

use super::source::PREAMBLE;
use super::{Extractor, name_of};

const MAX_TEXT_BYTES: usize = 2000;

fn is_record(entity: Entity) -> bool {
    matches!(entity.get_kind(), EntityKind::StructDecl | EntityKind::ClassDecl | EntityKind::UnionDecl)
}

/// Its members are named as those of the scope around it.
fn is_transparent(entity: Entity) -> bool {
    match entity.get_kind() {
        EntityKind::Namespace => entity.is_inline_namespace() || entity.is_anonymous(),
        EntityKind::LinkageSpec => true,
        _ => entity.is_anonymous_record_decl(),
    }
}

pub fn access_of(entity: Entity) -> Access {
    match entity.get_accessibility() {
        Some(Accessibility::Private) => Access::Private,
        Some(Accessibility::Protected) => Access::Protected,
        _ => Access::Public,
    }
}

pub fn is_deleted(entity: Entity) -> bool {
    entity.get_availability() == Availability::Unavailable
}

pub fn text_of(entity: Entity) -> String {
    use PrintingPolicyFlag::{PolishForDeclaration, UseTerseOutput};
    let printer = entity.get_pretty_printer();
    let text = printer.set_flag(UseTerseOutput, true).set_flag(PolishForDeclaration, true).print();
    let text = text.trim_end().trim_end_matches('}').trim_end().trim_end_matches('{').trim_end();
    let is_cut = text.matches('{').count() > text.matches('}').count();
    text[..text.floor_char_boundary(MAX_TEXT_BYTES)].to_owned() + if is_cut { "}" } else { "" }
}

/// The value of a variable, if libclang can give all of it.
pub fn constant_of(variable: Entity, ty: &Type) -> Option<Constant> {
    match (variable.evaluate()?, ty.without_const().0) {
        (_, Type::Int { bits: 65.., .. } | Type::Float { bits: 65.. }) => None,
        (EvaluationResult::SignedInteger(value), _) => Some(Constant::Int(value.into())),
        (EvaluationResult::UnsignedInteger(value), _) => Some(Constant::Int(value.into())),
        (EvaluationResult::Float(value), _) => Some(Constant::Float(value)),
        _ => None,
    }
}

fn comment_of(entity: Entity) -> String {
    let strip =
        |line: &str| line.trim().trim_end_matches("*/").trim_start_matches(['/', '*', '!', '<']).trim().to_owned();
    entity.get_comment().unwrap_or_default().lines().map(strip).collect::<Vec<_>>().join("\n").trim().to_owned()
}

impl<'tu> Extractor<'tu> {
    pub(super) fn add_members(&mut self, scope: DeclId, parent: Entity<'tu>) {
        for child in parent.get_children() {
            let name = name_of(child);
            match child.get_kind() {
                _ if is_transparent(child) => {
                    let kind = DeclKind::ScopeAlias(scope);
                    (child.is_inline_namespace()).then(|| self.add_to(scope, Decl { name, kind, ..Decl::default() }));
                    self.add_members(scope, child);
                }
                EntityKind::Namespace if name != PREAMBLE => {
                    self.declare(child).into_iter().for_each(|inner| self.add_members(inner, child));
                }
                EntityKind::UsingDirective | EntityKind::BaseSpecifier => self.add_extended(scope, child),
                EntityKind::UsingDeclaration => self.add_used(scope, child),
                EntityKind::Destructor => {
                    let access = if is_deleted(child) { Access::Private } else { access_of(child) };
                    self.class_mut(scope).into_iter().for_each(|class| class.destructor = access);
                }
                EntityKind::FinalAttr => self.class_mut(scope).into_iter().for_each(|class| class.is_final = true),
                // The standard library has thousands of these. Its types are declared where they are needed.
                // An enum's members are named without it, as `SOCK_STREAM` is without `__socket_type`.
                kind if name.starts_with('_') && child.is_in_system_header() && kind != EntityKind::EnumDecl => {}
                EntityKind::Namespace | EntityKind::FriendDecl | EntityKind::AccessSpecifier => {}
                _ if child.is_declaration() && child.get_semantic_parent() == child.get_lexical_parent() => {
                    self.redeclare(child)
                }
                _ if child.is_declaration() => _ = self.declare(child),
                _ => {}
            }
        }
    }

    pub(super) fn class_mut(&mut self, id: DeclId) -> Option<&mut Class> {
        if let ScopeKind::Class(class) = &mut self.scope_mut(id)?.kind { Some(class) } else { None }
    }

    fn add_extended(&mut self, scope: DeclId, clause: Entity<'tu>) {
        let target = match clause.get_kind() {
            EntityKind::BaseSpecifier => clause.get_type().and_then(|ty| ty.get_canonical_type().get_declaration()),
            _ => clause.get_children().last().and_then(Entity::get_reference),
        };
        let target = target.and_then(|target| self.scope_for(target));
        self.class_mut(scope).into_iter().for_each(|class| class.is_final |= clause.is_virtual_base());
        if let Some(scope) = self.scope_mut(scope) {
            scope.extends.extend(target);
            scope.is_open |= target.is_none();
        }
    }

    fn add_used(&mut self, scope: DeclId, using: Entity<'tu>) {
        let targets = using.get_reference().and_then(|it| it.get_overloaded_declarations()).unwrap_or_default();
        let targets: Option<Vec<_>> = targets.into_iter().map(|target| self.declare(target)).collect();
        // In a class, it also changes their access and their object.
        match targets.filter(|it| !it.is_empty() && using.get_accessibility().is_none()) {
            Some(targets) => targets.into_iter().for_each(|target| self.register(scope, target)),
            None => {
                let decl = self.described(using, scope);
                self.add_to(scope, decl);
            }
        }
    }

    /// The scope in which the members of a cursor are registered.
    fn scope_for(&mut self, entity: Entity<'tu>) -> Option<DeclId> {
        match entity.get_kind() {
            // The number of its kind depends on the version of libclang.
            _ if entity == entity.get_translation_unit().get_entity() => Some(DeclId::GLOBAL),
            _ if is_transparent(entity) => self.scope_for(entity.get_semantic_parent()?),
            EntityKind::NamespaceAlias => self.scope_for(entity.get_children().last()?.get_reference()?),
            _ => self.declare(entity).filter(|&id| self.unit[id].scope().is_some()),
        }
    }

    fn described(&mut self, entity: Entity<'tu>, parent: DeclId) -> Decl {
        let place = entity.get_location().and_then(|location| self.places.with_fragment(location).0);
        let (name, access, text, comment) = (name_of(entity), access_of(entity), text_of(entity), comment_of(entity));
        Decl { name, parent, kind: DeclKind::Unknown, access, place, text, comment }
    }

    /// A later declaration of a function may add default arguments, and one of a variable its value.
    fn redeclare(&mut self, entity: Entity<'tu>) {
        let known = self.known.get(&entity.get_canonical_entity()).copied();
        match known.filter(|_| matches!(entity.get_kind(), EntityKind::FunctionDecl | EntityKind::VarDecl)) {
            Some(id) => self.unit.decls[id.0 as usize].kind = self.kind_of(entity, self.unit[id].parent),
            None => _ = self.declare(entity),
        }
    }

    /// Makes the declaration on first sight. `None` for one that has no name in a namespace or class.
    pub(super) fn declare(&mut self, entity: Entity<'tu>) -> Option<DeclId> {
        let key = entity.get_canonical_entity();
        if let Some(&known) = self.known.get(&key) {
            return Some(known);
        }
        let parent = self.scope_for(entity.get_semantic_parent()?)?;
        // Declaring a class declares its members.
        if let Some(&known) = self.known.get(&key) {
            return Some(known);
        }
        let kind = self.scope_kind(entity);
        let entity = if kind.is_some() { entity.get_definition().unwrap_or(entity) } else { entity };
        let mut decl = self.described(entity, parent);
        if is_record(entity) && entity.get_template().is_some() {
            decl.name = entity.get_display_name()?;
        }
        let id = self.add(decl);
        self.known.insert(key, id);
        match kind {
            Some(kind) => self.define(id, entity, kind),
            None => self.unit.decls[id.0 as usize].kind = self.kind_of(entity, parent),
        }
        self.file_under(parent, id, entity);
        Some(id)
    }

    fn scope_kind(&mut self, entity: Entity<'tu>) -> Option<ScopeKind> {
        Some(match entity.get_kind() {
            EntityKind::Namespace => ScopeKind::Namespace,
            EntityKind::ClassTemplate => ScopeKind::ClassTemplate,
            EntityKind::EnumDecl => {
                ScopeKind::Enum { underlying: self.map_optional_type(entity.get_enum_underlying_type()) }
            }
            kind if is_record(entity) => ScopeKind::Class(Class {
                is_complete: entity.get_definition().is_some() || is_instance(entity),
                is_final: kind == EntityKind::UnionDecl,
                is_abstract: entity.is_abstract_record(),
                ..Class::default()
            }),
            _ => return None,
        })
    }

    fn define(&mut self, id: DeclId, entity: Entity<'tu>, kind: ScopeKind) {
        let is_namespace = matches!(kind, ScopeKind::Namespace);
        let is_open =
            matches!(kind, ScopeKind::ClassTemplate) || is_instance(entity) || entity.is_invalid_declaration();
        self.unit.decls[id.0 as usize].kind = DeclKind::Scope(Box::new(Scope { kind, is_open, ..Scope::default() }));
        // Each block of a namespace is met in its turn.
        if !is_namespace {
            self.add_members(id, entity);
            self.add_implicit_constructor(id);
        }
        // libclang shows no members of an instance, so those of its template stand in.
        let template = entity.get_template().and_then(|template| self.declare(template));
        self.scope_mut(id).into_iter().for_each(|scope| scope.extends.extend(template));
    }

    fn kind_of(&mut self, entity: Entity<'tu>, parent: DeclId) -> DeclKind {
        use EntityKind::*;
        let known = match entity.get_kind() {
            _ if entity.is_invalid_declaration() => None,
            NamespaceAlias => self.scope_for(entity).map(DeclKind::ScopeAlias),
            TypedefDecl | TypeAliasDecl => {
                Some(DeclKind::TypeAlias(self.map_optional_type(entity.get_typedef_underlying_type())))
            }
            FieldDecl => Some(DeclKind::Field(self.map_optional_type(entity.get_type()))),
            VarDecl => {
                let ty = self.map_optional_type(entity.get_type());
                let is_fixed = ty.without_const().1 && entity.get_children().iter().any(Entity::is_expression);
                // Carbon may take it for a constant, even if we don't have the value.
                match constant_of(entity, &ty).filter(|_| is_fixed) {
                    None if is_fixed => None,
                    value => Some(DeclKind::Variable(ty, value)),
                }
            }
            EnumConstantDecl => entity.get_enum_constant_value().and_then(|(signed, unsigned)| {
                let ScopeKind::Enum { underlying } = &self.unit[parent].scope()?.kind else { return None };
                let value = match underlying {
                    Type::Int { bits: 65.., .. } => return None,
                    Type::Int { is_signed: true, .. } | Type::SecondInt { is_signed: true, .. } => signed.into(),
                    _ => unsigned.into(),
                };
                Some(DeclKind::Value(Type::Named(parent), Constant::Int(value)))
            }),
            FunctionDecl | Method | Constructor | ConversionFunction | FunctionTemplate => {
                Some(DeclKind::Function(Box::new(self.function(entity, parent))))
            }
            _ => None,
        };
        known.unwrap_or_default()
    }

    fn file_under(&mut self, parent: DeclId, id: DeclId, entity: Entity<'tu>) {
        match entity.get_template_kind().unwrap_or(entity.get_kind()) {
            EntityKind::Constructor => self.add_constructor(parent, id, entity),
            EntityKind::ConversionFunction => self.class_mut(parent).into_iter().for_each(|it| it.conversions.push(id)),
            EntityKind::EnumConstantDecl if !entity.get_semantic_parent().is_some_and(|it| it.is_scoped()) => {
                [parent, self.unit[parent].parent].into_iter().for_each(|scope| self.register(scope, id));
            }
            _ if entity.get_kind() == EntityKind::ClassTemplatePartialSpecialization => {}
            _ => self.register(parent, id),
        }
    }
}

fn is_instance(entity: Entity) -> bool {
    entity.get_template().is_some() || entity.get_semantic_parent().is_some_and(|it| is_record(it) && is_instance(it))
}
