//! The levels that users give to warnings.

use std::collections::HashMap;

use anyhow::{Result, bail};
use carbon_diagnostics::{Kind, Severity, spelling};

use crate::kinds;
use crate::words::Word;

/// What becomes of a warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// It is hidden.
    Allow,
    /// It is a warning, even if its kind is only a hint.
    Warn,
    /// It is an error.
    Deny,
}

impl Word for Level {
    const WORDS: &[(&str, Self)] = &[("allow", Level::Allow), ("warn", Level::Warn), ("deny", Level::Deny)];
}

/// For a code that is given twice, the later level holds.
#[derive(Clone, Debug, Default)]
pub struct Levels {
    by_code: HashMap<&'static str, Level>,
    /// Whatever would be a warning is an error.
    pub denies_warnings: bool,
}

impl Levels {
    /// `kind` is from [`adjustable_kind`].
    pub fn set(&mut self, kind: &'static Kind, level: Level) {
        self.by_code.insert(kind.code, level);
    }

    /// `None` if the kind is not to be reported.
    pub fn severity(&self, kind: &Kind) -> Option<Severity> {
        let severity = match self.by_code.get(kind.code) {
            None => kind.severity,
            Some(Level::Allow) => return None,
            Some(Level::Warn) => Severity::Warning,
            Some(Level::Deny) => Severity::Error,
        };
        Some(if self.denies_warnings && severity == Severity::Warning { Severity::Error } else { severity })
    }
}

/// The warning or hint with this code, in any case.
pub fn adjustable_kind(code: &str) -> Result<&'static Kind> {
    let kinds = kinds::all();
    match kinds.iter().find(|kind| kind.code.eq_ignore_ascii_case(code)) {
        Some(kind) if kind.severity == Severity::Error => {
            bail!("`{}` is an error, and only warnings can be silenced or given a level", kind.code)
        }
        Some(kind) => Ok(kind),
        None => {
            let warnings = kinds.iter().filter(|kind| kind.severity != Severity::Error).map(|kind| kind.code);
            let shown = code.escape_debug();
            match spelling::near_miss_or_whole(code, warnings) {
                Some(nearest) => bail!("no warning is named `{shown}`; did you mean `{nearest}`?"),
                None => bail!("no warning is named `{shown}`; `carbon-analyzer explain` lists them all"),
            }
        }
    }
}
