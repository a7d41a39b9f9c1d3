//! What the entities that come from C++ stand for.
//!
//! Such an entity belongs to no file. A namespace, or a name in a scope, is just its path below `Cpp`, which each file
//! looks up in its own unit. Any other has an [`Item`].

use std::sync::Arc;

use carbon_cpp::{Callee, Candidate, Class, Context, Override, Scope};

use crate::base::db::File;
use crate::base::pool::{EntityId, EntityKind, Name, Pool, Val};

/// What an entity of C++ is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    /// A class, a union or an enumeration.
    Class {
        /// As Clang describes it.
        class: Class,
        /// The Carbon classes among its template arguments.
        exports: Vec<Val>,
    },
    /// One of a name's overloads, as it is called.
    Function(Box<Function>),
    /// A variable or a macro, with the function that gives it.
    Variable {
        /// It takes no arguments.
        accessor: Val,
        /// Its value, if that is known when compiling.
        constant: Option<Val>,
    },
    /// A virtual function, as the declaration that a Carbon class overrides.
    Virtual(Box<Override>, Forms),
    /// The way by which C++ calls this Carbon function. It takes the addresses of the result and of the arguments.
    Entry(Val, Forms),
    /// A name that completion offers.
    Offered(Box<Candidate>),
}

/// A function that overload resolution has chosen.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Function {
    /// As Clang describes it.
    pub callee: Callee,
    /// As Carbon calls it.
    pub forms: Forms,
    /// The file in whose unit it is.
    pub file: File,
    /// The Carbon classes that its thunk mentions.
    pub exports: Vec<Val>,
    /// If it copies a result to fit an interface, the function that gives the reference itself.
    pub uncopied: Option<Val>,
}

/// A signature in Carbon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Forms {
    /// A list.
    pub params: Val,
    /// `None` for `void`.
    pub result: Option<Val>,
    /// Whether the first parameter is the object.
    pub has_self: bool,
}

/// What the C++ of a file has seen of Carbon, up to some place.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Exposure {
    /// The declarations, in C++.
    pub context: Context,
    /// What they stand for.
    pub exports: Exports,
}

/// The Carbon declarations that some C++ declares.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Exports {
    /// Each is a type.
    pub classes: Vec<Val>,
    /// The C++ that defines their functions, for code only.
    pub definitions: String,
    /// The [`Item::Entry`] of each function, with its symbol.
    pub entries: Vec<(String, EntityId)>,
    /// Each with the macro that must give its symbol.
    pub variables: Vec<(String, EntityId)>,
}

impl Exports {
    pub(crate) fn extend(&mut self, other: &Exports) {
        self.classes.extend(&other.classes);
        self.definitions += &other.definitions;
        self.entries.extend_from_slice(&other.entries);
        self.variables.extend_from_slice(&other.variables);
    }
}

pub(crate) type SharedExposure = Arc<Exposure>;

/// The namespace with a path such as `::std::chrono`.
pub(crate) fn namespace(pool: &Pool, path: &str) -> EntityId {
    let root = pool.namespace(None, Name::CppPackage);
    path.split("::").skip(1).fold(root, |parent, name| pool.namespace(Some(parent), pool.name(name)))
}

/// How C++ knows a namespace or a class.
pub(crate) fn scope_of(pool: &Pool, entity: EntityId) -> Option<Scope> {
    let key = pool.key(entity);
    match (pool.cpp_item(entity), key.parent) {
        (Some(Item::Class { class, .. }), _) => Some(Scope::Class(class.clone())),
        (None, None) => Some(Scope::GLOBAL),
        (None, Some(parent)) if key.kind == EntityKind::Namespace => {
            Some(Scope::Namespace(format!("{}::{}", scope_of(pool, parent)?.qualifier(), pool.text(key.name))))
        }
        _ => None,
    }
}
