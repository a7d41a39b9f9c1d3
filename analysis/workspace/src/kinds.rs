//! The diagnostics that arise from reading files, and the list of every layer's kinds.

use std::sync::LazyLock;

use carbon_diagnostics::Kind;
use carbon_semantics::Diagnostic;
use carbon_syntax::TextRange;

carbon_diagnostics::diagnostic_kinds! {
    /// A file is not valid UTF-8, which the compiler accepts in comments and strings. The first bad byte is reported.
    /// The file is checked with U+FFFD in place of each, and is never rewritten.
    Warning InvalidUtf8 as "invalid-utf8";
    /// A comment holds a lone CR. An editor starts a new line there, but for the compiler the comment goes on to the
    /// next LF, so what looks like code is not checked. The first one is reported.
    Warning CrInComment as "cr-in-comment";
    /// A file was not checked: it cannot be read, is saved as UTF-16, or is larger than 32 MiB. The other files are
    /// still checked, and `check` exits with status 2.
    Error UnreadableFile as "unreadable-file";
    /// A test file's `// INCLUDE-FILE:` line names a `.carbon` file that cannot be read. The path counts from the root
    /// of the repository, and is tried from each folder above the test.
    Warning MissingInclude as "missing-include";
    /// A test file's `// CHECK:STDERR:` line announces an error or a warning that is not found. The test may be out of
    /// date, or we may differ from the compiler. Only the editor shows this, and always as a hint.
    Hint UnmetExpectation as "unmet-expectation";
    /// A comment line that starts with `// carbon-analyzer:` is malformed, or names something other than a warning.
    /// Its form is `// carbon-analyzer: allow(CODE, CODE)`, and it silences those warnings on the next line.
    Warning InvalidAllow as "invalid-allow" => "// carbon-analyzer: allow(NameNotFound)";
    /// No name that an import brings is in the file, or in its library's impl files. An `export import` and C++ are not
    /// reported, nor is a library that has variables, or only impls. A file with errors is left alone.
    Warning UnusedImport as "unused-import" => "import Core library \"io\";";
    /// A custom instruction in `carbon-analyzer.toml` names a function that this file lacks, or whose parameters,
    /// result or effects don't suit the instruction. No code is generated while its extension is turned on.
    Warning InvalidInstruction as "invalid-instruction";
}

/// With no range, it is about the file as a whole.
pub fn diagnostic(kind: &'static Kind, range: impl Into<Option<TextRange>>, message: String) -> Diagnostic {
    Diagnostic::new(kind, range.into(), message)
}

/// Every kind of diagnostic, ordered by code.
pub fn all() -> &'static [&'static Kind] {
    static ALL: LazyLock<Vec<&Kind>> = LazyLock::new(|| {
        let mut kinds = [KINDS, carbon_syntax::KINDS, carbon_builtins::KINDS, carbon_lower::kinds::KINDS].concat();
        kinds.extend(carbon_semantics::kinds::all());
        kinds.sort_by_key(|kind| kind.code.to_ascii_lowercase());
        kinds.dedup();
        kinds
    });
    &ALL
}
