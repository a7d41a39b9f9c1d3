//! Where an assist is asked for, and the way from its edits to an action.

use std::cell::OnceCell;

use carbon_semantics::{Db, File, faults_added_by};
use carbon_syntax::ast::{AstNode, Expr, FunctionDecl};
use carbon_syntax::{Node, SyntaxKind, TextRange, TextSize, Token, parse_file};

use super::code::Code;
use super::layout::formatted;
use crate::actions::{Action, ActionKind};
use crate::edit::{Edit, applied, whole_lines};

pub(crate) struct Site<'a> {
    pub db: &'a dyn Db,
    pub file: File,
    pub text: &'a str,
    /// Without the white space at its ends.
    pub selection: TextRange,
    /// The token at the start of the selection.
    pub token: Token<'a>,
    /// The nodes that hold the selection, from the innermost to a declaration at the top of the file.
    pub ancestors: Vec<Node<'a>>,
    code: OnceCell<Option<Code<'a>>>,
}

impl<'a> Site<'a> {
    /// Parses just the declaration around the selection. One with a syntax error has no assists.
    pub(crate) fn with<T>(
        db: &dyn Db,
        file: File,
        selection: TextRange,
        assist: impl FnOnce(&Site<'_>) -> Option<T>,
    ) -> Option<T> {
        let source = file.source(db);
        let text = &**source.text();
        let selected = text[selection].trim_start();
        let selection = TextRange::at(selection.end() - TextSize::of(selected), TextSize::of(selected.trim_end()));
        let position = source.file_to_outline(selection.start());
        let in_outline = source.outline().file().decls().find(|decl| position < decl.range().end())?;
        let range = source.outline_range_to_file(in_outline.range());
        let tree = parse_file(&text[range]).starting_at(range.start());
        let dialect = file.program(db).options(db).dialect;
        if !range.contains_range(selection) || tree.errors().iter().any(|error| error.applies_to(dialect)) {
            return None;
        }

        let root = tree.node();
        let after = root.token_at(selection.start());
        let is_in_word = after.as_ref().is_some_and(|it| it.token.kind().is_word());
        // A cursor at the end of a word means that word.
        let before = root.token_at(selection.start().checked_sub(1.into()).unwrap_or_default());
        let found = match before {
            Some(before) if selection.is_empty() && !is_in_word && before.token.kind().is_word() => before,
            _ => after?,
        };
        let mut ancestors = found.ancestors;
        ancestors.retain(|node| node.kind() != SyntaxKind::File && node.range().contains_range(selection));
        ancestors.first()?;
        assist(&Site { db, file, text, selection, token: found.token, ancestors, code: OnceCell::new() })
    }

    /// The declaration at the top of the file that holds the selection.
    pub(crate) fn top(&self) -> Node<'a> {
        self.ancestors[self.ancestors.len() - 1]
    }

    pub(crate) fn nearest<T: AstNode<'a>>(&self) -> Option<T> {
        self.ancestors.iter().copied().find_map(T::cast)
    }

    /// The function that the selection is in, with what the checker knows of it.
    pub(crate) fn code(&self) -> Option<&Code<'a>> {
        let outermost = || self.ancestors.iter().rev().copied().find_map(FunctionDecl::cast);
        self.code.get_or_init(|| Some(Code::new(self.db, self.file, outermost()?))).as_ref()
    }

    /// The expression that is selected, neither more nor less.
    pub(crate) fn selected_expr(&self) -> Option<Expr<'a>> {
        Expr::cast(self.ancestors[0]).filter(|expr| expr.range() == self.selection)
    }

    /// `None` if the edits would lose a comment, or bring an error or a warning of the checker.
    pub(crate) fn action(&self, kind: ActionKind, title: impl Into<String>, edits: Vec<Edit>) -> Option<Action> {
        let action = self.unchecked_action(kind, title, edits)?;
        let faults = faults_added_by(self.db, self.file, applied(self.text, &action.edits).into());
        faults.is_empty().then_some(action)
    }

    /// For new code that is left for the user to finish.
    pub(crate) fn unchecked_action(
        &self,
        kind: ActionKind,
        title: impl Into<String>,
        edits: Vec<Edit>,
    ) -> Option<Action> {
        let touched = edits.iter().fold(self.top().range(), |range, edit| range.cover(edit.range));
        let lines = whole_lines(self.text, touched);
        Some(Action::new(kind, title, vec![formatted(self.text, lines, edits)?]))
    }
}
