//! A file's `package` or `library` declaration and its imports, as plain data.

use text_size::TextRange;

use crate::{
    SyntaxKind,
    ast::{self, Decl, Modifier, NameKind},
    lexer::{Lexer, Scope},
    literal, parse_file,
};

/// The declarations at the top of a file that say which library it belongs to, and which it imports.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Header {
    /// `None` in a file of the default library of `Main`.
    pub packaging: Option<Packaging>,
    /// The imports that come early enough to count, except those that lack a name.
    pub imports: Vec<Import>,
}

/// A `package` or `library` declaration.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Packaging {
    /// Whether it begins with `impl`, which makes the file an implementation file.
    pub is_impl: bool,
    /// `None` for a `library` declaration.
    pub package: Option<PackageRef>,
    /// `None` if no library is written, which means the default one.
    pub library: Option<LibraryRef>,
    /// The same in the file and in its outline, like every range of a header.
    pub range: TextRange,
}

/// `import Geometry library "shapes";`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Import {
    /// Whether it begins with `export`, which passes the names on to this library's importers.
    pub is_export: bool,
    /// `None` for a library of the file's own package.
    pub package: Option<PackageRef>,
    /// `None` if no library is written, which means the default one.
    pub library: Option<LibraryRef>,
    /// The code of `import Cpp inline "code";`.
    pub inline_code: Option<String>,
    /// The whole declaration.
    pub range: TextRange,
}

/// A package as a header names it: the `Geometry` of `import Geometry;`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PackageRef {
    /// Without `r#`.
    pub name: String,
    /// `Identifier`, `Core` or `Cpp`.
    pub kind: NameKind,
    /// The range of the name.
    pub range: TextRange,
}

/// A library as a header names it: the `"shapes"` of `import library "shapes";`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LibraryRef {
    /// `None` for `library default`.
    pub name: Option<String>,
    /// The range of the string or of `default`.
    pub range: TextRange,
}

/// Reads a file's header, and lexes no further than its end.
pub fn parse_header(text: &str) -> Header {
    let tree = parse_file(&text[..header_len(text)]);
    let mut header = Header::default();
    for decl in tree.file().decls() {
        let has = |modifier| decl.modifiers().any(|written| written.modifier == modifier);
        let (name, specifier) = match decl {
            Decl::Package(decl) => (decl.package(), decl.library()),
            Decl::Library(decl) => (None, decl.library()),
            Decl::Import(decl) => (decl.package(), decl.library()),
            _ => continue,
        };
        let package = name.map(|name| PackageRef { name: name.text().into(), kind: name.kind(), range: name.range() });
        let library = specifier.and_then(library_ref);
        if specifier.is_some() != library.is_some() || (package.is_none() && library.is_none()) {
            continue;
        }
        let range = decl.range();
        if let Decl::Import(import) = decl {
            let inline_code = import.inline_code().map(|code| string_value(code.text()));
            header.imports.push(Import { is_export: has(Modifier::Export), package, library, inline_code, range });
        } else {
            // `impl` once came last.
            let is_impl = has(Modifier::Impl) || decl.node().child_token(SyntaxKind::ImplKw).is_some();
            header.packaging = Some(Packaging { is_impl, package, library, range });
        }
    }
    header
}

fn library_ref(specifier: ast::LibrarySpecifier<'_>) -> Option<LibraryRef> {
    let token = specifier.name().or_else(|| specifier.node().child_token(SyntaxKind::DefaultKw))?;
    Some(LibraryRef { name: specifier.name().map(|name| string_value(name.text())), range: token.range() })
}

fn string_value(text: &str) -> String {
    String::from_utf8_lossy(&literal::string(text)).into_owned()
}

/// Where the first declaration begins that cannot belong to the header.
pub(crate) fn header_len(text: &str) -> usize {
    use SyntaxKind::*;
    let mut lexer = Lexer::new(text, Scope::Body);
    let mut in_header_decl = false;
    let mut len = 0;
    loop {
        let token = lexer.next_token();
        match token.kind {
            Eof => return len,
            Semi => in_header_decl = false,
            PackageKw | LibraryKw | ImportKw => in_header_decl = true,
            Directive => {}
            kind if Modifier::from_keyword(kind).is_some() => {}
            CoreKw | CppKw | InlineKw if in_header_decl => {}
            kind if kind.is_keyword() || !in_header_decl => return len,
            _ => {}
        }
        len = token.end as usize;
    }
}
