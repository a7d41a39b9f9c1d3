//! Reads a user's files as text, and finds the workspace around them.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::Arc;

use carbon_syntax::TextSize;

use crate::host::Host;
use crate::scope::{self, Workspace};

/// The name of a workspace's configuration.
pub const CONFIG_NAME: &str = "carbon-analyzer.toml";

/// About a million lines, and about as many tokens as the compiler takes.
pub const MAX_FILE_SIZE: usize = 32 << 20;

/// A folder that holds one of these is the root of a workspace.
const ROOT_MARKERS: [&str; 2] = [CONFIG_NAME, ".git"];

const UTF16_MARKS: [&[u8]; 2] = [b"\xFF\xFE", b"\xFE\xFF"];

/// A file as text.
pub struct Contents {
    /// With U+FFFD in place of each byte that is not UTF-8.
    pub text: Arc<str>,
    /// Where the file stops being UTF-8.
    pub first_bad_byte: Option<TextSize>,
}

impl Contents {
    /// Refuses what is too large, or saved as UTF-16.
    pub fn decode(bytes: &[u8]) -> io::Result<Contents> {
        check_size(bytes.len())?;
        match str::from_utf8(bytes) {
            Ok(text) => Ok(Contents { text: text.into(), first_bad_byte: None }),
            Err(_) if UTF16_MARKS.iter().any(|mark| bytes.starts_with(mark)) => {
                Err(io::Error::other("it is saved as UTF-16; save it as UTF-8"))
            }
            Err(error) => Ok(Contents {
                text: String::from_utf8_lossy(bytes).into(),
                first_bad_byte: Some(TextSize::new(error.valid_up_to() as u32)),
            }),
        }
    }
}

/// Reads a file that is no larger than [`MAX_FILE_SIZE`].
pub fn read(host: &dyn Host, path: &Path) -> io::Result<Contents> {
    match host.read(path, MAX_FILE_SIZE) {
        Err(error) if error.kind() == ErrorKind::FileTooLarge => Err(too_large()),
        bytes => Contents::decode(&bytes?),
    }
}

pub(crate) fn check_size(size: usize) -> io::Result<()> {
    if size <= MAX_FILE_SIZE { Ok(()) } else { Err(too_large()) }
}

fn too_large() -> io::Error {
    io::Error::other(format!("it is larger than the limit of {} MiB", MAX_FILE_SIZE >> 20))
}

/// The workspace of the files in `folder`, which the user may have reached through `named_folder`.
pub fn workspace_of_folder(host: &dyn Host, folder: &Path, named_folder: Option<&Path>) -> Workspace {
    let is_root = |folder: &&Path| ROOT_MARKERS.iter().any(|marker| host.exists(&folder.join(marker)));
    match scope::ancestors(folder).find(is_root).or(named_folder) {
        Some(root) => Workspace::tree(root),
        None => Workspace { root: folder.to_owned(), has_subfolders: false },
    }
}
