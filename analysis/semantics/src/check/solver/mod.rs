//! The state behind questions on types and constants. The rules that answer them are in `generics` and `constants`.

pub(super) mod checking;
pub(super) mod limits;
pub(super) mod memo;
pub(super) mod reports;

use std::ops::Deref;

use self::checking::Checking;
use self::limits::Limits;
use self::memo::{Answers, Memo, Remembering};
use self::reports::Reports;
use crate::base::db::{Db, File};
use crate::base::pool::{EntityId, Pool, Val};
use crate::check::env::Env;
use crate::check::generics::facet::FacetType;
use crate::check::generics::obligations::Obligations;
use crate::check::operations::Builder;
use crate::check::queries::shared_memo;

/// Substitutes, looks up impls and folds constants. It knows no syntax, and has no body to add code to.
pub(crate) struct Solver<'a> {
    pub(super) env: Env<'a>,
    pub pool: &'a Pool,
    pub reports: Reports,
    pub(super) limits: Limits,
    pub(super) memo: Memo<'a, Answers>,
    pub(super) premises: Premises,
    /// What the answers so far leave for the end of the file to verify.
    pub(super) obligations: Obligations,
    pub(super) under_way: UnderWay,
}

/// What holds at the code being checked, beyond the declarations that it sees.
#[derive(Default)]
pub(crate) struct Premises {
    /// The facet types under construction, innermost last. They say what is known of `.Self`.
    pub wheres: Vec<FacetType>,
    /// The impls whose definitions enclose the code. Inside, they count as final.
    pub enclosing_impls: Vec<EntityId>,
    /// What the function's `observe` declarations say: each is a list of equal types, or a `Requirement`.
    pub observed: Vec<Val>,
    pub is_in_function: bool,
}

/// The questions that wait for the current one, by which a cycle is noticed.
#[derive(Default)]
pub(crate) struct UnderWay {
    /// Impl lookups, each a type and an interface.
    pub lookups: Vec<(Val, Val)>,
    /// Accesses of associated constants.
    pub accesses: Vec<Val>,
    /// One of the lookups has failed where a declaration that can't be checked might have applied.
    pub has_doubt: bool,
}

impl<'a> Solver<'a> {
    pub(crate) fn new(env: Env<'a>) -> Self {
        Solver {
            pool: env.pool,
            reports: Reports::default(),
            limits: Limits::default(),
            memo: Memo::new(&env, || shared_memo(env.db, env.program)),
            premises: Premises::default(),
            obligations: Obligations::default(),
            under_way: UnderWay::default(),
            env,
        }
    }

    /// One that sees the whole file.
    pub(crate) fn after_file(db: &'a dyn Db, file: File) -> Self {
        Solver::new(Env::after_file(db, file))
    }

    /// Checks an operation on constants for the sake of its result, and drops its code. Types need this because a
    /// conversion is a call: in `Core.Int(32)`, an impl converts the argument.
    pub(super) fn scratch<T>(&mut self, action: impl FnOnce(&mut Builder<'_, 'a>) -> T) -> T {
        action(&mut Builder::new(self, None))
    }

    /// Forgets the answers that a new declaration or premise could change.
    pub(super) fn forget_answers(&mut self) {
        self.memo.own.invalidate();
    }
}

impl<'a> Deref for Solver<'a> {
    type Target = Env<'a>;

    fn deref(&self) -> &Env<'a> {
        &self.env
    }
}

impl<'a> Checking<'a> for Solver<'a> {
    fn solver(&mut self) -> &mut Solver<'a> {
        self
    }

    fn reports(&self) -> &Reports {
        &self.reports
    }
}

impl<'a> Remembering<'a> for Solver<'a> {
    type Tables = Answers;

    fn memo(&mut self) -> &mut Memo<'a, Answers> {
        &mut self.memo
    }
}
