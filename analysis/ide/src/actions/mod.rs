//! The edits that answer a diagnostic, and those that only rewrite code.

mod conversions;
mod names;
mod silence;
mod stubs;
mod syntax;

use carbon_semantics::{Db, Diagnostic, File, Fix, kinds};
use carbon_syntax::{TextRange, kinds as syntax_kinds};

pub(crate) use self::stubs::{Implementation, placeholder};
use crate::assists::{assists_at, generate_missing};
use crate::edit::Edit;

/// A change to one file that the user may choose: a quick fix or a refactoring.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Action {
    /// What the editor's menu shows.
    pub title: String,
    /// Whether it fixes something, and how safely.
    pub kind: ActionKind,
    /// They don't overlap. Those at one place apply in their order.
    pub edits: Vec<Edit>,
    /// The file of the edits, or `None` for the one that was asked about.
    pub file: Option<File>,
}

/// In the order in which actions are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ActionKind {
    /// Removes the cause, and doesn't change what the program does.
    SafeFix,
    /// Removes the cause, if the guess about what was meant is right.
    Fix,
    /// Gives a piece of code a name.
    Extract,
    /// Writes what a name stands for in its place.
    Inline,
    /// Writes correct code in another way.
    Rewrite,
    /// Puts the file's imports in order.
    OrganizeImports,
    /// Names the warning in an `allow` comment above its line.
    Silence,
}

impl Action {
    pub(crate) fn new(kind: ActionKind, title: impl Into<String>, edits: Vec<Edit>) -> Action {
        Action { title: title.into(), kind, edits, file: None }
    }

    pub(crate) fn in_file(self, file: File) -> Action {
        Action { file: Some(file), ..self }
    }

    fn fix(title: impl Into<String>, edits: Vec<Edit>) -> Action {
        Action::new(ActionKind::Fix, title, edits)
    }

    fn of(kind: ActionKind, fix: &Fix) -> Action {
        Action::new(kind, &fix.title, vec![Edit::replace(fix.range, &fix.replacement)])
    }
}

/// A diagnostic that has a place.
#[derive(Clone, Copy)]
struct Problem<'a> {
    db: &'a dyn Db,
    file: File,
    text: &'a str,
    diagnostic: &'a Diagnostic,
    range: TextRange,
}

/// The fixes that are on offer for one of the file's diagnostics.
pub fn actions_for(db: &dyn Db, file: File, diagnostic: &Diagnostic) -> Vec<Action> {
    let mut actions = Vec::from_iter(diagnostic.fix.iter().map(|fix| Action::of(ActionKind::SafeFix, fix)));
    actions.extend(diagnostic.suggestion.iter().map(|suggestion| Action::of(ActionKind::Fix, suggestion)));
    actions.extend(silence::silencer(file.source(db), diagnostic));
    let Some(range) = diagnostic.range else { return actions };
    let problem = Problem { db, file, text: file.source(db).text(), diagnostic, range };
    actions.extend(names::correct_spelling(problem));
    actions.extend(syntax::end_statement(problem));
    actions.extend(syntax::take_self_by_reference(problem));
    match diagnostic.kind {
        // A spelling of another language has the kind of a different mistake.
        kind if diagnostic.fix.is_some() && kind == syntax_kinds::OperatorRequiresParentheses => {}
        kind if kind == kinds::NameNotFound || kind == kinds::MemberNameNotFoundInInstScope => {
            actions.extend(names::add_import(problem));
        }
        kind if kind == kinds::NameUseBeforeDecl => actions.extend(names::declare_earlier(problem)),
        kind if kind == kinds::ConversionFailure => actions.extend(conversions::add_as(problem)),
        kind if kind == kinds::RefParamNoRefTag => actions.push(conversions::add_ref(problem)),
        kind if kind == kinds::QualifiedExprUnsupported => actions.extend(conversions::use_arrow(problem)),
        kind if kind == kinds::ImplMissingFunction => actions.extend(stubs::add_functions(problem)),
        kind if kind == kinds::StructInitMissingFieldInLiteral => actions.extend(stubs::add_fields(problem)),
        kind if kind == syntax_kinds::OperatorRequiresParentheses => actions.extend(syntax::group_operands(problem)),
        kind if kind == syntax_kinds::UnaryOperatorRequiresParentheses => actions.extend(syntax::group_prefix(problem)),
        _ => {}
    }
    actions.extend(generate_missing(db, file, diagnostic));
    actions
}

/// The actions at a place that need no diagnostic.
pub fn rewrites_at(db: &dyn Db, file: File, range: TextRange) -> Vec<Action> {
    [assists_at(db, file, range), syntax::change_base(file.source(db), range.start())].concat()
}
