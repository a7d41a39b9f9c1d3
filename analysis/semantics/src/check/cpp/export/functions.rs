//! Carbon's functions as C++ functions. Each calls an entry, which takes the addresses of its result and arguments.

use carbon_cpp::{Override, Type};

use super::{Exporter, guarded, hash};
use crate::base::cpp::{self, Forms, Item};
use crate::base::pool::{EntityKind, FormKind, Head, Val, Vals};
use crate::check::cpp::functions::root;

pub(super) struct Exported {
    pub declaration: String,
    pub has_object: bool,
}

/// A function as C++ declares it.
struct Prototype<'p> {
    path: &'p [String],
    parameters: Vec<Type>,
    result: Type,
    qualifiers: String,
}

impl Exporter<'_, '_> {
    /// `None` if it is generic, or if C++ lacks one of its types.
    pub(super) fn function(&mut self, function: Val, path: &[String]) -> Option<Exported> {
        let pool = self.solver.pool;
        let declared = self.solver.function(pool.head(function).entity().filter(|it| !it.is_cpp())?)?;
        if declared.header.generic_params != Val::EMPTY_LIST {
            return None;
        }
        let (object, forms) = pool.operands(declared.params()).split_at(declared.has_self.into());
        let mut spell = |form| {
            let to = Box::new(self.spell(pool.type_of_form(form))?);
            match (pool.form_kind(form)?, &*to) {
                (FormKind::Ref, _) => Some(Type::Reference { to, is_rvalue: false }),
                (FormKind::Value, Type::Array(..)) => {
                    Some(Type::Reference { to: Box::new(Type::Const(to)), is_rvalue: false })
                }
                (_, Type::Array(..)) => None,
                _ => Some(*to),
            }
        };
        let parameters = forms.iter().map(|&form| spell(form)).collect::<Option<_>>()?;
        let result = declared
            .result
            .filter(|&form| pool.type_of_form(form) != Val::UNIT_TYPE)
            .map_or(Some(Type::Void), spell)?;
        let is_by_reference = object.first().is_some_and(|&form| pool.form_kind(form) == Some(FormKind::Ref));
        let qualifiers = if is_by_reference { " &" } else { "" }.to_owned();
        let declaration =
            self.define_function(&Prototype { path, parameters, result, qualifiers }, function, "inline")?;
        Some(Exported { declaration, has_object: declared.has_self })
    }

    /// It is not inline, so that its class gets a vtable.
    pub(super) fn overrider(&mut self, written: &Override, target: Val, path: &[String]) -> Option<String> {
        let (parameters, result, qualifiers) =
            (written.declared.clone(), written.result.clone(), written.qualifiers.clone());
        self.define_function(&Prototype { path, parameters, result, qualifiers }, target, "__attribute__((weak))")
    }

    /// Adds its definition to the exports, and gives its declaration.
    fn define_function(&mut self, prototype: &Prototype, target: Val, linkage: &str) -> Option<String> {
        let pool = self.solver.pool;
        let Prototype { path, parameters, result, qualifiers } = prototype;
        let declared = self.solver.function(pool.head(target).entity()?)?;
        let named = parameters.iter().enumerate().map(|(index, ty)| format!("{} __argument{index}", ty.spelling()));
        let rest = format!("({}){qualifiers} -> {}", named.collect::<Vec<_>>().join(", "), result.spelling());
        let (name, key) = (path.last()?, format!("{}{rest}", path.join("::")));
        let declaration = format!("auto {name}{rest};");
        // Without a definition, a program that calls it fails to link.
        let has_other_strings = cpp::unit(self.solver.db, self.solver.file).is_some_and(|unit| unit.has_gnu_library);
        if has_other_strings
            && parameters.iter().chain([result]).flat_map(Type::parts).any(|it| *it == Type::StringView)
        {
            return Some(declaration);
        }

        let symbol = format!("__carbon_entry_{}", hash(&format!("{key}{}", pool.spell_out(target))));
        let mut addresses = Vec::new();
        let mut forms = Vals::new();
        let (before, after) = match result {
            Type::Void => (String::new(), String::new()),
            Type::Reference { to, .. } => (
                format!("{}* __result;", to.spelling()),
                format!("return static_cast<{}>(*__result);", result.spelling()),
            ),
            _ => (
                format!("::__carbon::Result<{}> __result;", result.without_const().spelling()),
                format!("return static_cast<{}&&>(__result.value);", result.without_const().spelling()),
            ),
        };
        if let Some(form) = declared.result
            && *result != Type::Void
        {
            let ty = pool.type_of_form(form);
            let is_reference = pool.form_kind(form) == Some(FormKind::Ref);
            forms.push(pool.form(FormKind::Ref, &[if is_reference { pool.of(Head::Pointer, &[ty]) } else { ty }]));
            addresses.push("&__result".to_owned());
        }
        forms.extend(
            pool.operands(declared.params()).iter().map(|&form| pool.form(FormKind::Ref, &[pool.type_of_form(form)])),
        );
        addresses.extend(declared.has_self.then(|| "this".to_owned()));
        addresses.extend((0..parameters.len()).map(|index| format!("__builtin_addressof(__argument{index})")));

        let item = Item::Entry(target, Forms { params: pool.list(&forms), result: None, has_self: false });
        let entry = pool.cpp_entity(root(pool), EntityKind::Thunk, pool.name(&symbol), Some(item));
        self.exports.entries.push((symbol.clone(), entry));
        let pointers = vec!["const volatile void*"; addresses.len()].join(", ");
        let body = format!("{before} {symbol}({}); {after}", addresses.join(", "));
        let definition = format!("extern \"C\" void {symbol}({pointers});\n{linkage} auto {key} {{ {body} }}\n");
        self.exports.definitions += &guarded(&key, &definition);
        Some(declaration)
    }
}
