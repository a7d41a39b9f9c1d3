//! The choices that the command line and the editor both make about a program.

use std::path::PathBuf;

use carbon_syntax::Dialect;
use serde::Deserialize;

use crate::scope::Excludes;
use crate::words::Word;

/// How a program is put together and checked.
#[derive(Clone, Debug)]
pub struct Settings {
    /// Its dialect.
    pub language: Language,
    /// Where its `Core` comes from.
    pub core: CoreSource,
    /// The workspace's folder, which may hold a `Core` or a toolchain of its own.
    pub root: Option<PathBuf>,
    /// What a search of the workspace passes over.
    pub excludes: Excludes,
    /// They are loaded whether or not anything imports them.
    pub required_files: Vec<PathBuf>,
    /// Programs may use the builtins that the compiler lacks.
    pub extension_builtins: bool,
    /// They come after those of a compilation database.
    pub clang_arguments: Vec<String>,
    /// Each file imports `Core`'s prelude without saying so.
    pub import_prelude: bool,
    /// The named files are all that there is, as for the compiler: no search for imports, and no test files.
    pub whole_program: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Settings {
            language: Language::Auto,
            core: CoreSource::Auto,
            root: None,
            excludes: Excludes::default(),
            required_files: Vec::new(),
            extension_builtins: false,
            clang_arguments: Vec::new(),
            import_prelude: true,
            whole_program: false,
        }
    }
}

impl Settings {
    /// Takes from `fallback` what these settings leave open.
    pub fn or(mut self, fallback: &Settings) -> Settings {
        if self.language == Language::Auto {
            self.language = fallback.language;
        }
        if self.core == CoreSource::Auto {
            self.core = fallback.core.clone();
        }
        if self.root.is_none() {
            self.root = fallback.root.clone();
            self.excludes = fallback.excludes.clone();
        }
        self.required_files.extend_from_slice(&fallback.required_files);
        self.clang_arguments.splice(..0, fallback.clang_arguments.iter().cloned());
        self.extension_builtins |= fallback.extension_builtins;
        self
    }
}

/// The user's choice of a dialect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    /// The spellings in `Core` and in the program decide.
    #[default]
    Auto,
    /// That of the compiler's trunk.
    Nightly,
    /// That of the compiler of June 2026.
    #[serde(rename = "2026-06")]
    V2026_06,
}

impl Word for Language {
    const WORDS: &[(&str, Self)] =
        &[("auto", Language::Auto), ("nightly", Language::Nightly), ("2026-06", Language::V2026_06)];
}

impl Language {
    /// `None` leaves the choice to the files' spellings.
    pub fn dialect(self) -> Option<Dialect> {
        match self {
            Language::Auto => None,
            Language::Nightly => Some(Dialect::Nightly),
            Language::V2026_06 => Some(Dialect::V2026_06),
        }
    }
}

/// The user's choice of a `Core`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum CoreSource {
    /// The user has made no choice, so one is searched for.
    #[default]
    Auto,
    /// Our own, which is part of this program.
    Bundled,
    /// The files below this folder.
    Folder(PathBuf),
    /// None is loaded. The program's own files may declare one.
    OwnFiles,
}

impl From<PathBuf> for CoreSource {
    fn from(path: PathBuf) -> Self {
        if path.as_os_str() == "bundled" { CoreSource::Bundled } else { CoreSource::Folder(path) }
    }
}
