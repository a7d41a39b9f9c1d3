//! The modifiers of a declaration: which may stand together, in what order, and where.

use carbon_diagnostics::Kind;
use carbon_syntax::ast::{Modifier, ModifierUse};
use carbon_syntax::literal;
use smallvec::SmallVec;

use super::Checker;
use crate::base::entity::{Access, Ownership};
use crate::base::kinds;
use crate::base::pool::{EntityKind, Name};
use crate::base::span::Span;
use crate::check::env::features::Construct;
use crate::check::solver::checking::Checking;

/// The modifiers that are in force. One that was reported is not.
#[derive(Default)]
pub(crate) struct Modifiers<'a>(SmallVec<[ModifierUse<'a>; 2]>);

impl Modifiers<'_> {
    pub(crate) fn span(&self, modifier: Modifier) -> Option<Span> {
        self.0.iter().find(|written| written.modifier == modifier).map(|written| written.range.into())
    }

    pub(crate) fn has(&self, modifier: Modifier) -> bool {
        self.span(modifier).is_some()
    }

    pub(crate) fn access(&self) -> Access {
        match () {
            _ if self.has(Modifier::Private) => Access::Private,
            _ if self.has(Modifier::Protected) => Access::Protected,
            _ => Access::Public,
        }
    }
}

/// A declaration has at most one modifier of each group.
#[derive(Clone, Copy, PartialEq)]
enum Group {
    Access,
    Extern,
    Extend,
    Declaration,
    Static,
    Evaluation,
}

impl Group {
    pub(crate) fn of(modifier: Modifier) -> Group {
        match modifier {
            Modifier::Private | Modifier::Protected => Group::Access,
            Modifier::Extern => Group::Extern,
            Modifier::Extend => Group::Extend,
            Modifier::Static => Group::Static,
            Modifier::Eval | Modifier::MustEval => Group::Evaluation,
            _ => Group::Declaration,
        }
    }

    fn must_precede(self, other: Group) -> bool {
        use Group::*;
        matches!(
            (self, other),
            (Access, Extern | Declaration | Static | Evaluation)
                | (Extern, Declaration | Evaluation)
                | (Extend, Declaration)
                | (Declaration, Evaluation)
        )
    }
}

impl<'a> Checker<'_, 'a> {
    pub(crate) fn modifiers(
        &mut self,
        written: impl Iterator<Item = ModifierUse<'a>>,
        allowed: &[Modifier],
        what: &str,
    ) -> Modifiers<'a> {
        let mut kept = Modifiers::default();
        for new in written {
            let text = new.modifier.text();
            let group = Group::of(new.modifier);
            if kept.has(new.modifier) {
                report!(self, ModifierRepeated, new.range, "`{text}` is repeated");
            } else if let Some(other) = kept.0.iter().find(|other| Group::of(other.modifier) == group) {
                report!(
                    self,
                    ModifierNotAllowedWith,
                    new.range,
                    "`{text}` can't be combined with `{}`",
                    other.modifier.text()
                );
            } else if let Some(other) = kept.0.iter().find(|other| group.must_precede(Group::of(other.modifier))) {
                report!(
                    self,
                    ModifierMustAppearBefore,
                    new.range,
                    "`{text}` must come before `{}`",
                    other.modifier.text()
                );
            } else {
                kept.0.push(new);
            }
        }
        kept.0.retain(|written| {
            let is_allowed = allowed.contains(&written.modifier);
            if !is_allowed {
                report!(
                    self,
                    ModifierNotAllowedOnDeclaration,
                    written.range,
                    "`{}` doesn't apply to `{what}`",
                    written.modifier.text()
                );
            }
            is_allowed
        });
        kept
    }

    /// Reports and drops those of `forbidden` that are there. `why` follows the modifier in the message.
    pub(crate) fn forbid(
        &mut self,
        modifiers: &mut Modifiers<'a>,
        forbidden: &[Modifier],
        kind: &'static Kind,
        why: &str,
    ) {
        for written in modifiers.0.drain_filter(|written| forbidden.contains(&written.modifier)) {
            self.report(kind, written.range.into(), format!("`{}` {why}", written.modifier.text()));
        }
    }

    /// `scope` is the kind of the declaration's parent. A block has none.
    pub(crate) fn check_access_modifiers(&mut self, modifiers: &mut Modifiers<'a>, scope: Option<EntityKind>) {
        if scope != Some(EntityKind::Class) {
            self.forbid(
                modifiers,
                &[Modifier::Protected],
                kinds::ModifierProtectedNotAllowed,
                "is only for members of a class",
            );
            if scope != Some(EntityKind::Namespace) {
                let why = "is only for members of a class, a namespace or a file";
                self.forbid(modifiers, &[Modifier::Private], kinds::ModifierPrivateNotAllowed, why);
            }
        }
    }

    /// `default` and `final`, on a function or a `let`.
    pub(crate) fn check_interface_modifiers(&mut self, modifiers: &mut Modifiers<'a>, scope: Option<EntityKind>) {
        let both = [Modifier::Default, Modifier::Final];
        match scope {
            Some(EntityKind::Interface) => modifiers.0.retain(|written| {
                !both.contains(&written.modifier) || self.supports(Construct::InterfaceDefault, written.range.into())
            }),
            _ => self.forbid(modifiers, &both, kinds::ModifierRequiresInterface, "is only for members of an interface"),
        }
    }

    /// `extern fn F();` and `extern library "owner" fn F();`
    pub(crate) fn ownership(
        &mut self,
        modifiers: &mut Modifiers<'a>,
        scope: Option<EntityKind>,
        is_definition: bool,
    ) -> Ownership {
        if scope.is_some_and(|kind| kind != EntityKind::Namespace) {
            self.forbid(
                modifiers,
                &[Modifier::Extern],
                kinds::ModifierExternNotAllowed,
                "is not for members of a type",
            );
        }
        let Some(written) = modifiers.0.iter().find(|written| written.modifier == Modifier::Extern) else {
            return Ownership::Plain;
        };
        let Some(library) = written.extern_library else { return Ownership::Extern };
        let name = library.name().map(|name| self.pool.name(&String::from_utf8_lossy(&literal::string(name.text()))));
        if name == self.unit.library.name {
            report!(
                self,
                ExternLibraryIsCurrentLibrary,
                written.range,
                "`extern library` must name another library than this one"
            );
        } else if is_definition {
            report!(
                self,
                ExternLibraryOnDefinition,
                written.range,
                "only the owning library can define an `extern` entity"
            );
        } else {
            return Ownership::ExternLibrary(name.unwrap_or(Name::Unnamed));
        }
        Ownership::Extern
    }
}
