//! Markdown about builtins, for hovers, the command line and `docs/reference/builtins.md`.

use crate::builtin::{Builtin, When};
use crate::families::FAMILIES;

const INTRODUCTION: &str = r#"# Builtin functions

<!-- Generated. To update: UPDATE_EXPECT=1 cargo test -p carbon-builtins -->

A function whose body is `= "name";` is a builtin, and any package may declare one. Core's operators and conversions
all end in these. `carbon-analyzer builtins NAME` prints one entry of this page. To add one, see
[Adding a builtin](../contributing/adding-a-builtin.md).

- A signature covers the run-time parameters, `self` first. Generic parameters are not counted.
- A placeholder such as `I` stands for the same type wherever it repeats. Its width may be symbolic.
- An adapter matches whatever its adapted type matches, so `char` matches `u8`. `const T` does not match `T`.
- The `s` or `u` in a name such as `int.sdiv` says how the bits are read, whatever the operands' type.
- The diagnostics named here need constant operands. Nothing is checked at run time.
"#;

impl Builtin {
    /// `int.sdiv(lhs: I, rhs: I) -> I`
    pub fn header(&self) -> String {
        format!("{}{}", self.name, self.signature)
    }

    /// The signature, documentation and example, as Markdown.
    pub fn describe(&self) -> String {
        let legend = self.signature.legend();
        let legend = if legend.is_empty() { legend } else { format!("- {legend}.\n") };
        let when = match self.when {
            When::CompileTime => "Compile time only",
            When::EitherIfSized => "Compile time or run time, but only compile time if a literal type is involved",
            When::Either => "Compile time or run time",
            When::RunTime => "Run time only: a call is never a constant",
        };
        let symbolic = if self.stays_symbolic { " Symbolic operands give a symbolic constant." } else { "" };
        let extension = match self.is_extension() {
            true => "- An extension: the official compiler rejects it, and it needs `extension-builtins = true`.\n",
            false => "",
        };
        let header = self.header();
        let documentation = self.documentation();
        let example = self.example_file();
        format!("`{header}`\n\n{documentation}\n\n{legend}- {when}.{symbolic}\n{extension}\n```carbon\n{example}```\n")
    }
}

/// The text of `docs/reference/builtins.md`.
pub fn reference_page() -> String {
    let mut page = format!("{INTRODUCTION}\n| Family | Builtins |\n|---|---|\n");
    for family in FAMILIES {
        let link = |builtin: &Builtin| format!("[`{}`](#{})", builtin.name, builtin.name.replace('.', ""));
        let links: Vec<_> = family.builtins.iter().map(link).collect();
        page += &format!("| {} | {} |\n", family.title, links.join(" "));
    }
    for family in FAMILIES {
        page += &format!("\n## {}\n", family.title);
        for builtin in family.builtins {
            page += &format!("\n### {}\n\n{}", builtin.name, builtin.describe());
        }
    }
    page
}
