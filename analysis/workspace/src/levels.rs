//! The levels that users give to warnings.

use std::collections::HashMap;

use anyhow::{Result, bail};
use carbon_diagnostics::{Kind, SUSPICIOUS, Severity, Standing, spelling};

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

/// What a level can be given to, and what a comment can silence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Warnings {
    /// Those with one code.
    Kind(&'static Kind),
    /// The group `suspicious`.
    Suspicious,
}

impl Warnings {
    /// The code of a warning or a hint, or the name of a group, in any case.
    pub fn named(name: &str) -> Result<Warnings> {
        if name.eq_ignore_ascii_case(SUSPICIOUS) {
            Ok(Warnings::Suspicious)
        } else {
            adjustable_kind(name).map(Warnings::Kind)
        }
    }

    /// Whether the kind is among them.
    pub fn include(self, kind: &Kind) -> bool {
        match self {
            Warnings::Kind(only) => only == kind,
            Warnings::Suspicious => kind.standing == Standing::Suspicious,
        }
    }
}

/// For a code that is given twice, the later level holds.
#[derive(Clone, Debug, Default)]
pub struct Levels {
    by_code: HashMap<&'static str, Level>,
    /// Whatever would be a warning is an error.
    pub denies_warnings: bool,
    /// A warning of the group `suspicious` that has no level is a hint, as in an editor. Otherwise it is left out.
    hints_at_suspicions: bool,
}

impl Levels {
    /// The same, with hints for the group `suspicious`.
    pub fn in_editor(&self) -> Levels {
        Levels { hints_at_suspicions: true, ..self.clone() }
    }

    /// Replaces the level that each of them had.
    pub fn set(&mut self, warnings: Warnings, level: Level) {
        let kinds = kinds::all().iter().filter(|kind| warnings.include(kind));
        self.by_code.extend(kinds.map(|kind| (kind.code, level)));
    }

    /// `None` if the kind is not to be reported.
    pub fn severity(&self, kind: &Kind) -> Option<Severity> {
        let severity = match self.by_code.get(kind.code) {
            None => match kind.standing {
                Standing::Default => kind.severity,
                Standing::Suspicious if self.hints_at_suspicions => Severity::Hint,
                Standing::Suspicious | Standing::OnRequest => return None,
            },
            Some(Level::Allow) => return None,
            Some(Level::Warn) => Severity::Warning,
            Some(Level::Deny) => Severity::Error,
        };
        Some(if self.denies_warnings && severity == Severity::Warning { Severity::Error } else { severity })
    }
}

/// The warning or hint with this code, in any case.
fn adjustable_kind(code: &str) -> Result<&'static Kind> {
    let kinds = kinds::all();
    match kinds.iter().find(|kind| kind.code.eq_ignore_ascii_case(code)) {
        Some(kind) if kind.severity == Severity::Error => {
            bail!("`{}` is an error, and only warnings can be silenced or given a level", kind.code)
        }
        Some(kind) => Ok(kind),
        None => {
            let warnings = kinds.iter().filter(|kind| kind.severity != Severity::Error).map(|kind| kind.code);
            let shown = code.escape_debug();
            match spelling::near_miss_or_whole(code, warnings.chain([SUSPICIOUS])) {
                Some(nearest) => bail!("no warning is named `{shown}`; did you mean `{nearest}`?"),
                None => bail!("no warning is named `{shown}`; `carbon-analyzer explain` lists them all"),
            }
        }
    }
}
