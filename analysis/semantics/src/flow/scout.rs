//! A quick look at a body that tells whether running the machine on it could give a warning. Most bodies compute with
//! their parameters only, and so cost no more than this.

use carbon_builtins::lowering::{BinaryOp, Comparison, Conversion};
use carbon_builtins::{Lowering, ScalarType};

use super::Resolver;
use super::arithmetic::{decide, divides};
use super::code::Operator;
use super::constants::from_constant;
use super::resolver::Target;
use super::value::Bounds;
use crate::db::{Db, File};
use crate::ir::{Body, ExprId, ExprKind, LocalId, Stmt};
use crate::pool::{Head, Val};

/// The most that the machine might know of a value.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Knowledge {
    Nothing,
    /// A range, from a comparison.
    Tested,
    /// A range, from arithmetic.
    Narrow,
    /// Its value in each round of a loop.
    Counted,
    Exact,
}

use Knowledge::*;

struct Scout<'a, 'db> {
    resolver: Resolver<'db>,
    body: &'a Body,
    locals: Vec<Knowledge>,
    /// The blocks around the statement.
    nesting: u32,
    is_suspect: bool,
}

pub(crate) fn may_have_warnings(db: &dyn Db, file: File, body: &Body) -> bool {
    let locals = vec![Nothing; body.locals.len()];
    let mut scout = Scout { resolver: Resolver::new(db, file), body, locals, nesting: 0, is_suspect: false };
    scout.block(&body.statements, Exact);
    scout.is_suspect || scout.resolver.lossy_constants(body).next().is_some()
}

impl Scout<'_, '_> {
    /// No more than `most` is known of what the statements bind.
    fn block(&mut self, statements: &[Stmt], most: Knowledge) {
        self.nesting += 1;
        for statement in statements {
            match *statement {
                _ if self.is_suspect => break,
                Stmt::Discard(value) | Stmt::InitGlobal { value, .. } | Stmt::Return(Some(value)) => {
                    _ = self.expr(value)
                }
                Stmt::Bind { local, value } => self.locals[local.index()] = self.expr(value).min(most),
                Stmt::Assign { target, init } => {
                    self.expr(target);
                    let value = self.expr(init);
                    self.learn(target, value);
                }
                Stmt::If { condition, ref then, ref otherwise } => {
                    self.expr(condition);
                    self.block(then, Exact);
                    self.block(otherwise, Exact);
                }
                Stmt::Loop { ref header, condition, ref body } => {
                    self.block(header, Counted);
                    self.expr(condition);
                    self.block(body, Exact);
                }
                Stmt::Destroy(call) => _ = self.expr(call),
                Stmt::Reserve(_) | Stmt::Break | Stmt::Continue | Stmt::Return(None) | Stmt::ReturnVar => {}
            }
        }
        self.nesting -= 1;
    }

    fn local_in(&self, id: ExprId) -> Option<LocalId> {
        match self.body[id].kind {
            ExprKind::Local(local) => Some(local),
            ExprKind::Load(inner) | ExprKind::Element { base: inner, .. } | ExprKind::Index { base: inner, .. } => {
                self.local_in(inner)
            }
            _ => None,
        }
    }

    fn learn(&mut self, place: ExprId, knowledge: Knowledge) {
        if let Some(local) = self.local_in(place) {
            let is_replaced = self.nesting == 1 && self.body[place].kind == ExprKind::Local(local);
            let known = &mut self.locals[local.index()];
            *known = if is_replaced { knowledge } else { knowledge.max(*known) };
        }
    }

    fn expr(&mut self, id: ExprId) -> Knowledge {
        let (body, expr) = (self.body, &self.body[id]);
        if expr.constant.is_some_and(|it| it.is_concrete() && !it.is_error()) && !expr.category.is_ref() {
            return Exact;
        }
        match expr.kind {
            ExprKind::Error | ExprKind::Parameter(_) | ExprKind::Constant => Nothing,
            ExprKind::Local(local) => self.locals[local.index()],
            ExprKind::Global(_) if expr.category.is_ref() => Nothing,
            ExprKind::Global(_) => Exact,
            ExprKind::BoundMethod { object: inner, .. }
            | ExprKind::RefTag(inner)
            | ExprKind::Placed { element: inner, .. }
            | ExprKind::Element { base: inner, .. }
            | ExprKind::Deref(inner)
            | ExprKind::AddressOf(inner)
            | ExprKind::Load(inner)
            | ExprKind::Storage(inner)
            | ExprKind::StorageAt { init: inner, .. }
            | ExprKind::ResultStorage(inner)
            | ExprKind::ValueOfInit(inner)
            | ExprKind::InitFromValue(inner)
            | ExprKind::Retype(inner)
            | ExprKind::Once(inner)
            | ExprKind::Not(inner) => self.expr(inner),
            ExprKind::Literal(list) | ExprKind::Aggregate(list) | ExprKind::Effects(list) => {
                body[list].iter().map(|&element| self.expr(element)).max().unwrap_or(Exact)
            }
            ExprKind::Index { base, index } => {
                let (array, position) = (self.expr(base), self.expr(index));
                self.is_suspect |= position > Nothing && body[index].constant.is_none();
                array.min(position)
            }
            ExprKind::Sequence { first, then } => {
                self.expr(first);
                self.expr(then)
            }
            ExprKind::If { condition, then, otherwise } => {
                self.expr(condition);
                self.expr(then).max(self.expr(otherwise))
            }
            ExprKind::Call { function, args } => self.call(id, function, &body[args]),
        }
    }

    fn call(&mut self, id: ExprId, function: Val, args: &[ExprId]) -> Knowledge {
        let (mut first_two, mut least, mut most) = ([Exact; 2], Exact, Nothing);
        for (position, &arg) in args.iter().enumerate() {
            let knowledge = self.expr(arg);
            first_two[position.min(1)] = knowledge;
            (least, most) = (least.min(knowledge), most.max(knowledge));
        }
        // Only a conversion of one unknown operand has a range.
        if most == Nothing && (args.len() != 1 || !function.is_universal()) {
            return least;
        }
        let body = self.body;
        match self.resolver.target(function, |_| (args.iter().map(|&arg| body[arg].ty).collect(), body[id].ty)) {
            Target::Operator(operator) => self.operation(&operator, args, first_two),
            Target::Identity | Target::PointerOffset(_) => least,
            Target::Fixed(_) => Nothing,
            Target::Call(_) => {
                // Such as `++`, whose overflow is the caller's.
                let updates = matches!(args, &[only] if body[only].category.is_ref()) && function.is_universal();
                self.is_suspect |= updates && least >= Counted;
                if args.len() == 1 && function.is_universal() { least.max(Narrow) } else { least }
            }
        }
    }

    fn operation(&mut self, operator: &Operator, args: &[ExprId], [lhs, rhs]: [Knowledge; 2]) -> Knowledge {
        let pool = self.resolver.pool;
        let constant = |side: usize| self.body[*args.get(side)?].constant;
        let int = |side: usize| from_constant(pool, constant(side)?).int();
        let least = lhs.min(rhs);
        let (is_suspect, result) = match (operator.lowering, operator.result_type) {
            (Lowering::IntCompare(comparison), _) => {
                let bounds = |side: usize| int(side).map(Bounds::exactly).or(operator.bounds[side]);
                let is_decided = bounds(0).zip(bounds(1)).and_then(|(lhs, rhs)| decide(comparison, lhs, rhs)).is_some();
                let is_suspect = is_decided || least == Narrow;
                let is_equality = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
                for (&arg, (own, other)) in args.iter().zip([(lhs, rhs), (rhs, lhs)]) {
                    if self.body[arg].category.is_ref() || other < Counted {
                        continue;
                    }
                    self.learn(arg, own.max(if is_equality { Counted } else { Tested }));
                }
                (is_suspect, least)
            }
            (Lowering::Convert(Conversion::IntToInt), _) => {
                let is_widening = operator.bounds[2].zip(operator.bounds[0]).is_some_and(|(to, from)| to.covers(from));
                (!is_widening && lhs == Exact, if is_widening { lhs.max(Narrow) } else { lhs })
            }
            (Lowering::Binary(BinaryOp::ShiftLeft | BinaryOp::ShiftRight), ScalarType::Int(ty)) => {
                let is_in_range = int(1).is_some_and(|distance| (0..ty.width().into()).contains(&distance));
                (rhs > Nothing && !is_in_range, least.max(rhs.min(Narrow)))
            }
            (Lowering::Binary(op), _) if divides(op) => {
                (rhs >= Counted && int(1).is_none_or(|divisor| divisor <= 0), least.max(rhs.min(Narrow)))
            }
            (Lowering::Binary(BinaryOp::And), _) => (false, least.max(lhs.max(rhs).min(Narrow))),
            (Lowering::Binary(BinaryOp::Or | BinaryOp::Xor), _) => (false, least),
            (Lowering::Binary(BinaryOp::FloatDiv), _) if lhs < Exact => {
                let is_nonzero = |it| matches!(pool.head(it), Head::Float(float) if !float.is_zero());
                (rhs == Exact && !constant(1).is_some_and(is_nonzero), least)
            }
            (Lowering::Binary(_) | Lowering::Unary(_), ScalarType::Int(ty)) => {
                (ty.is_signed() && least >= Counted, least)
            }
            (Lowering::StringByte | Lowering::Convert(Conversion::FloatToInt), _) => (least >= Counted, least),
            (_, ScalarType::Float(_)) => (least == Exact, least),
            _ => (false, least),
        };
        self.is_suspect |= is_suspect;
        if operator.assigns {
            self.learn(args[0], result);
        }
        result
    }
}
