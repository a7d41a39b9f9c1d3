//! Qualified lookup. libclang has no call for it, but shows all that a using-declaration finds.

use carbon_cpp::{
    Access, Answer, Constant, Description, Meaning, Named, Object, Scope, TemplateArgument, TemplateParameter, Type,
};
use clang_sys::*;

use super::descriptions::{describe, is_function};
use super::ffi::Cursor;
use super::head::TargetFacts;
use super::objects::{MacroProbe, address_in};
use super::probe::{Asked, Asker, Parsed, Probe};
use super::types::is_signed;

/// Each is a name below `Cpp`, with `_` for the space, unless the C++ declares that itself.
const BUILTIN_TYPES: [&str; 14] = [
    "signed char",
    "short",
    "int",
    "long",
    "long long",
    "unsigned char",
    "unsigned short",
    "unsigned int",
    "unsigned long",
    "unsigned long long",
    "float",
    "double",
    "long double",
    "void",
];

/// Adds a using-declaration of a member. With a base that is unknown, Clang allows one for any class.
pub fn using_member(probe: &mut Probe, class: &str, name: &str) -> u32 {
    let line = probe.next_line();
    probe.line(format!("template <class __Base> struct __Derived{line} : __Base {{ using {class}::{name}; }};"))
}

/// What the using-declaration on a line has found, in the order of the source.
pub fn found_at<'tu>(parsed: &Parsed<'tu>, line: u32) -> Vec<Cursor<'tu>> {
    let children = parsed.at(line).map(Cursor::children).unwrap_or_default();
    let declarations = children.into_iter().filter(|it| it.kind() == CXCursor_UsingDeclaration);
    let mut found: Vec<_> = declarations.flat_map(Cursor::overloads).collect();
    found.sort_by_cached_key(|it| (it.location().file, it.location().line, it.location().column));
    // A function or a variable hides a class of its name.
    let is_tag = |it: &Cursor| matches!(it.kind(), CXCursor_StructDecl..=CXCursor_EnumDecl);
    if !found.iter().all(is_tag) {
        found.retain(|it| !is_tag(it));
    }
    found
}

impl Asker<'_> {
    pub fn look_up(&mut self, scope: &Scope, name: &str) -> Asked {
        let answer = match scope {
            Scope::Class(class) if class.name == name && !class.is_enum => return self.constructors(&class.spelling),
            Scope::Class(class) if !class.is_enum => self.look_up_member(scope, &class.spelling, name)?,
            Scope::Class(class) => self.look_up_enumerator(scope, &class.spelling, name)?,
            Scope::Namespace(path) => self.look_up_in_namespace(scope, path, name)?,
        };
        self.with_value(answer)
    }

    /// No using-declaration can name that of an enum in a class.
    fn look_up_enumerator(&mut self, scope: &Scope, enumeration: &str, name: &str) -> Asked {
        let mut probe = Probe::default();
        let enumeration = probe.alias(enumeration.to_owned());
        probe.hide_macro(name);
        let line = probe.line(format!("using __enumerator = decltype({enumeration}::{name});"));
        let parsed = self.parse(&probe)?;
        let found = parsed.at(line).and_then(|it| it.children().pop()).map(Cursor::referenced);
        Ok(found.filter(|it| it.kind() == CXCursor_EnumConstantDecl).map_or(Answer::Nothing, |found| {
            let meaning = declared(parsed.target, found, &format!("{}::{name}", scope.qualifier()));
            Answer::Named(Named { meaning, access: Access::Public, descriptions: vec![describe(found)] })
        }))
    }

    fn look_up_in_namespace(&mut self, scope: &Scope, qualifier: &str, name: &str) -> Asked {
        let mut probe = Probe::default();
        let is_global = qualifier.is_empty();
        let builtin = BUILTIN_TYPES.into_iter().find(|ty| is_global && ty.replace(' ', "_") == name);
        let builtin = builtin.map(|ty| (ty, probe.line(format!("using __builtin = {ty};"))));
        let macro_probe = is_global.then(|| MacroProbe::add(&mut probe, name));
        probe.hide_macro(name);
        let using = probe.line(format!("namespace __names {{ using {qualifier}::{name}; }}"));
        let alias = probe.line(format!("namespace __alias = {qualifier}::{name};"));
        let parsed = self.parse(&probe)?;
        if let Some(definition) = macro_probe.and_then(|it| it.definition(&parsed, name)) {
            return self.evaluate_macro(name, definition);
        }
        let named = |meaning, description| Named { meaning, access: Access::Public, descriptions: vec![description] };
        if parsed.error(alias).is_none()
            && let Some(namespace) = parsed.at(alias).and_then(aliased_namespace)
        {
            let meaning = Meaning::Namespace(parsed.target.path_of(namespace));
            return Ok(Answer::Named(named(meaning, describe(namespace))));
        }
        let written = |text: &str| Description { text: text.to_owned(), ..Description::default() };
        Ok(match (meaning_of(&parsed, using, scope, name), builtin) {
            (Answer::Nothing, Some((spelling, line))) => {
                let ty = parsed.target.map(parsed.require(line)?.aliased_type(), spelling);
                Answer::Named(named(Meaning::Type(ty), written(spelling)))
            }
            (Answer::Nothing, _) if is_global && name == "nullptr" => {
                let expression = name.to_owned();
                let constant = Some(Constant::NullPointer);
                let object = Object { ty: Type::NullPointer, expression, is_lvalue: false, constant };
                Answer::Named(named(Meaning::Object(object), written(name)))
            }
            (answer, _) => answer,
        })
    }

    fn look_up_member(&mut self, scope: &Scope, class: &str, name: &str) -> Asked {
        let mut probe = Probe::default();
        let class = probe.alias(class.to_owned());
        if !name.starts_with("operator") {
            probe.hide_macro(name);
        }
        let using = using_member(&mut probe, &class, name);
        // The using-declaration might be in a derived class, so only a use elsewhere shows what is protected.
        let as_value = probe.line(format!("using __as_value = decltype({class}::{name});"));
        let as_type = probe.line(format!("using __as_type = {class}::{name};"));
        let parsed = self.parse(&probe)?;
        let mut answer = meaning_of(&parsed, using, scope, name);
        if let Answer::Named(named) = &mut answer
            && named.meaning != Meaning::Functions
        {
            named.access = named.access.max(parsed.access(as_value)).max(parsed.access(as_type));
        }
        Ok(answer)
    }

    fn constructors(&mut self, class: &str) -> Asked {
        let mut probe = Probe::default();
        let class = probe.alias(class.to_owned());
        let using = using_member(&mut probe, &class, &class);
        let mut found = found_at(&self.parse(&probe)?, using);
        found.retain(|it| !it.is_copy_constructor() && !it.is_move_constructor());
        let descriptions: Vec<_> = found.into_iter().map(describe).collect();
        Ok(match descriptions[..] {
            [] => Answer::Nothing,
            _ => Answer::Named(Named { meaning: Meaning::Constructors, access: Access::Public, descriptions }),
        })
    }

    pub fn specialize(&mut self, scope: &Scope, name: &str, arguments: &[TemplateArgument]) -> Asked {
        let mut probe = Probe::default();
        for argument in arguments {
            if let TemplateArgument::Type(ty) = argument {
                probe.alias(ty.spelling());
            }
        }
        let list = if arguments.is_empty() { "<>".to_owned() } else { TemplateArgument::list(arguments) };
        let expression = format!("{}::{name}{list}", scope.qualifier());
        let as_type = probe.line(format!("using __as_type = {expression};"));
        let as_value = probe.line(format!("using __as_value = decltype({expression});"));
        let parsed = self.parse(&probe)?;
        let meaning = match (parsed.error(as_type), parsed.error(as_value)) {
            (None, _) => Meaning::Type(parsed.target.map(parsed.require(as_type)?.aliased_type(), &expression)),
            (_, None) => {
                let alias = parsed.require(as_value)?;
                let ty = parsed.target.map(alias.aliased_type(), &format!("decltype({expression})"));
                let is_concept = alias.children().iter().any(|it| it.kind() == CXCursor_ConceptSpecializationExpr);
                Meaning::Object(Object { ty, expression, is_lvalue: !is_concept, constant: None })
            }
            (Some(error), _) => return Ok(Answer::Rejected(error)),
        };
        self.with_value(Answer::Named(Named { meaning, access: Access::Public, descriptions: Vec::new() }))
    }
}

fn aliased_namespace(alias: Cursor) -> Option<Cursor> {
    let named = alias.children().into_iter().rfind(|it| it.kind() == CXCursor_NamespaceRef)?.referenced();
    if named.kind() == CXCursor_NamespaceAlias { aliased_namespace(named) } else { Some(named) }
}

fn meaning_of(parsed: &Parsed, line: u32, scope: &Scope, name: &str) -> Answer {
    let found = found_at(parsed, line);
    let mut access = parsed.access(line);
    let meaning = match found[..] {
        [] => {
            let is_ambiguous = |message: &str| message.contains("ambiguous") || message.contains("multiple base");
            return parsed.error(line).filter(|it| is_ambiguous(&it.message)).map_or(Answer::Nothing, Answer::Rejected);
        }
        [first, ..] if is_function(first) => {
            access = Access::Public;
            Meaning::Functions
        }
        [first, ..] if first.is_invalid() => return Answer::Unknown,
        [first, ..] => declared(parsed.target, first, &format!("{}::{name}", scope.qualifier())),
    };
    Answer::Named(Named { meaning, access, descriptions: found.into_iter().map(describe).collect() })
}

/// `path` is the C++ that has found the declaration.
fn declared(target: TargetFacts, declaration: Cursor, path: &str) -> Meaning {
    let own_type = || target.map(declaration.ty(), &format!("decltype({path})"));
    let object = |is_lvalue, constant| Object { ty: own_type(), expression: path.to_owned(), is_lvalue, constant };
    match declaration.kind() {
        CXCursor_StructDecl..=CXCursor_EnumDecl => Meaning::Type(target.map(declaration.ty(), path)),
        CXCursor_TypedefDecl | CXCursor_TypeAliasDecl => Meaning::Type(target.map(declaration.aliased_type(), path)),
        CXCursor_EnumConstantDecl => {
            let is_signed = is_signed(declaration.parent().underlying_type());
            let value = if is_signed { declaration.signed_value() } else { declaration.unsigned_value() };
            Meaning::Object(object(false, Some(Constant::Int(value))))
        }
        CXCursor_VarDecl => {
            let address = if declaration.ty().canonical().is_const() { address_in(target, declaration) } else { None };
            Meaning::Object(object(true, address))
        }
        CXCursor_FieldDecl if declaration.is_bit_field() => Meaning::Unsupported("a bit-field".to_owned()),
        // A member of an anonymous struct or union is unexposed, and so is a variable template, which has no type.
        CXCursor_FieldDecl | CXCursor_UnexposedDecl if declaration.ty().exists() => {
            let class = declaration.parent().ty();
            match class.offset_of(&declaration.name()) {
                Some(bits) => {
                    let origin = path.rsplit_once("::").map_or(path, |(class, _)| class);
                    Meaning::Field { class: target.class(class, origin), ty: own_type(), offset: bits / 8 }
                }
                None => Meaning::Unsupported("this member of an anonymous union".to_owned()),
            }
        }
        CXCursor_ClassTemplate | CXCursor_TypeAliasTemplateDecl | CXCursor_ConceptDecl | CXCursor_UnexposedDecl => {
            Meaning::Template(
                declaration.children().into_iter().filter_map(|it| template_parameter(target, it)).collect(),
            )
        }
        _ => Meaning::Unsupported("this kind of declaration".to_owned()),
    }
}

fn template_parameter(target: TargetFacts, parameter: Cursor) -> Option<TemplateParameter> {
    Some(match parameter.kind() {
        CXCursor_TemplateTypeParameter => TemplateParameter::Type,
        CXCursor_NonTypeTemplateParameter => match target.map(parameter.ty(), "void") {
            ty if ty.unsupported_part().is_none() => TemplateParameter::Value(ty),
            _ => TemplateParameter::Other,
        },
        CXCursor_TemplateTemplateParameter => TemplateParameter::Other,
        _ => return None,
    })
}
