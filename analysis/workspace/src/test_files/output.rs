//! The structure of a test's `CHECK:STDOUT` lines.

use carbon_syntax::{TextRange, TextSize};

use super::{Division, offset};

const PREFIX: &str = "// CHECK:STDOUT:";

/// One line of expected output.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// The document's line, without its ending.
    pub range: TextRange,
    /// What is expected, which is the end of that line.
    pub text: &'a str,
}

impl Line<'_> {
    pub fn text_start(self) -> TextSize {
        self.range.end() - TextSize::of(self.text)
    }
}

/// Those in `range`, which begins with a line.
pub fn lines(document: &str, range: TextRange) -> impl Iterator<Item = Line<'_>> {
    let mut next_start = range.start();
    document[range].split_inclusive('\n').filter_map(move |line| {
        let start = next_start;
        next_start += TextSize::of(line);
        let line = line.trim_ascii_end();
        let text = line.trim_ascii_start().strip_prefix(PREFIX)?;
        Some(Line { range: TextRange::at(start, TextSize::of(line)), text: text.strip_prefix(' ').unwrap_or(text) })
    })
}

fn all_lines(document: &str) -> impl Iterator<Item = Line<'_>> {
    lines(document, TextRange::up_to(TextSize::of(document)))
}

/// Also without the blank lines at its end.
pub fn without_trailing_output(part: &str) -> &str {
    let is_code = |line: &&str| !line.trim_ascii().is_empty() && !line.trim_ascii_start().starts_with(PREFIX);
    let trailing: usize = part.split_inclusive('\n').rev().take_while(|line| !is_code(line)).map(str::len).sum();
    part[..part.len() - trailing].trim_ascii_end()
}

/// The file whose SemIR a line starts.
pub fn semir_heading(text: &str) -> Option<&str> {
    text.strip_prefix("--- ")
}

fn llvm_heading(text: &str) -> Option<&str> {
    text.strip_prefix("; ModuleID = '")?.strip_suffix('\'')
}

/// The output for each file, from its heading to the last line with text before the next one.
pub fn sections(document: &str) -> Vec<Division<'_>> {
    let mut sections: Vec<Division<'_>> = Vec::new();
    let mut previous_end = offset(0);
    let mut is_in_section = false;
    for line in all_lines(document) {
        is_in_section &= document[TextRange::new(previous_end, line.range.start())].trim_ascii().is_empty();
        previous_end = line.range.end();
        if let Some(name) = semir_heading(line.text).or_else(|| llvm_heading(line.text)).filter(|it| !it.is_empty()) {
            sections.push(Division { name, heading: line.range, range: line.range });
            is_in_section = true;
        } else if let Some(section) = sections.last_mut()
            && is_in_section
            && !line.text.is_empty()
        {
            section.range = section.range.cover(line.range);
        }
    }
    sections
}

/// From each line that ends in an opening bracket to the last before the one that closes it, which stays in sight.
pub fn blocks(document: &str) -> Vec<TextRange> {
    let mut blocks = Vec::new();
    let mut open = Vec::new();
    let mut previous_end = offset(0);
    for line in all_lines(document) {
        if line.text.trim_ascii_start().starts_with(['}', ']']) {
            blocks.extend(open.pop().map(|start| TextRange::new(start, previous_end)));
        }
        if line.text.ends_with(['{', '[']) {
            open.push(line.range.start());
        }
        previous_end = line.range.end();
    }
    blocks
}
