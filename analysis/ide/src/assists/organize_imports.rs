//! Sorts a file's imports, and drops those that are repeated or unused. A comment moves with the import below it.

use carbon_semantics::inspect::header_of;
use carbon_semantics::{Db, File};
use carbon_syntax::ast::NameKind;
use carbon_syntax::{Import, TextRange, TextSize};

use crate::actions::{Action, ActionKind};
use crate::edit::{Edit, line_end, line_ending, line_start};
use crate::imports::unused_imports;

/// `None` if they are in order, or share a line with other code.
pub fn organize_imports(db: &dyn Db, file: File) -> Option<Action> {
    let text = &**file.source(db).text();
    let imports = &header_of(db, file).imports;
    let whole = TextRange::new(start_with_comment(text, imports.first()?), line_end(text, imports.last()?.range.end()));
    let unused = unused_imports(db, file);

    let mut kept: Vec<(&Import, &str)> = Vec::new();
    let mut start = whole.start();
    for import in imports {
        let end = line_end(text, import.range.end());
        let after = text[TextRange::new(import.range.end(), end)].trim();
        if start > import.range.start() || !after.is_empty() && !after.starts_with("//") {
            return None;
        }
        let lines = text[TextRange::new(start, end)].trim();
        let has_comment = TextSize::of(lines) != import.range.len();
        let is_repeated =
            kept.iter().any(|(other, _)| order(other) == order(import) && other.is_export == import.is_export);
        let is_needless = unused.contains(&import.range) || is_repeated && !is_cpp(import);
        if has_comment || !is_needless {
            kept.push((import, lines));
        }
        start = end;
    }
    kept.sort_by_key(|(import, _)| order(import));

    let new = Vec::from_iter(kept.iter().map(|(_, lines)| *lines)).join(line_ending(text));
    let rest = &text[whole.end().into()..];
    let blank = if new.is_empty() { TextSize::of(rest) - TextSize::of(rest.trim_start()) } else { 0.into() };
    let edit = Edit::replace(TextRange::new(whole.start(), whole.end() + blank), &new);
    (new != text[whole]).then(|| Action::new(ActionKind::OrganizeImports, "Organize imports", vec![edit]))
}

/// A comment directly above the import is its own, unless it heads the file, as a licence does.
fn start_with_comment(text: &str, import: &Import) -> TextSize {
    let start = line_start(text, import.range.start());
    let comment = text[..start.into()].split_inclusive('\n').rev().take_while(|line| line.starts_with("//"));
    let above = start - comment.map(TextSize::of).sum::<TextSize>();
    if above == TextSize::new(0) { start } else { above }
}

fn is_cpp(import: &Import) -> bool {
    import.package.as_ref().is_some_and(|package| package.kind == NameKind::Cpp)
}

/// `Core`, C++, other packages, and then the file's own. One header may need another, so C++ keeps its order.
fn order(import: &Import) -> (u8, &str, Option<&str>) {
    let library = import.library.as_ref().and_then(|library| library.name.as_deref());
    match &import.package {
        Some(package) if package.kind == NameKind::Core => (0, "", library),
        Some(package) if package.kind == NameKind::Cpp => (1, "", None),
        Some(package) => (2, &package.name, library),
        None => (3, "", library),
    }
}
