//! Keywords and type literals, with the code that usually follows each.

use super::context::{Context, Position};
use super::{Completion, CompletionKind, FollowUp, Group, Offer, Rank};
use crate::matching::{Fit, fit};

/// Each is a snippet that begins with its keyword. A tab stands for one level of indentation.
type Words = &'static [&'static str];

const HEADER: Words = &["import $0;", "library \"$0\";", "package $0;", "namespace $0;", "export", "extern", "private"];
const FUNCTION: Words = &["fn ${1:Name}(${2:n: i32}) -> ${3:i32} {\n\t$0\n}"];
const METHOD: Words = &["fn ${1:Name}(${2:self}) -> ${3:i32} {\n\t$0\n}"];
const DECLARATIONS: Words = &[
    "var ${1:name}: ${2:i32};",
    "let ${1:name}: ${2:i32} = $0;",
    "class ${1:Name} {\n\t$0\n}",
    "interface ${1:Name} {\n\t$0\n}",
    "choice ${1:Name} {\n\t$0\n}",
    "constraint ${1:Name} {\n\t$0\n}",
    "alias ${1:Name} = $0;",
];
const OUTER: Words = &["impl ${1:Type} as ${2:Interface} {\n\t$0\n}"];
const MODIFIERS: Words = &["abstract", "base", "final", "eval", "musteval"];
const MEMBERS: Words = &[
    "impl as ${1:Interface} {\n\t$0\n}",
    "extend",
    "adapt $0;",
    "require impls $0;",
    "virtual",
    "override",
    "default",
    "private",
    "protected",
    "static",
];
const STATEMENTS: Words = &[
    "return",
    "if ($1) {\n\t$0\n}",
    "else {\n\t$0\n}",
    "while ($1) {\n\t$0\n}",
    "for (${1:item}: ${2:i32} in $3) {\n\t$0\n}",
    "break",
    "continue",
    "returned var ${1:name}: $0;",
];
const VALUES: Words = &["true", "false", "not", "package"];
const OPERANDS: Words = &["if $1 then $2 else $0", "ref", "const", "partial", "forall [$0]", "array($1, $2)", "type"];
const TYPES: Words = &[
    "bool", "char", "str", "i8", "i16", "i32", "i64", "i128", "u8", "u16", "u32", "u64", "u128", "f16", "f32", "f64",
    "f128",
];
const OPERATORS: Words = &["as", "and", "or", "then", "else", "in", "where", "impls", "unsafe as"];
const RECEIVERS: Words = &["self", "ref self"];

fn words_at(position: Position) -> &'static [Words] {
    match position {
        Position::TopLevel => &[FUNCTION, DECLARATIONS, OUTER, HEADER, MODIFIERS],
        Position::Member => &[METHOD, DECLARATIONS, MEMBERS, MODIFIERS],
        Position::Statement => &[STATEMENTS, FUNCTION, DECLARATIONS, OUTER, VALUES],
        Position::Operand => &[VALUES, TYPES, OPERANDS],
        Position::AfterOperand => &[OPERATORS],
        Position::Receiver => &[RECEIVERS],
        Position::Import | Position::AfterPackage => &[&["library \"$0\""]],
        Position::AfterPeriod
        | Position::NewName
        | Position::HeaderName
        | Position::LibraryName { .. }
        | Position::BuiltinName => &[],
    }
}

pub(super) fn offers<'a>(context: &Context<'a>) -> impl Iterator<Item = Offer<'a>> {
    // A snippet would double what follows a keyword that is being changed.
    let rest_of_line = context.text[context.word.end().into()..].lines().next().unwrap_or_default();
    let has_room = !rest_of_line.contains(|it: char| it.is_alphanumeric() || it == '(');
    let has_semicolon = rest_of_line.trim_start().starts_with(';');
    let words = words_at(context.position).iter().flat_map(|words| words.iter().enumerate());
    words.filter_map(move |(order, &snippet)| -> Option<Offer<'a>> {
        let keyword = snippet.split([' ', '(', ';']).next()?;
        let fit = fit(keyword, context.typed).filter(|&fit| fit != Fit::Scattered)?;
        let rank = Rank { has_other_type: fit != Fit::Whole, ..Rank::new(keyword, fit, Group::Keyword(order)) };
        let snippet = if has_semicolon { snippet.trim_end_matches(';') } else { snippet };
        // A file's own `library` has a new name.
        let is_import = keyword == "import" || matches!(context.position, Position::Import | Position::AfterPackage);
        let then = is_import.then_some(FollowUp::Complete);
        let snippet = (has_room && snippet != keyword).then(|| snippet.to_owned());
        Some((
            rank,
            Box::new(move || Completion { snippet, then, ..Completion::new(keyword, CompletionKind::Keyword) }),
        ))
    })
}
