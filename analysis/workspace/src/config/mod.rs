//! `carbon-analyzer.toml`, which the editor and the command line both read.
//! `docs/reference/configuration.md` describes it.

pub mod allow_list;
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
    /// What is wrong with the file but does not keep it from applying, each as `path:line: message`.
    pub warnings: Vec<String>,
}

impl Config {
    /// The target that decides the layout of types, unless a command names another.
    pub fn default_target(&self) -> Target {
        self.codegen.target(self.target.clone().unwrap_or_default())
    }

    /// That of the workspace at `root`.
    pub fn load(host: &dyn Host, root: &Path) -> Result<Config> {
        Config::read(host, root, Purpose::Use)
    }

    /// Whether [`Config::load`] would succeed. It starts no process, and so is fit for polling.
    pub fn is_sound(host: &dyn Host, root: &Path) -> bool {
        Config::read(host, root, Purpose::Verdict).is_ok()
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
                Reader::read(host, root, &contents, purpose, Config { path: Some(path), ..config })
            }
        }
    }
}
