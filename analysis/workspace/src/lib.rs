//! What the command line and the editor share: projects, their configuration and findings, and the planning of code views.
//!
//! It has no I/O of its own, and reaches files, threads, Clang and LLVM only through a [`Host`](host::Host).
//! Each module below uses only those before it.

#![warn(missing_docs)]

pub mod words;

pub mod scope;

pub mod settings;

pub mod host;

pub mod files;
pub mod kinds;
pub mod parallel;
pub mod toolchain;

pub mod levels;

pub mod config;

pub mod findings;
pub mod views;

pub mod project;

pub mod test_files;
