//! A listing as the user sees it: with its places in the source, its encodings, or its difference from another.

use std::collections::HashMap;
use std::time::Duration;

use carbon_lir::{CppLine, Listing};
use carbon_lower::SourceMap;
use serde::Serialize;
use similar::{Algorithm, ChangeTag};

use super::{Hint, HintKind, Setup, hints};
use crate::host::Host;

const COMMENT_COLUMN: usize = 36;
const MAX_QUOTED_BYTES: usize = 200;
/// After this, a diff is still right but no longer the shortest.
const DIFF_PATIENCE: Duration = Duration::from_secs(1);

/// `T` is a place in the source.
#[derive(Clone)]
pub struct Code<T> {
    /// From top to bottom.
    pub lines: Vec<Row<T>>,
    /// What is to be shown on the lines of the source.
    pub hints: Vec<Hint<T>>,
    /// `None` unless it is assembly with encodings.
    pub size: Option<Size>,
    /// The configuration.
    pub title: String,
    comment: &'static str,
}

/// A line of [`Code`].
#[derive(Clone)]
pub struct Row<T> {
    /// Without a line break.
    pub text: String,
    /// The place that it comes from, and then the calls that this was inlined through.
    pub places: Vec<T>,
    /// If it shows a line of the listing, the lines of the listing that this may branch to.
    targets: Option<Vec<usize>>,
}

impl<T> Row<T> {
    fn added(text: String, places: Vec<T>) -> Row<T> {
        Row { text, places, targets: None }
    }
}

/// How much machine code a listing holds.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Size {
    instructions: usize,
    bytes: usize,
    stack: u64,
}

impl Size {
    /// `None` unless it has encodings.
    pub fn of(listing: &Listing) -> Option<Size> {
        let lengths = || listing.lines.iter().map(|line| line.encoding.len()).filter(|&length| length > 0);
        Some(Size { instructions: lengths().count(), bytes: lengths().sum(), stack: listing.stack_bytes })
            .filter(|size| size.bytes > 0)
    }
}

impl std::fmt::Display for Size {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let plural = |count| if count == 1 { "" } else { "s" };
        let Size { instructions, bytes, stack } = *self;
        write!(f, "{instructions} instruction{}, {bytes} byte{}", plural(instructions), plural(bytes))?;
        if stack > 0 { write!(f, ", {stack} bytes of stack") } else { Ok(()) }
    }
}

impl<T: Clone> Code<T> {
    /// Looks up each line's places in `sources`, and adds the comments that `setup` asks for.
    pub fn new(
        listing: &Listing,
        sources: &SourceMap<T>,
        setup: &Setup,
        mut locate_cpp: impl FnMut(&CppLine) -> Option<T>,
    ) -> Code<T> {
        let comment = setup.syntax().comment;
        let mut comments: Vec<Vec<String>> = vec![Vec::new(); listing.lines.len()];
        let mut below = HashMap::<usize, Vec<String>>::new();
        for (line, comments) in listing.lines.iter().zip(&mut comments) {
            comments.extend((setup.shows_encodings && !line.encoding.is_empty()).then(|| hexadecimal(&line.encoding)));
        }
        if setup.marks_loops {
            hints::loop_marks(listing).into_iter().for_each(|(line, mark)| comments[line].push(mark));
        }
        hints::estimates(listing).into_iter().for_each(|(line, text)| below.entry(line).or_default().push(text));
        let mut lines = Vec::new();
        for (index, (line, comments)) in listing.lines.iter().zip(comments).enumerate() {
            let text = match comments.is_empty() {
                true => line.text.clone(),
                false => format!("{:COMMENT_COLUMN$} {comment} {}", line.text, comments.join("; ")),
            };
            let in_carbon = line.positions.iter().filter_map(|&position| sources.place(position)).cloned();
            let places = line.cpp.iter().filter_map(&mut locate_cpp).chain(in_carbon).collect();
            lines.push(Row { text, places, targets: Some(line.targets.clone()) });
            let estimates = below.remove(&index).into_iter().flatten();
            lines.extend(estimates.map(|text| Row::added(format!("    {comment} {text}"), Vec::new())));
        }
        let located =
            |Hint { place, kind, message }| Some(Hint { place: sources.place(place)?.clone(), kind, message });
        let hints = hints::hints(listing).filter_map(located).collect();
        Code { lines, hints, size: Size::of(listing), title: setup.title(), comment }
    }

    /// Without the places.
    pub fn text(&self) -> String {
        self.lines.iter().flat_map(|row| [&row.text, "\n"]).collect()
    }

    /// The line of each branch, with that of a label that it may lead to.
    pub fn jumps(&self) -> Vec<(usize, usize)> {
        let shown = || self.lines.iter().enumerate().filter_map(|(row, it)| Some((row, it.targets.as_ref()?)));
        let rows: Vec<usize> = shown().map(|(row, _)| row).collect();
        shown()
            .flat_map(|(row, targets)| targets.iter().map(move |&line| (row, line)))
            .map(|(row, line)| (row, rows[line]))
            .collect()
    }

    /// Puts a comment before each run of lines that come from one line of the source, which `quote` gives.
    pub fn with_source(self, mut quote: impl FnMut(&T) -> String) -> Code<T> {
        let mut lines = Vec::new();
        let mut last = None;
        for row in self.lines {
            let quoted = row.places.last().map(&mut quote).filter(|quoted| Some(quoted) != last.as_ref());
            if let Some(quoted) = quoted {
                lines.push(Row::added(format!("{} {quoted}", self.comment), row.places.clone()));
                last = Some(quoted);
            }
            lines.push(row);
        }
        Code { lines, ..self }
    }

    /// Appends the remarks as comments, in the order of the source. `locate` gives the file and the line of a place.
    pub fn with_remarks(mut self, mut locate: impl FnMut(&T) -> (String, usize)) -> Code<T> {
        let remarks = self.hints.iter().filter(|hint| hint.kind != HintKind::Cycles);
        let mut remarks: Vec<_> = remarks.map(|hint| (locate(&hint.place), hint)).collect();
        remarks.sort_by(|(a, _), (b, _)| a.cmp(b));
        let mut seen = std::collections::HashSet::new();
        remarks.retain(|(line, hint)| seen.insert((line.clone(), &hint.message)));
        self.lines.extend((!remarks.is_empty()).then(|| Row::added(String::new(), Vec::new())));
        for ((file, line), hint) in remarks {
            self.lines.push(Row::added(format!("{} {file}:{line}: {}", self.comment, hint.message), Vec::new()));
        }
        self
    }

    /// Every line of both, marked as in a unified diff.
    pub fn diff(&self, host: &dyn Host, other: &Code<T>) -> Code<T> {
        let header = |mark, code: &Code<T>| {
            let size = code.size.map(|size| format!(": {size}")).unwrap_or_default();
            Row::added(format!("{mark} {}{size}", code.title), Vec::new())
        };
        let mut lines = vec![header("---", self), header("+++", other)];
        let [old, new] = [self, other].map(|code| code.lines.iter().map(|row| &row.text).collect::<Vec<_>>());
        let deadline = host.deadline(DIFF_PATIENCE);
        for operation in similar::capture_diff_slices_deadline(Algorithm::Myers, &old, &new, deadline) {
            for change in operation.iter_changes(&old, &new) {
                let (mark, line) = match change.tag() {
                    ChangeTag::Equal => (' ', change.new_index().map(|index| &other.lines[index])),
                    ChangeTag::Insert => ('+', change.new_index().map(|index| &other.lines[index])),
                    ChangeTag::Delete => ('-', change.old_index().map(|index| &self.lines[index])),
                };
                lines.extend(line.map(|row| Row::added(format!("{mark}{}", row.text), row.places.clone())));
            }
        }
        Code {
            lines,
            hints: Vec::new(),
            size: None,
            title: format!("{} → {}", self.title, other.title),
            comment: self.comment,
        }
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
