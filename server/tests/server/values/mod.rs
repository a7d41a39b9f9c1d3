//! Known values, in hovers, hints, warnings and `eval`.

mod hints;
mod hover;
mod programs;
mod random;
