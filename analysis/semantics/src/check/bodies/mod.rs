//! Checking code as it is written: expressions, patterns and statements, in a body or in a declaration.

pub(super) mod array;
pub(super) mod auto;
pub(super) mod bindings;
pub(super) mod chain;
pub(super) mod context;
pub(super) mod defaults;
pub(super) mod expr;
pub(super) mod function_body;
pub(super) mod habits;
mod literal;
pub(super) mod lone_expression;
pub(super) mod lookup;
pub(super) mod matching;
pub(super) mod member;
pub(super) mod modifiers;
pub(super) mod observe;
pub(super) mod old_spellings;
pub(super) mod operators;
pub(super) mod pattern;
pub(super) mod returns;
pub(super) mod stmt;
pub(super) mod struct_pattern;
pub(super) mod template;
pub(super) mod temporaries;
pub(super) mod variable;
pub(super) mod where_expr;

use std::ops::Deref;

use crate::base::ir::Stmt;
use crate::base::pool::Pool;
use crate::check::declarations::DeclarationPass;
use crate::check::env::Env;
use crate::check::operations::Builder;
use crate::check::recording::Recorder;
use crate::check::scopes::Scopes;
use crate::check::solver::Solver;
use crate::check::solver::checking::Checking;
use crate::check::solver::reports::Reports;

/// Walks syntax, resolves names in the lexical scopes, and has the builder make the IR.
pub(crate) struct Checker<'s, 'a> {
    pub builder: Builder<'s, 'a>,
    pub pool: &'a Pool,
    pub scopes: Scopes,
}

impl<'s, 'a> Checker<'s, 'a> {
    pub(super) fn new(solver: &'s mut Solver<'a>, recorder: Option<&'s mut Recorder>) -> Self {
        Checker { pool: solver.pool, builder: Builder::new(solver, recorder), scopes: Scopes::default() }
    }

    /// For a declaration inside code, such as a local class or a lambda.
    pub(super) fn declaring(&mut self) -> DeclarationPass<'_, 's, 'a> {
        DeclarationPass::new(self)
    }

    /// Collects the statements that `action` emits.
    fn collect(&mut self, action: impl FnOnce(&mut Self)) -> Vec<Stmt> {
        let outer = self.builder.open_block();
        action(self);
        self.builder.close_block(outer)
    }
}

impl<'a> Deref for Checker<'_, 'a> {
    type Target = Env<'a>;

    fn deref(&self) -> &Env<'a> {
        &self.builder
    }
}

impl<'a> Checking<'a> for Checker<'_, 'a> {
    fn solver(&mut self) -> &mut Solver<'a> {
        self.builder.solver
    }

    fn reports(&self) -> &Reports {
        self.builder.reports()
    }
}
