//! Finding builtins by name and by id.

use std::fmt;
use std::sync::LazyLock;

use crate::builtin::Builtin;
use crate::families::FAMILIES;

static BUILTINS: LazyLock<Vec<&'static Builtin>> =
    LazyLock::new(|| FAMILIES.iter().flat_map(|family| family.builtins).collect());

/// A place in the registry. It changes when builtins are added, so anything stored should use the name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BuiltinId(u16);

impl BuiltinId {
    /// The builtin's declaration.
    pub fn get(self) -> &'static Builtin {
        BUILTINS[usize::from(self.0)]
    }

    /// For an update in place such as `int.sadd_assign`, the builtin whose result it stores.
    pub fn stored(self) -> Option<BuiltinId> {
        find(self.get().stores?)
    }

    /// Its position in the registry. That changes when a builtin is added, so only names may leave the process.
    pub fn index(self) -> u16 {
        self.0
    }

    /// The inverse of [`BuiltinId::index`].
    pub fn from_index(index: u16) -> Option<BuiltinId> {
        (usize::from(index) < BUILTINS.len()).then_some(BuiltinId(index))
    }
}

impl fmt::Debug for BuiltinId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "BuiltinId({:?})", self.get().name)
    }
}

/// Every builtin, family by family.
pub fn all() -> impl ExactSizeIterator<Item = BuiltinId> + Clone {
    (0..BUILTINS.len() as u16).map(BuiltinId)
}

/// The builtin with a name such as `int.sadd`.
pub fn find(name: &str) -> Option<BuiltinId> {
    BUILTINS.iter().position(|builtin| builtin.name == name).map(|index| BuiltinId(index as u16))
}
