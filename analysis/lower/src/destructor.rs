//! The destructors that the official compiler supplies and calls. They do nothing, so only its own form of a module has
//! them.

use carbon_lir::{BodyBuilder, Function, FunctionId, Linkage, Signature, Type};
use carbon_semantics::entity::Definition;
use carbon_semantics::ir::ExprKind;
use carbon_semantics::pool::{EntityId, Val, View};

use crate::lowerer::{Lowerer, Purpose};
use crate::{Result, walk};

impl Lowerer<'_> {
    /// Defines the destructors of a function's variables and temporaries, which follow it in the module.
    pub fn add_destructors(&mut self, function: EntityId) -> Result<()> {
        let code =
            self.instantiator.code(function).filter(|it| self.purpose == Purpose::Official && it.body().has_code());
        for body in code.iter().map(|code| code.body()) {
            for object in walk::expressions(body).into_iter().map(|id| body[id]) {
                if matches!(object.kind, ExprKind::Storage(_)) && object.ty.is_concrete() {
                    self.destructor(object.ty)?;
                }
            }
        }
        Ok(())
    }

    /// Primitive and empty types have none. Those of a type's parts come before its own.
    pub fn destructor(&mut self, ty: Val) -> Result<Option<FunctionId>> {
        if self.purpose != Purpose::Official || self.pool.entity_of(ty).is_some_and(EntityId::is_cpp) {
            return Ok(None);
        }
        if let Some(&known) = self.members.destructors.get(&ty) {
            return Ok(Some(known));
        }
        // It refuses a type that is nested without end.
        self.repr(ty)?;
        let parts = match self.pool.view(ty) {
            View::Const(part) | View::Partial(part) | View::MaybeUnformed(part) | View::Array { element: part, .. } => {
                vec![part]
            }
            View::TupleType { .. } | View::StructType if ty != Val::UNIT_TYPE && ty != Val::EMPTY_STRUCT_TYPE => {
                self.pool.element_types(ty).unwrap_or_default().to_vec()
            }
            View::Class { entity: class, .. } => {
                vec![self.instantiator.adapted_by(ty).unwrap_or_else(|| self.object_type(ty, class))]
            }
            _ => return Ok(None),
        };
        parts.into_iter().try_for_each(|part| self.destructor(part).map(drop))?;
        let signature = Signature { parameters: vec![Type::Pointer], ..Signature::default() };
        let mut builder = BodyBuilder::new(&signature);
        builder.name(&builder.parameter(0), "self");
        builder.ret(None);
        let symbol = format!("_COp.{:016x}:core.Destroy.Core", self.fingerprints.term(ty).hash);
        let function = Function::new(symbol, format!("{}.(Core.Destroy.Op)", self.pool.show(ty)), signature);
        let id =
            self.module.add_function(Function { linkage: Linkage::WeakOdr, body: Some(builder.finish()), ..function });
        self.members.destructors.insert(ty, id);
        Ok(Some(id))
    }

    /// The struct type that holds a class's fields, and its pointer to a vtable.
    fn object_type(&mut self, ty: Val, class: EntityId) -> Val {
        let pool = self.pool;
        let definition = self.instantiator.definition(class);
        let Some(Definition::Class(definition)) = definition.as_deref() else { return Val::EMPTY_STRUCT_TYPE };
        let pointer = (!definition.vtable.is_empty()).then(|| (pool.name("<vptr>"), pool.pointer_to(Val::UNIT_TYPE)));
        let types = self.instantiator.field_types(ty).unwrap_or_default();
        pool.struct_type(pointer.into_iter().chain(definition.fields.iter().map(|field| field.name).zip(types)))
    }
}
