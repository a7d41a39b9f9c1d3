//! The impls of `Core`'s interfaces that C++ supplies.

use carbon_cpp::{
    Access, Answer, Argument, Binding, Callee, Class, Meaning, Parameter, Passing, Question, Scope, Target, Thunk, Type,
};

use super::calls::{OPERATORS, OPERATORS_WITH_IMPLS};
use super::classes::{class_of, facts_of, inherits, plain_class};
use super::functions::{declare, function_of, root, term_of};
use super::types::{export, import};
use super::{Mentions, ask, report_failure};
use crate::base::cpp::{Forms, Function};
use crate::base::entity::Definition;
use crate::base::kinds;
use crate::base::pool::{EntityId, FormKind, Head, Name, Pool, Val, Vals};
use crate::check::generics::impl_lookup::Witness;
use crate::check::solver::Solver;
use crate::check::solver::checking::Checking;

/// Why there is no witness.
enum Lack {
    /// Carbon's impls come next.
    NoCandidate,
    /// The same, but no other function of C++ is tried.
    Overloaded,
    /// It is unknown, or an error has been reported.
    Unknown,
}

/// One impl, while its members are found.
struct Supplier<'s, 'a> {
    solver: &'s mut Solver<'a>,
    /// Those of the interface.
    declared: Vec<EntityId>,
    /// `Self`, and the interface's argument if it has one, in both languages.
    operands: Vec<(Val, Type)>,
    mentions: Mentions,
    members: Vals,
}

/// The value of a member in a [`Witness::Cpp`].
pub(crate) fn witnessed(solver: &Solver, members: Val, member: EntityId) -> Val {
    let pool = solver.pool;
    let rewrite = pool.operands(members).iter().find(|&&it| pool.head(it).entity() == Some(member));
    rewrite.map_or(Val::ERROR, |&rewrite| pool.operands(rewrite)[0])
}

/// Code that names the member for a concrete type calls C++'s own function, so `it.(Core.CppUnsafeDeref.Op)()` is a
/// reference if `operator*` returns one.
pub(crate) fn uncopied(pool: &Pool, member: Val) -> Option<Val> {
    function_of(pool, member)?.uncopied
}

/// The query is concrete. `None` leaves it to Carbon's impls.
pub(crate) fn witness(solver: &mut Solver, self_type: Val, interface: Val) -> Option<Witness> {
    let pool = solver.pool;
    let (&Head::Interface(entity), args) = pool.term(interface) else { return None };
    let types = || std::iter::once(self_type).chain(args.iter().copied());
    let name = pool.core_name(entity)?;
    if types().all(|ty| class_of(pool, ty).is_none()) {
        return None;
    }
    let operators = OPERATORS[..OPERATORS_WITH_IMPLS].iter().filter(|operator| operator.0 == name);
    let is_of_class =
        [Name::Copy, Name::Default, Name::Destroy, Name::DestroyImpl, Name::CppUnsafeDeref, Name::CppRangeForIterate]
            .contains(&name);
    if !is_of_class && operators.clone().next().is_none() || args.contains(&Val::FLOAT_LITERAL) {
        return None;
    }
    let Definition::Interface(definition) = &*solver.definition(entity)? else { return None };
    let mut mentions = Mentions::default();
    let operands = types().map(|ty| Some((ty, export(solver, ty, &mut mentions)?))).collect::<Option<_>>()?;
    let mut supplier =
        Supplier { solver, declared: definition.members.clone(), operands, mentions, members: Vals::new() };
    let outcome = match plain_class(pool, self_type) {
        Some((entity, class)) if is_of_class => supplier.supply_for_class(name, entity, class),
        _ if is_of_class => return None,
        _ => {
            operators.into_iter().try_for_each(|&(_, function, spelling)| supplier.supply_operator(function, spelling))
        }
    };
    match outcome {
        Ok(()) => Some(Witness::Cpp { members: pool.list(&supplier.members) }),
        Err(Lack::NoCandidate | Lack::Overloaded) => None,
        Err(Lack::Unknown) => Some(Witness::Unknown),
    }
}

/// Why a class of C++ lacks an impl that its methods seem to give.
pub(crate) fn why_unsupplied(solver: &mut Solver, self_type: Val, interface: Val) -> Option<String> {
    let pool = solver.pool;
    let (entity, class) = plain_class(pool, self_type).filter(|_| solver.features().has_june_limitations)?;
    let (methods, instead): (&[&str], _) = match pool.core_name(pool.head(interface).entity()?)? {
        Name::Iterate | Name::CppRangeForIterate => (&["begin", "end"], "loop over its indices"),
        Name::CppUnsafeDeref => (&["operator*"], "call a function that does it"),
        _ => return None,
    };
    let is_overloaded = |name: &&&str| {
        let question = Question::Lookup(Scope::Class(class.clone()), name.to_string());
        matches!(&*ask(solver, question, &Mentions::of(pool, entity)).answer,
            Answer::Named(named) if named.meaning == Meaning::Functions && named.descriptions.len() > 1)
    };
    let name = methods.iter().find(is_overloaded)?;
    Some(format!(
        "its `{name}` has overloads, which the 2026-06 compiler can't choose from; {instead}, or use the nightly dialect"
    ))
}

impl Supplier<'_, '_> {
    fn supply_for_class(&mut self, interface: Name, entity: EntityId, class: &Class) -> Result<(), Lack> {
        let (ty, written) = self.operands[0].clone();
        if self.solver.class_definition(entity).is_none() {
            if interface == Name::Copy {
                self.solver.require_complete(ty, kinds::IncompleteTypeInCopyWitness, "the copy", self.solver.here());
            }
            // The answer changes once the class is complete.
            self.solver.reports.taint();
            return Err(if interface == Name::Copy { Lack::Unknown } else { Lack::NoCandidate });
        }
        match interface {
            Name::Copy if class.is_enum => {
                let parameters = vec![Parameter::value(written.clone())];
                self.add_function(
                    "Op",
                    Thunk { target: Target::Copy(class.clone()), parameters, result: written }.into(),
                )
            }
            _ if class.is_enum => Err(Lack::NoCandidate),
            Name::Copy => {
                let source = Argument::Lvalue(Type::Const(Box::new(written)));
                let callee = self.call(Target::Copy(class.clone()), vec![source])?;
                self.add_function("Op", callee)
            }
            Name::Default => {
                let callee = self.call(Target::Constructor(class.clone()), Vec::new())?;
                self.add_function("Op", callee)
            }
            Name::CppUnsafeDeref => {
                let callee = self.call_method(class, "operator*")?;
                self.add_with_result("Op", "Result", callee)
            }
            Name::CppRangeForIterate => {
                let ends =
                    self.call_method(class, "begin").and_then(|begin| Ok([begin, self.call_method(class, "end")?]));
                let mut associated = |name: &str| {
                    self.call(Target::Associated(name.to_owned()), vec![Argument::Lvalue(written.clone())])
                };
                let [begin, end] = match ends {
                    Err(Lack::NoCandidate) => [associated("begin")?, associated("end")?],
                    ends => ends?,
                };
                self.add_with_result("Begin", "Iterator", begin)?;
                self.add_with_result("End", "Sentinel", end)
            }
            _ => {
                let function = destructor(self.solver, ty).ok_or(Lack::NoCandidate)?;
                self.add("Op", function);
                Ok(())
            }
        }
    }

    fn supply_operator(&mut self, function: Name, spelling: &str) -> Result<(), Lack> {
        let operands = self.operands.iter().map(|(_, ty)| Argument::Rvalue(ty.clone())).collect();
        let callee = self.call(Target::Operator(spelling.to_owned()), operands)?;
        let pool = self.solver.pool;
        match function {
            Name::Op if self.member("Result").is_some() => self.add_with_result("Op", "Result", callee),
            Name::Op => self.add_function("Op", callee),
            _ if callee.thunk.result == Type::Void => Err(Lack::NoCandidate),
            _ => {
                let thunk = Thunk { result: Type::Bool, ..callee.thunk };
                self.add_function(pool.text(function), Callee { thunk, ..callee })
            }
        }
    }

    /// The 2026-06 compiler takes only a method that has no overloads.
    fn call_method(&mut self, class: &Class, name: &str) -> Result<Callee, Lack> {
        let scope = Scope::Class(class.clone());
        let reply = ask(self.solver, Question::Lookup(scope.clone(), name.to_owned()), &self.mentions);
        let is_limited = self.solver.features().has_june_limitations;
        match &*reply.answer {
            Answer::Named(named)
                if named.meaning == Meaning::Functions && (named.descriptions.len() == 1 || !is_limited) =>
            {
                let object = Argument::Lvalue(self.operands[0].1.clone());
                self.call(Target::Method(scope, name.to_owned(), Vec::new()), vec![object])
            }
            Answer::Named(named) if named.meaning == Meaning::Functions => Err(Lack::Overloaded),
            Answer::Named(_) | Answer::Nothing | Answer::Rejected(_) => Err(Lack::NoCandidate),
            _ => Err(Lack::Unknown),
        }
    }

    fn call(&mut self, target: Target, arguments: Vec<Argument>) -> Result<Callee, Lack> {
        let reply = ask(self.solver, Question::Call(target, arguments), &self.mentions);
        let owner = class_of(self.solver.pool, self.operands[0].0);
        let callee = accepted(self.solver, &reply.answer, owner)?;
        self.mentions = reply.known;
        Ok(callee)
    }

    fn member(&self, name: &str) -> Option<EntityId> {
        self.declared.iter().copied().find(|&member| self.solver.pool.entity_name(member) == name)
    }

    fn add(&mut self, name: &str, value: Val) {
        let pool = self.solver.pool;
        self.members.extend(self.member(name).map(|member| pool.of(Head::Rewrite(member), &[value])));
    }

    /// Also gives the associated constant that is the function's result type.
    fn add_with_result(&mut self, function: &str, constant: &str, mut callee: Callee) -> Result<(), Lack> {
        let result = callee.thunk.result.without_reference().without_const().clone();
        let ty = match result {
            Type::Void => Val::UNIT_TYPE,
            _ => import(self.solver, &result, &self.mentions, self.solver.here()),
        };
        self.add(constant, ty);
        let is_reference = matches!(callee.thunk.result, Type::Reference { .. });
        let uncopied = is_reference.then(|| self.function(function, callee.clone(), None)).transpose()?;
        callee.thunk.result = result;
        let value = self.function(function, callee, uncopied)?;
        self.add(function, value);
        Ok(())
    }

    fn add_function(&mut self, name: &str, mut callee: Callee) -> Result<(), Lack> {
        callee.thunk.result = callee.thunk.result.without_reference().clone();
        let value = self.function(name, callee, None)?;
        self.add(name, value);
        Ok(())
    }

    /// Generic code calls it with the interface's signature, so its thunk makes up for any difference.
    fn function(&mut self, name: &str, mut callee: Callee, uncopied: Option<Val>) -> Result<Val, Lack> {
        let pool = self.solver.pool;
        let declared = self.member(name).and_then(|member| self.solver.function(member)).ok_or(Lack::NoCandidate)?;
        let mut params = Vals::new();
        let operands = pool.operands(declared.params()).iter().zip(&self.operands);
        for ((&form, (ty, written)), parameter) in operands.zip(&mut callee.thunk.parameters) {
            let kind = pool.form_kind(form).unwrap_or(FormKind::Value);
            params.push(pool.form(kind, &[*ty]));
            let binding = if parameter.passing == Passing::Var { Binding::ConstLvalue } else { parameter.binding };
            let passing = if kind == FormKind::Value { Passing::Value } else { Passing::Ref };
            *parameter = Parameter { ty: written.without_const().clone(), passing, binding };
        }
        let result = match (declared.result, &callee.thunk.result) {
            (None, _) | (_, Type::Void) => None,
            (_, ty) => Some(import(self.solver, ty.without_reference(), &self.mentions, self.solver.here())),
        };
        if result.is_none() {
            callee.thunk.result = Type::Void;
        }
        if result.is_some_and(Val::is_error) {
            return Err(Lack::Unknown);
        }
        let kind = if matches!(callee.thunk.result, Type::Reference { .. }) { FormKind::Ref } else { FormKind::Var };
        let result = result.map(|ty| pool.form(kind, &[ty]));
        let forms = Forms { params: pool.list(&params), result, has_self: declared.has_self };
        let callee = Callee { is_direct: false, evaluation: carbon_cpp::Evaluation::RunTime, ..callee };
        let function = Function { callee, forms, file: self.solver.file, exports: self.mentions.0.clone(), uncopied };
        Ok(term_of(pool, function, root(pool)))
    }
}

/// The callee, if the code may use it. `owner` is the class whose member it may be.
fn accepted(solver: &mut Solver, answer: &Answer, owner: Option<EntityId>) -> Result<Callee, Lack> {
    let span = solver.here();
    match answer {
        Answer::Callee(callee) => {
            // A lookup doesn't know where its code is, so it is enough that some class here derives from the owner.
            let is_inherited = |owner| inherits(solver, solver.own_declarations().0.classes.iter().copied(), owner);
            if callee.access == Access::Public || callee.access == Access::Protected && owner.is_some_and(is_inherited)
            {
                return Ok(callee.clone());
            }
            report!(solver, ClassInvalidMemberAccess, span, "`{}` is not public", callee.description.text);
        }
        Answer::Nothing => return Err(Lack::NoCandidate),
        Answer::Rejected(rejection) if rejection.lacks_candidate => return Err(Lack::NoCandidate),
        answer => report_failure(solver, answer, span),
    }
    Err(Lack::Unknown)
}

/// The function that destroys an object of a C++ class. `None` if there is nothing to do, or after an error.
pub(crate) fn destructor(solver: &mut Solver, ty: Val) -> Option<Val> {
    let (entity, class) = plain_class(solver.pool, ty)?;
    if facts_of(solver, entity)?.is_trivially_destructible {
        return None;
    }
    let object = Argument::Lvalue(Type::Class(class.clone()));
    let question = Question::Call(Target::Destructor(class.clone()), vec![object]);
    let reply = ask(solver, question, &Mentions::of(solver.pool, entity));
    let callee = accepted(solver, &reply.answer, Some(entity)).ok()?;
    Some(declare(solver, &callee, entity, &reply.known, solver.here())).filter(|function| !function.is_error())
}
