//! Drop the Triples.
