//! `package`, `library`, `import` and `export`, and where in a file they may stand.

use super::pattern::DefaultPhase;
use text_size::TextRange;

use super::{decl, old};
use crate::{
    SyntaxKind::{self, *},
    kinds::*,
    parser::Parser,
};

#[derive(Default)]
pub(super) struct FileState {
    imports: Imports,
    /// Whether the file has a `package` or `library` declaration without `impl`.
    is_api: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Imports {
    #[default]
    Allowed,
    TooLate,
    /// A run of late imports gets one error.
    Reported,
}

impl FileState {
    /// The state inside braces. An `export` there is the checker's to refuse.
    pub fn nested() -> Self {
        FileState { imports: Imports::TooLate, is_api: true }
    }

    pub fn end_imports(&mut self) {
        self.imports = Imports::TooLate;
    }
}

fn has_modifier(p: &Parser<'_>, start: usize, modifier: SyntaxKind) -> bool {
    p.tokens_since(start).iter().any(|token| token.kind == modifier)
}

/// The range from the declaration's first token, at `start`, to its introducer.
fn head_range(p: &Parser<'_>, start: usize) -> TextRange {
    p.tokens_since(start).first().map_or(p.here(), |first| first.range().cover(p.here()))
}

/// `package Name library "name";` or `library "name";`
pub(super) fn package_or_library(p: &mut Parser<'_>, start: usize, state: &mut FileState) -> SyntaxKind {
    if start > 0 {
        let message = format!("a `{}` declaration must be the first thing in its file", p.text());
        p.error_at(PackageTooLate, head_range(p, start), message);
        return ignore(p);
    }
    state.is_api = !has_modifier(p, start, ImplKw);
    let kind = if p.eat(PackageKw) { PackageDecl } else { LibraryDecl };
    if kind == LibraryDecl {
        library_or_default(p);
    } else if at_package_name(p) {
        package_and_library(p);
    } else {
        p.expected(ExpectedIdentifierAfterPackage, "the name of the package");
    }
    if p.nth(1) == Semi && (p.at(ImplKw) || p.at_word("api")) {
        state.is_api &= !p.at(ImplKw);
        old::file_role(p);
    }
    p.end_construct(ExpectedDeclSemi);
    kind
}

pub(super) fn import(p: &mut Parser<'_>, start: usize, state: &mut FileState) -> SyntaxKind {
    if state.imports != Imports::Allowed {
        if std::mem::replace(&mut state.imports, Imports::Reported) == Imports::TooLate {
            p.error_at(ImportTooLate, head_range(p, start), "an `import` must come before all other declarations");
        }
        return ignore(p);
    }
    let is_export = has_modifier(p, start, ExportKw);
    if is_export {
        check_may_export(p, start, state);
    }
    p.bump();
    if p.at(LibraryKw) {
        library_or_default(p);
    } else if at_package_name(p) {
        if is_export {
            p.error(ExportImportPackage, "`export import` cannot name a package; it takes a library of this one");
        }
        if !package_and_library(p) && p.eat(InlineKw) {
            p.expect(StringLiteral, ExpectedStringAfterInline, "a string of code after `inline`");
        }
    } else {
        p.expected(ExpectedIdentifierAfterImport, "a package name or `library`");
    }
    p.end_construct(ExpectedDeclSemi);
    ImportDecl
}

/// `export Name;`
pub(super) fn export(p: &mut Parser<'_>, start: usize, state: &FileState) -> SyntaxKind {
    check_may_export(p, start, state);
    p.bump();
    decl::name(p, DefaultPhase::Runtime);
    p.end_construct(ExpectedDeclSemi);
    ExportDecl
}

fn check_may_export(p: &mut Parser<'_>, start: usize, state: &FileState) {
    if !state.is_api {
        p.error_at(ExportFromImpl, head_range(p, start), "only the API file of a library can `export`");
    }
}

/// A declaration in the wrong place has no effect.
fn ignore(p: &mut Parser<'_>) -> SyntaxKind {
    p.bump();
    p.skip_construct();
    ErrorDecl
}

fn at_package_name(p: &Parser<'_>) -> bool {
    matches!(p.kind(), Ident | CoreKw | CppKw)
}

/// Returns whether a library follows the package's name.
fn package_and_library(p: &mut Parser<'_>) -> bool {
    p.bump();
    let has_library = p.at(LibraryKw);
    if has_library {
        named_library(p);
    } else if p.at(StringLiteral) {
        p.expected(MissingLibraryKeyword, "`library` before the library's name");
    }
    has_library
}

/// `library "name"`
fn named_library(p: &mut Parser<'_>) {
    let mark = p.start();
    p.bump();
    p.expect(StringLiteral, ExpectedLibraryName, "the name of the library, in quotes");
    p.finish(mark, LibrarySpecifier);
}

/// `library "name"` or `library default`
pub(super) fn library_or_default(p: &mut Parser<'_>) {
    let mark = p.start();
    p.bump();
    if !p.eat(DefaultKw) {
        p.expect(StringLiteral, ExpectedLibraryNameOrDefault, "`default` or the name of the library, in quotes");
    }
    p.finish(mark, LibrarySpecifier);
}
