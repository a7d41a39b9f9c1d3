//! A document's text, and the protocol's positions in it. LF, CR LF and CR each end a line.

use std::sync::Arc;

use carbon_syntax::{TextRange, TextSize};
use ls_types::{Position, Range, TextDocumentContentChangeEvent};
use ropey::Rope;

/// What a position's `character` counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    #[default]
    Utf16,
}

/// A clone is cheap.
#[derive(Clone)]
pub struct Text {
    rope: Rope,
    encoding: Encoding,
    /// The length of what precedes the rope in the file.
    hidden: TextSize,
}

impl Text {
    pub fn new(text: &str, encoding: Encoding) -> Text {
        Text { rope: Rope::from_str(text), encoding, hidden: TextSize::new(0) }
    }

    /// An editor that opens the file will not count its byte-order mark.
    pub fn of_closed_file(text: &str, encoding: Encoding) -> Text {
        let shown = text.strip_prefix('\u{FEFF}').unwrap_or(text);
        Text { hidden: TextSize::of(text) - TextSize::of(shown), ..Text::new(shown, encoding) }
    }

    pub fn contents(&self) -> Arc<str> {
        String::from(&self.rope).into()
    }

    pub fn apply(&mut self, change: &TextDocumentContentChangeEvent) {
        let Some(range) = change.range else {
            self.rope = Rope::from_str(&change.text);
            return;
        };
        let [start, end] = [range.start, range.end].map(|position| self.char_index(position));
        self.rope.remove(start.min(end)..start.max(end));
        self.rope.insert(start.min(end), &change.text);
    }

    pub fn offset(&self, position: Position) -> TextSize {
        self.hidden + TextSize::new(self.rope.char_to_byte(self.char_index(position)) as u32)
    }

    /// A client may give the two ends in either order.
    pub fn text_range(&self, range: Range) -> TextRange {
        TextRange::empty(self.offset(range.start)).cover_offset(self.offset(range.end))
    }

    /// A position past the end of its line or of the text means that end. One inside a character means its start.
    fn char_index(&self, position: Position) -> usize {
        let Some(line) = self.rope.get_line(position.line as usize) else { return self.rope.len_chars() };
        let ending = line.chars_at(line.len_chars()).reversed().take_while(|last| matches!(last, '\n' | '\r')).count();
        let line = line.slice(..line.len_chars() - ending);
        let units = position.character as usize;
        let column = match self.encoding {
            Encoding::Utf8 => line.byte_to_char(units.min(line.len_bytes())),
            Encoding::Utf16 => line.utf16_cu_to_char(units.min(line.len_utf16_cu())),
        };
        self.rope.line_to_char(position.line as usize) + column
    }

    pub fn range(&self, range: TextRange) -> Range {
        Range::new(self.position(range.start()), self.position(range.end()))
    }

    pub fn position(&self, offset: TextSize) -> Position {
        let offset = usize::from(offset).saturating_sub(self.hidden.into()).min(self.rope.len_bytes());
        let line = self.rope.byte_to_line(offset);
        let start = self.rope.line_to_byte(line);
        let is_ascii = self.rope.len_bytes() == self.rope.len_chars();
        let column = if is_ascii { offset - start } else { self.units_before(offset) - self.units_before(start) };
        Position::new(line as u32, column as u32)
    }

    /// An offset inside a character means its start.
    fn units_before(&self, offset: usize) -> usize {
        let index = self.rope.byte_to_char(offset);
        match self.encoding {
            Encoding::Utf8 => self.rope.char_to_byte(index),
            Encoding::Utf16 => self.rope.char_to_utf16_cu(index),
        }
    }
}
