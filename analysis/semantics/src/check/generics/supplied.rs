//! The impls that the language supplies for a few interfaces of `Core`.

use carbon_builtins::{IntType, ScalarType};

use crate::base::entity::Inheritance;
use crate::base::pool::{Head, Name, Val};
use crate::check::cpp;
use crate::check::solver::Solver;
use crate::check::solver::checking::Checking;

impl Solver<'_> {
    /// No `Core` can write these impls: `i16` implements `IntFitsIn(i32)`, and a class `Destroy` if its fields do.
    pub(super) fn is_supplied(&mut self, self_type: Val, interface: Val) -> bool {
        let (&Head::Interface(entity), args) = self.pool.term(interface) else { return false };
        let Some(name) = self.pool.core_name(entity) else { return false };
        match (name, args) {
            (Name::Destroy | Name::SubobjectDestroy, []) => self.is_destroyable(self_type, interface),
            (Name::DestroyImpl, []) => self.written_impl(self_type, interface).is_none(),
            (Name::TrivialDestroy, []) => {
                !self.may_have_destructor(self_type) && self.is_destroyable(self_type, interface)
            }
            (Name::IntFitsIn | Name::FloatFitsIn, &[target])
                if self.is_unchecked(self_type) || self.is_unchecked(target) =>
            {
                true
            }
            (Name::IntFitsIn, &[target]) => match (self.number_in(self_type), self.number_in(target)) {
                (Some(ScalarType::Int(IntType::Sized { signed, width })), Some(target)) => {
                    int_fits_in(signed, width, target)
                }
                _ => false,
            },
            (Name::FloatFitsIn, &[target]) => match (self.number_in(self_type), self.number_in(target)) {
                (Some(ScalarType::Float(source)), Some(ScalarType::Float(target))) => source.width() <= target.width(),
                _ => false,
            },
            _ => false,
        }
    }

    /// `const i32` fits wherever `i32` does.
    fn number_in(&mut self, ty: Val) -> Option<ScalarType> {
        self.scalar_type(if *self.pool.head(ty) == Head::Const { self.pool.operands(ty)[0] } else { ty })
    }

    /// Adds to the latest report why the 2026-06 compiler can't destroy a type that the language can.
    pub(crate) fn explain_indestructible(&mut self, ty: Val) {
        if !self.features().has_june_limitations {
            return;
        }
        let bases: Vec<_> = std::iter::successors(self.base_of(ty), |&base| self.base_of(base)).collect();
        if let Some(&base) = bases.iter().find(|&&base| self.inheritance_of(base) == Some(Inheritance::Abstract)) {
            let way_round =
                format!("make `{}` a `base` class, with `virtual` for `abstract` functions", self.show(base));
            self.note_limitation("can't destroy an object whose base is abstract", &way_round);
        } else if ty.is_symbolic()
            && self.pool.head(ty).entity().and_then(|it| self.pool.core_name(it)) == Some(Name::Optional)
        {
            self.note_limitation(
                "can't destroy a `Core.Optional` of a generic type, such as a `for` loop makes",
                "use a concrete element type, or return the optional without storing it",
            );
        }
    }

    /// A type is, if all its parts are. An abstract class is only as `partial`, the base of another.
    fn is_destroyable(&mut self, ty: Val, destroy: Val) -> bool {
        let (head, operands) = self.pool.term(ty);
        let parts = match *head {
            _ if head.is_opaque() => return ty.is_template(),
            Head::Array if self.pool.as_int(operands[1]).is_none_or(|bound| bound.is_zero()) => return true,
            Head::Array | Head::Const | Head::MaybeUnformed => vec![operands[0]],
            Head::TupleType | Head::StructType => self.pool.element_types(ty).unwrap_or_default().to_vec(),
            Head::Class(_) | Head::Partial => {
                let class = if *head == Head::Partial { operands[0] } else { ty };
                let definition = self.pool.head(class).entity().and_then(|class| self.class_definition(class));
                let Some(definition) = definition else {
                    // The answer changes once the class is complete.
                    self.reports.taint();
                    return false;
                };
                if definition.inheritance == Inheritance::Abstract && class == ty {
                    return false;
                }
                if cpp::class_of(self.pool, class).is_some() {
                    cpp::destructor(self, class);
                    return true;
                }
                let parts = self.silently(|solver| {
                    let mut parts = solver.field_types(class).unwrap_or_default();
                    if definition.base.is_some() && !solver.features().has_june_limitations {
                        parts[0] = solver.pool.of(Head::Partial, &[parts[0]]);
                    }
                    parts.extend(solver.adapted_by(class));
                    parts
                });
                parts.unwrap_or_default()
            }
            _ => return true,
        };
        parts.into_iter().all(|part| self.lookup_impl(part, destroy).is_some())
    }

    /// Whether a type's representation is lost to an error, as that of `i32` is if its builtin has a new name.
    pub(crate) fn is_unchecked(&mut self, ty: Val) -> bool {
        let pointee = if let (Head::Pointer, &[pointee]) = self.pool.term(ty) { pointee } else { ty };
        self.foundation(pointee).0.is_error()
    }
}

fn int_fits_in(signed: bool, width: u32, target: ScalarType) -> bool {
    match target {
        ScalarType::Int(IntType::Sized { signed: target_signed, width: target_width }) => match (signed, target_signed)
        {
            (true, false) => false,
            (false, true) => width < target_width,
            _ => width <= target_width,
        },
        ScalarType::Float(format) => width <= format.precision() + u32::from(signed),
        _ => false,
    }
}
