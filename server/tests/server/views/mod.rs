//! Code views, and programs that run.

mod bits;
mod code;
mod editor;
mod emulator;
mod hardware;
mod programs;
