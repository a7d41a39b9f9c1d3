//! What many tests have in common: the files of `Core`, and those that they include.

use std::collections::HashMap;

use carbon_semantics::{Database, File, Options, Program};
use carbon_syntax::ast::NameKind;
use carbon_syntax::{Source, parse_header};

use super::core::is_of_core;
use super::test_contents::Member;
use super::{Text, file_name};

#[derive(Default)]
pub(super) struct Shared {
    /// The last text of each name, so that it is parsed once.
    members: HashMap<String, Member>,
    /// A program for each `Core` that is checked once for all its tests.
    cores: Vec<Program>,
    /// A command checks many files. An editor shares no `Core`, as a search from one would miss the tests that use it.
    pub is_for_batch: bool,
}

impl Shared {
    pub fn included(&mut self, member: Member) -> Member {
        let known = self.members.get(&member.name).filter(|known| known.source == member.source).cloned();
        known.unwrap_or_else(|| self.keep(member))
    }

    pub fn of_core(&mut self, (path, text): Text) -> Member {
        let name = file_name(&path);
        let known = self.members.get(&name).filter(|known| *known.source.text() == text).cloned();
        known.unwrap_or_else(|| self.keep(Member { name, header: parse_header(&text), source: Source::new(text) }))
    }

    fn keep(&mut self, member: Member) -> Member {
        self.members.insert(member.name.clone(), member.clone());
        member
    }

    /// Takes `Core` out of what a test `brings` and gives its files, unless the test's `own` parts could change it.
    pub fn take_core(
        &mut self,
        db: &mut Database,
        options: Options,
        own: &[Member],
        brings: &mut Vec<Member>,
    ) -> Vec<File> {
        let in_core = |member: &Member| is_of_core(&member.header);
        let reaches_out = |member: &Member| {
            let mut packages = member.header.imports.iter().filter_map(|import| import.package.as_ref());
            in_core(member) && packages.any(|package| package.kind != NameKind::Core)
        };
        if !self.is_for_batch || own.iter().any(in_core) || brings.iter().any(reaches_out) {
            return Vec::new();
        }
        let core: Vec<_> = brings.extract_if(.., |member| in_core(member)).collect();
        let is_same = |program: &&Program| {
            let files = program.files(db).iter().map(|file| (file.path(db), file.source(db)));
            program.options(db) == options && files.eq(core.iter().map(|it| (&*it.name, &it.source)))
        };
        if let Some(program) = self.cores.iter().find(is_same) {
            return program.files(db).to_vec();
        }
        let program = Program::create(db, options);
        let create = |Member { name, source, header }| File::of_source(db, program, name, source, header);
        let files: Vec<_> = core.into_iter().map(create).collect();
        program.update_files(db, files.clone());
        self.cores.push(program);
        files
    }
}
