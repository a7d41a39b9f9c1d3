//! A listing as the user sees it: with its places in the source, its encodings, or its difference from another.

use carbon_lir::CppLine;
use std::time::Duration;

use carbon_lir::Listing;
use carbon_lower::SourceMap;
use serde::Serialize;
use similar::{Algorithm, ChangeTag};

use super::Setup;
use crate::host::Host;

const ENCODING_COLUMN: usize = 36;
const MAX_QUOTED_BYTES: usize = 200;
/// After this, a diff is still right but no longer the shortest.
const DIFF_PATIENCE: Duration = Duration::from_secs(1);

/// `T` is a place in the source.
#[derive(Clone)]
pub struct Code<T> {
    /// Each with the place that it comes from, and then the calls that this was inlined through.
    pub lines: Vec<(String, Vec<T>)>,
    /// `None` unless it is assembly with encodings.
    pub size: Option<Size>,
    /// The configuration.
    pub title: String,
    comment: &'static str,
}

/// How much machine code a listing holds.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Size {
    instructions: usize,
    bytes: usize,
}

impl Size {
    /// `None` unless it has encodings.
    pub fn of(listing: &Listing) -> Option<Size> {
        let lengths = || listing.lines.iter().map(|line| line.encoding.len()).filter(|&length| length > 0);
        Some(Size { instructions: lengths().count(), bytes: lengths().sum() }).filter(|size| size.bytes > 0)
    }
}

impl std::fmt::Display for Size {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let plural = |count| if count == 1 { "" } else { "s" };
        let Size { instructions, bytes } = *self;
        write!(f, "{instructions} instruction{}, {bytes} byte{}", plural(instructions), plural(bytes))
    }
}

impl<T: Clone> Code<T> {
    /// Looks up each line's places in `sources`, and adds its bytes if `setup` asks for them.
    pub fn new(
        listing: &Listing,
        sources: &SourceMap<T>,
        setup: &Setup,
        mut locate_cpp: impl FnMut(&CppLine) -> Option<T>,
    ) -> Code<T> {
        let comment = setup.syntax().comment;
        let line = |line: &carbon_lir::Line| {
            let text = if setup.shows_encodings && !line.encoding.is_empty() {
                format!("{:ENCODING_COLUMN$} {comment} {}", line.text, hexadecimal(&line.encoding))
            } else {
                line.text.clone()
            };
            let in_carbon = line.positions.iter().filter_map(|&position| sources.place(position)).cloned();
            (text, line.cpp.iter().filter_map(&mut locate_cpp).chain(in_carbon).collect())
        };
        Code { lines: listing.lines.iter().map(line).collect(), size: Size::of(listing), title: setup.title(), comment }
    }

    /// Without the places.
    pub fn text(&self) -> String {
        self.lines.iter().flat_map(|(text, _)| [text, "\n"]).collect()
    }

    /// Puts a comment before each run of lines that come from one line of the source, which `quote` gives.
    pub fn with_source(self, mut quote: impl FnMut(&T) -> String) -> Code<T> {
        let mut lines = Vec::new();
        let mut last = None;
        for (text, places) in self.lines {
            let quoted = places.last().map(&mut quote).filter(|quoted| Some(quoted) != last.as_ref());
            if let Some(quoted) = quoted {
                lines.push((format!("{} {quoted}", self.comment), places.clone()));
                last = Some(quoted);
            }
            lines.push((text, places));
        }
        Code { lines, ..self }
    }

    /// Every line of both, marked as in a unified diff.
    pub fn diff(&self, host: &dyn Host, other: &Code<T>) -> Code<T> {
        let header = |mark, code: &Code<T>| {
            let size = code.size.map(|size| format!(": {size}")).unwrap_or_default();
            (format!("{mark} {}{size}", code.title), Vec::new())
        };
        let mut lines = vec![header("---", self), header("+++", other)];
        let [old, new] = [self, other].map(|code| code.lines.iter().map(|(text, _)| text).collect::<Vec<_>>());
        let deadline = host.deadline(DIFF_PATIENCE);
        for operation in similar::capture_diff_slices_deadline(Algorithm::Myers, &old, &new, deadline) {
            for change in operation.iter_changes(&old, &new) {
                let (mark, line) = match change.tag() {
                    ChangeTag::Equal => (' ', change.new_index().map(|index| &other.lines[index])),
                    ChangeTag::Insert => ('+', change.new_index().map(|index| &other.lines[index])),
                    ChangeTag::Delete => ('-', change.old_index().map(|index| &self.lines[index])),
                };
                lines.extend(line.map(|(text, places)| (format!("{mark}{text}"), places.clone())));
            }
        }
        Code { lines, size: None, title: format!("{} → {}", self.title, other.title), comment: self.comment }
    }
}

/// `93 12 05 02`
pub fn hexadecimal(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().join(" ")
}

/// The line of `text` around `offset`, for a comment: trimmed, shortened, and without control characters.
pub fn quoted_line(text: &str, offset: usize) -> String {
    let near = |offset: usize| text.floor_char_boundary(offset);
    let start = near(offset.saturating_sub(MAX_QUOTED_BYTES));
    let end = near(offset + MAX_QUOTED_BYTES);
    let before = text[start..near(offset)].rsplit('\n').next().unwrap_or_default();
    let after = text[near(offset)..end].split('\n').next().unwrap_or_default();
    format!("{before}{after}").trim().replace(char::is_control, " ")
}
