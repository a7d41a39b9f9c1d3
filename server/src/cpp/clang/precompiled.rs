//! The precompiled head of a unit, from the cache or newly made.

use std::fs;
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::time::SystemTime;

use carbon_cpp::Unavailable;
use carbon_lir::{read_frame, write_frame};
use clang_sys::{CXTranslationUnit_ForSerialization, CXTranslationUnit_Incomplete};
use tempfile::TempPath;

use super::FAILURE;
use super::ffi::Library;
use super::head::{Head, Summary};
use crate::cpp::cache;

const ARGUMENTS: [&str; 4] =
    ["-xc++-header", "-ferror-limit=100", "-fparse-all-comments", "-fpch-instantiate-templates"];

pub struct Precompiled {
    pub summary: Summary,
    pub path: PathBuf,
    /// One that is not for the cache is removed with this.
    _file: Option<TempPath>,
}

/// A head that another thread is precompiling. Dropping this waits for it, so that it reaches the cache.
pub struct Making(Option<JoinHandle<Result<Precompiled, Unavailable>>>);

impl Precompiled {
    pub fn cached(head: &Head) -> Option<Precompiled> {
        let manifest = head.manifest()?;
        let (path, summary): (PathBuf, Summary) = read_frame(&mut &fs::read(&manifest).ok()?[..]).ok()??;
        let stamps = summary.stamps.as_ref()?;
        let is_current = stamps.are_current() && !head.job.unsaved().any(|(path, _)| stamps.covers(path));
        (is_current && cache::touch(&path) && cache::touch(&manifest)).then_some(Precompiled {
            summary,
            path,
            _file: None,
        })
    }

    pub fn make(library: Library, head: &Head) -> Result<Precompiled, Unavailable> {
        let start = SystemTime::now();
        let parse = |choice: &[String]| {
            let arguments = [ARGUMENTS.map(str::to_owned).to_vec(), head.arguments(choice)].concat();
            let flags = CXTranslationUnit_ForSerialization | CXTranslationUnit_Incomplete;
            library.parse(&arguments, &head.files(head.text.clone()), flags)
        };
        let (choice, parsed) = head.choose_library(parse, |parsed| Some(parsed)).ok_or(FAILURE)?;
        let mut summary = Head::summary(&parsed, choice);
        let mut file =
            cache::temporary_file(".pch").map_err(|error| format!("cannot make a temporary file: {error}"))?;
        let libclang = library.path();
        let (is_saved, stamps) = thread::scope(|scope| {
            let stamps = scope.spawn(|| head.stamps(&summary, libclang, start));
            (parsed.save(&file), stamps.join().ok().flatten())
        });
        if !is_saved {
            return Err(format!("libclang cannot write `{}`", file.display()));
        }
        summary.stamps = stamps;
        let is_kept = summary.stamps.is_some() && head.manifest().is_some_and(|it| keep(&file, &summary, &it));
        file.disable_cleanup(is_kept);
        Ok(Precompiled { summary, path: file.to_path_buf(), _file: Some(file) })
    }
}

impl Making {
    pub fn start(library: Library, head: Head) -> Option<Making> {
        Some(Making(Some(library.spawn(move |library| Precompiled::make(library, &head))?)))
    }

    pub fn wait(mut self) -> Result<Precompiled, Unavailable> {
        let made = self.0.take().and_then(|thread| thread.join().ok());
        made.unwrap_or_else(|| Err("libclang's thread has failed".to_owned()))
    }
}

impl Drop for Making {
    fn drop(&mut self) {
        _ = self.0.take().map(JoinHandle::join);
    }
}

fn keep(path: &Path, summary: &Summary, manifest: &Path) -> bool {
    let mut bytes = Vec::new();
    let is_written = write_frame(&mut bytes, &(path, summary)).and_then(|()| cache::write(manifest, &bytes)).is_ok();
    cache::trim();
    is_written
}
