//! The warning for an import that nothing needs.

use carbon_semantics::{Database, Diagnostic, File, Fix};
use carbon_syntax::{TextRange, TextSize};

use crate::kinds;

pub(super) fn unused(db: &Database, file: File) -> Vec<Diagnostic> {
    // A test of the toolchain often imports just to see that it can.
    if file.program(db).options(db).whole_program {
        return Vec::new();
    }
    let text = file.source(db).text();
    let warn = |range: TextRange| {
        let after = &text[range.end().into()..];
        let rest = after.strip_prefix("\r\n").or(after.strip_prefix('\n')).unwrap_or(after);
        let line = TextRange::new(range.start(), TextSize::of(&**text) - TextSize::of(rest));
        let fix = Fix { title: "Remove the import".to_owned(), range: line, replacement: String::new() };
        let message = "nothing that this import brings is used".to_owned();
        Diagnostic { fix: Some(fix), ..kinds::diagnostic(kinds::UnusedImport, range, message) }
    };
    carbon_ide::unused_imports(db, file).into_iter().map(warn).collect()
}
