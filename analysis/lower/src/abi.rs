//! The calling convention.

use std::rc::Rc;

use carbon_lir::{Signature, Type};
use carbon_semantics::entity::{Entity, Function};
use carbon_semantics::pool::{EntityId, FormKind, Val, View};

use crate::Result;
use crate::lowerer::Lowerer;
use crate::repr::{Repr, ValueForm};

#[derive(Default)]
pub(crate) struct Abi {
    /// One for each run-time parameter, even those that the signature leaves out.
    pub parameters: Vec<Passing>,
    /// `None` if nothing is returned, or only through the signature's slot.
    pub result: Option<Passing>,
    pub signature: Signature,
}

pub(crate) enum Passing {
    Value(Rc<Repr>),
    Reference,
}

impl Passing {
    pub fn ty(&self) -> Option<Type> {
        match self {
            Passing::Value(repr) => repr.passed_type(),
            Passing::Reference => Some(Type::Pointer),
        }
    }
}

impl Lowerer<'_> {
    pub fn declaration(&mut self, function: EntityId) -> Result<Function> {
        match self.instantiator.entity(function).as_deref() {
            Some(Entity::Function(declaration)) => Ok(declaration.clone()),
            _ => Err(self.failure()),
        }
    }

    pub fn entity_of(&mut self, term: Val) -> Result<EntityId> {
        self.pool.entity_of(term).ok_or_else(|| self.failure())
    }

    /// `function` is a `Function` term with all its arguments.
    pub fn abi(&mut self, function: Val) -> Result<Rc<Abi>> {
        if let Some(known) = self.abis.get(&function) {
            return Ok(known.clone());
        }
        let entity = self.entity_of(function)?;
        let args = self.pool.args(function);
        let declaration = self.declaration(entity)?;
        let mut abi = Abi::default();
        for list in [declaration.header.implicit, declaration.header.explicit].into_iter().flatten() {
            self.add_parameters(self.pool.items(list), args, &mut abi.parameters)?;
        }
        if let Some(form) = declaration.result {
            let form = self.substitute(form, args)?;
            match self.pool.form_kind(form) {
                Some(FormKind::Ref) => abi.result = Some(Passing::Reference),
                kind => {
                    let repr = self.repr(self.pool.type_of_form(form))?;
                    // The struct of a tuple's element values would not outlive the callee, so an object is returned.
                    let is_spread = matches!(repr.value_form, ValueForm::Spread { .. });
                    if kind == Some(FormKind::Value) && !is_spread || repr.is_copy {
                        abi.result = repr.passed_type().map(|_| Passing::Value(repr));
                    } else {
                        abi.signature.return_slot = Some(repr.layout.clone());
                    }
                }
            }
        }
        abi.signature.parameters = abi.parameters.iter().filter_map(Passing::ty).collect();
        abi.signature.result = match &abi.result {
            Some(result) => result.ty(),
            None => self.is_entry_point(entity).then_some(Type::Int(32)),
        };
        let abi = Rc::new(abi);
        self.abis.insert(function, abi.clone());
        Ok(abi)
    }

    fn add_parameters(&mut self, forms: &[Val], args: &[Val], parameters: &mut Vec<Passing>) -> Result<()> {
        for &form in forms {
            match self.pool.view(form) {
                View::Form(FormKind::Generic) => {}
                View::TupleForm { elements } => self.add_parameters(elements, args, parameters)?,
                _ => {
                    let form = self.substitute(form, args)?;
                    parameters.push(match self.pool.form_kind(form) {
                        Some(FormKind::Ref | FormKind::Var) => Passing::Reference,
                        _ => Passing::Value(self.repr(self.pool.type_of_form(form))?),
                    });
                }
            }
        }
        Ok(())
    }
}
