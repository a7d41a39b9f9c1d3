//! What the session does for files that the editor has not opened for us: it reports on `carbon-analyzer.toml`, and
//! prepares a check of whole folders.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use carbon_workspace::config::Remark;
use carbon_workspace::files::workspace_of_folder;
use carbon_workspace::scope::{Excludes, Workspace};
use ls_types::notification::PublishDiagnostics;
use ls_types::{Diagnostic, DiagnosticSeverity, Position, PublishDiagnosticsParams, Range};

use super::Session;
use crate::SERVER_NAME;
use crate::uri::uri_of;

/// The whole line of a remark, without its line break.
pub(super) fn range_of(remark: &Remark) -> Range {
    /// The protocol cuts a column back to the end of its line.
    const PAST_THE_END: u32 = 10_000;
    Range::new(Position::new(remark.line - 1, 0), Position::new(remark.line - 1, PAST_THE_END))
}

impl Session {
    fn publish_for(&self, path: &Path, diagnostics: Vec<Diagnostic>) {
        if let Some(uri) = uri_of(path) {
            self.outbox.notify::<PublishDiagnostics>(PublishDiagnosticsParams::new(uri, diagnostics, None));
        }
    }

    /// Brings the client up to date on what is wrong with the configuration of each project.
    pub(super) fn publish_configurations(&mut self) {
        let mut current = HashMap::<PathBuf, Vec<Diagnostic>>::new();
        for config in self.projects.values().map(|open| &open.config) {
            let mistakes = config.mistakes.iter().map(|remark| (remark, DiagnosticSeverity::ERROR));
            let warnings = config.warnings.iter().map(|remark| (remark, DiagnosticSeverity::WARNING));
            for (remark, severity) in mistakes.chain(warnings) {
                current.entry(remark.path.clone()).or_default().push(Diagnostic {
                    range: range_of(remark),
                    severity: Some(severity),
                    source: Some(SERVER_NAME.to_owned()),
                    message: remark.message.clone(),
                    ..Diagnostic::default()
                });
            }
        }
        for path in self.configurations.keys().filter(|path| !current.contains_key(*path)) {
            self.publish_for(path, Vec::new());
        }
        for (path, diagnostics) in current.iter().filter(|(path, new)| self.configurations.get(*path) != Some(new)) {
            self.publish_for(path, diagnostics.clone());
        }
        self.configurations = current;
    }

    /// What a check of `folder` covers, or else one of all the editor's folders and of the open documents.
    pub fn scopes_to_check(&mut self, folder: Option<&Path>) -> Vec<(Workspace, Excludes)> {
        let workspaces = match folder {
            Some(folder) => vec![workspace_of_folder(&*self.host, folder, Some(folder))],
            None => self.all_workspaces(),
        };
        let scope = |workspace: Workspace| {
            self.open_project(&workspace);
            let excludes = self.projects[&workspace].config.settings.excludes.clone();
            (folder.map_or(workspace, Workspace::tree), excludes)
        };
        workspaces.into_iter().filter(Workspace::is_folder).map(scope).collect()
    }

    /// Groups files by their workspaces, which from now on keep their projects.
    pub fn begin_check(&mut self, files: Vec<PathBuf>) -> HashMap<Workspace, Vec<PathBuf>> {
        let mut by_folder = BTreeMap::<_, Vec<_>>::new();
        files.into_iter().for_each(|file| by_folder.entry(file.parent().map(Path::to_owned)).or_default().push(file));
        let mut homes = HashMap::<_, Vec<_>>::new();
        for files in by_folder.into_values() {
            homes.entry(self.workspace_of(&files[0])).or_default().extend(files);
        }
        for workspace in homes.keys() {
            self.open_project(workspace);
            self.checked.insert(workspace.clone());
        }
        homes
    }

    /// Without an open document to go by, the files of the workspace choose its dialect.
    pub fn choose_dialect_if_unopened(&mut self, workspace: &Workspace) {
        if let Some(open) = self.projects.get_mut(workspace) {
            open.project.choose_dialect_if_unopened();
        }
    }

    /// After a new configuration, a workspace that was checked is read again in full.
    pub(super) fn reopen_checked_workspaces(&mut self) {
        for workspace in self.checked.clone() {
            self.open_project(&workspace);
            if self.excludes_if_unloaded(&workspace).is_some() {
                self.update_project(&workspace, |project| {
                    project.scan(&workspace);
                    project.choose_dialect_if_unopened();
                });
            }
        }
    }
}
