//! The lexical scopes around the code being checked.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::recording::facts::LocalKind;
use crate::base::entity::Member;
use crate::base::ir::{Category, LocalId};
use crate::base::pool::{EntityId, Name, Val};
use crate::base::span::Span;

/// Most functions have no more bindings than this, and a scan of so few beats a table.
const SCANNED_BINDINGS: usize = 32;

#[derive(Default)]
pub(crate) struct Scopes {
    pub frames: Vec<Frame>,
    /// Those of all frames, outermost first. Only [`Scopes::add`] adds one.
    pub bindings: Vec<Binding>,
    /// The indices of the bindings after the first [`SCANNED_BINDINGS`], by name.
    indexed: FxHashMap<Name, SmallVec<[u32; 2]>>,
    /// The indices of the `returned var`s.
    pub returned: Vec<usize>,
    pub generic_params: Vec<Val>,
}

/// The inner scopes around a body that is yet to be checked, or all of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SavedScopes {
    /// How many frames it leaves out.
    depth: usize,
    /// How many bindings those have.
    first_binding: usize,
    pub frames: Vec<Frame>,
    pub bindings: Vec<Binding>,
    /// Those of all frames.
    pub generic_params: Vec<Val>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Frame {
    pub first_binding: usize,
    first_generic_param: usize,
    /// `None` for a block or a parameter list.
    pub named: Option<NamedScope>,
    /// The functions and types that a block declares. They are added while their own parameters are in scope.
    pub members: FxHashMap<Name, Member>,
}

/// A namespace, class, interface, constraint or impl, seen from inside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NamedScope {
    pub entity: EntityId,
    /// A list of its generic parameters.
    pub params: Val,
    pub self_type: Option<Val>,
    /// For an impl, its interface.
    pub implements: Option<Val>,
}

impl NamedScope {
    pub(super) fn namespace(entity: EntityId) -> NamedScope {
        NamedScope { entity, params: Val::EMPTY_LIST, self_type: None, implements: None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Binding {
    pub name: Name,
    pub kind: LocalKind,
    pub ty: Val,
    pub state: BindingState,
    pub span: Span,
    pub name_span: Span,
    /// It should be used, or else marked `unused`.
    pub is_watched: bool,
    pub is_marked_unused: bool,
    pub is_mentioned: bool,
    pub is_bare_var_self: bool,
    pub reachable_use: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BindingState {
    Constant(Val),
    /// Its initializer has not ended.
    Pending,
    /// A parameter, seen from its own signature.
    Declared(Category),
    /// `nesting` tells which of the enclosing functions it belongs to. `known` is a constant initializer.
    Bound {
        local: LocalId,
        category: Category,
        nesting: u32,
        known: Option<Val>,
    },
}

impl Binding {
    pub(crate) fn new(name: Name, kind: LocalKind, ty: Val, state: BindingState, span: Span) -> Binding {
        Binding {
            name,
            kind,
            ty,
            state,
            span,
            name_span: span,
            is_watched: false,
            is_marked_unused: false,
            is_mentioned: false,
            is_bare_var_self: false,
            reachable_use: None,
        }
    }
}

impl Scopes {
    pub(super) fn push(&mut self, named: Option<NamedScope>) {
        let first_binding = self.bindings.len();
        let first_generic_param = self.generic_params.len();
        self.frames.push(Frame { first_binding, first_generic_param, named, members: FxHashMap::default() });
    }

    pub(super) fn depth(&self) -> usize {
        self.frames.len()
    }

    pub(super) fn innermost(&self) -> &Frame {
        self.frames.last().expect("the file's scope is always open")
    }

    /// The indices of the bindings of the frame at `depth`.
    pub(super) fn bindings_of(&self, depth: usize) -> std::ops::Range<usize> {
        self.frames[depth].first_binding..self.frames.get(depth + 1).map_or(self.bindings.len(), |it| it.first_binding)
    }

    /// Adds a binding to the innermost frame, and gives its index.
    pub(super) fn add(&mut self, binding: Binding) -> usize {
        let index = self.bindings.len();
        if index >= SCANNED_BINDINGS {
            self.indexed.entry(binding.name).or_default().push(index as u32);
        }
        self.bindings.push(binding);
        index
    }

    /// The indices of the bindings of this name, innermost first.
    pub(super) fn named(&self, name: Name) -> impl Iterator<Item = usize> {
        let scanned = (0..self.bindings.len().min(SCANNED_BINDINGS)).filter(move |&it| self.bindings[it].name == name);
        scanned.chain(self.indexed.get(&name).into_iter().flatten().map(|&index| index as usize)).rev()
    }

    pub(super) fn nearest(&self, name: Name) -> Option<usize> {
        self.named(name).next()
    }

    /// The binding of this name in the frame at `depth`.
    pub(super) fn named_in(&self, depth: usize, name: Name) -> Option<&Binding> {
        let frame = self.bindings_of(depth);
        let index = self.named(name).find(|&index| index < frame.end).filter(|&index| index >= frame.start)?;
        Some(&self.bindings[index])
    }

    /// Closes the frames from `depth` on, without looking at their bindings.
    pub(super) fn truncate(&mut self, depth: usize) {
        if let Some(frame) = self.frames.get(depth) {
            for binding in self.bindings.iter().skip(frame.first_binding.max(SCANNED_BINDINGS)) {
                if let Entry::Occupied(mut indices) = self.indexed.entry(binding.name) {
                    _ = if indices.get().len() > 1 { indices.get_mut().pop() } else { indices.remove().pop() };
                }
            }
            self.bindings.truncate(frame.first_binding);
            self.returned.retain(|&index| index < frame.first_binding);
            self.generic_params.truncate(frame.first_generic_param);
            self.frames.truncate(depth);
        }
    }

    /// Copies the frames from `depth` on.
    pub(super) fn save(&self, depth: usize) -> SavedScopes {
        let first_binding = self.frames.get(depth).map_or(self.bindings.len(), |frame| frame.first_binding);
        SavedScopes {
            depth,
            first_binding,
            frames: self.frames[depth..].to_vec(),
            bindings: self.bindings[first_binding..].to_vec(),
            generic_params: self.generic_params.clone(),
        }
    }

    /// Opens again the frames of `saved` that have been closed since. Those that it leaves out must still be open.
    pub(super) fn reopen(&mut self, saved: &SavedScopes) {
        const USUAL_DEPTH: usize = 8;
        self.bindings.reserve(SCANNED_BINDINGS / 2);
        self.frames.reserve(USUAL_DEPTH);
        saved.bindings[self.bindings.len() - saved.first_binding..]
            .iter()
            .for_each(|binding| _ = self.add(binding.clone()));
        self.generic_params.extend_from_slice(&saved.generic_params[self.generic_params.len()..]);
        self.frames.extend_from_slice(&saved.frames[self.frames.len() - saved.depth..]);
    }
}

/// The scope that a name is declared in.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Home {
    Named(EntityId),
    /// The block at this depth.
    Block(usize),
    /// The name is malformed or its qualifier failed, so it is declared nowhere.
    Nowhere,
}
