//! What the child reads and writes: one `Result` of a [`Reply`] for each [`Task`].

use std::path::Path;

use carbon_cpp::{Answer, Query, Request, Unit};
use serde::{Deserialize, Serialize};

use super::cache::Stamps;
use super::clang::Unsaved;
use super::flags::Invocation;

/// All that says what a translation unit is, beside the disk.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Job {
    pub request: Request,
    pub invocation: Invocation,
}

impl Job {
    /// The headers whose text is not that on the disk.
    pub fn unsaved(&self) -> impl Iterator<Item = (&Path, &str)> {
        self.request.overlay.headers.iter().map(|(path, text)| (Path::new(path), &**text))
    }
}

#[derive(Serialize, Deserialize)]
pub struct Task {
    /// With one, the child gives up the unit that it has.
    pub job: Option<Job>,
    /// Without one, it gives the overview.
    pub query: Option<Query>,
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Overview(Box<Overview>),
    Answer(Box<Answer>),
}

#[derive(Serialize, Deserialize)]
pub struct Overview {
    pub unit: Unit,
    /// All that says what the C++ means, with the library that was chosen.
    pub arguments: Vec<String>,
    /// The files that are not read from the disk.
    pub overlays: Vec<Unsaved>,
    /// What the answers depend on. `None` if they must not be kept.
    pub stamps: Option<Stamps>,
}
