//! What the editor needs to know of a parse, to tell when the disk has outdated it.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::time::SystemTime;

use carbon_cpp::Request;

use super::Slot;
use super::inputs::Sources;
use super::session::Session;

pub struct Reading {
    pub(super) request: Request,
    pub(super) arguments: Vec<String>,
    /// The files that the arguments come from, or would if they existed.
    pub(super) flag_sources: Vec<PathBuf>,
    pub start: SystemTime,
    pub(super) slot: Weak<Slot>,
}

impl Reading {
    pub fn is_in_use(&self) -> bool {
        self.slot.strong_count() > 0
    }

    pub(super) fn has_ended(&self) -> bool {
        self.slot.upgrade().is_none_or(|slot| slot.get().is_some())
    }

    /// There are none if the parse has failed.
    pub fn headers(&self) -> Vec<String> {
        self.session().map(|session| session.overview.unit.files.clone()).unwrap_or_default()
    }

    /// The paths at which a change outdates it.
    pub fn inputs(&self) -> HashSet<PathBuf> {
        let session = self.session();
        let unit = session.as_ref().map(|session| &session.overview.unit);
        let sources = Sources {
            folder: Path::new(&self.request.folder),
            code: &self.request.fragments,
            arguments: &self.arguments,
            headers: unit.map_or(&[], |unit| &unit.files),
            problems: unit.map_or(&[], |unit| &unit.problems),
        };
        let mut inputs = sources.inputs();
        inputs.extend(self.flag_sources.iter().filter(|path| path.is_absolute()).cloned());
        inputs
    }

    fn session(&self) -> Option<Arc<Session>> {
        self.slot.upgrade()?.get()?.as_ref().ok().cloned()
    }
}
