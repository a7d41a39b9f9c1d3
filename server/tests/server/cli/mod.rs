//! The command line and the configuration.

mod check;
mod config;
mod core_search;
mod determinism;
mod exports;
mod formats;
mod limits;
mod reference;
mod rewriting;
mod safe_fixes;
mod saved_files;
mod test_files;
mod tutorial;
