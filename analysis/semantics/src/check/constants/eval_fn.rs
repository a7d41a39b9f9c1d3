//! Runs `eval` and `musteval` functions at compile time, by the language's narrow rules: no variables and no objects.

use rustc_hash::FxHashMap;

use crate::base::entity::EvaluationMode;
use crate::base::ir::{Body, Category, ExprId, ExprKind, Stmt};
use crate::base::pool::{Head, Val, Vals};
use crate::base::span::Span;
use crate::check::env::declarations::{Answer, Question};
use crate::check::solver::Solver;
use crate::check::solver::checking::Checking;
use crate::check::solver::limits::MAX_STEPS;

/// One call of an `eval` function, while it runs.
struct Evaluator<'f, 'a> {
    solver: &'f mut Solver<'a>,
    body: &'f Body,
    generic_args: &'f [Val],
    args: &'f [Val],
    locals: Vec<Val>,
    /// The values of the `Once` nodes. Nothing here can change, so they hold for each round of a loop.
    evaluated: FxHashMap<ExprId, Val>,
    /// What the function is about to return, once its temporaries are destroyed.
    result: Option<Val>,
    /// The expression that is being evaluated.
    span: Span,
}

/// Why a statement or expression did not simply finish.
enum Exit {
    Break,
    Continue,
    Return(Val),
    NotConstant(&'static str),
    /// It has been reported.
    Failed,
}

impl Solver<'_> {
    pub(super) fn fold_eval_call(&mut self, function: Val, args: &[Val], ty: Val, span: Span) -> Option<Val> {
        let signature = self.signature(function, span).filter(|it| it.evaluation != EvaluationMode::RunTime)?;
        if !function.is_concrete() || !args.iter().all(|arg| arg.is_concrete()) {
            return Some(self.symbolic_call(function, args, ty));
        }
        self.definition(signature.entity)?;
        let Answer::CheckedBody(checked) = self.ask_about(signature.entity, Question::CheckedBody(signature.entity))
        else {
            // Its body is still to come.
            self.reports.taint();
            return None;
        };
        if !checked.ir.has_code() {
            return Some(Val::ERROR);
        }
        let body = &checked.ir;
        let first = self.reports.mark();
        let here = self.here();
        self.limits.enter_call();
        let outcome = self.nested(|solver| {
            let mut evaluator = Evaluator {
                generic_args: solver.pool.operands(function),
                solver,
                body,
                args,
                locals: vec![Val::ERROR; body.locals.len()],
                evaluated: FxHashMap::default(),
                result: None,
                span,
            };
            (evaluator.run_block(&body.statements), evaluator.span)
        });
        let is_outermost = self.limits.leave_call();
        self.set_here(here);
        let value = match outcome {
            Some((Ok(()), _)) => Val::UNIT,
            Some((Err(Exit::Return(value)), _)) => value,
            Some((Err(Exit::NotConstant(what)), at)) => {
                report!(self, EvalRequiresConstantValue, at, "this runs at compile time, but it {what}");
                Val::ERROR
            }
            _ => Val::ERROR,
        };
        const MAX_CHAIN: usize = 8;
        let is_in_this_file = self.pool.key(signature.entity).file == Some(self.file);
        for report in self.reports.since_mut(first) {
            // A fault is reported where it is, or for a function of another file, at the call.
            // One that is at the call already, as for `while (true) {}`, keeps the offsets of the caller's body.
            if !report.is_in_outline && report.span != Some(span) {
                (report.span, report.is_in_outline) =
                    if is_in_this_file { (report.span, true) } else { (Some(span), false) };
            }
            if is_outermost && report.is_in_outline {
                report.label(span, "in this call");
            } else if report.labels.len() < MAX_CHAIN {
                report.label(signature.entity, "while running this");
            }
        }
        Some(value)
    }
}

impl Evaluator<'_, '_> {
    fn run_block(&mut self, statements: &[Stmt]) -> Result<(), Exit> {
        if !self.solver.limits.take_step() {
            report!(self.solver, EvaluationLimit, self.span, "this call is still running after {MAX_STEPS} steps");
            return Err(Exit::Failed);
        }
        self.solver.db.unwind_if_revision_cancelled();
        statements.iter().try_for_each(|statement| self.run_statement(statement))
    }

    fn run_statement(&mut self, statement: &Stmt) -> Result<(), Exit> {
        match statement {
            Stmt::Discard(value) => _ = self.run(*value)?,
            Stmt::Bind { local, value } => self.locals[local.index()] = self.run(*value)?,
            Stmt::Assign { .. } | Stmt::InitGlobal { .. } => return Err(Exit::NotConstant("assigns")),
            // A constant has no object.
            Stmt::Reserve(_) | Stmt::Destroy(_) | Stmt::DestroyAll(_) => {}
            Stmt::ReturnVar(_) => return Err(self.result.map_or(Exit::Failed, Exit::Return)),
            Stmt::If { condition, then, otherwise } => {
                let taken = if self.run(*condition)? == Val::TRUE { then } else { otherwise };
                self.run_block(taken)?;
            }
            Stmt::Loop { header, condition, body } => loop {
                self.run_block(header)?;
                if self.run(*condition)? != Val::TRUE {
                    break;
                }
                match self.run_block(body) {
                    Ok(()) | Err(Exit::Continue) => {}
                    Err(Exit::Break) => break,
                    exit => return exit,
                }
            },
            Stmt::Break(_) => return Err(Exit::Break),
            Stmt::Continue(_) => return Err(Exit::Continue),
            Stmt::Return(None, _) => return Err(Exit::Return(Val::UNIT)),
            Stmt::Return(Some(value), _) => return Err(Exit::Return(self.run(*value)?)),
        }
        Ok(())
    }

    fn run(&mut self, id: ExprId) -> Result<Val, Exit> {
        let value = self.run_unchecked(id)?;
        if value.is_error() { Err(Exit::Failed) } else { Ok(value) }
    }

    fn run_unchecked(&mut self, id: ExprId) -> Result<Val, Exit> {
        let pool = self.solver.pool;
        let body = self.body;
        let expr = body[id];
        if let Some(constant) = expr.constant {
            return Ok(self.solver.substitute(constant, self.generic_args));
        }
        self.span = expr.span;
        self.solver.set_here(expr.span);
        let ty = self.solver.substitute(expr.ty, self.generic_args);
        Ok(match expr.kind {
            ExprKind::Local(local) => self.locals[local.index()],
            ExprKind::Parameter(index) => self.args[index as usize],
            ExprKind::Storage(_) | ExprKind::StorageAt { .. } | ExprKind::ResultStorage(_)
                if expr.category == Category::DurableRef =>
            {
                return Err(Exit::NotConstant("declares a variable"));
            }
            ExprKind::Load(operand) => match self.run(operand)? {
                value if matches!(pool.head(value), Head::Global(_)) => {
                    return Err(Exit::NotConstant("reads a global"));
                }
                value => value,
            },
            ExprKind::ResultStorage(operand) => {
                let result = self.run(operand)?;
                *self.result.insert(result)
            }
            ExprKind::Effects(operands) => {
                body[operands].iter().try_for_each(|&operand| self.run(operand).map(drop))?;
                Val::UNIT
            }
            ExprKind::Storage(operand)
            | ExprKind::StorageAt { init: operand, .. }
            | ExprKind::ValueOfInit(operand)
            | ExprKind::InitFromValue(operand)
            | ExprKind::Placed { element: operand, .. } => self.run(operand)?,
            ExprKind::Once(_) if let Some(&value) = self.evaluated.get(&id) => value,
            ExprKind::Once(operand) => {
                let value = self.run(operand)?;
                self.evaluated.insert(id, value);
                value
            }
            ExprKind::Retype(operand) => {
                let value = self.run(operand)?;
                self.solver.retyped_constant(value, ty)
            }
            ExprKind::Sequence { first, then } => {
                self.run(first)?;
                self.run(then)?
            }
            ExprKind::Aggregate(elements) => {
                let mut values = vec![Val::ERROR; body[elements].len()];
                for (order, &element) in body[elements].iter().enumerate() {
                    let position = match body[element].kind {
                        ExprKind::Placed { index, .. } => index as usize,
                        _ => order,
                    };
                    values[position] = self.run(element)?;
                }
                pool.make(Head::Aggregate, &values, ty)
            }
            ExprKind::Element { base, index }
                if matches!(pool.head(body[base].ty), Head::TupleType | Head::StructType) =>
            {
                let whole = self.run(base)?;
                self.solver.element_constant(whole, index, ty)
            }
            ExprKind::Call { function, args } => {
                let args = body[args].iter().map(|&arg| self.run(arg)).collect::<Result<Vals, _>>()?;
                let function = self.solver.substitute(function, self.generic_args);
                let function = self.solver.resolve_interface_function(function).unwrap_or(function);
                self.span = expr.span;
                self.solver
                    .fold_call(function, &args, ty, expr.span)
                    .ok_or(Exit::NotConstant("makes a run-time call"))?
            }
            ExprKind::Not(operand) => Val::from_bool(self.run(operand)? != Val::TRUE),
            ExprKind::If { condition, then, otherwise } => {
                let taken = if self.run(condition)? == Val::TRUE { then } else { otherwise };
                self.run(taken)?
            }
            _ => return Err(Exit::NotConstant("reads an object")),
        })
    }
}
