//! Tests through the real binary, with real compilers and pipes. One crate, so it links once.

mod class_hand_ins;
mod class_layouts;
mod class_resume;
mod class_roster;
mod class_support;
mod commands;
mod confinement;
mod guess_clients;
mod guess_protocol;
mod honest;
mod hosts;
mod interactors;
mod kattis;
mod kattis_scoring;
mod own_problems;
mod shards;
mod submissions;
mod support;
mod triples;
mod tutorial;
mod verdicts;
mod verify;
