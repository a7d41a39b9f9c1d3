//! Turns the paths and flags of a command into a loaded project.

use std::io;
use std::mem::ManuallyDrop;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail};
use carbon_semantics::{Database, File, ambiguous_imports};
use carbon_syntax::TextSize;
use carbon_workspace::files::Contents;
use carbon_workspace::findings::{self, Finding};
use carbon_workspace::host::Host;
use carbon_workspace::levels::Levels;
use carbon_workspace::parallel;
use carbon_workspace::project::{Document, Project, path_of};
use carbon_workspace::settings::{CoreSource, Language, Settings};
use indexmap::IndexMap;
use rayon::prelude::*;

use super::named::{self, Home, Named, from_current_folder};
use super::{one_of, printable};
use crate::disk::Filter;
use crate::host::Native;

#[derive(clap::Args)]
#[command(next_help_heading = "Program options")]
pub struct ProgramFlags {
    /// Take the named files as the whole program, with no search for imports and no test files
    #[arg(long)]
    whole_program: bool,
    /// The dialect; `auto` goes by the spellings in the files
    #[arg(long, value_parser = one_of::<Language>(), default_value = "auto")]
    language: Language,
    /// The folder of the Core package [default: the workspace's, a toolchain's, or bundled]
    #[arg(long, value_name = "DIR|bundled")]
    core: Option<PathBuf>,
    /// Core is among the named files
    #[arg(long, conflicts_with = "core")]
    custom_core: bool,
    /// Neither load Core nor import its prelude
    #[arg(long)]
    no_prelude_import: bool,
    /// An argument for Clang, which reads imported C++; it may be repeated
    #[arg(long, value_name = "ARG", allow_hyphen_values = true)]
    clang_arg: Vec<String>,
}

impl ProgramFlags {
    pub fn settings(&self) -> Settings {
        let loads_core = !self.custom_core && !self.no_prelude_import;
        Settings {
            language: self.language,
            core: if loads_core {
                self.core.clone().map_or(CoreSource::Auto, CoreSource::from)
            } else {
                CoreSource::OwnFiles
            },
            clang_arguments: self.clang_arg.clone(),
            import_prelude: !self.no_prelude_import,
            whole_program: self.whole_program,
            ..Settings::default()
        }
    }
}

pub struct Inputs {
    /// The process ends with the command, so freeing the database would only cost time.
    pub project: ManuallyDrop<Project>,
    /// That of the first file.
    pub home: Arc<Home>,
    /// By path, in the order of the command line.
    named: IndexMap<PathBuf, Input>,
}

pub struct Input {
    pub named: Named,
    /// Where it stops being UTF-8.
    pub first_bad_byte: Option<TextSize>,
}

/// Where imports are looked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Search {
    Workspace,
    /// This is enough for findings, but may miss an impl file that only has globals.
    NeighboursFirst,
}

impl Inputs {
    /// For a command that cannot do without any of the files.
    pub fn load(paths: &[PathBuf], flags: Settings) -> Result<Inputs> {
        let named = named::files(paths)?;
        let home = named.first().map_or_else(named::current_home, |first| Ok(first.home.clone()))?;
        let inputs = Inputs::of(home, named, flags, Search::Workspace)?;
        for (input, document) in inputs.documents() {
            if let Some(reason) = document.refusal() {
                bail!("cannot read `{}`: {reason}", input.named.name.display());
            }
        }
        for warning in ambiguous_imports(inputs.db(), &inputs.files()) {
            eprintln!("warning: {}", printable(&warning));
        }
        Ok(inputs)
    }

    /// A project for each workspace with a configuration or a `Core` of its own, as in the editor.
    pub fn of_each_configuration(named: Vec<Named>, flags: &Settings) -> Result<Vec<Inputs>> {
        let mut groups: IndexMap<_, Vec<Named>> = IndexMap::new();
        for file in named {
            let key = (!flags.whole_program && file.home.stands_apart).then(|| file.home.workspace.root.clone());
            groups.entry(key).or_default().push(file);
        }
        groups
            .into_values()
            .map(|group| Inputs::of(group[0].home.clone(), group, flags.clone(), Search::NeighboursFirst))
            .collect()
    }

    pub fn of(home: Arc<Home>, named: Vec<Named>, flags: Settings, search: Search) -> Result<Inputs> {
        let contents: Vec<_> = named.par_iter().map(Named::read).collect();
        let sample = contents.iter().flatten().next().map_or("", |first| &first.text);
        let host: Arc<dyn Host> = Arc::new(Native);
        let mut project = ManuallyDrop::new(Project::new(&host, flags.or(&home.config.settings), sample)?);
        for warning in home.config.warnings.iter().map(ToString::to_string).chain(project.notice().map(str::to_owned)) {
            eprintln!("warning: {}", printable(&warning));
        }
        if named.len() > 1 {
            project.expect_batch();
        }
        project.set_documents(named.iter().zip(&contents).map(|(file, contents)| {
            (file.path.clone(), contents.as_ref().map(|it| it.text.clone()).map_err(ToString::to_string))
        }));
        let input = |(named, contents): (Named, io::Result<Contents>)| {
            (named.path.clone(), Input { named, first_bad_byte: contents.ok().and_then(|it| it.first_bad_byte) })
        };
        let mut inputs = Inputs { project, home, named: named.into_iter().zip(contents).map(input).collect() };
        if search == Search::NeighboursFirst {
            inputs.find_imports_among_neighbours();
        }
        inputs.find_imports();
        let files = inputs.files();
        inputs.project.choose_dialect(&files);
        Ok(inputs)
    }

    /// Spares files of one folder the search of their workspace, if that could change nothing about their findings.
    fn find_imports_among_neighbours(&mut self) {
        let Some(Input { named: Named { path, home, .. }, .. }) = self.named.values().next() else { return };
        let Some(folder) = path.parent().filter(|_| home.workspace.has_subfolders) else { return };
        let files = self.files();
        if self.named.keys().all(|other| other.parent() == Some(folder))
            && files.iter().any(|&file| self.project.needs_workspace(file))
        {
            let mut filter = Filter::new(&home.workspace, &home.config.settings.excludes);
            self.project.add_discovered(filter.list_folder(folder));
            if !self.project.is_self_contained(&files) {
                self.project.scan(&home.workspace);
            }
        }
    }

    /// Searches the workspace of each file that imports a library that is not loaded.
    pub fn find_imports(&mut self) {
        for Input { named, .. } in self.named.values() {
            let workspace = &named.home.workspace;
            if self.project.has_scanned(workspace) {
                continue;
            }
            let document = self.project.document(&named.path);
            if document.is_some_and(|document| document.files().any(|file| self.project.needs_workspace(file))) {
                self.project.scan(workspace);
            }
        }
    }

    /// Searches the workspace of every named file.
    pub fn load_workspaces(&mut self) {
        self.named.values().for_each(|input| self.project.scan(&input.named.home.workspace));
    }

    pub fn db(&self) -> &Database {
        self.project.db()
    }

    /// The named files, in the order of the command line.
    pub fn documents(&self) -> impl Iterator<Item = (&Input, Document)> {
        self.named.iter().filter_map(|(path, input)| Some((input, self.project.document(path)?)))
    }

    /// What the checker sees of the named files.
    pub fn files(&self) -> Vec<File> {
        let mut files = Vec::new();
        self.documents().for_each(|(_, document)| files.extend(document.files()));
        files
    }

    /// A named file as the user spelled it, and any other from the current folder.
    pub fn name(&self, file: File) -> String {
        let path = path_of(self.db(), file);
        self.named.get(path).map_or_else(|| from_current_folder(path), |input| &input.named.name).display().to_string()
    }

    /// What is to be reported of each of `files`, found on all cores. No error counts as expected.
    pub fn check(&self, files: &[File], levels: &Levels) -> Vec<(File, Finding)> {
        let config = &self.home.config;
        let found = self.project.check_each(
            files,
            |&file| Some(file),
            |db, &file| {
                parallel::prepare_bodies(&Native, db, file);
                findings::select(file.source(db), findings::diagnostics(db, file, config), levels)
            },
        );
        files.iter().zip(found).flat_map(|(&file, found)| found.into_iter().map(move |it| (file, it))).collect()
    }
}
