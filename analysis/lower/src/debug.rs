//! Describes types and global variables for a debugger.

use carbon_lir::{DebugShape, DebugType, DebugTypeId, GlobalId, Type};
use carbon_semantics::Instantiator;
use carbon_semantics::entity::{Definition, VariableKind};
use carbon_semantics::pool::{EntityId, Name, Val, View};

use crate::Result;
use crate::lowerer::Lowerer;
use crate::repr::Repr;

/// A generic class can point to ever new specifics of itself. Beyond so many pointers, the pointee is left unknown.
const MAX_POINTERS: u32 = 12;

impl Lowerer<'_> {
    pub fn describe_global(&mut self, entity: EntityId, global: GlobalId) -> Result<()> {
        if self.module.debug.is_none() || entity.is_in_core() || self.namesake(entity) != Some(entity) {
            return Ok(());
        }
        let variable = self.variable(entity)?;
        let ty = if variable.kind == VariableKind::Reference { self.pool.pointer_to(variable.ty) } else { variable.ty };
        let ty = self.debug_type(ty)?;
        self.module.debug.get_or_insert_default().globals.push((global, ty));
        Ok(())
    }

    pub fn debug_type(&mut self, ty: Val) -> Result<DebugTypeId> {
        self.debug_type_behind(ty, 0)
    }

    fn debug_type_behind(&mut self, ty: Val, pointers: u32) -> Result<DebugTypeId> {
        if let Some(&known) = self.members.debug_types.get(&ty) {
            return Ok(known);
        }
        let repr = self.repr(ty)?;
        // It is listed before its parts, which may point back to it.
        let types = &mut self.module.debug.get_or_insert_default().types;
        let shape = DebugShape::Record(Vec::new());
        let id = DebugTypeId::push(types, DebugType { name: self.pool.show(ty), size: repr.layout.size, shape });
        self.members.debug_types.insert(ty, id);
        let shape = self.debug_shape(ty, &repr, pointers)?;
        self.module.debug.get_or_insert_default().types[id.index()].shape = shape;
        Ok(id)
    }

    fn debug_shape(&mut self, ty: Val, repr: &Repr, pointers: u32) -> Result<DebugShape> {
        let pool = self.pool;
        let fields: Vec<(String, Val)> = match (pool.view(ty), &repr.layout.ty) {
            (View::Const(inner) | View::Partial(inner) | View::MaybeUnformed(inner), _) => {
                return self.debug_shape(inner, repr, pointers);
            }
            (View::BoolType, _) => return Ok(DebugShape::Bool),
            (View::IntType { signed, .. }, &Type::Int(bits)) => return Ok(DebugShape::Int { bits, is_signed: signed }),
            (View::FloatType { .. }, _) => return Ok(DebugShape::Float),
            (View::Pointer { pointee }, _) => {
                let pointee = (pointers < MAX_POINTERS).then(|| self.debug_type_behind(pointee, pointers + 1).ok());
                // An incomplete type is no error behind a pointer.
                self.instantiator.take_errors();
                return Ok(DebugShape::Pointer(pointee.flatten()));
            }
            (View::Array { element, length }, _) => {
                let length = pool.as_int(length).and_then(|it| it.try_into().ok()).unwrap_or_default();
                let stride = repr.array_element()?.stride();
                return Ok(DebugShape::Array { element: self.debug_type_behind(element, pointers)?, length, stride });
            }
            // A debugger's expressions have no `.0`.
            (View::TupleType { elements }, _) => {
                (0..).map(|index| format!("_{index}")).zip(elements.to_vec()).collect()
            }
            (View::StructType, _) => {
                pool.struct_fields(ty).map(|(name, ty)| (pool.text(name).to_owned(), ty)).collect()
            }
            (View::Class { entity, .. }, _) if entity.is_in_core() && pool.entity_name(entity) == "Char" => {
                return Ok(DebugShape::Character);
            }
            (View::Class { entity, .. }, _) if !entity.is_cpp() => {
                if let Some(adapted) = self.instantiator.adapted_by(ty) {
                    return self.debug_shape(adapted, repr, pointers);
                }
                let names = self.field_names(entity);
                // The field of a choice has a name that no source can spell.
                if names == [pool.name("\0tag")] {
                    return Ok(DebugShape::Choice(self.alternatives(entity)));
                }
                names
                    .into_iter()
                    .map(|name| pool.text(name).to_owned())
                    .zip(self.instantiator.field_types(ty).unwrap_or_default())
                    .collect()
            }
            // An enumeration of C++.
            (View::Class { .. }, &Type::Int(bits)) => return Ok(DebugShape::Int { bits, is_signed: repr.is_signed }),
            _ => Vec::new(),
        };
        let fields = fields.into_iter().zip(&repr.members);
        let fields = fields.map(|((name, ty), it)| Ok((name, it.offset, self.debug_type_behind(ty, pointers)?)));
        fields.collect::<Result<_>>().map(DebugShape::Record)
    }

    fn field_names(&self, class: EntityId) -> Vec<Name> {
        match self.instantiator.definition(class).as_deref() {
            Some(Definition::Class(it)) => it.fields.iter().map(|it| it.name).collect(),
            _ => Vec::new(),
        }
    }

    fn alternatives(&self, choice: EntityId) -> Vec<String> {
        let globals = self.pool.key(choice).file.map_or(&[][..], |file| Instantiator::new(self.db, file).globals());
        let own = globals.iter().filter(|&&global| self.pool.key(global).parent == Some(choice));
        own.map(|&alternative| self.pool.entity_name(alternative).to_owned()).collect()
    }
}
