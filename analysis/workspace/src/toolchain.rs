//! Recognizes the official Carbon toolchain. It is only read, and never run.

use std::path::{Path, PathBuf};

use crate::host::Host;

/// How the folder in a release's archive is named.
const ARCHIVE_PREFIX: &str = "carbon_toolchain";

/// The real program, in `lib/carbon`. `bin/carbon` is a link to it.
const PROGRAM: &str = "carbon-busybox";

const CORE_FOLDER: &str = "lib/carbon/core";

/// Beside `Core`. The compiler searches them in this order.
const CPP_LIBRARY: [&str; 3] = ["runtimes/libunwind/include", "runtimes/libcxx/include", "runtimes/libcxxabi/include"];

/// Whether the folder is a toolchain, or the part of one that holds its Carbon files.
pub fn is_unpacked_at(host: &dyn Host, folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    (name.starts_with(ARCHIVE_PREFIX) && host.is_folder(&folder.join(CORE_FOLDER)))
        || (name == "carbon" && host.exists(&folder.join(PROGRAM)))
}

/// The `Core` of the newest toolchain that is unpacked directly in `root`.
pub fn core_below(host: &dyn Host, root: &Path) -> Option<PathBuf> {
    let is_toolchain =
        |path: &PathBuf| path.file_name().unwrap_or_default().to_string_lossy().starts_with(ARCHIVE_PREFIX);
    let toolchains = host.children(root).into_iter().filter(is_toolchain);
    toolchains.map(|folder| folder.join(CORE_FOLDER)).filter(|core| host.is_folder(core)).max()
}

/// The `Core` of the `carbon` on `PATH`.
pub fn installed_core(host: &dyn Host) -> Option<PathBuf> {
    let program = host.real_path(&host.find_program("carbon")?).ok()?;
    let folder = program.parent()?;
    [folder.join("core"), folder.parent()?.join(CORE_FOLDER)].into_iter().find(|core| host.is_folder(core))
}

/// The folders with the headers of the libc++ in the toolchain that `core` belongs to. Failing that, they are those of
/// a toolchain in `root` or on `PATH`, or none.
pub fn cpp_library(host: &dyn Host, core: Option<&Path>, root: Option<&Path>) -> Vec<PathBuf> {
    let beside = |core: PathBuf| {
        let folders = CPP_LIBRARY.map(|folder| core.with_file_name(folder));
        folders.iter().any(|folder| host.is_file(&folder.join("__config"))).then_some(folders.into())
    };
    let own = core.map(Path::to_owned).and_then(beside);
    own.or_else(|| beside(core_below(host, root?)?)).or_else(|| beside(installed_core(host)?)).unwrap_or_default()
}
