//! What the checker does differently in each dialect. Whatever else differs follows from the `Core` in use.

use carbon_syntax::Dialect;

use super::Env;

pub(crate) struct Features {
    /// A binding in `[...]` or among a type's parameters is generic without saying so.
    pub generics_by_position: bool,
    /// `typeof(e)` is an operator, and not a call.
    pub has_typeof: bool,
    /// A `for` statement's scope ends with its body. Otherwise it stays open, and changes what later names mean.
    pub closes_for_scope: bool,
    /// The builtins and signatures that `Novelty` marks exist.
    pub has_new_builtins: bool,
    /// Every operation on a `template` parameter waits for its argument, and not just member access and conversion.
    pub instantiates_templates: bool,
    /// Some code is refused although the language allows it. Each such report says so, with a way round.
    pub has_june_limitations: bool,
    /// Its `Core` may declare `SelfDestruct`.
    pub may_have_destructors: bool,
    /// `slice(T)` names `Core.Slice(T)`.
    pub has_slice: bool,
    /// A `require` may be about an associated constant of `Self`, and an impl must meet those of its named constraint.
    pub checks_all_requires: bool,
    /// The constructs that are parsed, and then refused as `SemanticsTodo`.
    pub unchecked: &'static [Construct],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Construct {
    Lambda,
    DeducedReturn,
    AutoBinding,
    Observe,
    StructPattern,
    InterfaceDefault,
}

impl Construct {
    pub(crate) fn description(self) -> &'static str {
        match self {
            Construct::Lambda => "a lambda",
            Construct::DeducedReturn => "`=>` or `-> auto`",
            Construct::AutoBinding => "`auto` as the type of a binding",
            Construct::Observe => "`observe`",
            Construct::StructPattern => "a struct pattern",
            Construct::InterfaceDefault => "`default` or `final` on a member of an interface",
        }
    }
}

impl Features {
    pub(crate) fn of(dialect: Dialect) -> &'static Features {
        use Construct::*;
        match dialect {
            Dialect::V2026_06 => &Features {
                generics_by_position: false,
                has_typeof: false,
                closes_for_scope: false,
                has_new_builtins: false,
                instantiates_templates: false,
                has_june_limitations: true,
                may_have_destructors: false,
                has_slice: false,
                checks_all_requires: false,
                unchecked: &[Lambda, DeducedReturn, AutoBinding, Observe, StructPattern, InterfaceDefault],
            },
            Dialect::Nightly => &Features {
                generics_by_position: true,
                has_typeof: true,
                closes_for_scope: true,
                has_new_builtins: true,
                instantiates_templates: true,
                has_june_limitations: false,
                may_have_destructors: true,
                has_slice: true,
                checks_all_requires: true,
                unchecked: &[],
            },
        }
    }
}

impl Env<'_> {
    pub(crate) fn features(&self) -> &'static Features {
        Features::of(self.dialect)
    }
}
