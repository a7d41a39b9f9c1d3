//! What is added to a program so that its faults can be found.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use carbon_lir::{Global, ModuleDebug, Value};
use carbon_semantics::File;
use carbon_syntax::TextSize;

use crate::lowerer::Lowerer;

/// What is added to a program. The default is nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Instrumentation {
    /// It stops with a report at an operation that has no result, and says where it has crashed.
    pub checks: bool,
    /// It has DWARF.
    pub debug_info: bool,
    /// A report names the files below this folder from there.
    pub folder: PathBuf,
}

impl Instrumentation {
    /// What a report calls the file with this path.
    pub fn name_of<'a>(&self, path: &'a str) -> &'a str {
        Path::new(path).strip_prefix(&self.folder).ok().and_then(Path::to_str).unwrap_or(path)
    }
}

/// The offsets at which the lines of a file start.
pub(crate) struct Lines(Vec<usize>);

impl Lowerer<'_> {
    pub fn instrument(&mut self, how: &Instrumentation) {
        self.module.is_checked = how.checks;
        self.module.debug = how.debug_info.then(ModuleDebug::default);
        self.instrumentation = how.clone();
    }

    /// Both count from 1, and the column counts characters.
    pub fn line_and_column(&mut self, file: File, offset: TextSize) -> (u32, u32) {
        let text = file.source(self.db).text();
        let starts = || std::iter::once(0).chain(memchr::memchr_iter(b'\n', text.as_bytes()).map(|end| end + 1));
        let Lines(starts) = &**self.lines.entry(file).or_insert_with(|| Rc::new(Lines(starts().collect())));
        let line = starts.partition_point(|&start| start <= offset.into());
        let column = text.get(starts[line - 1]..offset.into()).map_or(0, |before| before.chars().count());
        (line as u32, column as u32 + 1)
    }

    /// The address of a string for a report.
    pub fn report_text(&mut self, text: String) -> Value {
        let entry = self.members.report_texts.entry(text);
        (*entry.or_insert_with_key(|text| self.module.add_global(Global::string(text.as_bytes())))).into()
    }
}
