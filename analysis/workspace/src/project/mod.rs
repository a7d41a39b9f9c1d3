//! A program and its database, filled from the host's files. The command line and the language server both work on one.

mod core;
mod dialect;
mod document;
mod editing;
mod expectations;
mod scheduling;
mod search;
mod test_contents;
mod test_format;
mod test_hints;
mod test_program;
mod test_sharing;
mod twins;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use carbon_semantics::{Database, File, Options, Program};
use carbon_syntax::Dialect;
use indexmap::{IndexMap, IndexSet};
use parking_lot::Mutex;

pub use self::core::{Core, Origin, is_bundled};
use self::document::Role;
pub use self::document::{Document, Verdict};
pub use self::editing::{FileChanges, FileSources};
pub(crate) use self::test_contents::include_places;
use self::test_contents::{Contents, TestReader};
pub(crate) use self::test_format::Layout;
pub use self::test_format::is_test;
use self::test_program::TestProgram;
pub use self::test_program::path_of;
pub use self::twins::Twin;
use crate::host::{Clang, Host};
use crate::scope::Workspace;
use crate::settings::Settings;
use crate::{files, parallel};

/// A file's absolute path and its text.
type Text = (PathBuf, Arc<str>);

/// Documents and a `Core`, in one database.
pub struct Project {
    host: Arc<dyn Host>,
    db: Database,
    /// That of the ordinary documents. Each test has one of its own.
    program: Program,
    settings: Settings,
    core: Core,
    core_paths: Vec<PathBuf>,
    notice: Option<String>,
    election: dialect::Election,
    /// In the program's order.
    documents: IndexMap<PathBuf, Document>,
    open: IndexSet<PathBuf>,
    /// The open documents that have been on the disk since they were opened. The others are new, and not deleted.
    saved: HashSet<PathBuf>,
    scanned: Vec<Workspace>,
    clang: Arc<dyn Clang>,
    twins: Mutex<twins::Twins>,
    shared_by_tests: test_sharing::Shared,
}

/// A path as a [`File`] has it.
fn file_name(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

impl Project {
    /// A project that holds only its `Core`. A `sample` of the code to come may spare it a change of dialect.
    pub fn new(host: &Arc<dyn Host>, settings: Settings, sample: &str) -> Result<Project> {
        let core = Core::find(&**host, &settings)?;
        let load = |core| Project::with_core(host, settings.clone(), core, sample);
        let Core::Folder(folder, Origin::Toolchain) = &core else { return load(core) };
        load(core.clone()).and_then(Project::with_core_of_its_dialect).or_else(|error| {
            let notice =
                format!("the bundled `Core` is used, not the toolchain's in `{}`: {error:#}", folder.display());
            Ok(Project { notice: Some(notice), ..load(Core::Bundled)? })
        })
    }

    fn with_core(host: &Arc<dyn Host>, settings: Settings, core: Core, sample: &str) -> Result<Project> {
        let dialect = settings.language.dialect().unwrap_or_else(|| dialect::guess(sample));
        let texts = core.read(&**host, dialect)?;
        let clang = host.clang(&settings, core.folder());
        let mut project = Project::empty(host.clone(), dialect, settings, core, clang);
        let files = project.set_core(texts);
        if project.core != Core::Bundled {
            project.choose_dialect(&files);
        }
        project.set_extensions();
        if !project.settings.whole_program {
            project.add_discovered(project.settings.required_files.clone());
        }
        Ok(project)
    }

    /// Whoever moves code to nightly may still have the toolchain of June.
    fn with_core_of_its_dialect(self) -> Result<Project> {
        match dialect::majority(&*self.host, self.program.files(&self.db).iter().map(|file| file.source(&self.db))) {
            Some(written) if written != self.dialect() => bail!("its dialect is {}", written.name()),
            _ => Ok(self),
        }
    }

    fn empty(host: Arc<dyn Host>, dialect: Dialect, settings: Settings, core: Core, clang: Arc<dyn Clang>) -> Project {
        let mut db = Database::default();
        let Settings { import_prelude, whole_program, extension_builtins, .. } = settings;
        let program = Program::create(&db, Options { dialect, import_prelude, whole_program, extension_builtins });
        program.read_cpp_with(&mut db, clang.clone().reader(None));
        Project {
            host,
            db,
            program,
            settings,
            core,
            clang,
            core_paths: Vec::new(),
            notice: None,
            election: dialect::Election::default(),
            documents: IndexMap::new(),
            open: IndexSet::new(),
            saved: HashSet::new(),
            scanned: Vec::new(),
            twins: Mutex::default(),
            shared_by_tests: test_sharing::Shared::default(),
        }
    }

    /// Clone it for a snapshot, which the next change cancels and waits for.
    pub fn db(&self) -> &Database {
        &self.db
    }

    /// That of the ordinary documents.
    pub fn program(&self) -> Program {
        self.program
    }

    /// That of the ordinary documents, as it was last settled.
    pub fn dialect(&self) -> Dialect {
        self.program.options(&self.db).dialect
    }

    /// The one in use.
    pub fn core(&self) -> &Core {
        &self.core
    }

    /// Why its `Core` is not the one that the user may expect.
    pub fn notice(&self) -> Option<&str> {
        self.notice.as_deref()
    }

    /// `None` unless it is open or has been read.
    pub fn document(&self, path: &Path) -> Option<Document> {
        self.documents.get(path).cloned()
    }

    fn set_core(&mut self, texts: Vec<Text>) -> Vec<File> {
        let paths: Vec<_> = texts.iter().map(|(path, _)| path.clone()).collect();
        let mut gone = std::mem::replace(&mut self.core_paths, paths);
        gone.retain(|path| !self.core_paths.contains(path));
        self.remove(&gone.into_iter().collect());
        self.set_texts(texts)
    }

    fn set_extensions(&mut self) {
        if self.settings.extension_builtins && self.core != Core::OwnFiles {
            self.set_texts(core::extensions(self.dialect()));
        }
    }

    /// For a command with many files. Tests are then read on all cores, and those with the same `Core` check it once.
    pub fn expect_batch(&mut self) {
        self.shared_by_tests.is_for_batch = true;
    }

    /// Adds documents, or changes those that it has. Gives the file with the whole text of each.
    pub fn set_texts(&mut self, texts: impl IntoIterator<Item = Text>) -> Vec<File> {
        self.set_documents(texts.into_iter().map(|(path, text)| (path, Ok(text))))
    }

    /// Takes for each path its text, or why it has none.
    pub fn set_documents(&mut self, texts: impl IntoIterator<Item = (PathBuf, Result<Arc<str>, String>)>) -> Vec<File> {
        let mut files = Vec::new();
        let mut is_list_stale = false;
        let texts = Vec::from_iter(texts);
        let tests = self.read_tests(&texts);
        for ((path, text), test) in texts.into_iter().zip(tests) {
            let old = self.documents.get(&path).cloned();
            let role = test.map(|test| match test {
                Some(contents) => self.test_role(&path, contents, old.as_ref()),
                None if self.core.is_installed_with(&path) => Role::Installed,
                None => Role::Ordinary,
            });
            let text = if role.is_ok() { text.unwrap_or_default() } else { Arc::default() };
            let whole = match &old {
                Some(old) => old.whole,
                None => File::create(&self.db, self.program, file_name(&path), text.clone()),
            };
            whole.update_text(&mut self.db, text);
            let document = Document { whole, role: role.unwrap_or_else(|reason| Role::Refused(reason.into())) };
            is_list_stale |= document.is_ordinary() != old.is_some_and(|old| old.is_ordinary());
            self.documents.insert(path, document);
            files.push(whole);
        }
        if is_list_stale {
            self.list_files();
        }
        files
    }

    /// For each text, its contents if it is a test, or why it is refused.
    fn read_tests(&self, texts: &[(PathBuf, Result<Arc<str>, String>)]) -> Vec<Result<Option<Contents>, String>> {
        let (host, core, whole_program) = (&*self.host, &self.core, self.settings.whole_program);
        let reader = TestReader::new(host);
        let read = |(path, text): &(PathBuf, Result<Arc<str>, String>)| {
            let text = text.as_ref()?;
            files::check_size(text.len()).map_err(|error| error.to_string())?;
            let is_test = !whole_program && !core.is_installed_with(path) && is_test(text);
            is_test.then(|| reader.read(path, text)).transpose().map_err(|error| error.to_string())
        };
        // An edit must not wait for the pool, whose work it is about to cancel.
        if self.shared_by_tests.is_for_batch {
            parallel::map(host, texts, read)
        } else {
            texts.iter().map(read).collect()
        }
    }

    fn test_role(&mut self, path: &Path, contents: Contents, old: Option<&Document>) -> Role {
        let previous = old.and_then(|old| if let Role::Test(test) = &old.role { Some(test.program) } else { None });
        let dialect = self.settings.language.dialect().or(self.core.folder().map(|_| self.dialect()));
        let loaded =
            |path: &PathBuf| Some((path.clone(), self.documents.get(path)?.whole.source(&self.db).text().clone()));
        let loaded = self.core_paths.iter().filter_map(loaded).collect();
        let core = |dialect| if self.core == Core::Bundled { core::bundled(dialect) } else { loaded };
        let shared = &mut self.shared_by_tests;
        let test = TestProgram::build(&*self.host, &mut self.db, shared, (path, contents), previous, dialect, core);
        if previous.is_none() {
            test.program.read_cpp_with(&mut self.db, self.clang.clone().reader(None));
        }
        Role::Test(Arc::new(test))
    }

    fn remove(&mut self, paths: &HashSet<PathBuf>) {
        if paths.is_empty() {
            return;
        }
        let removed: Vec<_> = self.documents.extract_if(.., |path, _| paths.contains(path)).collect();
        self.list_files();
        // An input lives as long as its database, but its text need not.
        for (_, document) in removed {
            document.files().chain([document.whole]).for_each(|file| file.update_text(&mut self.db, ""));
        }
    }

    fn list_files(&mut self) {
        let files = self.documents.values().filter(|document| document.is_ordinary()).map(|document| document.whole);
        let mut files: Vec<_> = files.collect();
        // Their order breaks ties, so it must not depend on which was opened or created first.
        if !self.settings.whole_program {
            files.sort_by_key(|file| file.path(&self.db));
        }
        self.program.update_files(&mut self.db, files);
    }

    /// Settles `auto` by `roots`, which are files of its documents.
    pub fn choose_dialect(&mut self, roots: &[File]) {
        let roots = self.own_files(roots);
        if self.settings.language.dialect().is_some() || roots.is_empty() {
            return;
        }
        let dialect = dialect::of_program(&*self.host, &self.db, &roots);
        if dialect != self.dialect() {
            let options = Options { dialect, ..self.program.options(&self.db) };
            self.program.update_options(&mut self.db, options);
            if self.core == Core::Bundled {
                self.set_core(core::bundled(dialect));
            }
            self.set_extensions();
        }
    }

    /// Leaves out the parts of tests.
    fn own_files(&self, files: &[File]) -> Vec<File> {
        files.iter().copied().filter(|file| file.program(&self.db) == self.program).collect()
    }
}
