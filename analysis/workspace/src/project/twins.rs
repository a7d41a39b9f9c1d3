//! A program's C++ differs from target to target, and so do the types and values that come from it. What is shown for
//! another target than the checked one comes from a twin of the program, in a database of its own.

use std::collections::HashMap;

use carbon_lir::Target;
use carbon_semantics::{Database, File, Program};
use indexmap::IndexMap;

use super::Project;

/// Enough for both sides of a diff, the hovers and a run.
const MAX_TWINS: usize = 4;

/// The one that was used last is at the end.
pub(super) type Twins = IndexMap<Target, Twin>;

/// It catches up only when it is needed, so typing costs it nothing and never waits for it.
pub struct Twin {
    /// It reads C++ for the twin's target.
    pub db: Database,
    /// The copy of the project's program.
    pub program: Program,
    /// By the original.
    pub files: HashMap<File, File>,
}

impl Twin {
    fn new(original: &Project, target: &Target) -> Twin {
        let mut db = Database::default();
        let program = Program::create(&db, original.program.options(&original.db));
        program.read_cpp_with(&mut db, original.clang.clone().reader(Some(target.clone())));
        Twin { db, program, files: HashMap::new() }
    }

    fn catch_up(&mut self, Project { db: from, program: original, .. }: &Project) {
        let Twin { db, program, files } = self;
        let mut listed = Vec::new();
        for &file in original.files(from) {
            let text = file.source(from).text();
            let copy = *files.entry(file).or_insert_with(|| File::copy(db, *program, (from, file), text.clone()));
            copy.update_text(db, text.clone());
            copy.update_is_open(db, file.is_open(from));
            listed.push(copy);
        }
        program.update_options(db, original.options(from));
        program.update_cpp_overlay(db, original.cpp_overlay(from).clone());
        program.update_files(db, listed);
    }
}

impl Project {
    /// Whether any of its ordinary documents does.
    pub fn imports_cpp(&self) -> bool {
        self.program.files(&self.db).iter().any(|&file| carbon_semantics::cpp::imports_any(&self.db, file))
    }

    /// Gives `take` the twin for `target`, unless the program has no C++ and so needs none.
    pub fn with_twin<T>(&self, target: &Target, take: impl FnOnce(&Twin) -> T) -> Option<T> {
        if !self.imports_cpp() {
            return None;
        }
        let mut twins = self.twins.lock();
        let mut twin = twins.shift_remove(target).unwrap_or_else(|| Twin::new(self, target));
        twin.catch_up(self);
        if twins.len() == MAX_TWINS {
            twins.shift_remove_index(0);
        }
        Some(take(twins.entry(target.clone()).or_insert(twin)))
    }

    /// For a command, which is about one target at a time and so needs no twin.
    pub fn read_cpp_for(&mut self, target: &Target) {
        self.read_cpp_with(Some(target));
    }
}
