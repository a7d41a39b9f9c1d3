//! Semantic tokens. Only the protocol's standard types and modifiers are used, so every theme knows them.

use carbon_ide::{Highlight, SymbolKind};
use carbon_semantics::inspect::Role;
use carbon_syntax::{TextRange, TextSize};
use ls_types::{
    Position, Range, SemanticToken, SemanticTokenModifier as Modifier, SemanticTokenType as Type, SemanticTokens,
    SemanticTokensLegend,
};

use crate::snapshot::Snapshot;

type Test = fn(&Highlight) -> bool;

/// The first that applies is the token's type.
const TYPES: [(Type, Test); 9] = [
    (Type::TYPE_PARAMETER, |it| it.kind == SymbolKind::TypeParameter),
    (Type::PARAMETER, |it| it.is_parameter),
    (Type::NAMESPACE, |it| it.kind == SymbolKind::Namespace),
    (Type::CLASS, |it| it.kind == SymbolKind::Class),
    (Type::INTERFACE, |it| it.kind == SymbolKind::Interface),
    (Type::FUNCTION, |it| it.kind == SymbolKind::Function),
    (Type::METHOD, |it| it.kind == SymbolKind::Method),
    (Type::PROPERTY, |it| it.kind == SymbolKind::Field),
    (Type::VARIABLE, |_| true),
];

const MODIFIERS: [(Modifier, Test); 4] = [
    (Modifier::DECLARATION, |it| it.role == Role::Declaration),
    (Modifier::READONLY, |it| it.kind == SymbolKind::Constant),
    (Modifier::MODIFICATION, |it| it.role == Role::Write),
    (Modifier::DEFAULT_LIBRARY, |it| it.is_in_core),
];

pub fn legend() -> SemanticTokensLegend {
    SemanticTokensLegend { token_types: TYPES.map(|it| it.0).into(), token_modifiers: MODIFIERS.map(|it| it.0).into() }
}

pub fn semantic_tokens(snapshot: &Snapshot, range: Option<Range>) -> SemanticTokens {
    let range = range.map_or(TextRange::up_to(TextSize::new(u32::MAX)), |range| snapshot.text.text_range(range));
    let types = TYPES.map(|it| it.1);
    let modifiers = MODIFIERS.map(|it| it.1);
    let mut previous = Position::default();
    let token = |highlight: Highlight| {
        let start = snapshot.text.position(highlight.range.start());
        let before = std::mem::replace(&mut previous, start);
        SemanticToken {
            delta_line: start.line - before.line,
            delta_start: start.character - if start.line == before.line { before.character } else { 0 },
            // Names are ASCII.
            length: highlight.range.len().into(),
            token_type: types.iter().take_while(|applies| !applies(&highlight)).count() as u32,
            token_modifiers_bitset: modifiers
                .iter()
                .rev()
                .fold(0, |bits, applies| bits << 1 | u32::from(applies(&highlight))),
        }
    };
    let highlights = snapshot.files().into_iter().flat_map(|file| carbon_ide::highlights(&snapshot.db, file, range));
    SemanticTokens { result_id: None, data: highlights.map(token).collect() }
}
