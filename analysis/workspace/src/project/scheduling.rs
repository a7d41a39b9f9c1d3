//! The order in which the threads take a program's files.

use std::collections::HashMap;

use carbon_semantics::{Database, File, files_to_declare, files_to_link, prepare_declarations, unit};

use super::Project;
use crate::parallel;

enum Turn {
    /// A file that is only imported.
    Declare(File),
    /// The item at this position.
    Check(usize),
}

impl Project {
    /// Runs `check` on each item, on all cores, and gives the results in their order. `file_of` tells the file of the
    /// project's own program that it is about to check, if any.
    ///
    /// Files start after their imports, or the threads would wait for the same one. A thread goes on from a file's
    /// declarations to its bodies, while those are in its cache.
    pub fn check_each<I: Sync, T: Send>(
        &self,
        items: &[I],
        file_of: impl Fn(&I) -> Option<File>,
        check: impl Fn(&Database, &I) -> T + Sync,
    ) -> Vec<T> {
        let (mut roots, mut positions, mut others) = (Vec::new(), HashMap::new(), Vec::new());
        for (position, item) in items.iter().enumerate() {
            match file_of(item).filter(|file| file.program(&self.db) == self.program && !positions.contains_key(file)) {
                Some(file) => {
                    roots.push(file);
                    positions.insert(file, position);
                }
                None => others.push(Turn::Check(position)),
            }
        }
        let turn = |file| positions.get(&file).map_or(Turn::Declare(file), |&position| Turn::Check(position));
        let turns: Vec<_> = files_to_declare(&self.db, &roots).into_iter().map(turn).chain(others).collect();
        self.parse_core_meanwhile(&files_to_link(&self.db, &roots));
        let results = parallel::map_in_turn(&*self.host, &self.db, &turns, |db, turn| match *turn {
            Turn::Declare(file) => {
                prepare_declarations(db, file);
                None
            }
            Turn::Check(position) => Some((position, check(db, &items[position]))),
        });
        let mut results: Vec<_> = results.into_iter().flatten().collect();
        results.sort_unstable_by_key(|&(position, _)| position);
        results.into_iter().map(|(_, result)| result).collect()
    }

    /// Parses the outlines of `roots` and all that they import on all cores. Checking would take them one by one.
    pub fn prepare_outlines(&self, roots: &[File]) {
        let mut files = files_to_link(&self.db, &self.own_files(roots));
        self.parse_core_meanwhile(&files);
        files.retain(|&file| !unit(&self.db, file).root.is_in_core());
        parallel::map_files(&*self.host, &self.db, &files, |db, file| _ = file.source(db).outline());
    }

    /// A program needs only part of `Core`, so nothing waits for this.
    fn parse_core_meanwhile(&self, files: &[File]) {
        let core = files.iter().filter(|&&file| unit(&self.db, file).root.is_in_core());
        let core: Vec<_> = core.map(|file| file.source(&self.db).clone()).collect();
        self.host.spawn(Box::new(move || core.iter().for_each(|source| _ = source.outline())));
    }
}
