//! Finds, reads and writes Carbon files.

mod rewrite;
mod workspace;

use std::fs;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use carbon_syntax::TextSize;

pub use self::rewrite::{FileId, rewrite};
pub use self::workspace::{Excludes, Filter, Workspace};

/// About a million lines, and about as many tokens as the compiler takes.
pub const MAX_FILE_SIZE: usize = 32 << 20;

const UTF16_MARKS: [&[u8]; 2] = [b"\xFF\xFE", b"\xFE\xFF"];

pub struct Contents {
    pub text: Arc<str>,
    /// Where the file stops being UTF-8. `text` has U+FFFD there.
    pub first_bad_byte: Option<TextSize>,
}

pub fn read(path: &Path) -> io::Result<Contents> {
    let file = fs::File::open(path)?;
    let size = file.metadata()?.len();
    read_from(file, usize::try_from(size).unwrap_or(usize::MAX))
}

/// Stops at the limit, however much the stream holds.
pub fn read_from(stream: impl Read, expected_size: usize) -> io::Result<Contents> {
    check_size(expected_size)?;
    let mut bytes = Vec::with_capacity(expected_size);
    stream.take(MAX_FILE_SIZE as u64 + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len())?;
    match str::from_utf8(&bytes) {
        Ok(text) => Ok(Contents { text: text.into(), first_bad_byte: None }),
        Err(_) if UTF16_MARKS.iter().any(|mark| bytes.starts_with(mark)) => {
            Err(io::Error::other("it is saved as UTF-16; save it as UTF-8"))
        }
        Err(error) => Ok(Contents {
            text: String::from_utf8_lossy(&bytes).into(),
            first_bad_byte: Some(TextSize::new(error.valid_up_to() as u32)),
        }),
    }
}

pub fn check_size(size: usize) -> io::Result<()> {
    let refusal = || io::Error::other(format!("it is larger than the limit of {} MiB", MAX_FILE_SIZE >> 20));
    if size <= MAX_FILE_SIZE { Ok(()) } else { Err(refusal()) }
}

pub fn is_carbon(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "carbon")
}
