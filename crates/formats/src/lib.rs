//! Reads and writes every file.
