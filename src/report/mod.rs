//! Results as people and other programs read them, one format a file.
