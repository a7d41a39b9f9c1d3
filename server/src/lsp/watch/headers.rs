//! Finds the readings of C++ that the disk has outdated.

use std::collections::HashSet;
use std::path::PathBuf;

use super::probes::Probes;
use super::stamp::{Stamp, is_redirected_since};
use crate::cpp::{Headers, Reading};

#[derive(Default)]
pub struct Readings {
    /// Each with the paths that it depends on.
    followed: Vec<(Reading, HashSet<PathBuf>)>,
    probes: Probes,
}

impl Readings {
    /// Has `headers` forget what is outdated, and tells whether there was any.
    pub fn forget_outdated(&mut self, headers: &Headers) -> bool {
        let mut changed = self.probes.take_changed();
        for reading in headers.new_readings() {
            let inputs = reading.inputs();
            changed.extend(self.follow(&reading, &inputs));
            self.followed.push((reading, inputs));
        }
        self.followed.retain(|(reading, _)| reading.is_in_use());
        let outdated = self.followed.extract_if(.., |(_, inputs)| changed.iter().any(|path| inputs.contains(path)));
        let outdated: Vec<_> = outdated.map(|(reading, _)| reading).collect();
        !changed.is_empty() && headers.forget(&changed, &outdated)
    }

    /// Gives the inputs that have changed already.
    fn follow(&mut self, reading: &Reading, inputs: &HashSet<PathBuf>) -> Vec<PathBuf> {
        let mut changed: Vec<_> = inputs.iter().filter(|path| self.probes.add(path, reading.start)).cloned().collect();
        let was_deleted = |header: &PathBuf| {
            let nearest = header.ancestors().find(|path| path.exists()).filter(|nearest| nearest != header);
            nearest.is_some_and(|folder| Stamp::after_reading(folder, reading.start).is_in_doubt())
        };
        changed.extend(reading.headers().iter().map(PathBuf::from).filter(was_deleted));
        let present: Vec<_> = inputs.iter().filter(|path| path.exists()).collect();
        let above: HashSet<_> = present.iter().flat_map(|path| path.ancestors()).collect();
        for redirected in above.into_iter().filter(|path| is_redirected_since(path, reading.start)) {
            changed.extend(present.iter().filter(|path| path.starts_with(redirected)).map(|&path| path.clone()));
        }
        changed
    }
}
