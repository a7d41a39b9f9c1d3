//! What the editor needs to know of a parse, to tell when the disk has outdated it.

use std::path::PathBuf;
use std::sync::{Arc, Weak};
use std::time::SystemTime;

use carbon_cpp::{Request, Unit};

use super::Slot;

pub struct Reading {
    pub request: Request,
    pub arguments: Vec<String>,
    /// The files that the arguments come from, or would if they existed.
    pub flag_sources: Vec<PathBuf>,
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

    /// It is empty if the parse has failed.
    pub fn unit(&self) -> Arc<Unit> {
        self.slot.upgrade().and_then(|slot| slot.get()?.as_ref().ok().cloned()).unwrap_or_default()
    }
}
