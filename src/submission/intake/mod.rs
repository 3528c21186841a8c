//! Reading a hand-in from a file, folder or archive.
