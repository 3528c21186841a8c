//! Tests through the real binary, with real compilers and pipes. One crate, so it links once.

mod commands;
mod confinement;
mod honest;
mod hosts;
mod interactors;
mod own_problems;
mod submissions;
mod support;
mod verdicts;
