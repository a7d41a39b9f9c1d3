//! Diagnostics as annotated text.

use std::collections::HashMap;
use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};
use carbon_diagnostics::Severity;
use carbon_semantics::{Diagnostic, File};
use carbon_syntax::{TextRange, TextSize};
use carbon_workspace::findings::Finding;
use indexmap::IndexMap;

use super::formats::Region;
use super::inputs::Inputs;
use super::printable;

/// A label further from its diagnostic than this many lines gets a snippet of its own.
const NEARBY_LINES: usize = 40;
/// The renderer shows less than this of a line on either side of its marks.
const NEARBY_BYTES: usize = 400;

/// A text with its name and its lines. As for the compiler, only LF ends a line.
pub struct Listing<'a> {
    name: String,
    text: &'a str,
    /// The name as a terminal may show it.
    shown_name: String,
    line_starts: Vec<TextSize>,
    is_ascii: bool,
}

impl<'a> Listing<'a> {
    pub fn new(name: String, text: &'a str) -> Self {
        let newlines = memchr::memchr_iter(b'\n', text.as_bytes());
        let mut line_starts = Vec::with_capacity(newlines.clone().count() + 1);
        line_starts.push(TextSize::new(0));
        line_starts.extend(newlines.map(|offset| TextSize::new(offset as u32 + 1)));
        Listing { shown_name: printable(&name), name, text, line_starts, is_ascii: text.is_ascii() }
    }

    /// The range, widened to whole characters.
    fn bytes(&self, range: TextRange) -> Range<usize> {
        self.text.floor_char_boundary(range.start().into())..self.text.ceil_char_boundary(range.end().into())
    }

    fn line_of(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| usize::from(start) <= offset) - 1
    }

    /// Both count from 1, and the column counts code points.
    fn line_and_column(&self, offset: usize) -> (usize, usize) {
        let line = self.line_of(offset);
        let before = &self.text[self.line_starts[line].into()..offset];
        (line + 1, if self.is_ascii { before.len() } else { before.chars().count() } + 1)
    }

    pub fn place(&self, range: Option<TextRange>) -> Region {
        let ends = range.map(|range| self.bytes(range)).map(|bytes| [bytes.start, bytes.end]);
        let [(line, column), (end_line, end_column)] =
            ends.map(|ends| ends.map(|offset| self.line_and_column(offset))).unwrap_or_default();
        let has_byte_order_mark = self.text.starts_with('\u{FEFF}');
        Region { file: self.name.clone(), line, column, end_line, end_column, has_byte_order_mark }
    }

    /// Only what is near the marks, because the renderer takes time for all that it is given.
    fn excerpt(&self, marks: &[Mark<'a>]) -> Excerpt<'_> {
        let cover = marks.iter().map(|mark| mark.range).reduce(TextRange::cover);
        let cover = self.bytes(cover.unwrap_or(TextRange::empty(TextSize::new(0))));
        // The empty line after a last LF has nothing to show.
        let first_line = self.line_of(cover.start.min(self.text.len().saturating_sub(1)));
        let line_end = self.line_starts.get(self.line_of(cover.end) + 1).map_or(self.text.len(), |&it| it.into());
        let line_start = self.line_starts[first_line].into();
        let start = self.text.floor_char_boundary(cover.start.saturating_sub(NEARBY_BYTES)).max(line_start);
        let end = self.text.ceil_char_boundary(cover.end + NEARBY_BYTES).min(line_end);
        let annotation = |mark: &Mark<'a>| {
            let bytes = self.bytes(mark.range);
            let kind = if mark.label.is_some() { AnnotationKind::Context } else { AnnotationKind::Primary };
            kind.span(bytes.start - start..bytes.end - start).label(mark.label)
        };
        let snippet = Snippet::source(&self.text[start..end]).line_start(first_line + 1).path(&self.shown_name);
        let (line, column) = self.line_and_column(marks.first().map_or(cover.start, |it| self.bytes(it.range).start));
        let cut = if line == first_line + 1 { self.line_and_column(start).1 - 1 } else { 0 };
        let place = |column| format!("{}:{line}:{column}\n", self.shown_name);
        Excerpt {
            snippet: snippet.annotations(marks.iter().map(annotation)),
            correction: (cut > 0).then(|| [place(column - cut), place(column)]),
        }
    }
}

struct Excerpt<'a> {
    snippet: Snippet<'a, Annotation<'a>>,
    /// The renderer counts columns from where a line was cut. These are the place that it writes, and the right one.
    correction: Option<[String; 2]>,
}

/// A range to underline. The diagnostic's own has no label.
struct Mark<'a> {
    range: TextRange,
    label: Option<&'a str>,
}

/// The listings of all files that `found` mentions.
pub fn listings<'a>(inputs: &'a Inputs, found: &[(File, Finding)]) -> HashMap<File, Listing<'a>> {
    let mut listings = HashMap::new();
    for (file, Finding { diagnostic, .. }) in found {
        for file in diagnostic.labels.iter().map(|label| label.file).chain([*file]) {
            listings.entry(file).or_insert_with(|| Listing::new(inputs.name(file), file.source(inputs.db()).text()));
        }
    }
    listings
}

/// Colours a terminal and nothing else, unless `NO_COLOR` or `CLICOLOR_FORCE` says otherwise.
pub fn renderer_for(stream: &impl RawStream) -> Renderer {
    if AutoStream::choice(stream) == ColorChoice::Never { Renderer::plain() } else { Renderer::styled() }
}

pub fn text(inputs: &Inputs, found: &[(File, Finding)], renderer: &Renderer) -> String {
    let listings = listings(inputs, found);
    found.iter().map(|(file, it)| annotated_as(it.severity, &it.diagnostic, *file, &listings, renderer)).collect()
}

/// One diagnostic of `file`, and an empty line.
pub fn annotated<'a>(
    diagnostic: &'a Diagnostic,
    file: File,
    listings: &HashMap<File, Listing<'a>>,
    renderer: &Renderer,
) -> String {
    annotated_as(diagnostic.kind.severity, diagnostic, file, listings, renderer)
}

fn annotated_as<'a>(
    severity: Severity,
    diagnostic: &'a Diagnostic,
    file: File,
    listings: &HashMap<File, Listing<'a>>,
    renderer: &Renderer,
) -> String {
    let level = match severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Hint => Level::HELP.with_name(Severity::Hint.as_str()),
    };
    let mut group = Group::with_title(level.primary_title(&diagnostic.message).id(diagnostic.kind.code));
    let mut marks: IndexMap<(File, Option<usize>), Vec<Mark>> = IndexMap::new();
    match diagnostic.range {
        Some(range) => marks.entry((file, None)).or_default().push(Mark { range, label: None }),
        None => group = group.element(Origin::path(&listings[&file].shown_name)),
    }
    for label in &diagnostic.labels {
        let line_of = |range: TextRange| listings[&label.file].line_of(range.start().into());
        let is_near = |range| label.file == file && line_of(range).abs_diff(line_of(label.range)) <= NEARBY_LINES;
        let far_line = (!diagnostic.range.is_some_and(is_near)).then(|| line_of(label.range));
        marks.entry((label.file, far_line)).or_default().push(Mark { range: label.range, label: Some(&label.text) });
    }
    // Notes are taken as styled text, so control characters from the user's code must not reach them.
    let note = |note: &String| Level::NOTE.message(annotate_snippets::normalize_untrusted_str(note));
    let excerpts = marks.iter().map(|((file, _), marks)| listings[file].excerpt(marks));
    let (snippets, corrections): (Vec<_>, Vec<_>) = excerpts.map(|it| (it.snippet, it.correction)).unzip();
    let text = renderer.render(&[group.elements(snippets).elements(diagnostic.notes.iter().map(note))]);
    corrections.iter().flatten().fold(text, |text, [written, right]| text.replacen(written, right, 1)) + "\n\n"
}
