//! The headers that an import could name.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::flags::Invocation;
use super::inputs::searched_folders;

const SYSTEM_LIBCXX: &str = "/usr/include/c++/v1";
const ENDINGS: [&str; 7] = ["h", "hh", "hpp", "hxx", "h++", "H", "inc"];

/// What `folder` holds in any place that is searched. For a name in quotes, `beside` is the Carbon file's folder.
pub fn list(invocation: &Invocation, beside: Option<&Path>, folder: &str) -> Vec<String> {
    let mut arguments = invocation.arguments.clone();
    arguments.retain(|argument| beside.is_some() || !argument.starts_with("-iquote"));
    let libraries: Vec<PathBuf> = match (beside, &invocation.toolchain_library[..]) {
        (Some(_), _) => Vec::new(),
        (None, []) => vec![SYSTEM_LIBCXX.into()],
        (None, folders) => folders.to_vec(),
    };
    // Quotes find the system's headers too, but those would drown the user's own.
    let others = searched_folders(&arguments).into_iter().filter(|it| beside.is_none() || !it.starts_with("/usr"));
    let mut names = BTreeSet::new();
    for root in beside.map(Path::to_owned).into_iter().chain(libraries.iter().cloned()).chain(others) {
        for path in root.join(folder).read_dir().into_iter().flatten().flatten().map(|entry| entry.path()) {
            let Some(name) = path.file_name().and_then(|name| name.to_str()) else { continue };
            let is_header = match path.extension() {
                Some(ending) => ENDINGS.iter().any(|known| ending == *known),
                None => libraries.contains(&root),
            };
            match () {
                _ if name.starts_with(['.', '_']) => {}
                _ if path.is_dir() => _ = names.insert(format!("{name}/")),
                _ if is_header => _ = names.insert(name.to_owned()),
                _ => {}
            }
        }
    }
    names.into_iter().collect()
}
