//! Functions, methods and constructors.

use carbon_cpp::{Decl, DeclId, DeclKind, Function, Parameter, Receiver, Type};
use clang::{Entity, EntityKind, Linkage, RefQualifier};

use super::Extractor;
use super::decls::{is_deleted, text_of};

fn decayed(parameter: Type) -> Type {
    if let Type::Array(to, _) = parameter { Type::Pointer { to, is_nullable: true } } else { parameter }
}

impl<'tu> Extractor<'tu> {
    pub(super) fn function(&mut self, entity: Entity<'tu>, parent: DeclId) -> Function {
        let (kind, text) = (entity.get_template_kind().unwrap_or(entity.get_kind()), text_of(entity));
        let has_word = |word| text.split(|it: char| !it.is_alphanumeric() && it != '_').any(|it| it == word);
        let is_parameter = |child: &Entity| child.get_kind() == EntityKind::ParmDecl;
        let written =
            entity.get_arguments().unwrap_or_else(|| entity.get_children().into_iter().filter(is_parameter).collect());
        let has_default = |parameter: &Entity| parameter.get_children().iter().any(Entity::is_expression);
        // An explicit object parameter stands among the others.
        let is_template = entity.get_kind() == EntityKind::FunctionTemplate
            || text.contains("(this ")
            || self.unit[parent].scope().is_some_and(|scope| scope.is_open);
        let is_constructor = kind == EntityKind::Constructor;
        let is_method =
            matches!(kind, EntityKind::Method | EntityKind::ConversionFunction) && !entity.is_static_method();
        let qualifier = entity.get_type().and_then(|ty| ty.get_ref_qualifier());
        let is_exported = kind == EntityKind::FunctionDecl || entity.is_static_method();
        let is_exported = is_exported
            && !is_template
            && entity.get_linkage() == Some(Linkage::External)
            && entity.get_definition().is_none();
        let symbol = is_exported.then(|| entity.get_mangled_name()).flatten();
        let symbol = symbol.map(|symbol| symbol.strip_prefix(self.symbol_prefix).unwrap_or(&symbol).to_owned());
        let mut map = |ty| if is_template { Type::Unknown } else { self.map_optional_type(ty) };
        Function {
            required: written.iter().position(has_default).unwrap_or(written.len()),
            parameters: written
                .iter()
                .map(|it| Parameter { ty: decayed(map(it.get_type())), text: text_of(*it) })
                .collect(),
            result: if is_constructor { Type::Named(parent) } else { map(entity.get_result_type()) },
            receiver: is_method.then(|| Receiver {
                is_const: entity.is_const_method(),
                is_rvalue: qualifier.map(|it| it == RefQualifier::RValue),
            }),
            symbol,
            is_constructor,
            is_template,
            is_variadic: entity.is_variadic(),
            is_deleted: is_deleted(entity),
            is_explicit: text.starts_with("explicit ") || text.starts_with("constexpr explicit "),
            is_constexpr: has_word("constexpr") || has_word("consteval"),
        }
    }

    /// Carbon can't call those that copy or move.
    pub(super) fn add_constructor(&mut self, class: DeclId, id: DeclId, entity: Entity<'tu>) {
        self.unit.decls[id.0 as usize].name = self.unit[class].name.clone();
        let siblings = entity.get_semantic_parent().map(|it| it.get_children()).unwrap_or_default();
        let copies = |it: &&Entity| it.get_kind() == EntityKind::Constructor && it.is_copy_constructor();
        let is_special = entity.is_copy_constructor() || entity.is_move_constructor();
        if let Some(class) = self.class_mut(class) {
            class.has_constructors = true;
            class.cannot_be_copied |= is_special && siblings.iter().filter(copies).all(|&it| is_deleted(it));
        }
        if !is_special {
            self.register(class, id);
        }
    }

    pub(super) fn add_implicit_constructor(&mut self, class: DeclId) {
        let Decl { name, place, .. } = &self.unit[class];
        if self.unit[class].class().is_some_and(|class| class.is_complete && !class.has_constructors) {
            let function = Function {
                parameters: Vec::new(),
                required: 0,
                result: Type::Named(class),
                receiver: None,
                symbol: None,
                is_constructor: true,
                is_template: false,
                is_variadic: false,
                is_deleted: false,
                is_explicit: false,
                is_constexpr: false,
            };
            let (kind, text) = (DeclKind::Function(Box::new(function)), format!("{name}()"));
            self.add_to(
                class,
                Decl { name: name.clone(), parent: class, kind, place: *place, text, ..Decl::default() },
            );
        }
    }
}
