//! What the editor offers in the toolchain's test files, outside their Carbon code.

mod output;
mod semir;

use std::path::{Path, PathBuf};

use carbon_ide::{Fold, FoldKind};
use carbon_semantics::cpp::HeaderPlace;
use carbon_semantics::{Database, File, FileRange};
use carbon_syntax::{TextRange, TextSize};

pub use self::semir::{Mention, Name};
use crate::host::Host;
use crate::project::{Document, Layout, include_places, path_of};

/// A document in the format of the toolchain's tests.
#[derive(Clone, Copy)]
pub struct TestFile<'a> {
    file: File,
    path: &'a Path,
    text: &'a str,
    layout: &'a Layout,
}

/// A part of a test, or the output that the test expects for one.
pub struct Division<'a> {
    /// That of the part.
    pub name: &'a str,
    /// Its first line.
    pub heading: TextRange,
    /// All of it, from the heading on.
    pub range: TextRange,
}

impl<'a> TestFile<'a> {
    /// `None` for any other document.
    pub fn of(db: &'a Database, document: &'a Document) -> Option<TestFile<'a>> {
        let file = document.whole;
        Some(TestFile { file, path: path_of(db, file), text: file.source(db).text(), layout: document.test_layout()? })
    }

    /// What its `// ---` lines start. The expected output at the end of the file is no part of the last one.
    pub fn splits(self) -> impl Iterator<Item = Division<'a>> {
        self.layout.splits.iter().map(move |(heading, part)| {
            let code = output::without_trailing_output(&self.text[part.range.clone()]);
            let end = if code.is_empty() { heading.end() } else { offset(part.range.start + code.len()) };
            Division { name: &part.name, heading: *heading, range: heading.cover_offset(end) }
        })
    }

    /// The SemIR or LLVM IR that its `CHECK:STDOUT` lines hold for each file.
    pub fn outputs(self) -> Vec<Division<'a>> {
        output::sections(self.text)
    }

    /// Adds the folds of its parts and of its expected output to those of its code.
    pub fn add_folds(self, folds: &mut Vec<Fold>) {
        let outputs = self.outputs();
        // To the parser, the output is one long comment. Of two folds that start on one line, an editor takes either.
        folds.retain(|fold| {
            let next = outputs.get(outputs.partition_point(|output| output.range.end() <= fold.range.start()));
            fold.kind != FoldKind::Comment || next.is_none_or(|output| fold.range.end() <= output.range.start())
        });
        let divisions = self.splits().chain(outputs).map(|division| division.range);
        let ranges = divisions.chain(output::blocks(self.text)).filter(|&range| self.text[range].contains('\n'));
        folds.extend(ranges.map(|range| Fold { range, kind: FoldKind::Code }));
        folds.sort_by_key(|fold| fold.range.start());
    }

    /// The path in each `INCLUDE-FILE` line, and the file that it names, if that exists.
    pub fn includes(self, host: &dyn Host) -> impl Iterator<Item = (TextRange, PathBuf)> {
        self.layout.includes.iter().filter_map(move |(written, line)| {
            let found = include_places(self.path, Path::new(written)).into_iter().find(|place| host.is_file(place))?;
            Some((TextRange::new(line.end() - TextSize::of(written), line.end()), found))
        })
    }

    /// Where a place is that Clang knows in a header, if that is one of the parts. Both numbers count from 1.
    pub fn in_cpp_part(self, header: &Path, line: u32, column: u32) -> Option<FileRange> {
        let folder = self.path.parent()?;
        let (_, part) = self.layout.splits.iter().find(|(_, part)| folder.join(&part.name) == header)?;
        let line = self.line_of(part.range.clone(), line)?;
        Some(FileRange { file: self.file, range: TextRange::empty(self.at_column(line, column)) })
    }

    /// The C++ word at an offset in a part that is a header, with its place as Clang knows it.
    pub fn word_in_cpp_part(self, at: TextSize) -> Option<(TextRange, HeaderPlace)> {
        let part = self.layout.headers.iter().find(|part| part.range.contains(&at.into()))?;
        let word = Some(carbon_ide::word_at(self.text, at)).filter(|word| !word.is_empty())?;
        let before = self.text.get(part.range.start..word.start().into())?;
        let path = self.path.parent()?.join(&part.name).to_string_lossy().into_owned();
        let (line, last) = before.split('\n').enumerate().last()?;
        Some((word, HeaderPlace { path, line: line as u32 + 1, column: last.len() as u32 + 1 }))
    }

    /// The `%name`, `@name` or `!label` of expected SemIR at an offset.
    pub fn name_at(self, offset: TextSize) -> Option<Name<'a>> {
        Name::at(self, offset)
    }

    /// The line of a part that has this number, counted from 1, without its ending.
    fn line_of(self, part: std::ops::Range<usize>, number: u32) -> Option<TextRange> {
        let mut start = part.start;
        let mut lines = self.text[part].split_inclusive('\n');
        start += lines.by_ref().take(number.checked_sub(1)? as usize).map(str::len).sum::<usize>();
        Some(TextRange::at(offset(start), TextSize::of(lines.next()?.trim_end())))
    }

    /// Columns count bytes, from 1. One that is out of date may lie beyond the line.
    fn at_column(self, line: TextRange, column: u32) -> TextSize {
        line.start() + offset(self.text[line].floor_char_boundary(column.saturating_sub(1) as usize))
    }
}

fn offset(bytes: usize) -> TextSize {
    TextSize::new(bytes as u32)
}
