//! The rules of types and generics: substitution, deduction, facets, and the lookup of impls and members.

pub(super) mod associated;
pub(super) mod coherence;
pub(super) mod complete;
pub(super) mod core;
pub(super) mod deduce;
pub(super) mod destructors;
pub(super) mod facet;
pub(super) mod impl_lookup;
pub(super) mod obligations;
pub(super) mod observed;
pub(super) mod search;
pub(super) mod signature;
pub(super) mod subst;
pub(super) mod supplied;
pub(super) mod template;
pub(super) mod types;
