//! The declaration pass: one walk over a file's outline, in source order.

pub(super) mod alias;
pub(super) mod choice;
pub(super) mod class;
pub(super) mod cpp;
pub(super) mod doubt;
pub(super) mod function;
pub(super) mod global;
pub(super) mod impl_members;
pub(super) mod impls;
pub(super) mod import;
pub(super) mod initializer;
pub(super) mod interface;
pub(super) mod lambda;
pub(super) mod lazy_impls;
pub(super) mod match_first;
pub(super) mod name;
pub(super) mod old_spellings;
pub(super) mod pass;
pub(super) mod redeclaration;
pub(super) mod result;
pub(super) mod thunk;

use std::ops::Deref;

use carbon_syntax::Outline;

use crate::base::db::{Db, File};
use crate::base::pool::Pool;
use crate::check::bodies::Checker;
use crate::check::env::Env;
use crate::check::env::declarations::Declarations;
use crate::check::env::draft::Draft;
use crate::check::recording::Recorder;
use crate::check::solver::Solver;
use crate::check::solver::checking::Checking;
use crate::check::solver::reports::Reports;

/// Makes the declarations of a file. `outline` need not be the file's own, so that completion can try another.
pub(crate) fn declaration_pass(
    db: &dyn Db,
    file: File,
    outline: &Outline,
    recorder: Option<&mut Recorder>,
) -> Declarations {
    run_pass(db, file, recorder, |pass| pass.check_file(outline))
}

fn run_pass<'a>(
    db: &'a dyn Db,
    file: File,
    recorder: Option<&mut Recorder>,
    declare: impl FnOnce(&mut DeclarationPass<'_, '_, 'a>),
) -> Declarations {
    let mut solver = Solver::new(Env::before_file(db, file));
    declare(&mut Checker::new(&mut solver, recorder).declaring());
    let draft = solver.env.draft.take().unwrap_or_default();
    solver.obligations.impls = draft.impls;
    let mut declarations = draft.output;
    declarations.exports = declarations.members.take_exports().into();
    declarations.obligations = solver.obligations;
    declarations.reports.splice(..0, solver.reports.take_all());
    declarations
}

/// Declares entities in the file's draft, with a checker for the expressions and patterns in the declarations.
pub(crate) struct DeclarationPass<'c, 's, 'a> {
    checker: &'c mut Checker<'s, 'a>,
    pool: &'a Pool,
}

impl<'c, 's, 'a> DeclarationPass<'c, 's, 'a> {
    pub(super) fn new(checker: &'c mut Checker<'s, 'a>) -> Self {
        // A body that is checked on its own declares no entity. It gets here for an `alias`, or for a mistake such as
        // `export x;`, and then has a draft that is thrown away.
        checker.builder.solver.env.draft.get_or_insert_default();
        DeclarationPass { pool: checker.pool, checker }
    }

    fn draft(&self) -> &Draft<'a> {
        self.checker.draft.as_ref().expect("the pass has a draft")
    }

    fn draft_mut(&mut self) -> &mut Draft<'a> {
        self.solver().env.draft.as_mut().expect("the pass has a draft")
    }
}

impl<'a> Deref for DeclarationPass<'_, '_, 'a> {
    type Target = Env<'a>;

    fn deref(&self) -> &Env<'a> {
        self.checker
    }
}

impl<'a> Checking<'a> for DeclarationPass<'_, '_, 'a> {
    fn solver(&mut self) -> &mut Solver<'a> {
        self.checker.solver()
    }

    fn reports(&self) -> &Reports {
        self.checker.reports()
    }
}
