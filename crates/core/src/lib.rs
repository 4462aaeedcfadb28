//! The map, its edits, and the exact incremental compiler.
