//! Code views, and programs that run.

mod bits;
mod code;
mod editor;
mod emulator;
mod following;
mod hardware;
mod programs;
