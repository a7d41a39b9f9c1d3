//! What several assists need.

pub(super) mod aliases;
pub(super) mod code;
pub(super) mod effects;
pub(super) mod generics;
pub(super) mod layout;
pub(super) mod position;
pub(super) mod site;
pub(super) mod substitute;
