//! Indexes into the tables of a module or a body.

use serde::{Deserialize, Serialize};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(pub u32);

        impl $name {
            /// The entry's position in its table.
            pub fn index(self) -> usize {
                self.0 as usize
            }

            /// Appends an entry to its table.
            pub fn push<T>(table: &mut Vec<T>, item: T) -> Self {
                table.push(item);
                Self(table.len() as u32 - 1)
            }
        }
    )*};
}

ids! {
    /// An entry of [`Module::globals`](crate::Module::globals).
    GlobalId;
    /// An entry of [`Module::functions`](crate::Module::functions).
    FunctionId;
    /// An entry of [`Body::blocks`](crate::Body::blocks).
    BlockId;
    /// An entry of [`Body::locals`](crate::Body::locals).
    LocalId;
    /// An entry of [`Body::slots`](crate::Body::slots).
    SlotId;
    /// An entry of [`ModuleDebug::types`](crate::ModuleDebug::types).
    DebugTypeId;
}
