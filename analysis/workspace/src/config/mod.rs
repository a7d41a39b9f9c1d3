//! `carbon-analyzer.toml`, which the editor and the command line both read.
//! `docs/reference/configuration.md` describes it.

pub mod allow_list;
pub mod codegen;
mod encoding;
mod keys;
mod reader;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use carbon_lir::Target;

use self::codegen::Codegen;
pub use self::keys::schema;
use self::reader::{Purpose, Reader};
use crate::files::{self, CONFIG_NAME};
use crate::host::Host;
use crate::levels::Levels;
use crate::settings::Settings;

/// A workspace's configuration. The default is that of a workspace without the file.
#[derive(Debug, Default)]
pub struct Config {
    /// `None` if the workspace has no such file.
    pub path: Option<PathBuf>,
    /// How its program is put together and checked.
    pub settings: Settings,
    /// See [`Config::default_target`].
    pub target: Option<Target>,
    /// The other keys about generated code.
    pub codegen: Codegen,
    /// From `[warnings]`.
    pub levels: Levels,
    /// What a program with C++ is linked with: files, `-lNAME` and `-LFOLDER`.
    pub link: Vec<PathBuf>,
    /// What is wrong with the file but does not keep it from applying.
    pub warnings: Vec<Remark>,
    /// The entries that do not apply. Only [`Config::load_sound_part`] gives a configuration that has any.
    pub mistakes: Vec<Remark>,
}

/// What is wrong on a line of the file. It displays as `path:line: message`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    /// That of `carbon-analyzer.toml`.
    pub path: PathBuf,
    /// From 1.
    pub line: u32,
    /// Without the place.
    pub message: String,
}

impl std::fmt::Display for Remark {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}: {}", self.path.display(), self.line, self.message)
    }
}

impl Config {
    /// The target that decides the layout of types, unless a command names another.
    pub fn default_target(&self) -> Target {
        self.codegen.target(self.target.clone().unwrap_or_default())
    }

    /// That of the workspace at `root`, or its first mistake.
    pub fn load(host: &dyn Host, root: &Path) -> Result<Config> {
        let config = Config::read(host, root, Purpose::Use)?;
        if let Some(mistake) = config.mistakes.first() {
            bail!("{mistake}");
        }
        Ok(config)
    }

    /// For an editor, which goes on with the entries that are right.
    pub fn load_sound_part(host: &dyn Host, root: &Path) -> Config {
        Config::read(host, root, Purpose::Use).unwrap_or_else(|error| {
            let mistake = Remark { path: root.join(CONFIG_NAME), line: 1, message: format!("{error:#}") };
            Config { mistakes: vec![mistake], ..Config::default() }
        })
    }

    /// How many [`Config::mistakes`] it has. This starts no process, and so is fit for polling.
    pub fn count_mistakes(host: &dyn Host, root: &Path) -> usize {
        Config::read(host, root, Purpose::Verdict).map_or(1, |config| config.mistakes.len())
    }

    fn read(host: &dyn Host, root: &Path, purpose: Purpose) -> Result<Config> {
        let path = root.join(CONFIG_NAME);
        let settings = Settings { root: Some(root.to_owned()), ..Settings::default() };
        let config = Config { settings, ..Config::default() };
        match files::read(host, &path) {
            Err(error)
                if matches!(
                    error.kind(),
                    ErrorKind::NotFound | ErrorKind::NotADirectory | ErrorKind::InvalidFilename
                ) =>
            {
                Ok(config)
            }
            contents => {
                let contents = contents.with_context(|| format!("cannot read `{}`", path.display()))?;
                Ok(Reader::read(host, root, &contents, purpose, Config { path: Some(path), ..config }))
            }
        }
    }
}
