//! Single paths that answers depend on, wherever they are and whether or not they exist.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::stamp::Stamp;

/// The paths are grouped by their longest part that exists. So one look at a folder covers all that is missing there.
#[derive(Default)]
pub struct Probes(HashMap<PathBuf, Group>);

struct Group {
    stamp: Stamp,
    paths: HashSet<PathBuf>,
}

impl Probes {
    /// Takes a path that was read, or looked for, at some time since `start`. Tells whether it may have changed since.
    pub fn add(&mut self, path: &Path, start: SystemTime) -> bool {
        let Some(anchor) = path.ancestors().find(|part| part.symlink_metadata().is_ok()) else { return false };
        let stamp = || Stamp::before_reading(anchor);
        let group = self.0.entry(anchor.to_owned()).or_insert_with(|| Group { stamp: stamp(), paths: HashSet::new() });
        group.paths.insert(path.to_owned());
        anchor == path && Stamp::after_reading(path, start).is_in_doubt()
    }

    /// The paths that have changed, appeared or vanished. They are not followed any more.
    pub fn take_changed(&mut self) -> Vec<PathBuf> {
        let outdated: Vec<_> = self.0.extract_if(|anchor, group| group.stamp.is_outdated(anchor)).collect();
        let mut changed = Vec::new();
        for (anchor, Group { paths, .. }) in outdated {
            for path in paths {
                if path == anchor || path.exists() || self.add(&path, SystemTime::now()) {
                    changed.push(path);
                }
            }
        }
        changed
    }
}
