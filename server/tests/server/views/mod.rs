//! Code views, and programs that run.

mod bits;
mod checked;
mod code;
mod debugging;
mod editor;
mod emulator;
mod explaining;
mod following;
mod hardware;
mod programs;
mod shaders;
mod targets;
