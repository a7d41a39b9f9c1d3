//! Drives the handlers with the protocol's messages, on one thread and with files in memory, as a browser would.

mod closed_files;
mod documents;
mod editor;
mod interpreter;
mod test_files;
mod virtual_workspace;
