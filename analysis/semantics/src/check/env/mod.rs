//! What code can see of the program's declarations, from one point in one file.

pub(super) mod declarations;
pub(super) mod doubt;
pub(super) mod draft;
pub(super) mod entities;
pub(super) mod exports;
pub(super) mod features;
pub(super) mod impls;
pub(super) mod lazy_impls;
pub(super) mod members;
pub(super) mod name_table;

use std::cell::Cell;
use std::sync::Arc;

use carbon_syntax::Dialect;

use self::declarations::{Declarations, Moment};
use self::draft::Draft;
use self::lazy_impls::Extent;
use crate::base::db::{Db, File, Program};
use crate::base::entity::Definition;
use crate::base::libraries::{Unit, unit};
use crate::base::pool::{EntityId, Name, Pool, Val};
use crate::base::span::Span;
use crate::check::queries::{declarations_with, needed_declarations};

/// How the declarations of the code's own file are read.
#[derive(Clone, Copy)]
enum View<'a> {
    /// They are being made, in the draft.
    Building,
    /// Directly, as they stood at this moment.
    Closed(&'a Declarations, Moment),
    /// Through small queries, as the body of this function sees them, or else as the end of the file does.
    Open(Option<EntityId>),
}

/// Reads declarations. It reports nothing and evaluates nothing.
pub(crate) struct Env<'a> {
    pub db: &'a dyn Db,
    pub pool: &'a Pool,
    pub file: File,
    pub program: Program,
    pub unit: Unit,
    pub dialect: Dialect,
    view: View<'a>,
    /// A file whose declaration pass is under way and has asked for this check, with what it has declared so far.
    guest: Option<(File, &'a Declarations)>,
    /// The closed files that were asked last. The query that makes this check depends on them already.
    recent: Cell<[Option<(File, &'a Declarations)>; 4]>,
    /// The state of the declaration pass, while there is one.
    pub(super) draft: Option<Box<Draft<'a>>>,
}

impl<'a> Env<'a> {
    fn new(db: &'a dyn Db, file: File, view: View<'a>) -> Self {
        let program = file.program(db);
        let dialect = program.options(db).dialect;
        Env {
            db,
            pool: db.pool(),
            file,
            program,
            unit: unit(db, file),
            dialect,
            view,
            guest: None,
            recent: Cell::default(),
            draft: None,
        }
    }

    /// The start of a file, where it has declared and imported nothing yet.
    pub(super) fn before_file(db: &'a dyn Db, file: File) -> Self {
        Env { draft: Some(Box::default()), ..Env::new(db, file, View::Building) }
    }

    /// The end of a file, for what comes after checking: specifics, layout and lowering.
    pub(crate) fn after_file(db: &'a dyn Db, file: File) -> Self {
        Env::of_body(db, file, None)
    }

    /// What the body of `function` sees, which is only what stands before it.
    pub(crate) fn of_body(db: &'a dyn Db, file: File, function: Option<EntityId>) -> Self {
        let view = if file.is_open(db) {
            View::Open(function)
        } else {
            let declarations =
                function.map_or_else(|| needed_declarations(db, file), |it| declarations_with(db, file, it));
            View::Closed(declarations, declarations.moment_of(function))
        };
        Env::new(db, file, view)
    }

    /// The end of the same file.
    pub(crate) fn at_end(self) -> Self {
        let view = match self.view {
            View::Closed(Declarations { extent: Extent::Impl(_), .. }, _) => {
                View::Closed(self.declarations_of(self.file), Moment::END)
            }
            View::Closed(declarations, _) => View::Closed(declarations, Moment::END),
            View::Open(_) => View::Open(None),
            View::Building => View::Building,
        };
        Env { view, ..self }
    }

    /// What the body of `function` would see if `declarations` were those of `file`.
    pub(super) fn supposing(db: &'a dyn Db, file: File, declarations: &'a Declarations, function: EntityId) -> Self {
        let view = View::Closed(declarations, declarations.moment_of(Some(function)));
        Env { guest: Some((file, declarations)), ..Env::new(db, file, view) }
    }

    /// The end of `file`, for a check that the unfinished declaration pass of `guest` has asked for.
    pub(super) fn with_guest(db: &'a dyn Db, file: File, guest: Option<(File, &'a Declarations)>) -> Self {
        let env = match guest {
            Some((guest, declarations)) if guest == file => Env::new(db, file, View::Closed(declarations, Moment::END)),
            _ => Env::after_file(db, file),
        };
        Env { guest, ..env }
    }

    /// One that sees what this does now, and can declare nothing.
    pub(super) fn fork(&self) -> Env<'_> {
        let view = if self.is_declaring() { View::Closed(self.own_declarations().0, Moment::END) } else { self.view };
        Env { view, guest: self.unfinished_file(), recent: Cell::default(), draft: None, ..*self }
    }

    /// Whether the code is checked by its file's declaration pass.
    pub(super) fn is_declaring(&self) -> bool {
        matches!(self.view, View::Building)
    }

    /// The file whose declaration pass is waiting for this check, with what it has declared so far.
    pub(super) fn unfinished_file(&self) -> Option<(File, &Declarations)> {
        if self.is_declaring() { Some((self.file, self.own_declarations().0)) } else { self.guest }
    }

    /// What another file declares, but for its lazy impls.
    pub(super) fn declarations_of(&self, file: File) -> &'a Declarations {
        match self.guest {
            Some((guest, declarations)) if guest == file => declarations,
            _ => needed_declarations(self.db, file),
        }
    }

    /// The same, unless the file is open and must be asked one question at a time.
    #[inline]
    fn closed_declarations(&self, file: File) -> Option<&'a Declarations> {
        let mut recent = self.recent.get();
        if let Some(&(_, declarations)) = recent.iter().flatten().find(|it| it.0 == file) {
            return Some(declarations);
        }
        if file.is_open(self.db) && self.guest.is_none_or(|guest| guest.0 != file) {
            return None;
        }
        let declarations = self.declarations_of(file);
        recent.rotate_right(1);
        recent[0] = Some((file, declarations));
        self.recent.set(recent);
        Some(declarations)
    }

    /// All that this file declares, and the moment up to which the code sees it. Any edit of a declaration then reruns
    /// the query, so [`Env::ask`] is better wherever it will do.
    pub(super) fn own_declarations(&self) -> (&Declarations, Moment) {
        match self.view {
            View::Building => (&self.draft.as_ref().expect("the pass has a draft").output, Moment::END),
            View::Closed(declarations, moment) => (declarations, moment),
            View::Open(function) => {
                let declarations = needed_declarations(self.db, self.file);
                (declarations, declarations.moment_of(function))
            }
        }
    }

    /// The definition of an entity, between its opening and its closing brace.
    pub(super) fn open_definition(&self, entity: EntityId) -> Option<&Arc<Definition>> {
        self.draft.as_ref()?.open_definitions.get(&entity)
    }

    /// Notes that a lookup has missed a name, so that the pass can report a later declaration of it.
    pub(super) fn poison(&mut self, scope: EntityId, name: Name, usage: Span) {
        if let Some(draft) = &mut self.draft {
            let misses = if draft.is_in_initializer { &mut draft.missed_by_initializers } else { &mut draft.poisoned };
            misses.entry((scope, name)).or_insert(usage);
        }
    }

    pub(super) fn show(&self, val: Val) -> String {
        self.pool.show(val)
    }
}
