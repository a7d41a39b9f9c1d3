//! Templates. What depends on a `template` parameter has no code in the generic body, which is checked again for each
//! specific with that parameter's argument in its place.

use std::sync::Arc;

use crate::base::db::{Db, File};
use crate::base::entity::EvaluationMode;
use crate::base::ir::{Category, ExprKind};
use crate::base::pool::{EntityId, Head, Postponed, Val};
use crate::check::bodies::Checker;
use crate::check::bodies::context::CheckedBody;
use crate::check::bodies::template::{Instantiation, instantiate};
use crate::check::operations::Builder;
use crate::check::operations::category::Goal;
use crate::check::solver::Solver;
use crate::check::solver::checking::Checking;

/// Names are looked up as at the end of `file`, which defines the function.
#[salsa::tracked]
fn instantiation(db: &dyn Db, file: File, function: Val) -> Option<Instantiation> {
    instantiate(db, file, function, None)
}

impl<'a> Solver<'a> {
    pub(super) fn instantiation(&self, function: Val) -> Option<&'a Instantiation> {
        let entity = self.pool.head(function).entity()?;
        let is_template = function.is_concrete() && self.header(entity)?.generic_params.is_template();
        if !is_template {
            return None;
        }
        let mut files = [Some(self.file), self.pool.key(entity).file].into_iter().flatten();
        files.find_map(|file| instantiation(self.db, file, function).as_ref())
    }

    /// The IR of a specific, if its function is a template.
    pub(crate) fn instantiated_body(&self, function: Val) -> Option<Arc<CheckedBody>> {
        Some(self.instantiation(function)?.body.clone())
    }

    /// Whether an impl that can't be found is assumed, because a template's argument will tell.
    pub(super) fn is_left_to_instantiation(&self, self_type: Val, interface: Val) -> bool {
        (self_type.is_template() || interface.is_template())
            && self.features().instantiates_templates
            && (self.premises.is_in_function || self.is_declaring())
    }

    /// Whether only a specific can tell what a type or a constant is. Besides what depends on a `template` parameter,
    /// that is a call of an `eval fn` on symbolic arguments: `let n: F(B) = 1;`.
    pub(crate) fn awaits_specific(&self, val: Val) -> bool {
        val.is_template()
            || matches!(self.pool.term(val), (Head::Call, &[function, ..]) if self.is_eval_function(function))
    }

    fn is_eval_function(&self, function: Val) -> bool {
        let declared = self.pool.head(function).entity().and_then(|entity| self.function(entity));
        declared.is_some_and(|it| it.evaluation != EvaluationMode::RunTime)
    }

    /// Whether a value's very type waits for a specific, as that of `t.x` does.
    pub(crate) fn is_postponed(&self, ty: Val) -> bool {
        ty.is_template() && matches!(self.pool.head(ty), Head::Postponed(_))
    }

    /// Whether any operation on a value of this type is left to each specific.
    pub(crate) fn allows_anything(&self, ty: Val) -> bool {
        self.is_postponed(ty) && self.features().instantiates_templates
    }

    /// Carries out an operation on a stand-in for its operand, and gives the type of the result.
    pub(super) fn carry_out(&mut self, operation: Postponed, types: &[Val]) -> Val {
        let span = self.here();
        let stand_in = |builder: &mut Builder<'_, '_>, constant: Option<&Val>| match constant {
            Some(&constant) => builder.constant_of_type(constant, types[0], span),
            None => builder.add(ExprKind::Error, types[0], Category::Value, span),
        };
        match operation {
            Postponed::Member(name) => {
                let mut scratch = Checker::new(self, None);
                let object = stand_in(&mut scratch.builder, types.get(1));
                let (member, _) = scratch.member_access(object, name, span);
                scratch.builder.type_at(member)
            }
            Postponed::Conversion => self.scratch(|builder| {
                let source = stand_in(builder, types.get(2));
                let converted = builder.convert(source, types[1], Goal::Value, span);
                builder.type_at(converted)
            }),
            Postponed::Result => self.instantiated_result(types[0]).unwrap_or(Val::ERROR),
        }
    }

    /// What callers see of a deduced result type that the generic body of `function` could not give.
    pub(crate) fn postponed_result(&mut self, function: EntityId) -> Option<Val> {
        let params = self.header(function)?.generic_params;
        let term = self.pool.of(Head::Function(function), self.pool.operands(params));
        let is_postponed = params.is_template() && self.features().instantiates_templates;
        is_postponed.then(|| self.pool.make(Head::Postponed(Postponed::Result), &[term], Val::TYPE))
    }

    pub(crate) fn has_postponed_result(&mut self, function: EntityId) -> bool {
        let result = self.function(function).and_then(|function| function.result);
        result.is_some_and(|form| *self.pool.head(self.pool.type_of_form(form)) == Head::Postponed(Postponed::Result))
    }

    fn instantiated_result(&mut self, function: Val) -> Option<Val> {
        // The query would wait for the declarations that are being made.
        let form = match self.unfinished_file() {
            None => self.instantiation(function)?.body.result?,
            Some(_) if !function.is_concrete() => return None,
            guest => {
                let file = self.pool.key(self.pool.head(function).entity()?).file?;
                instantiate(self.db, file, function, guest)?.body.result?
            }
        };
        Some(self.substitute(self.pool.type_of_form(form), self.pool.operands(function)))
    }
}
