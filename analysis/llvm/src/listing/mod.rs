//! Turns LLVM's text into listings, whose lines know the source that they came from.

mod assembly;
mod encoding;
mod ir;
mod names;
mod spirv;

pub use self::assembly::assembly;
pub use self::encoding::assemble_line;
pub use self::ir::ir;
pub use self::spirv::spirv;

/// A line of assembly without its comment, and the comment without its marker. Targets differ in the marker.
fn split_comment(line: &str) -> (&str, &str) {
    let mut in_string = false;
    let mut is_escaped = false;
    let mut follows_space = true;
    for (index, character) in line.char_indices() {
        if !in_string && follows_space {
            let markers = ["## ", "# ", "// ", "; "];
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
