//! Runs `eval` and `musteval` functions at compile time, by the language's narrow rules: no variables and no objects.

use rustc_hash::FxHashMap;

use super::Checker;
use crate::base::entity::EvaluationMode;
use crate::base::ir::{Body, Category, ExprId, ExprKind, Stmt};
use crate::base::pool::{Head, Val, Vals};
use crate::base::span::Span;
use crate::check::declarations::{Answer, Question};

/// The official compiler has no limit, and hangs.
const MAX_STEPS: u32 = 2_000_000;

struct Frame<'f> {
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

impl Checker<'_> {
    pub(super) fn fold_eval_call(&mut self, function: Val, args: &[Val], ty: Val, span: Span) -> Option<Val> {
        let signature = self.signature(function, span).filter(|it| it.evaluation != EvaluationMode::RunTime)?;
        if !function.is_concrete() || !args.iter().all(|arg| arg.is_concrete()) {
            return Some(self.symbolic_call(function, args, ty));
        }
        self.definition(signature.entity)?;
        let Answer::CheckedBody(checked) = self.ask_about(signature.entity, Question::CheckedBody(signature.entity))
        else {
            // Its body is still to come.
            self.taint += 1;
            return None;
        };
        if checked.ir.has_errors {
            return Some(Val::ERROR);
        }
        if self.eval_depth == 0 {
            self.eval_steps = 0;
        }
        let (body, generic_args) = (&checked.ir, self.pool.operands(function));
        let mut frame = Frame {
            body,
            generic_args,
            args,
            locals: vec![Val::ERROR; body.locals.len()],
            evaluated: FxHashMap::default(),
            result: None,
            span,
        };
        let (first, here) = (self.reports.len(), self.here);
        self.eval_depth += 1;
        let outcome = self.nested(|checker| checker.run_block(&mut frame, &body.statements));
        (self.eval_depth, self.here) = (self.eval_depth - 1, here);
        let value = match outcome {
            Some(Ok(())) => Val::UNIT,
            Some(Err(Exit::Return(value))) => value,
            Some(Err(Exit::NotConstant(what))) => {
                report!(self, EvalRequiresConstantValue, frame.span, "this runs at compile time, but it {what}");
                Val::ERROR
            }
            _ => Val::ERROR,
        };
        const MAX_CHAIN: usize = 8;
        let is_in_this_file = self.pool.key(signature.entity).file == Some(self.file);
        for report in &mut self.reports[first..] {
            // A fault is reported where it is, or for a function of another file, at the call.
            if !report.is_in_outline {
                (report.span, report.is_in_outline) =
                    if is_in_this_file { (report.span, true) } else { (Some(span), false) };
            }
            if self.eval_depth == 0 && report.is_in_outline {
                report.label(span, "in this call");
            } else if report.labels.len() < MAX_CHAIN {
                report.label(signature.entity, "while running this");
            }
        }
        Some(value)
    }

    fn run_block(&mut self, frame: &mut Frame<'_>, statements: &[Stmt]) -> Result<(), Exit> {
        self.eval_steps += 1;
        if self.eval_steps > MAX_STEPS {
            report!(self, EvaluationLimit, frame.span, "this call is still running after {MAX_STEPS} steps");
            return Err(Exit::Failed);
        }
        self.db.unwind_if_revision_cancelled();
        statements.iter().try_for_each(|statement| self.run_statement(frame, statement))
    }

    fn run_statement(&mut self, frame: &mut Frame<'_>, statement: &Stmt) -> Result<(), Exit> {
        match statement {
            Stmt::Discard(value) => _ = self.run(frame, *value)?,
            Stmt::Bind { local, value } => frame.locals[local.index()] = self.run(frame, *value)?,
            Stmt::Assign { .. } | Stmt::InitGlobal { .. } => return Err(Exit::NotConstant("assigns")),
            // A constant has no object.
            Stmt::Reserve(_) | Stmt::Destroy(_) => {}
            Stmt::ReturnVar => return Err(frame.result.map_or(Exit::Failed, Exit::Return)),
            Stmt::If { condition, then, otherwise } => {
                let taken = if self.run(frame, *condition)? == Val::TRUE { then } else { otherwise };
                self.run_block(frame, taken)?;
            }
            Stmt::Loop { header, condition, body } => loop {
                self.run_block(frame, header)?;
                if self.run(frame, *condition)? != Val::TRUE {
                    break;
                }
                match self.run_block(frame, body) {
                    Ok(()) | Err(Exit::Continue) => {}
                    Err(Exit::Break) => break,
                    exit => return exit,
                }
            },
            Stmt::Break => return Err(Exit::Break),
            Stmt::Continue => return Err(Exit::Continue),
            Stmt::Return(None) => return Err(Exit::Return(Val::UNIT)),
            Stmt::Return(Some(value)) => return Err(Exit::Return(self.run(frame, *value)?)),
        }
        Ok(())
    }

    fn run(&mut self, frame: &mut Frame<'_>, id: ExprId) -> Result<Val, Exit> {
        let value = self.run_unchecked(frame, id)?;
        if value.is_error() { Err(Exit::Failed) } else { Ok(value) }
    }

    fn run_unchecked(&mut self, frame: &mut Frame<'_>, id: ExprId) -> Result<Val, Exit> {
        let (pool, body) = (self.pool, frame.body);
        let expr = body[id];
        if let Some(constant) = expr.constant {
            return Ok(self.substitute(constant, frame.generic_args));
        }
        frame.span = expr.span;
        self.here = expr.span;
        let ty = self.substitute(expr.ty, frame.generic_args);
        Ok(match expr.kind {
            ExprKind::Local(local) => frame.locals[local.index()],
            ExprKind::Parameter(index) => frame.args[index as usize],
            ExprKind::Storage(_) | ExprKind::StorageAt { .. } | ExprKind::ResultStorage(_)
                if expr.category == Category::DurableRef =>
            {
                return Err(Exit::NotConstant("declares a variable"));
            }
            ExprKind::Load(operand) => match self.run(frame, operand)? {
                value if matches!(pool.head(value), Head::Global(_)) => {
                    return Err(Exit::NotConstant("reads a global"));
                }
                value => value,
            },
            ExprKind::ResultStorage(operand) => {
                let result = self.run(frame, operand)?;
                *frame.result.insert(result)
            }
            ExprKind::Effects(operands) => {
                body[operands].iter().try_for_each(|&operand| self.run(frame, operand).map(drop))?;
                Val::UNIT
            }
            ExprKind::Storage(operand)
            | ExprKind::StorageAt { init: operand, .. }
            | ExprKind::ValueOfInit(operand)
            | ExprKind::InitFromValue(operand)
            | ExprKind::Placed { element: operand, .. } => self.run(frame, operand)?,
            ExprKind::Once(_) if let Some(&value) = frame.evaluated.get(&id) => value,
            ExprKind::Once(operand) => {
                let value = self.run(frame, operand)?;
                frame.evaluated.insert(id, value);
                value
            }
            ExprKind::Retype(operand) => {
                let value = self.run(frame, operand)?;
                self.retyped_constant(value, ty)
            }
            ExprKind::Sequence { first, then } => {
                self.run(frame, first)?;
                self.run(frame, then)?
            }
            ExprKind::Aggregate(elements) => {
                let mut values = vec![Val::ERROR; body[elements].len()];
                for (order, &element) in body[elements].iter().enumerate() {
                    let position = match body[element].kind {
                        ExprKind::Placed { index, .. } => index as usize,
                        _ => order,
                    };
                    values[position] = self.run(frame, element)?;
                }
                pool.make(Head::Aggregate, &values, ty)
            }
            ExprKind::Element { base, index }
                if matches!(pool.head(body[base].ty), Head::TupleType | Head::StructType) =>
            {
                let whole = self.run(frame, base)?;
                self.element_constant(whole, index, ty)
            }
            ExprKind::Call { function, args } => {
                let args = body[args].iter().map(|&arg| self.run(frame, arg)).collect::<Result<Vals, _>>()?;
                let function = self.substitute(function, frame.generic_args);
                let function = self.resolve_interface_function(function).unwrap_or(function);
                frame.span = expr.span;
                self.fold_call(function, &args, ty, expr.span).ok_or(Exit::NotConstant("makes a run-time call"))?
            }
            ExprKind::Not(operand) => Val::from_bool(self.run(frame, operand)? != Val::TRUE),
            ExprKind::If { condition, then, otherwise } => {
                let taken = if self.run(frame, condition)? == Val::TRUE { then } else { otherwise };
                self.run(frame, taken)?
            }
            _ => return Err(Exit::NotConstant("reads an object")),
        })
    }
}
