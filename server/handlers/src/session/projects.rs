//! A project for each workspace that has an open document, or that is one of the editor's folders.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use carbon_semantics::Db;
use carbon_workspace::config::Config;
use carbon_workspace::files::workspace_of_folder;
use carbon_workspace::host::Host;
use carbon_workspace::project::Project;
use carbon_workspace::scope::{Excludes, Workspace};
use carbon_workspace::settings::{CoreSource, Settings};
use ls_types::notification::LogMessage;
use ls_types::{LogMessageParams, MessageType};

use super::disk::Basis;
use super::{Document, Session};
use crate::core_copy;
use crate::loading::Progress;

/// The pool never shrinks. A database is replaced when its pool is this many times its first size, and some more.
const POOL_GROWTH_FACTOR: usize = 4;
const POOL_GROWTH_ALLOWANCE: usize = 50_000;

/// A project that starts afresh gets a new one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ProjectId(u64);

pub(super) struct OpenProject {
    pub id: ProjectId,
    pub project: Project,
    pub config: Arc<Config>,
    pub basis: Arc<Basis>,
    /// The size of the pool when this database had first checked its open files.
    first_pool_size: Option<usize>,
    /// The closed files whose first check that size allows for.
    swept: HashSet<PathBuf>,
}

impl Session {
    pub(super) fn open_project(&mut self, workspace: &Workspace) {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        if self.projects.contains_key(workspace) {
            return;
        }
        let (basis, config) = Basis::read(self.host.clone(), workspace.clone(), &self.configuration.settings());
        let mut project = self.new_project(basis.settings());
        project.set_unsaved_headers(self.headers.unsaved.clone());
        if let Some(notice) = project.notice() {
            self.outbox.show_warning(notice.to_owned());
        }
        let id = ProjectId(COUNT.fetch_add(1, Ordering::Relaxed));
        let open = OpenProject {
            id,
            project,
            config: config.into(),
            basis: basis.into(),
            first_pool_size: None,
            swept: HashSet::new(),
        };
        self.projects.insert(workspace.clone(), open);
    }

    /// Puts an open document into the project of its workspace, which is made if need be.
    pub(super) fn join_project(&mut self, path: &Path, contents: Arc<str>) {
        let workspace = self.documents[path].workspace.clone();
        self.open_project(&workspace);
        self.update_project(&workspace, |project| project.edit(path, contents));
    }

    /// Call it before a snapshot is taken. It is put off until then because it may parse, and edits come in bursts.
    pub fn settle_dialects(&mut self) {
        self.projects.values_mut().for_each(|open| open.project.settle_dialect());
    }

    /// The workspaces of the editor's folders.
    fn folder_workspaces(&self) -> Vec<Workspace> {
        self.configuration.folders.iter().map(|folder| workspace_of_folder(&*self.host, folder, Some(folder))).collect()
    }

    /// Those of the editor's folders and of the open documents. Each has a project from now on.
    pub fn all_workspaces(&mut self) -> Vec<Workspace> {
        for workspace in self.folder_workspaces() {
            self.open_project(&workspace);
        }
        let mut workspaces: Vec<_> = self.projects.keys().cloned().collect();
        workspaces.retain(|workspace| core_copy::path_in_copy(&*self.host, &workspace.root).is_none());
        workspaces.sort_by(|a, b| a.root.cmp(&b.root));
        workspaces
    }

    /// That of a folder stays, because an editor often closes one file just before it opens the next.
    pub(super) fn drop_idle_projects(&mut self) {
        let of_folders = self.folder_workspaces();
        let has_document = |workspace: &Workspace| self.documents.values().any(|it| it.workspace == *workspace);
        let is_wanted = |workspace: &Workspace| of_folders.contains(workspace) || self.checked.contains(workspace);
        self.projects.retain(|workspace, _| is_wanted(workspace) || has_document(workspace));
        self.drop_idle_sweeps();
    }

    /// What the first check of a closed file adds to the pool is no garbage: a new database would get it again.
    pub fn allow_for_first_check(&mut self, workspace: &Workspace, path: PathBuf, pool_size_before: usize) {
        if let Some(open) = self.projects.get_mut(workspace)
            && let Some(first_size) = &mut open.first_pool_size
            && open.swept.insert(path)
        {
            *first_size += open.project.db().pool().size().saturating_sub(pool_size_before);
        }
    }

    /// `None` if all of the workspace has been read, or it is a lone buffer.
    pub fn excludes_if_unloaded(&self, workspace: &Workspace) -> Option<Excludes> {
        let open = self.projects.get(workspace)?;
        (workspace.is_folder() && !open.project.has_scanned(workspace)).then(|| open.config.settings.excludes.clone())
    }

    pub fn add_listing(&mut self, workspace: &Workspace, files: Vec<PathBuf>) {
        self.update_project(workspace, |project| project.scan_listed(workspace, files));
    }

    /// Gives each document the project of its workspace. One that has lost a document to another starts afresh.
    pub fn rehome_documents(&mut self) {
        let homes: BTreeMap<_, _> = self.documents.keys().map(|path| (path.clone(), self.workspace_of(path))).collect();
        self.projects.retain(|workspace, _| {
            let has_left = |(path, it): (&PathBuf, &Document)| it.workspace == *workspace && homes[path] != *workspace;
            !self.documents.iter().any(has_left)
        });
        let mut homeless = Vec::new();
        for (path, workspace) in homes {
            if let Some(document) =
                self.documents.get_mut(&path).filter(|it| !self.projects.contains_key(&it.workspace))
            {
                document.workspace = workspace;
                document.checked_outlines = Vec::new();
                homeless.push((path, document.text.contents()));
            }
        }
        homeless.into_iter().for_each(|(path, contents)| self.join_project(&path, contents));
        self.reopen_checked_workspaces();
        self.drop_idle_projects();
    }

    pub(super) fn workspace_of(&self, path: &Path) -> Workspace {
        workspace_of(&*self.host, path, &self.configuration.folders)
    }

    fn new_project(&self, settings: &Settings) -> Project {
        Project::new(&self.host, settings.clone(), "").unwrap_or_else(|error| {
            self.outbox.show_error(format!("{error:#}; the bundled `Core` is used instead"));
            Project::new(&self.host, Settings { core: CoreSource::Bundled, ..settings.clone() }, "")
                .expect("the bundled `Core` needs no disk")
        })
    }

    pub(super) fn update_project(&mut self, workspace: &Workspace, update: impl FnOnce(&mut Project)) {
        let Some(OpenProject { project, .. }) = self.projects.get_mut(workspace) else { return };
        self.sweeps.outdate(workspace);
        update(project);
        let can_scan = workspace.is_folder() && !project.has_scanned(workspace);
        if can_scan && project.open_files().into_iter().any(|file| project.needs_workspace(file)) {
            let _progress = Progress::begin(self, "Loading", workspace);
            let Some(OpenProject { project, .. }) = self.projects.get_mut(workspace) else { return };
            project.scan(workspace);
        }
        for (path, document) in &self.documents {
            if document.workspace == *workspace && !self.unchecked.contains(path) {
                self.unchecked.push_back(path.clone());
            }
        }
        self.announce_change();
    }

    /// Once all documents are checked, starts loading the editor's folders, and replaces the databases that edits have
    /// bloated.
    pub fn tend_projects_if_idle(&mut self) {
        if !self.unchecked.is_empty() {
            return;
        }
        let mut new = Vec::new();
        let mut bloated = Vec::new();
        for (workspace, open) in &mut self.projects {
            let size = open.project.db().pool().size();
            if open.first_pool_size.is_none() {
                new.push(workspace.clone());
            }
            if size > *open.first_pool_size.get_or_insert(size) * POOL_GROWTH_FACTOR + POOL_GROWTH_ALLOWANCE {
                open.first_pool_size = None;
                open.swept.clear();
                bloated.push(workspace.clone());
            }
        }
        let is_in_editor = |workspace: &Workspace| {
            self.folder_workspaces().iter().any(|of_folder| workspace.root.starts_with(&of_folder.root))
        };
        for workspace in new.into_iter().filter(is_in_editor) {
            _ = self.to_prepare.send(workspace);
        }
        for workspace in bloated {
            let documents = self.documents.values_mut().filter(|document| document.workspace == workspace);
            documents.for_each(|document| document.checked_outlines.clear());
            let unsaved = self.headers.unsaved.clone();
            self.update_project(&workspace, |project| {
                *project = project.renewed();
                project.set_unsaved_headers(unsaved);
            });
            let message = format!("started a new database for `{}` to free memory", workspace.root.display());
            self.outbox.notify::<LogMessage>(LogMessageParams { typ: MessageType::LOG, message });
        }
    }
}

/// A buffer that is in no folder is a workspace to itself.
pub fn workspace_of(host: &dyn Host, path: &Path, editor_folders: &[PathBuf]) -> Workspace {
    if !path.has_root() {
        return Workspace { root: path.to_owned(), has_subfolders: false };
    }
    let folders = editor_folders.iter().filter(|folder| path.starts_with(folder));
    let innermost = folders.max_by_key(|folder| folder.as_os_str().len());
    workspace_of_folder(host, path.parent().unwrap_or(path), innermost.map(PathBuf::as_path))
}
