//! Global references whose targets are known before the program runs, such as the bindings of `var (a: i32, b: i32)`.
//! They need no storage of their own.

use std::rc::Rc;

use carbon_lir::Constant;
use carbon_semantics::Instantiator;
use carbon_semantics::entity::{Entity, VariableKind};
use carbon_semantics::ir::{Body, ExprId, ExprKind, Stmt};
use carbon_semantics::pool::{EntityId, Name, Val};
use rustc_hash::FxHashMap;

use crate::Result;
use crate::lowerer::Lowerer;

/// Those of one file.
#[derive(Default)]
pub(crate) struct Aliases {
    places: FxHashMap<EntityId, Subobject>,
    /// The first named binding that refers to each unnamed object.
    names: FxHashMap<EntityId, EntityId>,
}

/// A global variable, or a part of one: `settings.window.width`.
struct Subobject {
    variable: EntityId,
    /// Each step is a type, and the number of one of its members.
    path: Vec<(Val, u32)>,
}

impl Aliases {
    fn of(instantiator: &Instantiator<'_>) -> Aliases {
        let pool = instantiator.pool();
        let code = instantiator.initializer();
        let kind = |entity| match instantiator.entity(entity).as_deref() {
            Some(Entity::Variable(variable)) => Some(variable.kind),
            _ => None,
        };
        let is_named = |entity| pool.key(entity).name != Name::Underscore;
        let mut aliases = Aliases::default();
        for statement in &code.body().statements {
            if let Stmt::InitGlobal { global, value } = *statement
                && kind(global) == Some(VariableKind::Reference)
                && let Some(place) = place(code.body(), value)
                && kind(place.variable) == Some(VariableKind::Storage)
            {
                if is_named(global) && !is_named(place.variable) {
                    aliases.names.entry(place.variable).or_insert(global);
                }
                aliases.places.insert(global, place);
            }
        }
        aliases
    }
}

fn place(body: &Body, id: ExprId) -> Option<Subobject> {
    match body[id].kind {
        ExprKind::Global(variable) => Some(Subobject { variable, path: Vec::new() }),
        ExprKind::Once(inner) | ExprKind::Retype(inner) => place(body, inner),
        ExprKind::Element { base, index } => {
            let mut place = place(body, base)?;
            place.path.push((body[base].ty, index));
            Some(place)
        }
        _ => None,
    }
}

impl Lowerer<'_> {
    fn aliases_beside(&mut self, variable: EntityId) -> Rc<Aliases> {
        let file = self.pool.key(variable).file.unwrap_or(self.file);
        self.aliases.entry(file).or_insert_with(|| Rc::new(Aliases::of(&Instantiator::new(self.db, file)))).clone()
    }

    /// The address that a global reference stands for, if that is fixed.
    pub fn fixed_address(&mut self, reference: EntityId) -> Result<Option<Constant>> {
        let aliases = self.aliases_beside(reference);
        let Some(place) = aliases.places.get(&reference) else { return Ok(None) };
        let mut offset = 0;
        for &(ty, index) in &place.path {
            offset += self.repr(ty)?.member(index as usize)?.offset;
        }
        Ok(Some(Constant::Global { global: self.variable_storage(place.variable)?, offset }))
    }

    /// The binding that a global's symbol is made from.
    pub fn namesake(&mut self, variable: EntityId) -> Option<EntityId> {
        if self.pool.key(variable).name != Name::Underscore {
            return Some(variable);
        }
        self.aliases_beside(variable).names.get(&variable).copied()
    }
}
