//! The declarations of all builtins.

mod bitwise;
mod characters;
mod comparisons;
mod conversions;
mod extensions;
mod floats;
mod integers;
mod io;
mod objects;
mod shaders;
mod types;

use crate::builtin::Builtin;

pub(crate) struct Family {
    pub title: &'static str,
    pub builtins: &'static [Builtin],
}

pub(crate) const FAMILIES: &[Family] = &[
    Family { title: "Integer arithmetic", builtins: integers::BUILTINS },
    Family { title: "Bitwise operations", builtins: bitwise::BUILTINS },
    Family { title: "Float arithmetic", builtins: floats::BUILTINS },
    Family { title: "Comparisons", builtins: comparisons::BUILTINS },
    Family { title: "Numeric conversions", builtins: conversions::BUILTINS },
    Family { title: "Characters and strings", builtins: characters::BUILTINS },
    Family { title: "Types", builtins: types::BUILTINS },
    Family { title: "Objects and pointers", builtins: objects::BUILTINS },
    Family { title: "Input and output", builtins: io::BUILTINS },
    Family { title: "Extensions", builtins: extensions::BUILTINS },
    Family { title: "Extensions for shaders", builtins: shaders::BUILTINS },
];

impl Builtin {
    /// Whether the official compiler lacks it.
    pub fn is_extension(&self) -> bool {
        extensions::BUILTINS.iter().chain(shaders::BUILTINS).any(|extension| extension.name == self.name)
    }
}
