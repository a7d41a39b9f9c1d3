//! Operations on expressions that have been checked: conversions, calls, operators and destruction. They add to the
//! typed IR, and know neither syntax nor scopes.

pub(super) mod aggregate;
pub(super) mod call;
pub(super) mod category;
pub(super) mod compatible;
pub(super) mod convert;
pub(super) mod defaults;
pub(super) mod destruction;
pub(super) mod generic_arguments;
pub(super) mod ir;
pub(super) mod member;
pub(super) mod operator;
pub(super) mod order;
pub(super) mod postponed;
pub(super) mod primitive;
pub(super) mod subobjects;
pub(super) mod to_facet;

use std::ops::Deref;

use self::ir::OpenBody;
use crate::base::pool::Pool;
use crate::check::env::Env;
use crate::check::recording::Recorder;
use crate::check::solver::Solver;
use crate::check::solver::checking::Checking;
use crate::check::solver::reports::Reports;

/// Builds the typed IR of one body, or of a file's initializers.
pub(crate) struct Builder<'s, 'a> {
    pub solver: &'s mut Solver<'a>,
    pub pool: &'a Pool,
    pub body: OpenBody,
    pub recorder: Option<&'s mut Recorder>,
}

impl<'s, 'a> Builder<'s, 'a> {
    pub(super) fn new(solver: &'s mut Solver<'a>, recorder: Option<&'s mut Recorder>) -> Self {
        solver.reports.are_unread |= recorder.is_some();
        Builder { pool: solver.pool, solver, body: OpenBody::default(), recorder }
    }
}

impl<'a> Deref for Builder<'_, 'a> {
    type Target = Env<'a>;

    fn deref(&self) -> &Env<'a> {
        self.solver
    }
}

impl<'a> Checking<'a> for Builder<'_, 'a> {
    fn solver(&mut self) -> &mut Solver<'a> {
        self.solver
    }

    fn reports(&self) -> &Reports {
        &self.solver.reports
    }
}
