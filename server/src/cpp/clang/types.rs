//! Clang's types as Carbon maps them.

use carbon_cpp::{Class, Type};
use clang_sys::*;

use super::ffi::{Cursor, Ty};
use super::head::TargetFacts;

/// What Clang prints for a class that no name reaches.
const NAMELESS: [&str; 5] = ["(unnamed ", "(lambda at ", "(anonymous struct", "(anonymous union", "(anonymous class"];

impl TargetFacts {
    /// `origin` is C++ for the same type, which serves if a class in it has no name.
    pub fn map(self, written: Ty, origin: &str) -> Type {
        self.map_parts(written, written.canonical(), origin)
    }

    /// Only the type as it is `written` tells whether a pointer can be null.
    pub fn map_parts(self, written: Ty, ty: Ty, origin: &str) -> Type {
        match self.map_unqualified(written, ty, origin) {
            _ if ty.is_volatile() => Type::Unsupported(ty.spelling()),
            plain @ Type::Unsupported(_) => plain,
            // Clang may put the `const` of an array's elements on the array.
            Type::Array(element, length) if ty.is_const() && !element.is_const() => {
                Type::Array(Box::new(Type::Const(element)), length)
            }
            plain @ Type::Array(..) => plain,
            plain if ty.is_const() => Type::Const(Box::new(plain)),
            plain => plain,
        }
    }

    fn map_unqualified(self, written: Ty, ty: Ty, origin: &str) -> Type {
        let bits = || 8 * ty.size().unwrap_or_default() as u32;
        let is_signed = is_signed(ty);
        let inner = |written: Ty, ty: Ty, transform: &str| {
            let written = if written.exists() { written } else { ty };
            Box::new(self.map_parts(written, ty, &format!("{transform}({origin})")))
        };
        match ty.kind() {
            CXType_Void => Type::Void,
            CXType_Bool => Type::Bool,
            CXType_Char_S | CXType_Char_U => Type::Char,
            CXType_Long | CXType_ULong if !self.has_long_of_64_bits => Type::SecondInt { is_signed, bits: 32 },
            CXType_LongLong | CXType_ULongLong if self.has_long_of_64_bits => Type::SecondInt { is_signed, bits: 64 },
            CXType_UChar | CXType_UShort..=CXType_UInt128 | CXType_SChar | CXType_Short..=CXType_Int128 => {
                Type::Int { is_signed, bits: bits() }
            }
            CXType_Float16 | CXType_Float | CXType_Double | CXType_Float128 => Type::Float { bits: bits() },
            CXType_NullPtr => Type::NullPointer,
            CXType_Pointer => Type::Pointer {
                to: inner(desugared(written).pointee(), ty.pointee(), "__remove_pointer"),
                is_nullable: !written.is_nonnull() && !is_substituted(written),
            },
            kind @ (CXType_LValueReference | CXType_RValueReference) => Type::Reference {
                to: inner(desugared(written).pointee(), ty.pointee(), "__remove_reference_t"),
                is_rvalue: kind == CXType_RValueReference,
            },
            CXType_ConstantArray => Type::Array(
                inner(desugared(written).element(), ty.element(), "__remove_extent"),
                ty.length().unwrap_or_default(),
            ),
            CXType_Record if is_string_view(ty) => Type::StringView,
            CXType_Record | CXType_Enum => Type::Class(self.class(ty, origin)),
            _ => Type::Unsupported(ty.spelling()),
        }
    }

    pub fn class(self, ty: Ty, origin: &str) -> Class {
        let (ty, is_enum) = (ty.canonical().unqualified(), ty.canonical().kind() == CXType_Enum);
        let (declaration, printed) = (ty.declaration(), ty.spelling().replace("(anonymous namespace)::", ""));
        let has_name = !declaration.is_anonymous() && !is_named_by_typedef(declaration);
        let spelling = match enclosing_scope(declaration).kind() {
            _ if is_enum
                && declaration.is_anonymous()
                && let Some(first) = declaration.children().first() =>
            {
                format!("decltype({}::{})", self.path_of(declaration.parent()), first.name())
            }
            _ if NAMELESS.iter().any(|mark| printed.contains(mark)) || has_local_part(ty) => {
                format!("__remove_cv({origin})")
            }
            // In C, a function often has the name of a struct, as `stat` does.
            CXCursor_TranslationUnit if has_name && !printed.contains('<') => match declaration.kind() {
                CXCursor_UnionDecl => format!("union ::{printed}"),
                CXCursor_EnumDecl => format!("enum ::{printed}"),
                _ => format!("struct ::{printed}"),
            },
            _ => format!("::{printed}"),
        };
        let name = if has_name { declaration.name() } else { String::new() };
        Class { spelling, name, shown: self.shown(ty, &printed), is_enum }
    }

    /// C++ for a namespace or a class, as it stands before `::`.
    pub fn path_of(self, scope: Cursor) -> String {
        match scope.kind() {
            CXCursor_Namespace
                if !(scope.is_anonymous() || scope.is_inline_namespace() && scope.name().starts_with('_')) =>
            {
                format!("{}::{}", self.path_of(scope.parent()), scope.name())
            }
            CXCursor_Namespace | CXCursor_LinkageSpec | CXCursor_UnexposedDecl => self.path_of(scope.parent()),
            CXCursor_StructDecl | CXCursor_ClassDecl | CXCursor_UnionDecl => {
                format!("::__carbon::Same<{}>", self.class(scope.ty(), "void").spelling)
            }
            _ => String::new(),
        }
    }

    fn shown(self, ty: Ty, printed: &str) -> String {
        if ty.declaration().is_anonymous() {
            return format!("Cpp.(unnamed {})", if ty.kind() == CXType_Enum { "enum" } else { "class" });
        }
        let dotted = |path: &str| path.replace("::", ".").replace('<', "(").replace('>', ")");
        let (path, written) = split_arguments(printed);
        let types = ty.template_arguments();
        let show = |(index, text): (usize, &&str)| match types.get(index).filter(|it| it.exists()) {
            Some(&argument) => self.map(argument, "void").to_string(),
            None => dotted(text),
        };
        let path = path.strip_prefix("Carbon::").map_or_else(|| format!("Cpp.{}", dotted(path)), dotted);
        match printed {
            "std::string" | "std::basic_string<char>" => "Cpp.std.string".to_owned(),
            _ if written.is_empty() => path,
            _ => format!("{path}({})", written.iter().enumerate().map(show).collect::<Vec<_>>().join(", ")),
        }
    }
}

/// `a::b<c<d>, e>` gives `a::b`, `c<d>` and `e`.
fn split_arguments(printed: &str) -> (&str, Vec<&str>) {
    if !printed.ends_with('>') {
        return (printed, Vec::new());
    }
    let mut depth = 0;
    let mut end = printed.len() - 1;
    let mut arguments = Vec::new();
    for (index, character) in printed.char_indices().rev() {
        depth += i32::from(matches!(character, '>' | ')')) - i32::from(matches!(character, '<' | '('));
        if depth == 0 || depth == 1 && character == ',' {
            arguments.insert(0, printed[index + 1..end].trim());
            end = index;
        }
        if depth == 0 {
            return (&printed[..index], arguments);
        }
    }
    (printed, Vec::new())
}

pub fn is_signed(ty: Ty) -> bool {
    matches!(ty.canonical().kind(), CXType_Char_S..=CXType_Int128)
}

/// Without typedefs and attributes on the outside.
fn desugared(ty: Ty) -> Ty {
    let inner = match ty.kind() {
        CXType_Typedef => ty.declaration().aliased_type(),
        CXType_Elaborated => ty.named(),
        CXType_Attributed => ty.modified(),
        _ => return ty,
    };
    if inner.exists() { desugared(inner) } else { ty }
}

/// Whether a pointer is written as a parameter of a template. The compiler looks through no alias for that, so
/// `unique_ptr<T>::pointer` can be null. libclang has no kind for it, but spells it as its argument, unlike a `decltype`
/// or the use of an alias template.
fn is_substituted(pointer: Ty) -> bool {
    let pointer = pointer.unqualified();
    pointer.kind() == CXType_Unexposed && pointer.spelling().trim_end_matches("const").trim_end().ends_with('*')
}

/// As in `typedef struct { ... } Name;`.
fn is_named_by_typedef(declaration: Cursor) -> bool {
    let symbol = declaration.unified_symbol();
    ["@SA@", "@UA@", "@EA@"].iter().any(|mark| symbol.ends_with(&format!("{mark}{}", declaration.name())))
}

fn enclosing_scope(declaration: Cursor) -> Cursor {
    let parent = declaration.parent();
    if matches!(parent.kind(), CXCursor_LinkageSpec | CXCursor_UnexposedDecl) {
        enclosing_scope(parent)
    } else {
        parent
    }
}

/// Whether the type, or one of its template arguments, is declared inside a function.
fn has_local_part(ty: Ty) -> bool {
    let is_function =
        |it: Cursor| matches!(it.kind(), CXCursor_FunctionDecl | CXCursor_CXXMethod | CXCursor_Constructor);
    let mut scopes = std::iter::successors(Some(ty.declaration()), |it| Some(it.parent())).take_while(|it| it.exists());
    scopes.any(is_function) || ty.template_arguments().into_iter().any(|it| it.exists() && has_local_part(it))
}

fn is_string_view(ty: Ty) -> bool {
    let is_of_char = |it: &Ty| matches!(it.kind(), CXType_Char_S | CXType_Char_U);
    let is_standard =
        |ty: Ty, name| ty.declaration().name() == name && ty.unqualified().spelling().starts_with("std::");
    is_standard(ty, "basic_string_view")
        && matches!(&ty.template_arguments()[..], [element, traits] if is_of_char(element) && is_standard(*traits, "char_traits"))
}
