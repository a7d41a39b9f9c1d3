//! The hover on a RISC-V mnemonic or register.

use carbon_lir::riscv::{find_instruction, find_register};
use carbon_workspace::config::Config;
use carbon_workspace::views::{Options, View};
use ls_types::TextDocumentIdentifier;
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Params {
    pub text_document: Option<TextDocumentIdentifier>,
    pub word: String,
    /// Those of the view that the word is in.
    #[serde(flatten)]
    pub options: Options,
}

#[derive(Serialize)]
pub struct Explanation {
    markdown: String,
}

/// A word may be both a custom instruction and a standard one.
pub fn explain(word: &str, options: Options, config: &Config) -> Option<Explanation> {
    // Other architectures and LLVM's IR have some of the same words, with other meanings.
    options
        .resolve(config)
        .ok()
        .filter(|it| it.view == View::Assembly && it.machine.target.architecture().is_riscv())?;
    let mut sections = Vec::new();
    for extension in &config.codegen.extensions {
        for declared in extension.instructions.iter().filter(|declared| declared.instruction.mnemonic == word) {
            let syntax = declared.instruction.syntax();
            let description = escaped(&declared.description);
            let origin = format!("Custom extension: {}. It computes `{}`.", extension.name, declared.function);
            sections.push([format!("`{syntax}`"), description, origin]);
        }
    }
    if let Some(instruction) = find_instruction(word) {
        let only = instruction.only_on().map(|architecture| format!(", on {architecture} only")).unwrap_or_default();
        let extension = if word.starts_with("c.") { "C, as a 16-bit form of an instruction of " } else { "" };
        let origin = format!("Extension: {extension}{}{only}.", instruction.extension);
        sections.push([format!("`{}`", instruction.syntax), instruction.meaning.replace('*', "×"), origin]);
    }
    if let Some(register) = find_register(word) {
        let (kind, extension) = match register.file {
            'x' => ("integer", "I"),
            'f' => ("float", "F"),
            _ => ("vector", "V"),
        };
        let name = format!("`{word}`: the {kind} register `{}{}`", register.file, register.number);
        sections.push([name, register.role.to_owned(), format!("Extension: {extension}.")]);
    }
    let section =
        |paragraphs: [String; 3]| paragraphs.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join("\n\n");
    let markdown = sections.into_iter().map(section).collect::<Vec<_>>().join("\n\n---\n\n");
    (!markdown.is_empty()).then_some(Explanation { markdown })
}

/// A user's description stays text.
fn escaped(text: &str) -> String {
    let escape = |character: char| {
        if character.is_ascii_punctuation() { format!("\\{character}") } else { character.to_string() }
    };
    text.split_whitespace().collect::<Vec<_>>().join(" ").chars().map(escape).collect()
}
