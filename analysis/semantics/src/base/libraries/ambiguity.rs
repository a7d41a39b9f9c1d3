//! Warns where a workspace has several files for a library, and nothing tells which is meant.
//!
//! A file is plainly nearer than another if it shares more folders with the importer, or if the other lies in a folder
//! below its own. So each program of a workspace can have its own `library "util";`.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::{Imports, Library, folder_of, shared_folders};
use crate::base::db::{Db, File};
use crate::base::kinds::AmbiguousLibrary;
use crate::base::report::Report;
use crate::base::span::Span;

pub(super) fn warn(
    db: &dyn Db,
    files: &[File],
    apis: &FxHashMap<Library, Vec<File>>,
    graph: &mut FxHashMap<File, Imports>,
) {
    let declaration = |file: File| file.header(db).packaging.as_ref().map(|packaging| Span::from(packaging.range));
    // For each file that declares a library in vain or by luck, another that does.
    let mut rivals: FxHashMap<File, File> = FxHashMap::default();
    let mut note_rivals = |a: File, b: File| {
        rivals.entry(a).or_insert(b);
        rivals.entry(b).or_insert(a);
    };
    for candidates in apis.values().filter(|candidates| candidates.len() > 1) {
        let mut first_in_folder = FxHashMap::default();
        for &file in candidates.iter().filter(|&&file| declaration(file).is_some()) {
            let first = *first_in_folder.entry(folder_of(db, file)).or_insert(file);
            if first != file {
                note_rivals(first, file);
            }
        }
    }
    for &importer in files {
        let Some(Imports { unit, imports, reports, .. }) = graph.get_mut(&importer) else { continue };
        let of_impl = (unit.library, unit.api, declaration(importer));
        for (library, taken, span) in imports.iter().map(|it| (it.library, it.file, it.span)).chain([of_impl]) {
            let (Some(taken), Some(_)) = (taken, span) else { continue };
            let others = apis[&library].iter().copied().filter(|&other| other != taken);
            let as_near: Vec<_> = others.filter(|&other| !is_plainly_nearer(db, importer, taken, other)).collect();
            as_near.iter().for_each(|&other| note_rivals(taken, other));
            if let Some(&other) = as_near.first() {
                let [taken, other] = [taken, other].map(|file| seen_from(db, importer, file));
                let message = format!("both `{taken}` and `{other}` declare {}", library.show(db.pool()));
                reports.push_mut(Report::new(AmbiguousLibrary, span, message)).note(format!("`{taken}` is used"));
            }
        }
    }
    for (file, rival) in rivals {
        let Some(Imports { unit, reports, .. }) = graph.get_mut(&file) else { continue };
        let message = format!("`{}` also declares {}", seen_from(db, file, rival), unit.library.show(db.pool()));
        reports.push(Report::new(AmbiguousLibrary, declaration(file), message));
    }
}

fn is_plainly_nearer(db: &dyn Db, importer: File, taken: File, other: File) -> bool {
    let outer = folder_of(db, taken);
    let inner = folder_of(db, other);
    inner != outer && inner.starts_with(outer)
        || shared_folders(db, taken, importer) > shared_folders(db, other, importer)
}

/// The path of `file` from the folder of `viewer`.
fn seen_from(db: &dyn Db, viewer: File, file: File) -> String {
    let shared = shared_folders(db, viewer, file);
    let up: PathBuf = folder_of(db, viewer).components().skip(shared).map(|_| "..").collect();
    let down: PathBuf = Path::new(file.path(db)).components().skip(shared).collect();
    up.join(down).display().to_string()
}
