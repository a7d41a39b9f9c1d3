//! Old spellings that parse today. Each gets the compiler's error with a fix, and then the meaning that it once had.

use carbon_syntax::ast::{self, AstNode};
use carbon_syntax::{Node, SyntaxKind};

use super::Checker;
use crate::base::cpp;
use crate::base::db::{Db, File, Program};
use crate::base::diagnostic::Fix;
use crate::base::ir::ExprId;
use crate::base::libraries::{has_missing_imports, imports, unit};
use crate::base::pool::{Name, Val};
use crate::base::span::Span;
use crate::check::solver::checking::Checking;

pub(crate) fn write(range: Span, replacement: &str) -> Option<Fix<Span>> {
    Some(Fix { title: format!("Write `{replacement}`"), range, replacement: replacement.to_owned() })
}

/// Whether a name is one of the user's own that is out of scope here: the file declares it somewhere, or a library
/// does that the file imports or that is of its package.
///
/// ```carbon
/// fn Greet(name: String);  // Not `str`.
/// class String {}
/// ```
#[salsa::tracked(returns(copy))]
pub(super) fn is_own_name(db: &dyn Db, file: File, name: Name) -> bool {
    let imports = imports(db, file);
    let is_of_package = |&other: &File| unit(db, other).root == imports.unit.root && !unit(db, other).is_impl;
    let imported = imports.imports.iter().filter_map(|import| import.file);
    let imported = imported.filter(|&other| !unit(db, other).root.is_in_core());
    [file].into_iter().chain(imported).any(|other| declares(db, other, name))
        || libraries_declaring(db, file.program(db), name, imports.unit.root.is_in_core()).iter().any(is_of_package)
}

/// Whether the user may mean a name that we can't see, or that lacks only a qualifier, such as `Cpp.String`.
#[salsa::tracked(returns(copy))]
pub(super) fn may_be_own_name(db: &dyn Db, file: File, name: Name) -> bool {
    has_missing_imports(db, file)
        || cpp::imports_any(db, file)
        || !libraries_declaring(db, file.program(db), name, false).is_empty()
}

/// The files of libraries, those of `Core` or else all others, that declare a name anywhere.
#[salsa::tracked(returns(deref))]
fn libraries_declaring(db: &dyn Db, program: Program, name: Name, of_core: bool) -> Vec<File> {
    let is_searched = |&file: &File| unit(db, file).root.is_in_core() == of_core && file.header(db).packaging.is_some();
    program.files(db).iter().copied().filter(is_searched).filter(|&file| declares(db, file, name)).collect()
}

#[salsa::tracked(returns(copy))]
fn declares(db: &dyn Db, file: File, name: Name) -> bool {
    let source = file.source(db);
    let word = db.pool().text(name);
    let is_in = |tree: Node<'_>| {
        let is_use = |node: &Node<'_>| ast::Expr::cast(*node).is_some() || node.kind() == SyntaxKind::StructField;
        let names = tree.descendants().filter(|node| !is_use(node)).flat_map(Node::child_tokens);
        names.filter_map(ast::Name::new).any(|declared| declared.text() == word)
    };
    let mut bodies = source.bodies().iter().filter(|body| body.text.contains(word));
    source.text().contains(word) && (is_in(source.outline().node()) || bodies.any(|it| is_in(it.text.parse().node())))
}

impl Checker<'_, '_> {
    /// What a name that nothing declares once stood for.
    pub(super) fn old_name(&mut self, name: Name, span: Span) -> Option<ExprId> {
        let old = self.pool.text(name);
        let (spelling, value) = match old {
            "String" | "Type" if is_own_name(self.db, self.file, name) => return None,
            "String" => ("str", self.silently(|checker| checker.builder.solver.core_type(Name::String, None, span))?),
            "Type" => ("type", Val::TYPE),
            "Print" => {
                report!(self, NameNotFound, span, "nothing named `Print` is in scope")
                    .note("write `Core.Print(n)` for an `i32` or `Core.PrintStr(s)` for a string, after `import Core library \"io\";`");
                return Some(self.builder.error(span));
            }
            _ => return self.foreign_name(name, span),
        };
        let fix = if may_be_own_name(self.db, self.file, name) { None } else { write(span, spelling) };
        report!(self, NameNotFound, span, "`{old}` is now written `{spelling}`").fix = fix;
        Some(self.builder.constant(value, span))
    }
}
