//! What a class extends, indexed so that a lookup passes over the interfaces that lack its name.

use rustc_hash::FxHashMap;

use crate::base::pool::{Name, Val, Vals};

/// The classes and facet types whose names a class inherits. An error among them silences failed lookups.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Extensions {
    all: Vals,
    /// Those whose names are not known ahead, such as a base class.
    unlisted: Vals,
    /// The others, by each of their names.
    listed: FxHashMap<Name, Vals>,
}

impl Extensions {
    /// `names` are all that it offers, if they are known.
    pub fn add(&mut self, extended: Val, names: Option<&[Name]>) {
        self.all.push(extended);
        let Some(names) = names else { return self.unlisted.push(extended) };
        names.iter().for_each(|&name| self.listed.entry(name).or_default().push(extended));
    }

    pub fn all(&self) -> &[Val] {
        &self.all
    }

    /// Those that may have a member of this name.
    pub fn offering(&self, name: Name) -> impl Iterator<Item = Val> {
        self.unlisted.iter().chain(self.listed.get(&name).into_iter().flatten()).copied()
    }
}
