//! Reads the format of the Carbon toolchain's test files. `docs/reference/test-files.md` describes it.

use std::ops::Range;
use std::path::Path;

use carbon_syntax::{TextRange, TextSize};
use memchr::memmem;

use super::core::declares_core;
use super::expectations::{Expectations, Said};
use crate::scope::is_cpp;

const MARKERS: [&str; 2] = ["// AUTOUPDATE", "// NOAUTOUPDATE"];

/// The parts with these names and endings hold neither Carbon nor C++.
const OTHER_PARTS: [&str; 3] = ["AUTOUPDATE-SPLIT", "STDIN", ".modulemap"];

pub const NAME_PLACEHOLDER: &str = "[[@TEST_NAME]]";

/// How the lines begin that mark a test, or a file that tests include, if they stand before all its code.
const OPENING_MARKERS: [&str; 3] = ["// INCLUDE-FILE: ", "// EXTRA-ARGS: ", "// --- min_prelude/"];

/// Whether the text is in the format of the toolchain's tests, going by its markers.
pub fn is_test(text: &str) -> bool {
    let lines = text.lines().map(|line| line.trim_start_matches('\u{feff}').trim());
    let mut opening = lines.take_while(|line| line.is_empty() || line.starts_with("//"));
    // A library of `Core` may have a marker too, but other files import it.
    let is_core_library = || declares_core(text) && !text.lines().any(|line| line.trim_start().starts_with("// --- "));
    opening.any(|line| OPENING_MARKERS.iter().any(|marker| line.starts_with(marker)))
        || has_marker(text) && !is_core_library()
}

/// Whether a file's first bytes show that it is a test. Their last line may be cut short, and is left out.
pub(super) fn begins_as_test(start: &[u8]) -> bool {
    memchr::memrchr(b'\n', start).is_some_and(|end| str::from_utf8(&start[..=end]).is_ok_and(is_test))
}

fn has_marker(text: &str) -> bool {
    const WORD: &str = "AUTOUPDATE";
    memmem::find_iter(text.as_bytes(), WORD).any(|start| {
        let (before, after) = text.split_at(start + WORD.len());
        let before = MARKERS.iter().find_map(|marker| before.strip_suffix(marker));
        let is_blank = |character| matches!(character, ' ' | '\t' | '\r');
        before.is_some_and(|before| matches!(before.trim_end_matches(is_blank).bytes().last(), None | Some(b'\n')))
            && matches!(after.trim_start_matches(is_blank).bytes().next(), None | Some(b'\n'))
    })
}

#[derive(Default)]
pub struct Layout {
    /// Those that hold Carbon. A file without `// ---` lines is one part.
    pub parts: Vec<Part>,
    /// The path that an `INCLUDE-FILE` line gives, and the range of that line.
    pub includes: Vec<(String, TextRange)>,
    /// Those that hold C++.
    pub headers: Vec<Part>,
    pub clang_arguments: Vec<String>,
    pub has_custom_core: bool,
    pub lacks_prelude: bool,
    line_starts: Vec<usize>,
    /// All that `// ---` lines start, whatever they hold, each with the range of that line.
    pub splits: Vec<(TextRange, Part)>,
    pub expectations: Expectations,
}

#[derive(Clone)]
pub struct Part {
    pub name: String,
    pub range: Range<usize>,
}

impl Part {
    fn base_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or(&self.name)
    }

    /// What [`NAME_PLACEHOLDER`] stands for.
    pub fn test_name(&self) -> &str {
        let stem = self.base_name().split('.').next().unwrap_or_default();
        ["todo_", "fail_", "todo_"].iter().fold(stem, |stem, prefix| stem.strip_prefix(prefix).unwrap_or(stem))
    }

    /// `todo_fail_` marks code that is wrong although the compiler does not say so yet.
    pub fn should_fail(&self) -> bool {
        ["fail_", "todo_fail_"].iter().any(|prefix| self.base_name().starts_with(prefix))
    }

    /// The part's text at the document's offsets and lines.
    pub fn text(&self, document: &str) -> String {
        let blank = |byte: u8| if byte == b'\n' { b'\n' } else { b' ' };
        let mut text = Vec::with_capacity(self.range.end);
        text.extend(document[..self.range.start].bytes().map(blank));
        String::from_utf8(text).expect("blanks are ASCII") + &document[self.range.clone()]
    }
}

impl Layout {
    pub fn read(file_name: &str, text: &str) -> Layout {
        let mut layout = Layout::default();
        let mut start = 0;
        let mut output = Vec::new();
        for (number, line) in text.split_inclusive('\n').enumerate() {
            layout.line_starts.push(start);
            let range = start..start + line.len();
            let comment = line.trim().strip_prefix("// ").unwrap_or_default();
            let trimmed = TextRange::at(TextSize::new(range.start as u32), TextSize::of(line.trim_end()));
            start = range.end;
            if let Some(name) = comment.strip_prefix("---").and_then(|rest| rest.split_whitespace().next()) {
                layout.splits.last_mut().into_iter().for_each(|(_, last)| last.range.end = range.start);
                layout.splits.push((trimmed, Part { name: name.to_owned(), range: range.end..text.len() }));
            } else if let Some(path) = comment.strip_prefix("INCLUDE-FILE:") {
                layout.includes.push((path.trim().to_owned(), trimmed));
            } else if let Some(flags) = comment.strip_prefix("EXTRA-ARGS:").or(comment.strip_prefix("ARGS:")) {
                let for_clang = |flag: &str| {
                    flag.strip_prefix("--clang-arg=")
                        .or(flag.starts_with("--target=").then_some(flag))
                        .map(str::to_owned)
                };
                layout.clang_arguments.extend(flags.split_whitespace().filter_map(for_clang));
                layout.has_custom_core |= flags.split_whitespace().any(|flag| flag == "--custom-core");
                layout.lacks_prelude |= flags.split_whitespace().any(|flag| flag == "--no-prelude-import");
            } else if let Some(said) = comment.strip_prefix("CHECK:STDERR:") {
                let range = TextRange::new(trimmed.end() - TextSize::of(said.trim()), trimmed.end());
                output.push(Said { line: number, text: said.trim(), range });
            }
        }
        layout.expectations = Expectations::read(&output);
        layout.parts = layout.splits.iter().map(|(_, part)| part.clone()).collect();
        if layout.parts.is_empty() {
            layout.parts.push(Part { name: file_name.to_owned(), range: 0..text.len() });
        }
        layout.headers = layout.parts.extract_if(.., |part| is_cpp(Path::new(&part.name))).collect();
        layout.parts.retain(|part| !OTHER_PARTS.iter().any(|ending| part.name.ends_with(ending)));
        layout
    }

    /// The announcements of `code` for the line of `offset`, or for the part as a whole.
    pub fn announcements(&self, part: &Part, offset: Option<TextSize>, code: &str) -> impl Iterator<Item = usize> {
        let line = offset.map(|offset| self.line_starts.partition_point(|&start| start <= offset.into()) - 1);
        self.expectations.matching(&part.name, line, code)
    }
}
