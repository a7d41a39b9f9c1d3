//! What an expression calls, what it is converted to, and how its evaluation went.

use carbon_builtins::BuiltinId;
use carbon_semantics::Callee;
use carbon_semantics::inspect::{Meaning, Target};
use carbon_semantics::ir::{Body, ExprKind, Stmt};
use carbon_semantics::known::{Conversion, Occurrence};
use carbon_semantics::pool::{EntityKind, Val, View};

use super::Describer;
use crate::evaluate::call_chain;
use crate::literal::exact_number;

const MAX_SPECIFICS: usize = 8;
/// How many functions of `Core` may pass a call on before it reaches a builtin.
const MAX_FORWARDS: usize = 8;

impl Describer<'_> {
    /// The impl that a call goes through, and the builtin that it ends in.
    pub(super) fn resolution(&mut self, function: Val) {
        let callee = self.values.types.callee(function);
        if let Some(Callee::Function(function) | Callee::Builtin(_, function)) = callee
            && let Some(header) = self.impl_of(function)
        {
            self.add("impl", header);
        }
        if let Some(builtin) = callee.and_then(|callee| self.builtin_behind(callee)) {
            self.add("builtin", builtin.get().name);
        }
    }

    fn impl_of(&mut self, function: Val) -> Option<String> {
        let pool = self.pool;
        let types = &mut self.values.types;
        let parent = pool.key(pool.entity_of(function)?).parent?;
        if pool.key(parent).kind != EntityKind::Impl {
            return None;
        }
        let (ty, interface) = types.impl_header(parent)?;
        let [ty, interface] = [ty, interface].map(|it| pool.show(types.substitute(it, pool.args(function))));
        Some(format!("{ty} as {interface}"))
    }

    /// Follows the functions of `Core`'s impls that only return the result of another call.
    fn builtin_behind(&mut self, mut callee: Callee) -> Option<BuiltinId> {
        let pool = self.pool;
        let types = &mut self.values.types;
        for _ in 0..MAX_FORWARDS {
            let function = match callee {
                Callee::Builtin(builtin, _) => return Some(builtin),
                Callee::Function(function) => function,
                Callee::Supplied => return None,
            };
            let is_in_impl = |entity| pool.key(entity).parent.is_some_and(|it| pool.key(it).kind == EntityKind::Impl);
            let code = types.code(pool.entity_of(function).filter(|&it| it.is_in_core() && is_in_impl(it))?)?;
            let only = types.substitute(returned_call(code.body())?, pool.args(function));
            callee = types.callee(only)?;
        }
        None
    }

    pub(super) fn conversion(&mut self, from: Meaning, conversion: &Conversion) {
        let pool = self.pool;
        let &Conversion { ty, value, function } = conversion;
        let converted = self.typed_value(Meaning { ty, value, target: Target::Expression });
        self.add("becomes", converted);
        if let Some(View::Float(float)) = value.map(|value| pool.view(value))
            && let Some(literal) = from.value.and_then(|value| exact_number(pool, value))
        {
            self.float(*float, Some(literal));
        } else if from.ty == Val::INT_LITERAL {
            self.range(ty);
        }
        self.resolution(function);
    }

    pub(super) fn specifics(&mut self, occurrence: &Occurrence) {
        let generic = occurrence.meaning;
        let specifics = &occurrence.specifics;
        let is_name_of_entity = generic.value.is_some_and(|value| self.pool.view(value).is_name());
        if is_name_of_entity || specifics.iter().all(|(_, it)| (it.ty, it.value) == (generic.ty, generic.value)) {
            return;
        }
        for &(function, meaning) in specifics.iter().take(MAX_SPECIFICS) {
            let text = format!("{}: {}", self.pool.show(function), self.typed_value(meaning));
            self.add("in", text);
        }
        if specifics.len() > MAX_SPECIFICS {
            self.add("", format!("… {} more", specifics.len() - MAX_SPECIFICS));
        }
    }

    /// The outcome of the call whose callee the hover is about.
    pub(super) fn result(&mut self, call: &Occurrence) {
        if let Some(value) = self.telling_value(call.meaning).filter(|&value| value != Val::UNIT) {
            let shown = self.value(value);
            self.add("result", shown);
            self.precision(call);
            self.layout(call.meaning);
        }
        self.proven_range(call);
        self.specifics(call);
        self.stop(call);
    }

    pub(super) fn stop(&mut self, occurrence: &Occurrence) {
        let Some(stop) = occurrence.stopped.as_ref() else { return };
        self.add("no value", &stop.reason);
        if !stop.chain.is_empty() {
            self.add("calls", call_chain(self.pool, &stop.chain));
        }
    }
}

/// The function in a body that is just `return Function(...);`.
fn returned_call(body: &Body) -> Option<Val> {
    let mut statements = body.statements.iter().skip_while(|it| matches!(it, Stmt::Bind { .. }));
    let &Stmt::Return(Some(mut result), _) = statements.next()? else { return None };
    loop {
        match body[result].kind {
            ExprKind::Call { function, .. } => return Some(function),
            ExprKind::ValueOfInit(inner) | ExprKind::InitFromValue(inner) | ExprKind::Retype(inner) => result = inner,
            _ => return None,
        }
    }
}
