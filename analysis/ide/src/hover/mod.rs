//! What is known of the expression or name under the cursor.

mod comment;
mod evaluation;
mod layout;
mod ranges;
mod scalars;
mod summary;

use carbon_semantics::inspect::{Meaning, Target};
use carbon_semantics::known::{Occurrence, occurrence_at};
use carbon_semantics::pool::Pool;
use carbon_semantics::{Db, File};
use carbon_syntax::ast::{AstNode, CallExpr, Expr};
use carbon_syntax::{Node, SyntaxKind, TextRange, TextSize, literal};

use crate::declaration::{bound_name, initialization};
use crate::literal::written_number;
use crate::symbol::shown_type;
use crate::tokens::with_tree_at;
use crate::values::Values;

/// What an editor shows about the code under the pointer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hover {
    /// The code that it is about.
    pub range: TextRange,
    /// The declaration, if that is C++.
    pub cpp: Option<String>,
    /// Text in the manner of Carbon. After C++ it may be empty.
    pub code: String,
    /// The lines of the comment above its declaration, as plain text.
    pub comment: Vec<String>,
    /// What else is known, such as a number's bits or a type's size.
    pub facts: Vec<Fact>,
    /// Our own Markdown.
    pub documentation: Option<String>,
}

/// One line of plain text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fact {
    /// What the line tells of, in a word or two.
    pub label: String,
    /// What it says of that.
    pub text: String,
}

impl Hover {
    /// Renders it so that none of the user's text can act as Markdown.
    pub fn to_markdown(&self) -> String {
        self.render(comment::to_markdown(&self.comment), |language, text| {
            let longest_run = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
            let fence = "`".repeat(longest_run.max(2) + 1);
            format!("{fence}{language}\n{text}\n{fence}")
        })
    }

    /// Renders it for an editor that shows no Markdown.
    pub fn to_plain_text(&self) -> String {
        self.render(self.comment.join("\n"), |_, text| text.to_owned())
    }

    fn render(&self, comment: String, block: impl Fn(&str, &str) -> String) -> String {
        let width = self.facts.iter().map(|fact| fact.label.len()).max().unwrap_or(0);
        let lines: Vec<_> = self.facts.iter().map(|Fact { label, text }| format!("{label:width$}  {text}")).collect();
        let table = (!lines.is_empty()).then(|| block("text", &lines.join("\n")));
        let parts = [
            self.cpp.as_ref().map(|declaration| block("cpp", declaration)),
            (!self.code.is_empty()).then(|| block("carbon", &self.code)),
            Some(comment).filter(|it| !it.is_empty()),
            table,
            self.documentation.clone(),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
    }
}

/// Types have the layout of `target`.
pub fn hover(db: &dyn Db, file: File, offset: TextSize, target: &carbon_lir::Target) -> Option<Hover> {
    with_tree_at(file.source(db), offset, |tree, offset_in_tree| {
        let shift = offset - offset_in_tree;
        if let Some(found) = tree.token_at(offset_in_tree) {
            match (found.token.kind(), found.ancestors[0].kind()) {
                (SyntaxKind::Comment, _) => return None,
                (SyntaxKind::StringLiteral, SyntaxKind::BuiltinBody) => {
                    return builtin_name(found.token.text(), found.token.range() + shift);
                }
                _ => {}
            }
        }
        let occurrence = occurrence_at(db, file, offset)?;
        let range = occurrence.range.checked_sub(shift);
        let written = range.and_then(|range| source_of_value(tree, range));
        let call = range.and_then(|range| call_of(tree, range)?.l_paren());
        Describer::new(db, file, target).describe(&occurrence, written, call.map(|paren| paren.range().start() + shift))
    })
}

/// For a value that has no place in the file.
pub fn hover_of_value(db: &dyn Db, file: File, meaning: Meaning, target: &carbon_lir::Target) -> Option<Hover> {
    Describer::new(db, file, target).describe(&Occurrence::new(TextRange::default(), meaning), None, None)
}

fn builtin_name(token: &str, range: TextRange) -> Option<Hover> {
    let builtin = carbon_builtins::find(str::from_utf8(&literal::string(token)).ok()?)?.get();
    let documentation = Some(builtin.describe().trim_end().to_owned());
    Some(Hover {
        range,
        cpp: None,
        code: format!("\"{}\"", builtin.name),
        comment: Vec::new(),
        facts: Vec::new(),
        documentation,
    })
}

/// The expression at `range`, or the initializer of the name that is declared there.
fn source_of_value(tree: Node<'_>, range: TextRange) -> Option<Expr<'_>> {
    tree.token_at(range.start())?.ancestors.into_iter().find_map(|node| match initialization(node) {
        Some((pattern, initializer)) => (bound_name(pattern)?.range() == range).then_some(initializer),
        None => Expr::cast(node).filter(|expr| expr.range() == range),
    })
}

/// The call whose callee is at `range`.
fn call_of(tree: Node<'_>, range: TextRange) -> Option<CallExpr<'_>> {
    let mut calls = tree.token_at(range.start())?.ancestors.into_iter().filter_map(CallExpr::cast);
    calls.find(|call| call.callee().is_some_and(|callee| callee.range() == range))
}

struct Describer<'db> {
    db: &'db dyn Db,
    pool: &'db Pool,
    file: File,
    target: &'db carbon_lir::Target,
    values: Values<'db>,
    cpp: Option<String>,
    comment: Vec<String>,
    facts: Vec<Fact>,
}

impl<'db> Describer<'db> {
    fn new(db: &'db dyn Db, file: File, target: &'db carbon_lir::Target) -> Self {
        Describer {
            db,
            target,
            pool: db.pool(),
            file,
            values: Values::new(db, file),
            cpp: None,
            comment: Vec::new(),
            facts: Vec::new(),
        }
    }

    /// `call` is a place that stands for the call of which the occurrence is the callee.
    fn describe(mut self, occurrence: &Occurrence, written: Option<Expr<'_>>, call: Option<TextSize>) -> Option<Hover> {
        let meaning = occurrence.meaning;
        let (code, documentation) = match meaning.target {
            Target::Expression if meaning.ty.is_error() => return None,
            Target::Expression => (self.typed_value(meaning), None),
            Target::Local { name, kind } => (self.local(self.pool.text(name), kind, meaning), None),
            Target::Entity(entity) => (self.entity(entity, meaning), self.builtin_documentation(entity)),
        };
        let db = self.db;
        let file = self.file;
        self.scalar(shown_type(self.pool, meaning), meaning.value, || written_number(db, file, written?));
        self.proven_range(occurrence);
        self.precision(occurrence);
        self.layout(meaning);
        if let Some(function) = occurrence.call {
            self.resolution(function);
        }
        if let Some(conversion) = &occurrence.conversion {
            self.conversion(meaning, conversion);
        }
        self.specifics(occurrence);
        self.stop(occurrence);
        if let Some(call) = call.and_then(|offset| occurrence_at(db, file, offset)) {
            self.result(&call);
        }
        Some(Hover {
            range: occurrence.range,
            cpp: self.cpp,
            code,
            comment: self.comment,
            facts: self.facts,
            documentation,
        })
    }

    fn add(&mut self, label: impl Into<String>, text: impl Into<String>) {
        self.facts.push(Fact { label: label.into(), text: text.into() });
    }
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
