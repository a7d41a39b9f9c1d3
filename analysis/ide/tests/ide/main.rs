//! The editor features, tested in memory. Each module has one `check_*` function for each feature, and only those call
//! the crate. The tests of the server cover the protocol around them.

mod actions;
mod assists;
mod calls;
mod completion;
mod fixture;
mod hierarchy;
mod hover;
mod navigation;
mod references;
mod rename;
mod signature;
mod structure;
mod values;
