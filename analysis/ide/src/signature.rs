//! The signature of the call that is being typed.

use std::ops::Range;

use carbon_semantics::inspect::{Meaning, called_function, function_of, meaning_of};
use carbon_semantics::pool::View;
use carbon_semantics::{Db, File};
use carbon_syntax::ast::{AstNode, CallExpr, Decl};
use carbon_syntax::{SyntaxKind, TextRange, TextSize, Token};

use crate::cpp;
use crate::declaration::{header_tokens, one_line, with_declaration, written};
use crate::tokens::with_token_at;

/// The signature of the function whose arguments are being written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SignatureHelp {
    /// The signature as one line of text.
    pub label: String,
    /// The comment above the declaration.
    pub documentation: String,
    /// Byte ranges of the label.
    pub parameters: Vec<Range<usize>>,
    /// It is past the last parameter if there are too many arguments.
    pub active: usize,
}

/// Only a C++ function has several.
pub fn signature_help(db: &dyn Db, file: File, offset: TextSize) -> Vec<SignatureHelp> {
    let Some((callee, argument)) = call_around(db, file, offset) else { return Vec::new() };
    match meaning_of(db, file, callee) {
        Some(Meaning { ty, .. })
            if let View::TypeOf { named } = db.pool().view(ty)
                && let Some(set) = db.pool().entity_of(named).filter(|entity| entity.is_cpp()) =>
        {
            cpp::signatures(db, file, set, argument)
        }
        meaning => Vec::from_iter(meaning.and_then(|meaning| signature_of(db, meaning, argument))),
    }
}

fn signature_of(db: &dyn Db, meaning: Meaning, argument: usize) -> Option<SignatureHelp> {
    let pool = db.pool();
    let View::TypeOf { named } = pool.view(meaning.ty) else { return None };
    let entity = called_function(db, named).or(pool.entity_of(named))?;
    // A method that is bound to an object is no constant.
    let is_bound = meaning.value.is_none() && function_of(db, entity).is_some_and(|function| function.has_self);
    let documentation = written(db, entity)?.comment.join("\n");
    with_declaration(db, entity, |_, node| {
        let patterns = Decl::cast(node)?.name()?.last_part()?.explicit_params()?.patterns();
        let text_where =
            |keep: &dyn Fn(&Token<'_>) -> bool| one_line(header_tokens(node).filter(keep), |it| it.text().into());
        let label = text_where(&|_| true);
        let mut searched =
            text_where(&|token| patterns.clone().next().is_some_and(|it| token.range().end() <= it.range().start()))
                .len();
        let mut parameters = Vec::new();
        for pattern in patterns {
            let text = one_line(pattern.node().tokens(), |it| it.text().into());
            let start = searched + label.get(searched..)?.find(&text)?;
            searched = start + text.len();
            parameters.push(start..searched);
        }
        Some(SignatureHelp { label, documentation, parameters, active: argument + usize::from(is_bound) })
    })
}

/// The callee of the innermost call whose parentheses hold `offset`, and the number of the argument there.
fn call_around(db: &dyn Db, file: File, offset: TextSize) -> Option<(TextRange, usize)> {
    let source = file.source(db);
    // An unfinished call ends with its last token, before any space that follows.
    let last = TextSize::of(source.text()[..offset.into()].trim_end()).checked_sub(1.into())?;
    with_token_at(source, last, |found, in_file| {
        let is_before = |token: Token<'_>| !token.range().is_empty() && in_file(token.range()).end() <= offset;
        let mut calls = found.ancestors.into_iter().filter_map(CallExpr::cast);
        let call =
            calls.find(|call| call.l_paren().is_some_and(is_before) && !call.r_paren().is_some_and(is_before))?;
        let commas = call.node().child_tokens().filter(|&token| token.kind() == SyntaxKind::Comma && is_before(token));
        Some((in_file(call.callee()?.range()), commas.count()))
    })
}
