//! The choices that the command line and the editor both make about a program.

use std::path::PathBuf;

use carbon_syntax::Dialect;
use serde::Deserialize;

use crate::scope::Excludes;
use crate::words::Word;

#[derive(Clone, Debug)]
pub struct Settings {
    pub language: Language,
    pub core: CoreSource,
    /// The workspace's folder, which may hold a `Core` or a toolchain of its own.
    pub root: Option<PathBuf>,
    pub excludes: Excludes,
    /// They are loaded whether or not anything imports them.
    pub required_files: Vec<PathBuf>,
    /// Programs may use the builtins that the compiler lacks.
    pub extension_builtins: bool,
    pub clang_arguments: Vec<String>,
    pub import_prelude: bool,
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    #[default]
    Auto,
    Nightly,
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

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum CoreSource {
    /// The user has made no choice, so one is searched for.
    #[default]
    Auto,
    Bundled,
    Folder(PathBuf),
    /// None is loaded. The program's own files may declare one.
    OwnFiles,
}

impl From<PathBuf> for CoreSource {
    fn from(path: PathBuf) -> Self {
        if path.as_os_str() == "bundled" { CoreSource::Bundled } else { CoreSource::Folder(path) }
    }
}
