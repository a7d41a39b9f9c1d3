//! Clang's arguments for the C++ of a folder.

use std::path::{Path, PathBuf};

use carbon_lir::Target;
use carbon_workspace::settings::Settings;
use carbon_workspace::toolchain;
use serde::{Deserialize, Serialize};

use super::database::Database;
use crate::host::Native;

pub struct Flags {
    root: Option<PathBuf>,
    /// The user's and the configuration's. They come after the database's, and so win.
    given: Vec<String>,
    /// The folder of the `Core` in use.
    core: Option<PathBuf>,
    /// This and the database are looked for when a file first needs them.
    toolchain_library: Option<Vec<PathBuf>>,
    database: Option<Database>,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Invocation {
    pub arguments: Vec<String>,
    /// The folders of the libc++ that comes with the official compiler, if that is installed.
    pub toolchain_library: Vec<PathBuf>,
    /// Why arguments may be missing.
    pub caveats: Vec<String>,
}

impl Flags {
    pub fn new(settings: &Settings, core: Option<&Path>) -> Flags {
        let (root, given, core) = (settings.root.clone(), settings.clang_arguments.clone(), core.map(Path::to_owned));
        Flags { root, given, core, toolchain_library: None, database: None }
    }

    /// A `target` wins over any that the arguments name.
    pub fn for_folder(&mut self, folder: &Path, target: Option<&Target>) -> Invocation {
        let database =
            self.database.get_or_insert_with(|| self.root.as_deref().map(Database::read).unwrap_or_default());
        let (built_with, caveats) = database.arguments_near(folder);
        let root = self.root.iter().map(|root| format!("-iquote{}", root.display()));
        let mut arguments: Vec<_> = root.chain(built_with).chain(self.given.iter().cloned()).collect();
        // SPIR-V has no system of its own. A kernel shares its headers with the program that starts it.
        let target =
            target.and_then(|target| if target.is_spirv() { Target::host().ok() } else { Some(target.clone()) });
        // Without the argument, the host's reading is the one that checking has made already.
        let target = target.filter(|target| !target.is_host() || named_target(&arguments).is_some());
        arguments.extend(target.map(|target| format!("--target={target}")));
        let find_library = || toolchain::cpp_library(&Native, self.core.as_deref(), self.root.as_deref());
        Invocation {
            arguments,
            toolchain_library: self.toolchain_library.get_or_insert_with(find_library).clone(),
            caveats,
        }
    }

    /// The files that the compilation database compiles, once flags have been asked for.
    pub fn database_sources(&self) -> Vec<PathBuf> {
        self.database.as_ref().map(Database::compiled_files).unwrap_or_default()
    }

    /// The files that the flags come from, or would if they existed.
    pub fn sources(&self) -> &[PathBuf] {
        self.database.as_ref().map_or(&[], Database::sources)
    }

    /// Tells whether the changes concern the flags.
    pub fn reload_after(&mut self, changed: &[PathBuf]) -> bool {
        changed.iter().any(|path| self.sources().contains(path)) && self.database.take().is_some()
    }
}

/// The triple that Clang would take from its arguments.
pub fn named_target(arguments: &[String]) -> Option<&str> {
    arguments.iter().enumerate().rev().find_map(|(index, argument)| match argument.as_str() {
        "-target" => arguments.get(index + 1).map(String::as_str),
        other => other.strip_prefix("--target="),
    })
}

/// The argument for a target as a user names it. Clang knows more of them than we have code for.
pub fn target_argument(name: &str) -> String {
    format!("--target={}", name.parse::<Target>().map_or(name.to_owned(), |target| target.to_string()))
}
