//! The protocol and the editor features.

mod actions;
mod commands;
mod completion;
mod diagnostics;
mod disk;
mod features;
mod fixes;
mod fixture;
mod habits;
mod navigation;
mod protocol;
mod random;
mod refactorings;
mod references;
mod rename;
mod structure;
mod workspace;
