//! Drives the handlers with the protocol's messages, on one thread and with files in memory, as a browser would.

mod documents;
mod editor;
mod virtual_workspace;
