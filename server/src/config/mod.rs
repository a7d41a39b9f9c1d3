//! `carbon-analyzer.toml`, which the editor and the command line both read.
//! `docs/reference/configuration.md` describes it.

pub mod codegen;
mod encoding;
mod keys;
mod reader;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use carbon_lir::Target;

use self::codegen::Codegen;
pub use self::keys::schema;
use self::reader::{Purpose, Reader};
use crate::disk;
use crate::findings::Levels;
use crate::settings::Settings;

pub const FILE_NAME: &str = "carbon-analyzer.toml";

#[derive(Debug, Default)]
pub struct Config {
    /// `None` if the workspace has no such file.
    pub path: Option<PathBuf>,
    pub settings: Settings,
    pub target: Option<Target>,
    pub codegen: Codegen,
    pub levels: Levels,
    /// What is wrong with the file but does not keep it from applying, each as `path:line: message`.
    pub warnings: Vec<String>,
}

impl Config {
    /// The target that decides the layout of types, unless a command names another.
    pub fn default_target(&self) -> Target {
        self.codegen.target(self.target.clone().unwrap_or_default())
    }

    /// That of the workspace at `root`.
    pub fn load(root: &Path) -> Result<Config> {
        Config::read(root, Purpose::Use)
    }

    /// Whether [`Config::load`] would succeed. It starts no process, and so is fit for polling.
    pub fn is_sound(root: &Path) -> bool {
        Config::read(root, Purpose::Verdict).is_ok()
    }

    fn read(root: &Path, purpose: Purpose) -> Result<Config> {
        let path = root.join(FILE_NAME);
        let settings = Settings { root: Some(root.to_owned()), ..Settings::default() };
        let config = Config { settings, ..Config::default() };
        match disk::read(&path) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(config),
            contents => {
                let contents = contents.with_context(|| format!("cannot read `{}`", path.display()))?;
                Reader::read(root, &contents, purpose, Config { path: Some(path), ..config })
            }
        }
    }
}
