//! Facet types: building them, finding what they require of a type, and the values of associated constants.

use carbon_diagnostics::Kind;
use rustc_hash::FxHashMap;

use crate::base::entity::Definition;
use crate::base::kinds;
use crate::base::pool::{EntityId, Head, Pool, Val, Vals};
use crate::base::span::Span;
use crate::check::env::Env;
use crate::check::env::declarations::{Answer, Question};
use crate::check::solver::Solver;
use crate::check::solver::checking::Checking;

/// A facet type taken apart.
#[derive(Clone, Default)]
pub(crate) struct FacetType {
    /// The interfaces and constraints whose names it offers.
    pub extended: Vals,
    /// Those in `.Self impls`.
    pub required: Vals,
    /// `Requirement`s on other types.
    pub others: Vals,
    pub rewrites: Vals,
    pub has_equality: bool,
}

impl FacetType {
    pub(super) fn from_sets(pool: &Pool, sets: &[Val], has_equality: bool) -> FacetType {
        let [extended, required, others, rewrites] = [0, 1, 2, 3].map(|at| Vals::from_slice(pool.operands(sets[at])));
        FacetType { extended, required, others, rewrites, has_equality }
    }

    /// Anything but a facet type requires nothing.
    pub(crate) fn of(pool: &Pool, ty: Val) -> FacetType {
        match pool.term(ty) {
            (&Head::Facet { has_equality }, sets) => FacetType::from_sets(pool, sets, has_equality),
            _ => FacetType::default(),
        }
    }

    pub(crate) fn extending(extended: &[Val]) -> FacetType {
        FacetType { extended: extended.into(), ..FacetType::default() }
    }

    pub(crate) fn has_where(&self) -> bool {
        self.has_equality || !(self.required.is_empty() && self.others.is_empty() && self.rewrites.is_empty())
    }

    pub(crate) fn unite(mut self, other: FacetType) -> FacetType {
        self.extended.extend(other.extended);
        self.required.extend(other.required);
        self.others.extend(other.others);
        self.rewrites.extend(other.rewrites);
        self.has_equality |= other.has_equality;
        self
    }
}

/// What a facet type demands of one type, with named constraints expanded.
#[derive(Default)]
pub(crate) struct Identified {
    /// Each is a type and an interface.
    pub pairs: Vec<(Val, Val)>,
    /// The interfaces that are reached by extension alone.
    pub extended: Vals,
    /// Each is the type that `.Self` stands for, and a `Rewrite`.
    pub rewrites: Vec<(Val, Val)>,
    pub has_equality: bool,
    /// A named constraint whose definition has not ended. What has been seen of it is included.
    pub undefined: Option<EntityId>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Wanted {
    All {
        is_extended: bool,
    },
    /// Only those that are reached by extension.
    Rewrites,
}

#[derive(Clone, Copy)]
pub(crate) enum Unmet {
    Undefined(EntityId),
    Equality,
    Impl(Val, Val),
    Rewrite { member: EntityId, actual: Val, expected: Val },
}

impl Solver<'_> {
    /// Makes the canonical facet type with these parts.
    pub(crate) fn facet_type(&mut self, mut parts: FacetType, span: Span) -> Val {
        if !parts.rewrites.is_empty() && !self.resolve_rewrites(&mut parts.rewrites, span) {
            return Val::ERROR;
        }
        let FacetType { extended, mut required, others, rewrites, has_equality } = parts;
        required.retain(|interface| !extended.contains(interface));
        let sets = [extended, required, others, rewrites].map(|mut set| {
            set.sort_by(|&a, &b| self.pool.compare(a, b));
            set.dedup();
            if set.contains(&Val::ERROR) { Val::ERROR } else { self.pool.list(&set) }
        });
        self.pool.of(Head::Facet { has_equality }, &sets)
    }

    /// The facet type that an interface or constraint's name stands for.
    pub(crate) fn facet_type_of_interface(&mut self, interface: Val) -> Val {
        self.facet_type(FacetType::extending(&[interface]), self.here())
    }

    /// In `I where .A = .B and .B = i32`, `.A` is `i32`. Gives false for a cycle or a contradiction.
    fn resolve_rewrites(&mut self, rewrites: &mut Vals, span: Span) -> bool {
        if rewrites.contains(&Val::ERROR) {
            return false;
        }
        let written = rewrites.clone();
        let mut resolved = FxHashMap::default();
        let wheres = std::mem::take(&mut self.premises.wheres);
        let first = self.reports.mark();
        for rewrite in rewrites.iter_mut() {
            let (head, operands) = self.pool.term(*rewrite);
            let value = self.resolve_rewrite(*rewrite, &written, &mut resolved, span);
            *rewrite = self.pool.of(head.clone(), &[operands[0], value]);
            if rewrite.is_error() {
                break;
            }
        }
        self.premises.wheres = wheres;
        if self.reports.any_since(first) || rewrites.contains(&Val::ERROR) {
            return false;
        }
        for (position, &rewrite) in rewrites.iter().enumerate() {
            let clashes = |&&other: &&Val| other != rewrite && self.rewritten(other) == self.rewritten(rewrite);
            if let Some(&other) = rewrites[..position].iter().find(clashes) {
                let mut both = [self.show(other), self.show(rewrite)];
                both.sort();
                let [first, second] = both;
                report!(self, AssociatedConstantWithDifferentValues, span, "`{first}` contradicts `{second}`");
                return false;
            }
        }
        true
    }

    /// The associated constant and the interface on the left of a rewrite.
    pub(crate) fn rewritten(&self, rewrite: Val) -> (Option<EntityId>, Val) {
        let (head, operands) = self.pool.term(rewrite);
        (head.entity(), operands[0])
    }

    /// The rewrite's value, with the constants in it that have rewrites of their own replaced. In `resolved`, the
    /// rewrites that are under way have no value yet.
    fn resolve_rewrite(
        &mut self,
        rewrite: Val,
        all: &[Val],
        resolved: &mut FxHashMap<Val, Option<Val>>,
        span: Span,
    ) -> Val {
        if let Some(&known) = resolved.get(&rewrite) {
            return known.unwrap_or_else(|| {
                report!(
                    self,
                    FacetTypeConstraintCycle,
                    span,
                    "the value in `{}` depends on itself",
                    self.show(rewrite)
                );
                Val::ERROR
            });
        }
        resolved.insert(rewrite, None);
        let value = self.transform(self.pool.operands(rewrite)[1], &mut |solver, val| match solver.pool.term(val) {
            _ if !val.has_period_self() => Some(val),
            (&Head::Access(member), &[Val::PERIOD_SELF, interface]) => {
                let inner = all.iter().find(|&&other| solver.rewritten(other) == (Some(member), interface))?;
                Some(solver.resolve_rewrite(*inner, all, resolved, span))
            }
            _ => None,
        });
        resolved.insert(rewrite, Some(value));
        value
    }

    /// Gives `None` if the requirements don't evaluate, which is reported as `kind`.
    pub(crate) fn identify(
        &mut self,
        facet_type: Val,
        self_type: Val,
        kind: &'static Kind,
        span: Span,
    ) -> Option<Identified> {
        let mut identified = Identified::default();
        let parts = FacetType::of(self.pool, facet_type);
        let first = self.reports.mark();
        let describe = |env: &Env<'_>| format!("the requirements of `{}` are not valid here", env.show(facet_type));
        self.wrapping(kind, span, describe, |solver| {
            solver.expand(&parts, self_type, Wanted::All { is_extended: true }, &mut identified)
        });
        (!self.reports.any_since(first)).then_some(identified)
    }

    /// Replaces each named constraint by what it requires.
    pub(super) fn expand(&mut self, parts: &FacetType, self_type: Val, wanted: Wanted, into: &mut Identified) {
        into.has_equality |= parts.has_equality;
        into.rewrites.extend(parts.rewrites.iter().map(|&rewrite| (self_type, rewrite)));
        let pool = self.pool;
        let own = parts.extended.iter().map(|&interface| (Val::PERIOD_SELF, interface, true));
        let required = parts.required.iter().map(|&interface| (Val::PERIOD_SELF, interface, false));
        let others = parts.others.iter().map(|&other| (pool.operands(other)[0], pool.operands(other)[1], false));
        for (ty, interface, extends) in own.chain(required).chain(others) {
            if wanted == Wanted::Rewrites && (!extends || matches!(pool.head(interface), Head::Interface(_))) {
                continue;
            }
            let ty = self.replace_period_self(ty, self_type);
            let interface = self.replace_period_self(interface, self_type);
            let is_extended = extends && wanted == Wanted::All { is_extended: true };
            let (&Head::Constraint(constraint), args) = pool.term(interface) else {
                if is_extended && !into.extended.contains(&interface) {
                    into.extended.push(interface);
                }
                into.pairs.push((ty, interface));
                continue;
            };
            if self.definition(constraint).is_none() {
                into.undefined.get_or_insert(constraint);
            }
            let definition = self.definition_so_far(constraint);
            let Some(Definition::Interface(definition)) = definition.as_deref() else { continue };
            let args = [args, &[ty]].concat();
            for require in definition.requires.iter().filter(|require| require.extend || wanted != Wanted::Rewrites) {
                let ty = self.substitute(require.ty, &args);
                let facet_type = self.substitute(require.facet_type, &args);
                let wanted = match wanted {
                    Wanted::All { .. } => Wanted::All { is_extended: is_extended && require.extend },
                    Wanted::Rewrites => wanted,
                };
                self.nested(|solver| solver.expand(&FacetType::of(pool, facet_type), ty, wanted, into));
            }
        }
    }

    /// The symbolic values within `parts` that have facet types, with those types.
    pub(super) fn facets_within(&self, parts: &[Val]) -> Vec<(Val, FacetType)> {
        let mut facets: Vec<(Val, FacetType)> = Vec::new();
        for &part in parts {
            self.pool.walk(part, &mut |val, head| {
                if !val.is_concrete() && facets.iter().all(|(known, _)| *known != val) {
                    let ty = self.pool.stored_type(val);
                    if val == Val::PERIOD_SELF {
                        facets.extend(self.premises.wheres.iter().rev().map(|parts| (val, parts.clone())));
                    } else if self.pool.is_facet_type(ty) {
                        facets.push((val, FacetType::of(self.pool, ty)));
                    }
                }
                !val.is_concrete() && !matches!(head, Head::Facet { .. })
            });
        }
        facets
    }

    /// Whether `holds` for a type and an interface that the type of some facet within `parts` requires.
    pub(super) fn any_required(&mut self, parts: &[Val], mut holds: impl FnMut(&mut Self, Val, Val) -> bool) -> bool {
        self.facets_within(parts).into_iter().any(|(facet, parts)| {
            let mut identified = Identified::default();
            self.expand(&parts, facet, Wanted::All { is_extended: false }, &mut identified);
            identified.pairs.into_iter().any(|(ty, interface)| holds(self, ty, interface))
        })
    }

    /// Whether the type of some facet within the query says that the query holds.
    pub(super) fn follows_from_facets(&mut self, self_type: Val, interface: Val) -> bool {
        self.any_required(&[self_type, interface], |_, ty, required| (ty, required) == (self_type, interface))
    }

    /// Whether `ty` meets every requirement of a facet type. If not, the error is the first one that it misses.
    pub(crate) fn satisfies(&mut self, ty: Val, facet_type: Val) -> Result<(), Unmet> {
        if facet_type == Val::TYPE || self.pool.stored_type(ty) == facet_type || ty.is_error() {
            return Ok(());
        }
        let identified = self.identify(facet_type, ty, kinds::ImplLookupInUnidentifiedFacetType, self.here());
        identified.map_or(Ok(()), |identified| self.meets(identified))
    }

    /// Gives the first requirement that doesn't hold.
    pub(crate) fn meets(&mut self, mut identified: Identified) -> Result<(), Unmet> {
        if let Some(constraint) = identified.undefined {
            return Err(Unmet::Undefined(constraint));
        }
        if identified.has_equality {
            return Err(Unmet::Equality);
        }
        // The compiler asks in the order in which the interfaces were declared, and stops at the first that fails. With
        // `impl forall [T:! Loop & Other] T as Loop`, that decides whether the cycle through `Loop` is ever reported.
        identified.pairs.sort_by_cached_key(|&(_, interface)| self.declaration_rank(interface));
        for (ty, interface) in identified.pairs {
            self.lookup_impl(ty, interface).ok_or(Unmet::Impl(ty, interface))?;
        }
        for (ty, rewrite) in identified.rewrites {
            let (&Head::Rewrite(member), &[interface, value]) = self.pool.term(rewrite) else { continue };
            let interface = self.replace_period_self(interface, ty);
            let actual = self.access(ty, interface, member);
            let expected = self.replace_period_self(value, ty);
            if actual != expected && !actual.is_error() && !expected.is_error() {
                return Err(Unmet::Rewrite { member, actual, expected });
            }
        }
        Ok(())
    }

    /// `None` for an interface of `Core`.
    fn declaration_rank(&self, interface: Val) -> Option<usize> {
        let entity = self.pool.head(interface).entity().filter(|entity| !entity.is_in_core())?;
        if let Answer::Rank(rank) = self.ask_about(entity, Question::InterfaceRank(entity)) { Some(rank) } else { None }
    }

    pub(crate) fn explain_unmet(&self, unmet: Unmet) -> String {
        match unmet {
            Unmet::Undefined(constraint) => format!("`{}` is not defined yet", self.pool.show_entity(constraint)),
            Unmet::Equality => "a `==` constraint holds only for a facet of that very facet type".to_owned(),
            Unmet::Impl(ty, interface) => format!("`{}` does not implement `{}`", self.show(ty), self.show(interface)),
            Unmet::Rewrite { member, actual, expected } => {
                format!(
                    "`.{}` is `{}`, not `{}`",
                    self.pool.entity_name(member),
                    self.show(actual),
                    self.show(expected)
                )
            }
        }
    }
}
