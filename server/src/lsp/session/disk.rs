//! What the thread that follows the disk takes from the session, and what it brings back.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::Session;
use super::projects::{ProjectId, workspace_of};
use crate::config::{self, Config};
use crate::cpp::Headers;
use crate::disk::Workspace;
use crate::project::{Core, FileChanges, FileSources, Project};
use crate::settings::Settings;

/// What a project is made from. When it changes, the project starts afresh.
pub struct Basis {
    root: PathBuf,
    config_bytes: Option<Vec<u8>>,
    /// A configuration can also be at fault for a file that it names.
    is_config_sound: bool,
    settings: Settings,
    /// `None` if the chosen one is missing.
    pub core: Option<Core>,
}

impl Basis {
    /// Also gives the configuration. It wins over the editor's settings, so that the editor agrees with CI.
    pub(super) fn read(workspace: &Workspace, of_editor: &Settings) -> (Basis, anyhow::Result<Config>) {
        let root = workspace.root.clone();
        let config_bytes = std::fs::read(root.join(config::FILE_NAME)).ok();
        let config = if root.is_absolute() { Config::load(&root) } else { Ok(Config::default()) };
        let settings = config.as_ref().map(|it| it.settings.clone()).unwrap_or_default().or(of_editor);
        let core = Core::find(&settings).ok();
        (Basis { root, config_bytes, is_config_sound: config.is_ok(), settings, core }, config)
    }

    pub(super) fn settings(&self) -> &Settings {
        &self.settings
    }

    /// What a new project would have. The bundled one stands in for one that is unfit, as while it is being unpacked.
    pub fn usable_core(&self) -> Core {
        Project::new(self.settings.clone(), "").map_or(Core::Bundled, |project| project.core().clone())
    }

    pub fn is_outdated(&self) -> bool {
        let has_new_config = || {
            std::fs::read(self.root.join(config::FILE_NAME)).ok() != self.config_bytes
                || Config::is_sound(&self.root) != self.is_config_sound
        };
        self.root.is_absolute() && has_new_config() || Core::find(&self.settings).ok() != self.core
    }
}

/// The workspace that each open document is in.
pub struct Homes {
    documents: Vec<(PathBuf, Workspace)>,
    editor_folders: Vec<PathBuf>,
}

impl Homes {
    pub fn are_outdated(&self) -> bool {
        self.documents.iter().any(|(path, workspace)| workspace_of(path, &self.editor_folders) != *workspace)
    }
}

/// What of the disk matters to a project.
pub struct Interests {
    pub basis: Arc<Basis>,
    pub files: FileSources,
    pub headers: Arc<Headers>,
    /// What it has read of a workspace that is not followed yet.
    pub closed_files: Vec<PathBuf>,
}

pub enum News {
    Restart,
    Changed { files: FileChanges, has_new_cpp: bool },
}

impl News {
    pub fn is_empty(&self) -> bool {
        matches!(self, News::Changed { files, has_new_cpp: false } if files.is_empty())
    }
}

impl Session {
    pub fn homes(&self) -> Homes {
        let documents = self.documents.iter().map(|(path, document)| (path.clone(), document.workspace.clone()));
        Homes { documents: documents.collect(), editor_folders: self.configuration.folders.clone() }
    }

    pub fn interests(&self, follows_workspace: impl Fn(ProjectId) -> bool) -> HashMap<ProjectId, Interests> {
        let mut all = HashMap::new();
        for open in self.projects.values() {
            let (files, headers) = (open.project.file_sources(), open.project.headers().clone());
            let is_new = files.workspace.is_some() && !follows_workspace(open.id);
            let closed_files = if is_new { open.project.closed_files() } else { Vec::new() };
            all.insert(open.id, Interests { basis: open.basis.clone(), files, headers, closed_files });
        }
        all
    }

    pub fn take_news(&mut self, id: ProjectId, news: News) {
        let Some((workspace, open)) = self.projects.iter_mut().find(|(_, open)| open.id == id) else { return };
        let workspace = workspace.clone();
        match news {
            News::Restart => {
                self.projects.remove(&workspace);
                self.rehome_documents();
            }
            News::Changed { files, has_new_cpp } => {
                has_new_cpp.then(|| open.project.read_cpp_again());
                if !open.project.take_changes(files) && !has_new_cpp {
                    return;
                }
                self.update_project(&workspace, |_| {});
            }
        }
        self.refresh_decorations();
    }
}
