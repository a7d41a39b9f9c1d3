//! What kind of thing each name is, for colouring. Keywords, literals and comments are left to the editor's grammar.

use carbon_semantics::inspect::{Reference, Role, Symbol, references_in};
use carbon_semantics::{Db, File};
use carbon_syntax::TextRange;

use crate::spelling::is_keyword;
use crate::symbol::SymbolKind;

/// A name, with what an editor needs to colour it by its meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Highlight {
    /// Where the name is written.
    pub range: TextRange,
    /// What it names.
    pub kind: SymbolKind,
    /// Whether it is declared, read or changed here.
    pub role: Role,
    /// Whether it names a parameter.
    pub is_parameter: bool,
    /// Whether the package `Core` declares it.
    pub is_in_core: bool,
}

/// In source order.
pub fn highlights(db: &dyn Db, file: File, range: TextRange) -> Vec<Highlight> {
    let text = file.source(db).text();
    let is_name = |it: &Reference| it.role != Role::Implied && !is_keyword(&text[it.range]);
    let highlight = |Reference { range, symbol, role, meaning, .. }| Highlight {
        range,
        kind: SymbolKind::of(db, meaning),
        role,
        is_parameter: matches!(symbol, Symbol::Parameter { .. }),
        is_in_core: matches!(symbol, Symbol::Entity(entity) if entity.is_in_core()),
    };
    references_in(db, file, range).into_iter().filter(is_name).map(highlight).collect()
}
