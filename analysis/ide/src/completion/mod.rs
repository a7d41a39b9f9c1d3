//! What could be typed at a position, the likeliest first.

mod context;
mod keywords;
mod libraries;
mod names;
mod signatures;

use carbon_semantics::{Db, File};
use carbon_syntax::{TextRange, TextSize};

use self::context::{Context, Position};
use crate::edit::Edit;
use crate::matching::Fit;
use crate::symbol::SymbolKind;

/// Of more fits than this, only the best are given.
const MAX_ITEMS: usize = 100;

/// What can be written at the cursor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completions {
    /// What is typed already.
    pub replaces: TextRange,
    /// The choices, the most likely first.
    pub items: Vec<Completion>,
    /// Typing on could give items that are not among these.
    pub is_incomplete: bool,
}

/// One thing that can be written at the cursor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    /// As it must be written.
    pub text: String,
    /// What the typed letters are matched against, if that is not all of `text`.
    pub key: Option<String>,
    /// What to insert in place of `text`, in an editor that has snippets.
    pub snippet: Option<String>,
    /// What it is, for the editor to choose an icon by.
    pub kind: CompletionKind,
    /// Its type or signature.
    pub detail: Option<String>,
    /// What to show beside it while it is selected.
    pub documentation: Option<Documentation>,
    /// A change elsewhere in the file that it needs.
    pub also: Option<Edit>,
    /// What helps with the place at which `snippet` leaves the cursor.
    pub then: Option<FollowUp>,
}

/// What an editor is to do once it has inserted a [`Completion`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FollowUp {
    /// Show the parameters of the call.
    ShowSignature,
    /// Offer completions again.
    Complete,
}

/// What a [`Completion`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompletionKind {
    /// A declared name.
    Symbol(SymbolKind),
    /// A keyword of the language.
    Keyword,
    /// The name of a library, in an `import`.
    Library,
    /// The name of a builtin, in `fn F() = "";`.
    Builtin,
}

/// The description of a [`Completion`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Documentation {
    /// The user's own words, which must stay plain text.
    Comment(String),
    /// Our own words, such as those on a builtin.
    Markdown(String),
}

impl Completion {
    fn new(text: impl Into<String>, kind: CompletionKind) -> Completion {
        Completion {
            text: text.into(),
            key: None,
            snippet: None,
            kind,
            detail: None,
            documentation: None,
            also: None,
            then: None,
        }
    }
}

/// The lesser comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank<'a> {
    is_scattered: bool,
    needs_import: bool,
    has_other_type: bool,
    fit: Fit,
    group: Group,
    name: &'a str,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    /// Locals, the innermost first, and fields in their order.
    Near(usize),
    Member,
    /// A member that is seldom used through this kind of object.
    OtherMember,
    Global,
    Keyword(usize),
    OtherPackage,
}

impl<'a> Rank<'a> {
    fn new(name: &'a str, fit: Fit, group: Group) -> Rank<'a> {
        Rank { is_scattered: fit == Fit::Scattered, needs_import: false, has_other_type: true, fit, group, name }
    }
}

/// An item is only worked out once it is known to be among the best.
type Offer<'a> = (Rank<'a>, Box<dyn FnOnce() -> Completion + 'a>);

/// With `is_automatic`, the editor asks only because of the symbol that was just typed. `None` where nothing can be
/// completed, as in a comment.
pub fn completions(db: &dyn Db, file: File, offset: TextSize, is_automatic: bool) -> Option<Completions> {
    if let Some(signatures) = signatures::due_at(db, file, offset) {
        return Some(signatures);
    }
    let context = Context::at(db, file, offset)?;
    let mut offers = Vec::new();
    let mut is_incomplete = false;
    match context.position {
        Position::LibraryName { package } => offers = libraries::library_names(&context, package),
        Position::HeaderName => offers = libraries::header_names(&context),
        Position::BuiltinName => offers = libraries::builtin_names(&context),
        Position::AfterPeriod => is_incomplete = names::offer(&context, &mut offers),
        _ if is_automatic => return None,
        Position::Import => offers = libraries::package_names(&context),
        Position::Statement | Position::Operand => is_incomplete = names::offer(&context, &mut offers),
        _ => {}
    }
    offers.extend(keywords::offers(&context));

    if offers.len() > MAX_ITEMS {
        offers.select_nth_unstable_by_key(MAX_ITEMS, |offer| offer.0);
        offers.truncate(MAX_ITEMS);
        is_incomplete = true;
    }
    offers.sort_by_key(|offer| offer.0);
    let mut items: Vec<_> = offers.into_iter().map(|(_, complete)| complete()).collect();
    items.dedup();
    Some(Completions { replaces: TextRange::new(context.word.start(), offset), items, is_incomplete })
}
