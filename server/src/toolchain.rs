//! Recognizes the official Carbon toolchain on the disk. It is only read, and never run.

use std::path::{Path, PathBuf};

/// How the folder in a release's archive is named.
const ARCHIVE_PREFIX: &str = "carbon_toolchain";

/// The real program, in `lib/carbon`. `bin/carbon` is a link to it.
const PROGRAM: &str = "carbon-busybox";

const CORE_FOLDER: &str = "lib/carbon/core";

/// Beside `Core`. The compiler searches them in this order.
const CPP_LIBRARY: [&str; 3] = ["runtimes/libunwind/include", "runtimes/libcxx/include", "runtimes/libcxxabi/include"];

/// Whether the folder is a toolchain, or the part of one that holds its Carbon files.
pub fn is_unpacked_at(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    (name.starts_with(ARCHIVE_PREFIX) && folder.join(CORE_FOLDER).is_dir())
        || (name == "carbon" && folder.join(PROGRAM).exists())
}

/// The `Core` of the newest toolchain that is unpacked directly in `root`.
pub fn core_below(root: &Path) -> Option<PathBuf> {
    let entries = root.read_dir().ok()?.flatten();
    let toolchains = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(ARCHIVE_PREFIX));
    toolchains.map(|entry| entry.path().join(CORE_FOLDER)).filter(|core| core.is_dir()).max()
}

/// The `Core` of the `carbon` on `PATH`.
pub fn installed_core() -> Option<PathBuf> {
    let program = which::which("carbon").ok()?.canonicalize().ok()?;
    let folder = program.parent()?;
    [folder.join("core"), folder.parent()?.join(CORE_FOLDER)].into_iter().find(|core| core.is_dir())
}

/// The folders with the headers of the libc++ in the toolchain that `core` belongs to. Failing that, they are those of
/// a toolchain in `root` or on `PATH`, or none.
pub fn cpp_library(core: Option<&Path>, root: Option<&Path>) -> Vec<PathBuf> {
    let beside = |core: PathBuf| {
        let folders = CPP_LIBRARY.map(|folder| core.with_file_name(folder));
        folders.iter().any(|folder| folder.join("__config").is_file()).then_some(folders.into())
    };
    let own = core.map(Path::to_owned).and_then(beside);
    own.or_else(|| beside(core_below(root?)?)).or_else(|| beside(installed_core()?)).unwrap_or_default()
}
