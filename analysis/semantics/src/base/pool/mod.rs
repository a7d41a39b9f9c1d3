//! The hash-consed pool of names, entity ids, types and constants.
//!
//! It is append-only and outside salsa, so reading or making a term adds no dependency edge that a keystroke would
//! have to revalidate. Its owner bounds its growth by starting a new database when [`Pool::size`] has grown large.

mod display;
mod fingerprint;
mod name;
mod operand;
mod table;
mod term;
mod view;

use std::cmp::Ordering;

use carbon_builtins::IBig;
use compact_str::CompactString;
use rustc_hash::FxHashSet;
use salsa::plumbing::AsId;
use smallvec::{SmallVec, smallvec};

pub use self::fingerprint::{Fingerprint, Fingerprints, hash_of};
pub use self::name::Name;
use self::table::{Group, Table};
pub use self::term::{FormKind, Val};
pub(crate) use self::term::{Head, Postponed};
pub use self::view::View;
use crate::base::cpp::Item;
use crate::base::db::File;

/// A few types or constants.
pub type Vals = SmallVec<[Val; 4]>;

/// The identity of something declared. It comes from scope, kind and name, so it survives edits around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EntityId(u32);

impl EntityId {
    const IN_CORE: u32 = 1 << 31;
    const IN_CPP: u32 = 1 << 30;
    const PACKAGES: u32 = Self::IN_CORE | Self::IN_CPP;

    /// Whether it is in the package `Cpp`.
    pub fn is_cpp(self) -> bool {
        self.0 & Self::IN_CPP != 0
    }

    /// Whether it is in the package `Core`.
    pub fn is_in_core(self) -> bool {
        self.0 & Self::IN_CORE != 0
    }
}

/// What sort of thing is declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EntityKind {
    /// A namespace or a package.
    Namespace,
    /// A class or a choice.
    Class,
    /// `interface`
    Interface,
    /// A named constraint.
    Constraint,
    /// `impl`
    Impl,
    /// A function, a method or a lambda.
    Function,
    /// A function that the checker makes, to fit another to the signature that an interface or base class declares.
    Thunk,
    /// A `var` or `let` outside any function, or an alternative of a choice.
    Variable,
    /// A `var` of a class, or its base.
    Field,
    /// `alias`
    Alias,
    /// A `let` of an interface.
    AssociatedConstant,
}

/// All that an [`EntityId`] is made from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct EntityKey {
    /// The file of its first declaration. Namespaces have none, because they merge across libraries.
    pub file: Option<File>,
    /// Only a package has none.
    pub parent: Option<EntityId>,
    /// A class and a function of one name are two entities.
    pub kind: EntityKind,
    /// For an impl, the text of its header.
    pub name: Name,
    /// Tells apart declarations that are otherwise alike. For C++ it numbers the item, and differs between runs.
    pub disambiguator: u32,
    /// How many generic parameters it has from enclosing declarations.
    pub enclosing_params: u32,
}

struct Term {
    head: Head,
    ty: Val,
    operands: Vals,
    /// Itself, as the operands of its [`Head::Singleton`]. That has no entry, but the same number and a flag.
    own: [Val; 1],
    /// The number of its parts, counting shared ones each time. It stops at its maximum.
    size: u8,
}

/// Numbers names, entities, types and constants, so that equal ones have equal ids.
pub struct Pool {
    names: Table<CompactString>,
    entities: Table<EntityKey>,
    terms: Table<Term>,
    cpp_items: Table<Item>,
}

/// The number of the entity or operand that has probably led to a term. What `Core` declares leads to none.
fn newest_part(head: &Head, operands: &[Val]) -> Option<u32> {
    let entity = head.entity().filter(|entity| !entity.is_in_core()).map(|entity| entity.0 & !EntityId::PACKAGES);
    entity.or_else(|| operands.iter().filter(|operand| !operand.is_universal()).map(|operand| operand.index()).max())
}

impl Default for Pool {
    fn default() -> Self {
        let pool = Pool {
            names: Table::default(),
            entities: Table::default(),
            terms: Table::default(),
            cpp_items: Table::default(),
        };
        for text in name::WELL_KNOWN {
            pool.name(text);
        }
        for (head, ty) in term::well_known() {
            pool.intern(head, &[], ty);
        }
        pool
    }
}

impl Pool {
    /// How many things it holds.
    pub fn size(&self) -> usize {
        self.names.count() + self.entities.count() + self.terms.count() + self.cpp_items.count()
    }

    /// The id of an identifier.
    pub fn name(&self, text: &str) -> Name {
        Name(self.names.intern(text, |_| None, |text, known| *text == known.as_str(), |text, _| text.into()))
    }

    /// How a name is spelled.
    pub fn text(&self, name: Name) -> &str {
        self.names.get(name.0).trim_start_matches('\0')
    }

    pub(crate) fn entity(&self, key: EntityKey) -> EntityId {
        let package = match (key.parent, key.name) {
            // Carbon code can declare things in `Cpp` only by mistake.
            (Some(parent), _) if key.file.is_some() => parent.0 & EntityId::IN_CORE,
            (Some(parent), _) => parent.0 & EntityId::PACKAGES,
            (None, Name::CorePackage) => EntityId::IN_CORE,
            (None, Name::CppPackage) => EntityId::IN_CPP,
            (None, _) => 0,
        };
        let group = |key: &EntityKey| Some(Group(key.file?.as_id().index()));
        EntityId(self.entities.intern(key, group, |key, known| key == known, |key, _| key) | package)
    }

    /// What an entity's id was made from.
    pub fn key(&self, entity: EntityId) -> &EntityKey {
        self.entities.get(entity.0 & !EntityId::PACKAGES)
    }

    pub(crate) fn cpp_entity(&self, parent: EntityId, kind: EntityKind, name: Name, item: Option<Item>) -> EntityId {
        let number = |item| 1 + self.cpp_items.intern(item, |_| None, |item, known| item == known, |item, _| item);
        let disambiguator = item.map_or(0, number);
        self.entity(EntityKey { file: None, parent: Some(parent), kind, name, disambiguator, enclosing_params: 0 })
    }

    /// What an entity of C++ stands for, unless it is only a name.
    pub fn cpp_item(&self, entity: EntityId) -> Option<&Item> {
        let number = if entity.is_cpp() { self.key(entity).disambiguator } else { 0 };
        Some(self.cpp_items.get(number.checked_sub(1)?))
    }

    /// An entity's own name, without its scopes.
    pub fn entity_name(&self, entity: EntityId) -> &str {
        self.text(self.key(entity).name)
    }

    /// A namespace, or with no parent the root scope of a package.
    pub fn namespace(&self, parent: Option<EntityId>, name: Name) -> EntityId {
        let kind = EntityKind::Namespace;
        self.entity(EntityKey { file: None, parent, kind, name, disambiguator: 0, enclosing_params: 0 })
    }

    /// The entity's enclosing entities, innermost first and ending with its package.
    pub fn ancestors(&self, entity: EntityId) -> impl Iterator<Item = EntityId> {
        std::iter::successors(self.key(entity).parent, |&parent| self.key(parent).parent)
    }

    /// The name of an entity that stands directly in the `Core` package.
    pub fn core_name(&self, entity: EntityId) -> Option<Name> {
        (entity.is_in_core() && self.ancestors(entity).count() == 1).then(|| self.key(entity).name)
    }

    /// Makes a term as it stands, with no folding. An erroneous part makes the whole erroneous.
    pub(crate) fn make(&self, head: Head, operands: &[Val], ty: Val) -> Val {
        if ty.is_error() || operands.contains(&Val::ERROR) { Val::ERROR } else { self.intern(head, operands, ty) }
    }

    fn intern(&self, head: Head, operands: &[Val], ty: Val) -> Val {
        if let (Head::Singleton, &[named]) = (&head, operands) {
            return named.singleton_type();
        }
        let flags = head.flags(operands.iter().fold(ty.flags(), |flags, operand| flags | operand.flags()));
        let index = self.terms.intern(
            (head, operands, ty),
            |(head, operands, _)| newest_part(head, operands).map(Group::around),
            |(head, operands, ty), term| *ty == term.ty && operands.iter().eq(&term.operands) && *head == term.head,
            |(head, operands, ty), index| {
                let size = operands.iter().fold(1u8, |size, &operand| size.saturating_add(self.size_of(operand)));
                Term { head, ty, operands: operands.iter().copied().collect(), own: [Val::new(index, flags)], size }
            },
        );
        Val::new(index, flags)
    }

    fn size_of(&self, val: Val) -> u8 {
        self.terms.get(val.index()).size
    }

    /// Makes a type, or a term whose type doesn't matter or follows from its head.
    pub(crate) fn of(&self, head: Head, operands: &[Val]) -> Val {
        self.make(head, operands, Val::TYPE)
    }

    /// Unlike other terms, a list may hold erroneous items.
    pub fn list(&self, items: &[Val]) -> Val {
        if items.is_empty() { Val::EMPTY_LIST } else { self.intern(Head::List, items, Val::TYPE) }
    }

    pub(crate) fn int(&self, value: impl Into<IBig>, ty: Val) -> Val {
        self.make(Head::Int(Box::new(value.into())), &[], ty)
    }

    /// A form keeps its kind when its type is erroneous.
    pub(crate) fn form(&self, kind: FormKind, operands: &[Val]) -> Val {
        self.intern(Head::Form(kind), operands, Val::FORM)
    }

    #[inline(always)]
    pub(crate) fn term(&self, val: Val) -> (&Head, &[Val]) {
        static SINGLETON: Head = Head::Singleton;
        let term = self.terms.get(val.index());
        if val.is_singleton_type() { (&SINGLETON, &term.own) } else { (&term.head, &term.operands) }
    }

    pub(crate) fn head(&self, val: Val) -> &Head {
        self.term(val).0
    }

    pub(crate) fn operands(&self, val: Val) -> &[Val] {
        self.term(val).1
    }

    /// The type that was given to [`Pool::make`].
    pub(crate) fn stored_type(&self, val: Val) -> Val {
        if val.is_singleton_type() { Val::TYPE } else { self.terms.get(val.index()).ty }
    }

    /// The type of a constant. That of a type is `type`, or its facet type.
    pub fn type_of(&self, val: Val) -> Val {
        if self.head(val).is_singleton() { val.singleton_type() } else { self.stored_type(val) }
    }

    /// The value of an integer constant of any type.
    pub fn as_int(&self, val: Val) -> Option<&IBig> {
        match self.head(val) {
            Head::Int(value) => Some(value),
            _ => None,
        }
    }

    /// Whether it is a facet type, such as `Core.Copy` or `I & J`.
    pub fn is_facet_type(&self, ty: Val) -> bool {
        ty.is_facet_type()
    }

    /// Values of `ty` are types.
    pub fn is_type_of_types(&self, ty: Val) -> bool {
        ty == Val::TYPE || self.is_facet_type(ty)
    }

    /// The fields of a struct type, in order.
    pub fn struct_fields(&self, ty: Val) -> impl Iterator<Item = (Name, Val)> {
        self.operands(ty).iter().filter_map(|&field| match self.term(field) {
            (&Head::StructField(name), &[ty]) => Some((name, ty)),
            _ => None,
        })
    }

    /// `{.a: A, .b: B}`
    pub fn struct_type(&self, fields: impl IntoIterator<Item = (Name, Val)>) -> Val {
        let fields: Vals = fields.into_iter().map(|(name, ty)| self.of(Head::StructField(name), &[ty])).collect();
        self.of(Head::StructType, &fields)
    }

    /// The element types of a tuple or struct type.
    pub fn element_types(&self, ty: Val) -> Option<Vals> {
        match self.term(ty) {
            (Head::TupleType, elements) => Some(Vals::from_slice(elements)),
            (Head::StructType, _) => Some(self.struct_fields(ty).map(|(_, ty)| ty).collect()),
            _ => None,
        }
    }

    /// The element type and the bound of a primitive array type, or of the `Core.Array` that adapts one.
    pub fn array_parts(&self, ty: Val) -> Option<(Val, Val)> {
        match self.term(ty) {
            (Head::Array, &[element, bound]) => Some((element, bound)),
            (&Head::Class(class), &[element, bound]) if self.core_name(class) == Some(Name::Array) => {
                Some((element, bound))
            }
            _ => None,
        }
    }

    pub(crate) fn const_of(&self, ty: Val) -> Val {
        if *self.head(ty) == Head::Const { ty } else { self.of(Head::Const, &[ty]) }
    }

    /// The type of what a parameter of this form takes, or a result of this form gives.
    pub fn type_of_form(&self, form: Val) -> Val {
        match self.term(form) {
            (Head::Form(FormKind::Generic), &[param]) => self.type_of(param),
            (Head::Form(FormKind::Tuple), forms) => {
                self.of(Head::TupleType, &forms.iter().map(|&form| self.type_of_form(form)).collect::<Vals>())
            }
            (Head::Form(_), &[ty]) => ty,
            _ => self.of(Head::TypeOfForm, &[form]),
        }
    }

    /// The kind of a form, unless it is symbolic.
    pub fn form_kind(&self, form: Val) -> Option<FormKind> {
        match *self.head(form) {
            Head::Form(kind) => Some(kind),
            _ => None,
        }
    }

    /// Parts are shared, so a small term can unfold to an exponential tree. A traversal must remember the large ones.
    pub fn is_large(&self, val: Val) -> bool {
        self.size_of(val) == u8::MAX
    }

    /// Calls `visit` on `val` and on the terms inside it, in pre-order, descending where it returns true. A part that
    /// occurs again may be passed over.
    pub(crate) fn walk(&self, val: Val, visit: &mut impl FnMut(Val, &Head) -> bool) {
        let mut seen = FxHashSet::default();
        let mut pending: SmallVec<[Val; 16]> = smallvec![val];
        while let Some(val) = pending.pop() {
            let (head, operands) = self.term(val);
            if (!self.is_large(val) || seen.insert(val)) && visit(val, head) {
                pending.extend(operands.iter().rev().copied());
            }
        }
    }

    /// A total order that goes by names and numbers, and so is the same in every run unless two terms read alike.
    pub(crate) fn compare(&self, mut a: Val, mut b: Val) -> Ordering {
        let key = |val: Val| {
            let (head, operands) = self.term(val);
            let entities = head.entity().map(|entity| [Some(entity), self.key(entity).parent]).unwrap_or_default();
            let index = if let Head::Param { index, .. } = *head { Some(index) } else { None };
            (entities.map(|it| it.map(|entity| self.entity_name(entity))), index, self.as_int(val), operands.len())
        };
        loop {
            match (key(a).cmp(&key(b)), self.operands(a).iter().zip(self.operands(b)).find(|(a, b)| a != b)) {
                (Ordering::Equal, Some((&left, &right))) => (a, b) = (left, right),
                (Ordering::Equal, None) if a != b => return self.show(a).cmp(&self.show(b)).then(a.cmp(&b)),
                (order, _) => return order,
            }
        }
    }

    pub(crate) fn mentions_cpp(&self, val: Val) -> bool {
        let mut is_found = false;
        if !val.is_universal() {
            self.walk(val, &mut |part, head| {
                is_found |= head.entity().is_some_and(EntityId::is_cpp);
                !is_found && !part.is_universal()
            });
        }
        is_found
    }

    pub(crate) fn contains(&self, val: Val, part: Val) -> bool {
        let mut is_found = false;
        self.walk(val, &mut |inner, _| {
            is_found |= inner == part;
            !is_found
        });
        is_found
    }
}
