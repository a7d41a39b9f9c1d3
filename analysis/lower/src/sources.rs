//! The ranges of the source that a module's positions stand for.

use carbon_lir::Position;
use carbon_semantics::{Db, File, FileRange};
use rustc_hash::FxHashMap;

/// A longer line counts as several, so that finding its start takes constant time.
const MAX_LINE_BYTES: usize = 1024;
/// Each module of a view has numbers of its own, so that its positions don't depend on the others.
const LINES_PER_MODULE: usize = 1 << 28;

/// For each module and line, the range that starts first, which stands for the whole line, and then that of each column.
#[derive(Clone, Debug)]
pub struct SourceMap<T = FileRange>(Vec<Vec<Vec<T>>>);

impl<T> SourceMap<T> {
    /// What a position in a listing stands for, or `None` for code that comes from no source.
    pub fn place(&self, position: Position) -> Option<&T> {
        let module = position.line as usize / LINES_PER_MODULE;
        let line = position.line as usize % LINES_PER_MODULE;
        self.0.get(module)?.get(line.checked_sub(1)?)?.get(position.column as usize)
    }

    /// The same map with each place in another form, such as an editor's lines and columns.
    pub fn convert<U>(&self, mut convert: impl FnMut(&T) -> U) -> SourceMap<U> {
        let mut line = |places: &Vec<T>| places.iter().map(&mut convert).collect();
        SourceMap(self.0.iter().map(|lines| lines.iter().map(&mut line).collect()).collect())
    }
}

/// Numbers lines, and the ranges that start on each, in the order of their first use.
#[derive(Default)]
pub(crate) struct Numbering {
    earlier_modules: Vec<Vec<Vec<FileRange>>>,
    lines: Vec<Vec<FileRange>>,
    /// By the offset at which the line starts.
    line_numbers: FxHashMap<(File, usize), usize>,
    positions: FxHashMap<FileRange, Position>,
}

impl Numbering {
    pub fn position(&mut self, db: &dyn Db, place: FileRange) -> Position {
        *self.positions.entry(place).or_insert_with(|| {
            let text = place.file.source(db).text().as_bytes();
            let offset = usize::from(place.range.start());
            let before = text.get(offset.saturating_sub(MAX_LINE_BYTES)..offset).unwrap_or_default();
            let start = match memchr::memrchr(b'\n', before) {
                Some(end) => offset - before.len() + end + 1,
                None => offset - offset % MAX_LINE_BYTES,
            };
            let line = *self.line_numbers.entry((place.file, start)).or_insert_with(|| {
                self.lines.push(vec![place]);
                self.lines.len()
            });
            let places = &mut self.lines[line - 1];
            places[0] = std::cmp::min_by_key(places[0], place, |place| place.range.start());
            places.push(place);
            let line = self.earlier_modules.len() * LINES_PER_MODULE + line;
            Position { line: line as u32, column: places.len() as u32 - 1 }
        })
    }

    pub fn start_module(&mut self) {
        *self = Numbering { earlier_modules: std::mem::take(self).finish().0, ..Numbering::default() };
    }

    pub fn finish(mut self) -> SourceMap {
        self.earlier_modules.push(self.lines);
        SourceMap(self.earlier_modules)
    }
}
