//! Tests through the real binary, with real compilers and pipes. One crate, so it links once.

mod support;
