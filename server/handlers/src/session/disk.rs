//! What whoever follows the files takes from the session, and what it brings back.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use carbon_workspace::config::Config;
use carbon_workspace::files::{CONFIG_NAME, MAX_FILE_SIZE};
use carbon_workspace::host::{Clang, Host};
use carbon_workspace::project::{Core, FileChanges, FileSources, Project};
use carbon_workspace::scope::Workspace;
use carbon_workspace::settings::Settings;

use super::Session;
use super::projects::{ProjectId, workspace_of};

/// What a project is made from. When it changes, the project starts afresh.
pub struct Basis {
    host: Arc<dyn Host>,
    workspace: Workspace,
    config_bytes: Option<Vec<u8>>,
    /// A configuration can also be at fault for a file that it names.
    mistakes: usize,
    settings: Settings,
    /// `None` if the chosen one is missing.
    pub core: Option<Core>,
}

impl Basis {
    /// Also gives the configuration. It wins over the editor's settings, so that the editor agrees with CI.
    pub(super) fn read(host: Arc<dyn Host>, workspace: Workspace, of_editor: &Settings) -> (Basis, Config) {
        let config_bytes = config_bytes(&*host, &workspace.root);
        let config =
            if workspace.is_folder() { Config::load_sound_part(&*host, &workspace.root) } else { Config::default() };
        let settings = config.settings.clone().or(of_editor);
        let core = Core::find(&*host, &settings).ok();
        (Basis { host, workspace, config_bytes, mistakes: config.mistakes.len(), settings, core }, config)
    }

    pub(super) fn settings(&self) -> &Settings {
        &self.settings
    }

    /// What a new project would have. The bundled one stands in for one that is unfit, as while it is being unpacked.
    pub fn usable_core(&self) -> Core {
        Project::new(&self.host, self.settings.clone(), "").map_or(Core::Bundled, |project| project.core().clone())
    }

    /// Whether the configuration has changed, or another `Core` would be found.
    pub fn is_outdated(&self) -> bool {
        let host = &*self.host;
        let root = &self.workspace.root;
        let has_new_config =
            || config_bytes(host, root) != self.config_bytes || Config::count_mistakes(host, root) != self.mistakes;
        self.workspace.is_folder() && has_new_config() || Core::find(host, &self.settings).ok() != self.core
    }
}

fn config_bytes(host: &dyn Host, root: &Path) -> Option<Vec<u8>> {
    host.read(&root.join(CONFIG_NAME), MAX_FILE_SIZE).ok()
}

/// The workspace that each open document is in.
pub struct Homes {
    documents: Vec<(PathBuf, Workspace)>,
    editor_folders: Vec<PathBuf>,
}

impl Homes {
    pub fn are_outdated(&self, host: &dyn Host) -> bool {
        self.documents.iter().any(|(path, workspace)| workspace_of(host, path, &self.editor_folders) != *workspace)
    }
}

/// What of the disk matters to a project.
pub struct Interests {
    /// What it was made from.
    pub basis: Arc<Basis>,
    /// Where its closed files come from.
    pub files: FileSources,
    /// It knows which headers have been read.
    pub clang: Arc<dyn Clang>,
    /// What it has read of a workspace that is not followed yet.
    pub stored_files: Vec<PathBuf>,
}

/// What has become of a project's files.
pub enum News {
    /// Its [`Basis`] is outdated, so it must start afresh.
    Restart,
    /// It can take the changes as it is.
    Changed {
        /// Its Carbon files.
        files: FileChanges,
        /// Clang has forgotten something that it had read.
        has_new_cpp: bool,
    },
}

impl News {
    /// Whether the project can stay as it is.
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
            let files = open.project.file_sources();
            let clang = open.project.clang().clone();
            let is_new = files.workspace.is_some() && !follows_workspace(open.id);
            let stored_files = if is_new { open.project.stored_files() } else { Vec::new() };
            all.insert(open.id, Interests { basis: open.basis.clone(), files, clang, stored_files });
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
                if has_new_cpp {
                    open.project.read_cpp_again();
                }
                if !open.project.take_changes(files) && !has_new_cpp {
                    return;
                }
                self.update_project(&workspace, |_| {});
            }
        }
        self.refresh_decorations();
    }
}
