//! A file as the user sees it, which need not be one file to the checker.

use std::sync::Arc;

use carbon_diagnostics::Severity;
use carbon_semantics::{Database, Diagnostic, File};
use carbon_syntax::TextSize;

use super::Layout;
use super::test_program::TestProgram;
use crate::config::Config;
use crate::findings::{self, Finding};
use crate::kinds;
use crate::levels::Levels;

/// A clone is cheap.
#[derive(Clone)]
pub struct Document {
    /// Holds the whole text. Only that of an ordinary document is part of a program.
    pub whole: File,
    pub(super) role: Role,
}

#[derive(Clone)]
pub(super) enum Role {
    Ordinary,
    /// An ordinary file of a toolchain's `Core`. The compiler accepts it, so what we find in it is news to us and no
    /// concern of the user's.
    Installed,
    Test(Arc<TestProgram>),
    /// It is not checked, for this reason.
    Refused(Arc<str>),
}

/// The outcome of checking a document.
#[derive(Default)]
pub struct Verdict {
    /// In source order.
    pub findings: Vec<Finding>,
    /// How many errors a test has kept quiet.
    pub expected_errors: usize,
}

impl Document {
    /// Whether it is one file of the project's program.
    pub fn is_ordinary(&self) -> bool {
        matches!(self.role, Role::Ordinary | Role::Installed)
    }

    /// Whether it is in the format of the toolchain's tests, and so a program to itself.
    pub fn is_test(&self) -> bool {
        matches!(self.role, Role::Test(_))
    }

    pub(crate) fn test_layout(&self) -> Option<&Layout> {
        if let Role::Test(test) = &self.role { Some(&test.layout) } else { None }
    }

    /// The ordinary document that `whole` is.
    pub fn ordinary(whole: File) -> Document {
        Document { whole, role: Role::Ordinary }
    }

    /// Why it is not checked.
    pub fn refusal(&self) -> Option<&str> {
        if let Role::Refused(reason) = &self.role { Some(reason) } else { None }
    }

    /// What the checker sees of it. All have the document's offsets and lines.
    pub fn files(&self) -> impl Iterator<Item = File> {
        let parts = if let Role::Test(test) = &self.role { &test.parts[..] } else { &[] };
        self.is_ordinary().then_some(self.whole).into_iter().chain(parts.iter().map(|&(_, file)| file))
    }

    /// The one of its [files](Self::files) that holds the offset.
    pub fn file_at(&self, offset: TextSize) -> Option<File> {
        match &self.role {
            Role::Ordinary | Role::Installed => Some(self.whole),
            Role::Test(test) => test.file_at(offset),
            Role::Refused(_) => None,
        }
    }

    /// Its diagnostics, as the user is to see them.
    pub fn findings(&self, db: &Database, config: &Config) -> Vec<Finding> {
        self.verdict(db, &config.levels.in_editor(), None, |file| findings::diagnostics(db, file, config)).findings
    }

    /// What the user is to see of `extra` and of what `find` says of each of its files.
    pub fn verdict(
        &self,
        db: &Database,
        levels: &Levels,
        extra: Option<Diagnostic>,
        find: impl Fn(File) -> Vec<Diagnostic>,
    ) -> Verdict {
        let (mut diagnostics, expected_errors) = match &self.role {
            Role::Ordinary => (find(self.whole), 0),
            Role::Installed => return Verdict::default(),
            Role::Test(test) => test.unexpected(db, self.whole, find),
            Role::Refused(reason) => {
                let message = format!("the file is not checked: {reason}");
                let diagnostic = kinds::diagnostic(kinds::UnreadableFile, None, message);
                return Verdict {
                    findings: vec![Finding { diagnostic, severity: Severity::Error }],
                    expected_errors: 0,
                };
            }
        };
        diagnostics.extend(extra);
        Verdict { findings: findings::select(self.whole.source(db), diagnostics, levels), expected_errors }
    }
}
