//! The values that an impl gives the members of its interface: `T.(Iterate.ElementType)`, `T.(Copy.Op)`.

use super::facet::{Identified, Wanted};
use super::impl_lookup::Witness;
use crate::base::entity::{Definition, Entity, Impl};
use crate::base::pool::{EntityId, EntityKind, Head, Val};
use crate::check::cpp;
use crate::check::solver::Solver;
use crate::check::solver::checking::Checking;

impl Solver<'_> {
    /// The type of an associated constant, for one implementing type.
    pub(crate) fn associated_type(&mut self, self_type: Val, interface: Val, member: EntityId) -> Val {
        match self.entity(member).as_deref() {
            Some(&Entity::AssociatedConstant { ty }) if ty.is_symbolic() => {
                self.substitute(ty, &[self.pool.operands(interface), &[self_type]].concat())
            }
            Some(&Entity::AssociatedConstant { ty }) => ty,
            _ => Val::ERROR,
        }
    }

    /// The value of `self_type.(interface.member)`.
    pub(crate) fn access(&mut self, self_type: Val, interface: Val, member: EntityId) -> Val {
        let ty = self.associated_type(self_type, interface, member);
        let opaque = self.pool.make(Head::Access(member), &[self_type, interface], ty);
        if opaque.is_error() {
            return opaque;
        }
        if self.under_way.accesses.contains(&opaque) {
            return opaque;
        }
        self.under_way.accesses.push(opaque);
        let value = self.nested(|solver| solver.known_access(self_type, interface, member));
        self.under_way.accesses.pop();
        value.map_or(Val::ERROR, |value| value.unwrap_or(opaque))
    }

    /// The value that a final impl gives, or else that a facet type does: `T.E` is `i32` for `T:! I where .E = i32`.
    fn known_access(&mut self, self_type: Val, interface: Val, member: EntityId) -> Option<Val> {
        let pool = self.pool;
        let witness = self.final_witness(self_type, interface);
        if let Some(Witness::Impl { header, args }) = witness {
            let rewrite = pool.operands(header.constants).iter().find(|&&it| pool.head(it).entity() == Some(member));
            return Some(match rewrite {
                Some(&rewrite) => self.substitute(pool.operands(rewrite)[1], pool.operands(args)),
                None if pool.operands(header.constants).contains(&Val::ERROR) => Val::ERROR,
                // A missing value was reported where the definition began.
                None if self.definition_so_far(header.entity).is_some() => Val::ERROR,
                None => self.used_before_set(header.entity, member),
            });
        }
        match witness {
            Some(Witness::Cpp { members }) => return Some(cpp::witnessed(self, members, member)),
            Some(Witness::Unknown) => return Some(Val::ERROR),
            _ => {}
        }
        for (facet, parts) in self.facets_within(&[self_type, interface]) {
            let mut identified = Identified::default();
            self.expand(&parts, facet, Wanted::Rewrites, &mut identified);
            for (ty, rewrite) in identified.rewrites {
                let (rewritten, rewritten_interface) = self.rewritten(rewrite);
                if ty == self_type
                    && rewritten == Some(member)
                    && self.replace_period_self(rewritten_interface, ty) == interface
                {
                    return Some(self.replace_period_self(pool.operands(rewrite)[1], ty));
                }
            }
        }
        None
    }

    fn used_before_set(&mut self, implementation: EntityId, member: EntityId) -> Val {
        let name = self.pool.entity_name(member);
        report!(self, ImplAccessMemberBeforeSet, self.here(), "`{name}` is used before its impl gives it a value")
            .label(implementation, "the impl");
        Val::ERROR
    }

    /// The value and the type of `self_type.(interface.member)`, or `None` if there is no impl.
    pub(crate) fn associated_value(&mut self, self_type: Val, interface: Val, member: EntityId) -> Option<(Val, Val)> {
        let witness = self.lookup_impl(self_type, interface)?;
        if witness == Witness::Unknown {
            return Some((Val::ERROR, Val::ERROR));
        }
        if self.pool.key(member).kind == EntityKind::AssociatedConstant {
            return Some((
                self.access(self_type, interface, member),
                self.associated_type(self_type, interface, member),
            ));
        }
        let function = match witness {
            Witness::Impl { header, args } => self.impl_function(&header, args, member),
            Witness::Cpp { members } => cpp::witnessed(self, members, member),
            _ => self.pool.of(Head::Function(member), &[self.pool.operands(interface), &[self_type]].concat()),
        };
        Some((function, self.pool.type_of(function)))
    }

    fn impl_function(&mut self, header: &Impl, args: Val, member: EntityId) -> Val {
        match self.definition(header.entity).as_deref() {
            Some(Definition::Impl(functions)) => {
                let function = functions.iter().find(|(declared, _)| *declared == member);
                function.map_or(Val::ERROR, |&(_, function)| self.substitute(function, self.pool.operands(args)))
            }
            _ => self.used_before_set(header.entity, member),
        }
    }

    /// Replaces a function of an interface by that of the impl for its `Self`, where that is known. Any other function
    /// stays as it is. `None` if there is no impl.
    pub(crate) fn resolve_interface_function(&mut self, function: Val) -> Option<Val> {
        let pool = self.pool;
        let (&Head::Function(entity), args) = pool.term(function) else { return None };
        let Some(interface) = self.interface_of(entity) else { return Some(function) };
        let (enclosing, own) = args.split_at(pool.key(entity).enclosing_params as usize);
        let (&self_type, interface_args) = enclosing.split_last()?;
        let (resolved, _) =
            self.associated_value(self_type, pool.of(Head::Interface(interface), interface_args), entity)?;
        let (head @ Head::Function(_), enclosing) = pool.term(resolved) else { return None };
        Some(pool.of(head.clone(), &[enclosing, own].concat()))
    }
}
