//! Turns LLVM's text into listings, whose lines know the source that they came from.

mod assembly;
mod encoding;
mod ir;
mod jumps;
mod names;
mod spirv;

use carbon_lir::{CppLine, Position};

pub use self::assembly::assembly;
pub use self::encoding::assemble_line;
pub use self::ir::ir;
pub use self::names::{Names, demangled};
pub use self::spirv::spirv;
use crate::translate::CARBON_FILE;

/// Where some code comes from: first the lines of C++ that it was inlined through, and then the places in Carbon.
#[derive(Clone, Default)]
struct Origin {
    cpp: Vec<CppLine>,
    positions: Vec<Position>,
}

impl Origin {
    fn add(&mut self, file: &str, position: Position) {
        match file {
            _ if position.line == 0 => {}
            CARBON_FILE => self.positions.push(position),
            _ => self.cpp.push(CppLine { file: file.to_owned(), line: position.line }),
        }
    }

    fn is_empty(&self) -> bool {
        self.cpp.is_empty() && self.positions.is_empty()
    }
}

/// A line of assembly without its comment, and the comment without its marker. Targets differ in the marker.
fn split_comment(line: &str) -> (&str, &str) {
    let mut in_string = false;
    let mut is_escaped = false;
    let mut follows_space = true;
    for (index, character) in line.char_indices() {
        if !in_string && follows_space {
            let markers = ["## ", "# ", "// ", "; ", "@ "];
            if let Some(comment) = markers.into_iter().find_map(|marker| line[index..].strip_prefix(marker)) {
                return (line[..index].trim_end(), comment);
            }
        }
        in_string ^= character == '"' && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        follows_space = character.is_whitespace();
    }
    (line, "")
}
