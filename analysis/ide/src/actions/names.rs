//! Fixes for a name that is not found.

use carbon_semantics::pool::Name;
use carbon_semantics::{Detail, kinds};
use carbon_syntax::ast::{AstNode, Decl, StructLiteralExpr};
use carbon_syntax::{SyntaxKind, TextRange, TextSize};

use super::{Action, Problem};
use crate::declaration::{header_tokens, one_line};
use crate::edit::{Edit, insert_above};
use crate::importable::{import_adder, importables};
use crate::spelling::spell_name;
use crate::tokens::{qualifier_before, with_token_at, without_raw_prefix, word_at};

/// More would bury the other actions.
const MAX_IMPORTS: usize = 8;

/// Takes up the checker's suggestion.
pub(super) fn correct_spelling(problem: Problem<'_>) -> Option<Action> {
    let Some(Detail::Misspelling { written, meant }) = problem.diagnostic.detail else { return None };
    let range = match problem.diagnostic.kind {
        kind if kind == kinds::StructInitUnexpectedFieldInLiteral => designator(problem, written)?,
        kind if kind == kinds::StructInitUnexpectedFieldInConversion => return None,
        _ => word_at(problem.text, problem.range.end()),
    };
    let pool = problem.db.pool();
    let is_special = ["self", "Self", "Core", "Cpp", "base"].contains(&pool.text(meant));
    let meant = if is_special { pool.text(meant).to_owned() } else { spell_name(pool, meant) };
    (!range.is_empty()).then(|| Action::fix(format!("Change to `{meant}`"), vec![Edit::replace(range, meant)]))
}

/// Where the struct literal that the problem is about has the field `name`.
fn designator(Problem { db, file, range, .. }: Problem<'_>, name: Name) -> Option<TextRange> {
    with_token_at(file.source(db), range.start(), |found, in_file| {
        let mut names = StructLiteralExpr::cast(found.ancestors[0])?.fields().filter_map(|field| field.name());
        names.find(|it| it.text() == db.pool().text(name)).map(|it| in_file(it.range()))
    })
}

pub(super) fn add_import(Problem { db, file, text, range, .. }: Problem<'_>) -> Vec<Action> {
    let word = word_at(text, range.end());
    let name = without_raw_prefix(&text[word]);
    let (qualifier, _) = qualifier_before(text, word.start());
    let written = (!qualifier.is_empty()).then_some(&qualifier[..]);
    let named = importables(db, file, written, |entry| without_raw_prefix(&entry.name) == name);
    let mut found: Vec<_> = named
        .into_iter()
        .map(|it| ((written.is_none() && !it.qualifier.is_empty()).then(|| it.path()), it.import))
        .collect();
    // The name may be that of a package, which the next name then tells the library of.
    if text[word.end().into()..].starts_with('.') {
        let next = &text[word_at(text, word.end() + TextSize::of('.'))];
        let path = [&qualifier[..], &[name]].concat();
        let members: Vec<_> = importables(db, file, Some(&path), |entry| *entry.name == *next)
            .into_iter()
            .map(|it| (None, it.import))
            .collect();
        if !members.is_empty() {
            found = members;
        }
    }
    found.dedup();

    let import_edit = import_adder(db, file);
    let action = |(path, import): (Option<String>, Option<String>)| {
        let title = match (&import, &path) {
            (Some(import), Some(path)) => format!("Add `{import}` and write `{path}`"),
            (Some(import), None) => format!("Add `{import}`"),
            (None, Some(path)) => format!("Change to `{path}`"),
            (None, None) => return None,
        };
        let edits = [import.as_deref().map(&import_edit), path.map(|path| Edit::replace(word, path))];
        Some(Action::fix(title, edits.into_iter().flatten().collect()))
    };
    found.into_iter().filter_map(action).take(MAX_IMPORTS).collect()
}

pub(super) fn declare_earlier(Problem { db, file, diagnostic, range, .. }: Problem<'_>) -> Option<Action> {
    let source = file.source(db);
    let label = diagnostic.labels.first().filter(|label| label.file == file)?;
    let top_level = |offset| {
        let mut ancestors = source.outline().node().token_at(source.file_to_outline(offset))?.ancestors;
        ancestors.pop();
        Decl::cast(ancestors.pop()?)
    };
    let user = top_level(range.start())?;
    let later = top_level(label.range.start())?;
    let name = later.name()?.last_part()?.name()?;
    let can_come_first = matches!(later, Decl::Function(_) | Decl::Class(_) | Decl::Interface(_) | Decl::Constraint(_));
    if !can_come_first || source.outline_range_to_file(name.range()) != label.range {
        return None;
    }
    let is_for_definitions = |kind| matches!(kind, SyntaxKind::UnusedKw | SyntaxKind::BaseKw | SyntaxKind::AbstractKw);
    let header =
        one_line(header_tokens(later.node()).filter(|token| !is_for_definitions(token.kind())), |it| it.text().into());
    let edit = insert_above(source, user.range().start(), &format!("{header};"));
    Some(Action::fix(format!("Add a forward declaration of `{}`", name.text()), vec![edit]))
}
