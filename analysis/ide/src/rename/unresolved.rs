//! Names whose meaning the checker can't give. A rename could miss such a name, or capture it, with no error to show it.
//!
//! ```carbon
//! fn Show[template T: type](x: T) { x.Get(); }  // Each caller decides which `Get` this is.
//! match (n) { default => { Get(); } }           // The arms are not checked.
//! ```

use carbon_semantics::inspect::{Symbol, connected, meaning_of, references_where};
use carbon_semantics::pool::EntityKind;
use carbon_semantics::{Database, Db, File};
use carbon_syntax::{Node, Source, SyntaxKind, TextRange, TextSize, TokenAt};

use super::{holds_word, show_place};
use crate::search::{Search, Threads, is_in, words_in};
use crate::tokens::{with_token_at, with_tree_at};

/// Why the symbol of `search` can't safely get the name `new_name`, if it can't.
pub(super) fn objection(
    db: &Database,
    threads: &impl Threads,
    origin: File,
    search: &Search,
    new_name: &str,
) -> Option<String> {
    let reaching = search.files(db);
    let mut files = reaching.clone();
    // A template need not import the types that it is used with.
    if is_member(db, search.symbol) {
        let others = reaching.iter().copied().take(1).chain([origin]).flat_map(|file| connected(db, file));
        files.extend(others.filter(|&file| holds_word(db, file, "template")));
    }
    files.sort_by_key(|file| file.path(db));
    files.dedup();
    let objections = threads.map_files(db, &files, |db, file| {
        [&search.name, new_name].into_iter().find_map(|word| {
            let text = file.source(db).text();
            let words = search.reach_in(db, file).into_iter().flat_map(|range| words_in(text, range, word));
            let offsets: Vec<_> = words.collect();
            let known = references_where(db, file, &offsets);
            let is_known = |offset: &TextSize| known.binary_search_by_key(offset, |it| it.range.start()).is_ok();
            offsets.into_iter().filter(|offset| !is_known(offset)).find_map(|offset| {
                let reason = doubt(db, file, offset, search.symbol, reaching.contains(&file))?;
                Some(format!("the `{word}` at {} {reason}", show_place(db, file, offset)))
            })
        })
    });
    objections.into_iter().flatten().next()
}

/// Whether a template's argument can have it as a member.
fn is_member(db: &dyn Db, symbol: Symbol) -> bool {
    match symbol {
        Symbol::Entity(entity) => !is_in(db, entity, EntityKind::Namespace),
        symbol => matches!(symbol, Symbol::StructField { .. }),
    }
}

/// Why the word at `offset`, which refers to nothing that is known, may have to do with `symbol`.
fn doubt(db: &dyn Db, file: File, offset: TextSize, symbol: Symbol, can_reach: bool) -> Option<&'static str> {
    let is_cpp_that_uses_carbon = |found: TokenAt<'_>, _: &dyn Fn(_) -> _| {
        Some(found.token.kind() == SyntaxKind::StringLiteral && found.token.text().contains("Carbon::"))
    };
    if can_reach
        && matches!(symbol, Symbol::Entity(_))
        && with_token_at(file.source(db), offset, is_cpp_that_uses_carbon)?
    {
        return Some("is in C++ that uses Carbon's names");
    }
    let (expression, is_qualified) = with_token_at(file.source(db), offset, |found, in_file| {
        if found.token.kind() != SyntaxKind::Ident {
            return None;
        }
        let mut around = found.ancestors.iter();
        let parent = around.next()?;
        match parent.kind() {
            SyntaxKind::NameExpr => Some((in_file(parent.range()), false)),
            SyntaxKind::MemberExpr | SyntaxKind::DesignatorExpr => Some((in_file(parent.range()), true)),
            SyntaxKind::StructField => Some((in_file(around.next()?.range()), true)),
            _ => None,
        }
    })?;
    let can_name_it = match symbol {
        Symbol::Local { .. } | Symbol::Parameter { .. } => !is_qualified,
        Symbol::StructField { .. } => is_qualified,
        Symbol::Entity(_) => true,
    };
    if is_member(db, symbol) && is_in_template(file.source(db), expression) {
        Some("depends on the arguments of a template")
    } else if can_reach && can_name_it && meaning_of(db, file, expression).is_none_or(|it| it.ty.is_error()) {
        Some("is in code that is not checked")
    } else {
        None
    }
}

/// Whether the word `template` comes before it in its body, or in the signature of a declaration around it.
fn is_in_template(source: &Source, expression: TextRange) -> bool {
    let has_word = |node: Node<'_>| node.tokens().any(|token| token.kind() == SyntaxKind::TemplateKw);
    let is_in = |tree: Node<'_>, position: TextSize| {
        let around = tree.token_at(position).into_iter().flat_map(|found| found.ancestors);
        let scopes = around.filter(|node| !matches!(node.kind(), SyntaxKind::File | SyntaxKind::DeclBlock));
        let mut before = scopes.flat_map(Node::children).filter(|part| part.range().end() <= position);
        before.any(has_word)
    };
    is_in(source.outline().node(), source.file_to_outline(expression.start()))
        || with_tree_at(source, expression.start(), is_in)
}
