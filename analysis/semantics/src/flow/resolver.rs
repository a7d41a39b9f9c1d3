//! What the survey and the machine need to know of the program: shapes, callees and code, each worked out once.

use std::ops::Deref;
use std::sync::{Arc, OnceLock, Weak};

use carbon_builtins::lowering::{BinaryOp, Conversion, RuntimeCall};
use carbon_builtins::{BuiltinId, Evaluation, Lowering, Operation, ScalarType};

use super::domain::Operator;
use super::machine::code::Code;
use super::machine::compile::{Watch, compile, parameter_count};
use super::machine::value::Value;
use super::shape::Shape;
use crate::base::db::{Db, File, Program};
use crate::base::entity::Dispatch;
use crate::base::ir::{Body, ExprId, ExprKind};
use crate::base::libraries::impl_files;
use crate::base::pool::{EntityId, Head, Name, Pool, Val};
use crate::check::{
    Callee as Resolved, CheckedBody, Checking, Env, Memo, Remembering, Reports, Shared, Solver, Table, checked_body,
    impl_header, shared_memo,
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
    /// An object without a value.
    Unformed,
    Call(Arc<Callee>),
}

pub(crate) struct Callee {
    /// A `Function` term. It is symbolic if the caller is generic.
    pub function: Val,
    pub entity: EntityId,
    pub is_virtual: bool,
    /// It is `Core`'s function for an operator or a conversion, such as `++`.
    pub is_core_operator: bool,
    /// It is a builtin that reads or writes a stream.
    pub runtime_call: Option<RuntimeCall>,
    pub model: Option<Model>,
    /// Set at the first call. A cache owns the code, so that a recursive function doesn't own itself.
    pub code: OnceLock<Weak<Code>>,
}

/// What a function of `Core` is documented to do, which spares the survey its body. The machine runs the body.
pub(crate) enum Model {
    /// A conversion between numbers, or `++` or `--`, which add or subtract 1.
    Operator(Box<Operator>),
    /// `Range`, `InclusiveRange` or `IntRange.Make`.
    Range { is_inclusive: bool },
    /// `NewCursor` of `IntRange`.
    FirstInRange,
    /// `Next` of `IntRange`.
    NextInRange,
    /// `Get` of `Optional`, from which a `for` loop has its element.
    Element,
}

/// The types in a call.
struct Signature {
    operands: Vec<Val>,
    result: Val,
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

pub(crate) struct Resolver<'db> {
    pub(super) checker: Solver<'db>,
    pub(super) pool: &'db Pool,
    /// The code is for a whole program, whose globals have addresses.
    pub(super) runs_program: bool,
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
        Resolver::seeing(Env::after_file(db, file))
    }

    pub(super) fn seeing(env: Env<'db>) -> Self {
        let memo = Memo::new(&env, || shared_cache(env.db, env.program));
        Resolver { pool: env.pool, checker: Solver::new(env), runs_program: false, memo }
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

    /// What the expression `id`, a call of `function`, comes to in the specific with these arguments.
    #[inline]
    pub(super) fn target_of_call(&mut self, body: &Body, id: ExprId, function: Val, generic_args: &[Val]) -> Target {
        let function = if generic_args.is_empty() { function } else { self.checker.substitute(function, generic_args) };
        self.remembered(
            |cache| &mut cache.targets,
            function,
            |resolver| {
                let args = if let ExprKind::Call { args, .. } = body[id].kind { &body[args] } else { &[] };
                let mut type_of = |id: ExprId| resolver.checker.substitute(body[id].ty, generic_args);
                let signature =
                    Signature { operands: args.iter().map(|&arg| type_of(arg)).collect(), result: type_of(id) };
                resolver.target(function, &signature)
            },
        )
    }

    fn target(&mut self, function: Val, signature: &Signature) -> Target {
        let callee = match self.checker.callee(function) {
            Some(Resolved::Builtin(builtin, function)) => {
                if let Some(target) = self.builtin(builtin, signature) {
                    return target;
                }
                let runtime_call = if let Lowering::Runtime(call) = builtin.get().lowering { Some(call) } else { None };
                Callee { runtime_call, ..self.callee(function) }
            }
            Some(Resolved::Supplied) if function.is_concrete() && !self.pool.mentions_cpp(function) => {
                return Target::Fixed(Value::Unknown);
            }
            Some(Resolved::Function(function)) => {
                Callee { model: self.model(function, signature), ..self.callee(function) }
            }
            _ => self.callee(function),
        };
        Target::Call(Arc::new(callee))
    }

    fn callee(&mut self, function: Val) -> Callee {
        let entity = self.pool.head(function).entity().unwrap_or(self.checker.unit.root);
        let is_virtual = self.checker.function(entity).is_some_and(|declared| {
            matches!(declared.dispatch, Dispatch::Virtual | Dispatch::Abstract) && declared.forwards_to.is_none()
        });
        let is_core_operator =
            entity.is_in_core() && matches!(self.pool.key(entity).name, Name::Op | Name::Convert | Name::At);
        Callee {
            function,
            entity,
            is_virtual,
            is_core_operator,
            runtime_call: None,
            model: None,
            code: OnceLock::new(),
        }
    }

    fn model(&mut self, function: Val, signature: &Signature) -> Option<Model> {
        let pool = self.pool;
        // With a type from elsewhere, `Core` may pass the call on to that type's own impl.
        let entity = pool.head(function).entity().filter(|_| function.is_universal())?;
        let is_range = |ty| pool.head(ty).entity().is_some_and(|class| pool.entity_name(class) == "IntRange");
        Some(match (pool.entity_name(entity), &signature.operands[..]) {
            ("Range" | "Make", _) if is_range(signature.result) => Model::Range { is_inclusive: false },
            ("InclusiveRange", _) if is_range(signature.result) => Model::Range { is_inclusive: true },
            ("NewCursor", &[range]) if is_range(range) => Model::FirstInRange,
            ("Next", &[range, _]) if is_range(range) => Model::NextInRange,
            ("Get", [_]) => Model::Element,
            ("Convert", &[source]) => {
                let conversion = match (self.shape(source).scalar()?, self.shape(signature.result).scalar()?) {
                    (ScalarType::Int(_), ScalarType::Int(_)) => Conversion::IntToInt,
                    (ScalarType::Int(_), ScalarType::Float(_)) => Conversion::IntToFloat,
                    (ScalarType::Float(_), ScalarType::Float(_)) => Conversion::FloatToFloat,
                    _ => return None,
                };
                Model::Operator(Box::new(self.operator(Lowering::Convert(conversion), &[source], signature.result)?))
            }
            ("Op", &[counter]) if self.shape(counter).bounds().is_some() => {
                let op = match self.implemented_interface(entity)? {
                    Name::Inc => BinaryOp::Add,
                    Name::Dec => BinaryOp::Sub,
                    _ => return None,
                };
                Model::Operator(Box::new(Operator {
                    assigns: true,
                    ..self.operator(Lowering::Binary(op), &[counter; 2], counter)?
                }))
            }
            _ => return None,
        })
    }

    /// The name of the interface in whose impl a function is declared.
    fn implemented_interface(&self, function: EntityId) -> Option<Name> {
        let header = impl_header(self.checker.db, self.pool.key(function).parent?)?;
        Some(self.pool.key(self.pool.head(header.interface).entity()?).name)
    }

    fn builtin(&mut self, called: BuiltinId, signature: &Signature) -> Option<Target> {
        let assigns = called.stored().is_some();
        let builtin = called.stored().unwrap_or(called).get();
        let evaluate = match (builtin.evaluation, builtin.lowering) {
            (Evaluation::Operation(Operation::Identity), _) => return Some(Target::Identity),
            (Evaluation::Operation(Operation::Unit), _) => return Some(Target::Fixed(Value::Unknown)),
            (_, Lowering::Uninitialized) => return Some(Target::Unformed),
            (_, Lowering::NullPointer) => return Some(Target::Fixed(Value::Null)),
            (_, Lowering::PointerOffset) => {
                let pointer = self.checker.foundation(signature.result).0;
                return Some(Target::PointerOffset(self.shape(*self.pool.operands(pointer).first()?)));
            }
            (_, Lowering::IsNull) => None,
            (Evaluation::Scalar(evaluate), _) => Some(evaluate),
            _ => return None,
        };
        let result = if assigns { *signature.operands.first()? } else { signature.result };
        let operator = self.operator(builtin.lowering, &signature.operands, result)?;
        Some(Target::Operator(Arc::new(Operator { evaluate, assigns, ..operator })))
    }

    fn operator(&mut self, lowering: Lowering, operands: &[Val], result: Val) -> Option<Operator> {
        let operands: Vec<_> = operands.iter().map(|&ty| self.shape(ty)).collect();
        let result = self.shape(result);
        Some(Operator {
            lowering,
            evaluate: None,
            assigns: false,
            operand_types: operands.iter().map(|shape| shape.scalar()).collect(),
            result_type: result.scalar()?,
            operand_bounds: [0, 1].map(|side| operands.get(side)?.bounds()),
            result_bounds: result.bounds(),
        })
    }

    /// `None` if it is generic.
    pub(super) fn array_length(&mut self, ty: Val) -> Option<u64> {
        let array = self.shape(ty).ty;
        u64::try_from(self.pool.as_int(*self.pool.operands(array).get(1)?)?).ok()
    }

    /// The function that an object of `class` has in the place of a virtual one.
    pub(super) fn overrider(&mut self, class: Val, function: EntityId) -> Option<Val> {
        let pool = self.pool;
        let class = self.checker.foundation(class).0;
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
                let checked = resolver.body_of(function)?;
                let body = &checked.ir;
                let args = resolver.pool.operands(function);
                compile(resolver, body, &body.statements, parameter_count(body), args, &Watch::default()).map(Arc::new)
            },
        )
    }

    /// The body of a concrete function, if it has one without errors.
    pub(super) fn body_of(&mut self, function: Val) -> Option<Arc<CheckedBody>> {
        let entity = self.pool.head(function).entity().filter(|_| function.is_concrete())?;
        let made = self.checker.supplied_body(function).or_else(|| self.checker.instantiated_body(function));
        made.or_else(|| self.written_body(entity)).filter(|body| body.ir.has_code())
    }

    fn written_body(&self, function: EntityId) -> Option<Arc<CheckedBody>> {
        let db = self.checker.db;
        let home = self.pool.key(function).file?;
        let elsewhere = || impl_files(db, home).iter().find_map(|&file| checked_body(db, file, function).cloned());
        checked_body(db, home, function).cloned().or_else(elsewhere)
    }
}
