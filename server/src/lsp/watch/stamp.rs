//! Tells whether a file or folder has changed, without reading it.

use std::fs::Metadata;
use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

/// What a path led to at one moment. Links are followed.
#[derive(Clone, Copy)]
pub struct Stamp {
    /// `None` if it led nowhere.
    state: Option<State>,
    /// It changed so near to when it was read that the stamp may be of another version.
    is_in_doubt: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct State {
    size: u64,
    inode: u64,
    modified: SystemTime,
    /// Where there is such a time, no program can set it back.
    changed: SystemTime,
}

impl State {
    fn of(metadata: &Metadata) -> State {
        let modified = metadata.modified().unwrap_or(UNIX_EPOCH);
        #[cfg(unix)]
        let (inode, changed) = {
            use std::os::unix::fs::MetadataExt;
            let since_epoch = Duration::new(metadata.ctime().max(0) as u64, metadata.ctime_nsec() as u32);
            (metadata.ino(), UNIX_EPOCH + since_epoch)
        };
        #[cfg(not(unix))]
        let (inode, changed) = (0, modified);
        State { size: metadata.len(), inode, modified, changed }
    }

    fn at(path: &Path) -> Option<State> {
        path.metadata().ok().as_ref().map(State::of)
    }

    /// A file system's clock ticks coarsely, and on some only in seconds. A time in the future is from another clock.
    fn may_be_newer_than(self, moment: SystemTime) -> bool {
        let has_fraction = self.changed.duration_since(UNIX_EPOCH).is_ok_and(|it| it.subsec_nanos() != 0);
        let tick = Duration::from_millis(if has_fraction { 20 } else { 2000 });
        (moment - tick..=SystemTime::now() + tick).contains(&self.changed)
    }
}

impl Stamp {
    /// For a path that is about to be read.
    pub fn before_reading(path: &Path) -> Stamp {
        Stamp::after_reading(path, SystemTime::now())
    }

    /// For a path that was read at some time since `start`.
    pub fn after_reading(path: &Path, start: SystemTime) -> Stamp {
        let state = State::at(path);
        Stamp { state, is_in_doubt: state.is_some_and(|state| state.may_be_newer_than(start)) }
    }

    pub fn is_in_doubt(self) -> bool {
        self.is_in_doubt
    }

    pub fn is_outdated(self, path: &Path) -> bool {
        self.is_in_doubt || State::at(path) != self.state
    }
}

/// Whether a link was made at `path` since `start`, or a folder moved there. The files behind it don't show that.
pub fn is_redirected_since(path: &Path, start: SystemTime) -> bool {
    path.symlink_metadata().is_ok_and(|metadata| {
        // A new entry in a folder sets both of its times, and a move only one.
        let state = State::of(&metadata);
        (metadata.is_symlink() || state.changed != state.modified) && state.may_be_newer_than(start)
    })
}
