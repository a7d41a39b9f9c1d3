//! Carbon's classes as C++ structs, with the same layout.

use carbon_builtins::{IntType, ScalarType};

use super::{Exporter, Mentions, export, guarded, in_namespace, is_name, path_of};
use crate::base::cpp::{self, Item};
use crate::base::entity::{Access, ClassDefinition, Dispatch, Inheritance};
use crate::base::pool::{EntityId, Head, Name, Val};
use crate::check::cpp::class_of;
use crate::check::cpp::classes::{facts_of, inherited_facts, plain_class};

impl Exporter<'_, '_> {
    /// A tuple, a struct or a class with arguments becomes a struct that only takes up the same room.
    pub(super) fn define_class(&mut self, ty: Val) {
        let pool = self.solver.pool;
        let path = path_of(pool, ty);
        let (head, body) = match *pool.head(ty) {
            Head::Class(class) => {
                let Some(definition) = self.solver.class_definition(class) else { return };
                let base = self.solver.base_of(ty).map(|base| self.storage(base));
                let is_final = definition.inheritance == Inheritance::Final;
                let head = format!(
                    "{}{}",
                    if is_final { " final" } else { "" },
                    base.map_or(String::new(), |it| format!(" : ::__carbon::Same<{it}>"))
                );
                let mut body = self.fields(ty, class, &definition);
                if pool.operands(ty).is_empty() {
                    body += &self.members(class, &definition, &path);
                }
                (head, body)
            }
            _ => {
                let elements = pool.element_types(ty).unwrap_or_default();
                let field = |(index, &element)| self.field(element, &format!("__field{index}"));
                (String::new(), elements.iter().enumerate().map(field).collect())
            }
        };
        // With a destructor it is no plain data, whose padding would be closed to later fields. One that must run
        // Carbon's is left undefined, so that C++ can't destroy the object without it.
        let mut destructor = if self.solver.may_have_destructor(ty) { ";" } else { " {}" };
        if self.solver.inheritance_of(ty) == Some(Inheritance::Abstract)
            && inherited_facts(self.solver, ty).is_some_and(|it| it.has_virtual_destructor)
        {
            destructor = " __CARBON_IF_CHECKING(= 0;) __CARBON_IF_CODE({})";
        }
        // Declaring one takes away the moves, which a part from C++ may need. That part makes it no plain data anyway.
        let is_implicit = self.solver.inheritance_of(ty) != Some(Inheritance::Abstract)
            && !self.solver.has_own_destructor(ty)
            && self.holds_cpp_with_destructor(ty);
        let text = in_namespace(&path, |name| {
            let own = if is_implicit { String::new() } else { format!("public: ~{name}(){destructor}\n") };
            format!("struct {name}{head} {{\n{body}{own}}};")
        });
        self.text += &guarded(&format!("struct {}", path.join("::")), &text);
    }

    fn holds_cpp_with_destructor(&mut self, ty: Val) -> bool {
        match plain_class(self.solver.pool, ty) {
            Some((class, _)) => facts_of(self.solver, class).is_some_and(|it| !it.is_trivially_destructible),
            None => self.solver.part_types(ty).into_iter().any(|part| self.holds_cpp_with_destructor(part)),
        }
    }

    fn fields(&mut self, ty: Val, class: EntityId, definition: &ClassDefinition) -> String {
        let pool = self.solver.pool;
        let mut text = String::new();
        let base = self.solver.base_of(ty);
        let has_dynamic_base = base
            .and_then(|it| self.solver.class_definition(pool.head(it).entity()?))
            .is_some_and(|it| !it.vtable.is_empty());
        if !definition.vtable.is_empty() && !has_dynamic_base {
            text += "__CARBON_IF_CODE(void* __vtable;)\n";
        }
        // Carbon puts nothing in the padding of a C++ base.
        let mut alignment =
            base.filter(|&it| class_of(pool, it).is_some()).map(|it| format!("alignas({}) ", self.storage(it)));
        let types = self.solver.field_types(ty).unwrap_or_default();
        for (index, (field, ty)) in
            definition.fields.iter().zip(types).enumerate().filter(|(_, it)| it.0.name != Name::Base)
        {
            let access = self.solver.own_member(class, field.name).map_or(Access::Public, |member| member.access);
            let name = Some(pool.text(field.name))
                .filter(|name| is_name(name) && self.spell(ty).is_some())
                .map_or(format!("__field{index}"), str::to_owned);
            let own = self.field(ty, &name);
            text += &match alignment.take() {
                Some(alignment) => format!("{}: {alignment}alignas({}) {own}", label(access), self.storage(ty)),
                None => format!("{}: {own}", label(access)),
            };
        }
        if let Some(adapted) = self.solver.adapted_by(ty) {
            text += &self.field(adapted, "__adapted");
        }
        text
    }

    fn field(&mut self, ty: Val, name: &str) -> String {
        let is_cpp = class_of(self.solver.pool, ty).is_some();
        let is_const = self.solver.unqualified(ty).1.is_const;
        let attribute = if is_cpp { "" } else { "[[no_unique_address]] " };
        format!("{attribute}{}{} {name};\n", if is_const { "" } else { "mutable " }, self.storage(ty))
    }

    /// A complete C++ type whose objects are laid out like those of `ty`.
    fn storage(&mut self, ty: Val) -> String {
        let pool = self.solver.pool;
        if let Some((element, bound)) = pool.array_parts(ty) {
            let length = pool.as_int(bound).map_or(String::from("1"), |length| length.to_string());
            return format!("::__carbon::Array<{}, {length}>", self.storage(element));
        }
        let mut mentions = Mentions::default();
        let has_other_strings = cpp::unit(self.solver.db, self.solver.file).is_some_and(|unit| unit.has_gnu_library);
        let written = export(self.solver, ty, &mut mentions)
            .filter(|it| *it != carbon_cpp::Type::StringView || !has_other_strings);
        if let Some(written) = written
            && self.spell(ty).is_some()
        {
            if written.class().is_some() {
                mentions.0.into_iter().for_each(|class| self.define(class));
            }
            return written.spelling();
        }
        match (pool.term(ty), self.solver.scalar_type(ty)) {
            ((Head::Const | Head::Partial | Head::MaybeUnformed, &[inner]), _) => self.storage(inner),
            ((Head::Pointer, _), _) => "void*".to_owned(),
            (_, Some(ScalarType::Int(IntType::Sized { width, .. }))) => format!("unsigned _BitInt({width})"),
            (_, Some(ScalarType::Float(format))) => format!("::__carbon::f{}", format.width()),
            _ => {
                self.define(ty);
                format!("::{}", path_of(pool, ty).join("::"))
            }
        }
    }

    /// Its functions, its types, and its overrides of C++'s virtual functions.
    fn members(&mut self, class: EntityId, definition: &ClassDefinition, path: &[String]) -> String {
        let pool = self.solver.pool;
        let mut members = self.solver.own_members(class);
        members.retain(|&(name, _)| {
            name == pool.name(pool.text(name))
                && is_name(pool.text(name))
                && Some(pool.text(name)) != path.last().map(String::as_str)
        });
        members.sort_by_key(|&(name, _)| pool.text(name));
        let mut text = String::new();
        for (name, member) in members {
            let path = [path, &[pool.text(name).to_owned()]].concat();
            let overrides_cpp = definition
                .cpp_overrides
                .iter()
                .any(|slot| pool.head(slot.declaration).entity().is_some_and(|it| pool.key(it).name == name));
            let declaration = match *pool.head(member.value) {
                Head::Function(function) if !overrides_cpp => self.function(member.value, &path).map(|it| {
                    match self.solver.function(function).map(|declared| declared.dispatch) {
                        _ if !it.has_object => format!("static {}", it.declaration),
                        Some(Dispatch::Virtual) => format!("__CARBON_IF_CHECKING(virtual) {}", it.declaration),
                        Some(Dispatch::Abstract) => {
                            format!(
                                "__CARBON_IF_CHECKING(virtual) {} __CARBON_IF_CHECKING(= 0);",
                                it.declaration.trim_end_matches(';')
                            )
                        }
                        _ => it.declaration,
                    }
                }),
                Head::Global(global) => self.variable(global, member.ty, &path).map(|it| format!("static {it}")),
                _ if member.ty == Val::TYPE => {
                    self.spell(member.value).map(|ty| format!("using {} = {};", pool.text(name), ty.spelling()))
                }
                _ => None,
            };
            text.extend(declaration.map(|declaration| format!("{}: {declaration}\n", label(member.access))));
        }
        for slot in &definition.cpp_overrides {
            if let Some(declaration) = pool.head(slot.declaration).entity()
                && let Some(Item::Virtual(written, _)) = pool.cpp_item(declaration)
            {
                let path = [path, &[pool.entity_name(declaration).to_owned()]].concat();
                text.extend(self.overrider(written, slot.target, &path).map(|it| format!("public: {it}\n")));
            }
        }
        text
    }
}

fn label(access: Access) -> &'static str {
    match access {
        Access::Public => "public",
        Access::Protected => "protected",
        Access::Private => "private",
    }
}
