//! What the machine needs to know of the program: shapes, callees and code, each worked out once.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use carbon_builtins::{BuiltinId, Evaluation, Lowering, Operation, ScalarType};

use super::machine::code::{Callee, Code, Operator};
use super::machine::compile::{Watch, compile, parameter_count};
use super::machine::value::Value;
use super::shape::Shape;
use crate::base::db::{Db, File, Program};
use crate::base::entity::Dispatch;
use crate::base::libraries::unit;
use crate::base::pool::{EntityId, Head, Name, Pool, Val};
use crate::check::{
    Callee as Resolved, CheckedBody, Checking, Env, Memo, Remembering, Reports, Shared, Solver, Table, checked_body,
    shared_memo,
};

/// What a call comes to.
#[derive(Clone)]
pub(crate) enum Target {
    Operator(Arc<Operator>),
    /// Its one operand.
    Identity,
    /// The first operand, a pointer, moved by as many objects of this shape as the second says.
    PointerOffset(Arc<Shape>),
    /// This value, whatever the arguments.
    Fixed(Value),
    Call(Arc<Callee>),
}

#[derive(Default)]
pub(crate) struct Cache {
    pub shapes: Table<Val, Arc<Shape>>,
    targets: Table<Val, Target>,
    code: Table<Val, Option<Arc<Code>>>,
}

/// What mentions nothing outside `Core` serves every body of the program.
#[salsa::tracked(no_eq)]
fn shared_cache(db: &dyn Db, program: Program) -> Shared<Cache> {
    shared_memo(db, program);
    Shared::default()
}

/// The files that may define what an API file declares.
#[salsa::tracked(returns(deref))]
fn impl_files(db: &dyn Db, api: File) -> Vec<File> {
    api.program(db).files(db).iter().copied().filter(|&file| unit(db, file).api == Some(api)).collect()
}

pub(crate) struct Resolver<'db> {
    pub(super) checker: Solver<'db>,
    pub(super) pool: &'db Pool,
    memo: Memo<'db, Cache>,
}

impl<'db> Deref for Resolver<'db> {
    type Target = Env<'db>;

    fn deref(&self) -> &Env<'db> {
        &self.checker
    }
}

impl<'db> Checking<'db> for Resolver<'db> {
    fn solver(&mut self) -> &mut Solver<'db> {
        &mut self.checker
    }

    fn reports(&self) -> &Reports {
        &self.checker.reports
    }
}

impl<'db> Remembering<'db> for Resolver<'db> {
    type Tables = Cache;

    fn memo(&mut self) -> &mut Memo<'db, Cache> {
        &mut self.memo
    }
}

impl<'db> Resolver<'db> {
    pub(crate) fn new(db: &'db dyn Db, file: File) -> Self {
        let checker = Solver::after_file(db, file);
        let memo = Memo::new(&checker, || shared_cache(db, file.program(db)));
        Resolver { checker, pool: db.pool(), memo }
    }

    pub(super) fn known<T: Clone>(&mut self, table: impl Fn(&mut Cache) -> &mut Table<Val, T>, key: Val) -> Option<T> {
        self.recall(table, &key, key.is_universal())
    }

    pub(super) fn remembered<T: Clone>(
        &mut self,
        table: impl Fn(&mut Cache) -> &mut Table<Val, T>,
        key: Val,
        compute: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.memoized(table, key, key.is_universal(), compute)
    }

    /// `types` gives those of the arguments and of the result.
    pub(super) fn target(&mut self, function: Val, types: impl FnOnce(&mut Self) -> (Vec<Val>, Val)) -> Target {
        self.remembered(
            |cache| &mut cache.targets,
            function,
            |resolver| match resolver.checker.callee(function) {
                Some(Resolved::Builtin(builtin, function)) => {
                    let (operands, result) = types(resolver);
                    let has_effects = matches!(builtin.get().lowering, Lowering::Runtime(_));
                    resolver.builtin(builtin, &operands, result).unwrap_or_else(|| resolver.call(function, has_effects))
                }
                Some(Resolved::Supplied) if function.is_concrete() && !resolver.pool.mentions_cpp(function) => {
                    Target::Fixed(Value::Unknown)
                }
                Some(Resolved::Function(function)) => resolver.call(function, false),
                _ => resolver.call(function, false),
            },
        )
    }

    fn call(&mut self, function: Val, has_effects: bool) -> Target {
        let entity = self.pool.head(function).entity().unwrap_or(self.checker.unit.root);
        let is_virtual = self.checker.function(entity).is_some_and(|declared| {
            matches!(declared.dispatch, Dispatch::Virtual | Dispatch::Abstract) && declared.forwards_to.is_none()
        });
        let is_operator = matches!(self.pool.key(entity).name, Name::Op | Name::Convert | Name::At);
        let is_core_operator = is_operator && entity.is_in_core();
        let gives_element = self.pool.key(entity).name == Name::Get && entity.is_in_core();
        Target::Call(Arc::new(Callee {
            function,
            entity,
            is_virtual,
            is_core_operator,
            gives_element,
            has_effects,
            code: OnceLock::new(),
        }))
    }

    fn builtin(&mut self, called: BuiltinId, operands: &[Val], result: Val) -> Option<Target> {
        let assigns = called.stored().is_some();
        let builtin = called.stored().unwrap_or(called);
        let evaluate = match (builtin.get().evaluation, builtin.get().lowering) {
            (Evaluation::Operation(Operation::Identity), _) => return Some(Target::Identity),
            (Evaluation::Operation(Operation::Unit), _) | (_, Lowering::Uninitialized) => {
                return Some(Target::Fixed(Value::Unknown));
            }
            (_, Lowering::NullPointer) => return Some(Target::Fixed(Value::Null)),
            (_, Lowering::PointerOffset) => {
                let pointer = self.checker.foundation(result).0;
                return Some(Target::PointerOffset(self.shape(*self.pool.operands(pointer).first()?)));
            }
            (_, Lowering::IsNull) => None,
            (Evaluation::Scalar(evaluate), _) => Some(evaluate),
            _ => return None,
        };
        let operands: Vec<_> = operands.iter().map(|&ty| self.shape(ty)).collect();
        let result = if assigns { operands.first()?.clone() } else { self.shape(result) };
        let bounds = [operands.first(), operands.get(1), Some(&result)].map(|shape| shape?.bounds());
        let operand_types = operands.iter().map(|shape| shape.scalar()).collect();
        let result_type: ScalarType = result.scalar()?;
        let lowering = builtin.get().lowering;
        Some(Target::Operator(Arc::new(Operator { lowering, evaluate, assigns, operand_types, result_type, bounds })))
    }

    /// `None` if it is generic.
    pub(super) fn array_length(&mut self, ty: Val) -> Option<u64> {
        let array = self.shape(ty).ty;
        u64::try_from(self.pool.as_int(*self.pool.operands(array).get(1)?)?).ok()
    }

    /// The function that an object of `class` has in the place of a virtual one.
    pub(super) fn overrider(&mut self, class: Val, function: EntityId) -> Option<Val> {
        let (pool, class) = (self.pool, self.checker.foundation(class).0);
        let (&Head::Class(entity), args) = pool.term(class) else { return None };
        let definition = self.checker.class_definition(entity)?;
        let slot = definition.vtable.iter().find(|slot| pool.head(slot.declaration).entity() == Some(function))?;
        Some(self.checker.substitute(slot.target, args))
    }

    pub(super) fn code(&mut self, function: Val) -> Option<Arc<Code>> {
        self.remembered(
            |cache| &mut cache.code,
            function,
            |resolver| {
                let (head, args) = resolver.pool.term(function);
                let entity = head.entity().filter(|_| function.is_concrete())?;
                let made =
                    resolver.checker.supplied_body(function).or_else(|| resolver.checker.instantiated_body(function));
                let body = made.or_else(|| resolver.body(entity))?;
                let body = Some(&body.ir).filter(|body| body.has_code())?;
                compile(resolver, body, &body.statements, parameter_count(body), args, &Watch::default()).map(Arc::new)
            },
        )
    }

    fn body(&self, function: EntityId) -> Option<Arc<CheckedBody>> {
        let (db, home) = (self.checker.db, self.pool.key(function).file?);
        let elsewhere = || impl_files(db, home).iter().find_map(|&file| checked_body(db, file, function).cloned());
        checked_body(db, home, function).cloned().or_else(elsewhere)
    }
}
