//! The compiler, held against answers that are worked out without it.

mod build;
mod degenerate;
mod detail;
mod edits;
mod lattice;
mod queries;
mod grouping;
mod lattice;
mod modelling;
mod random;
mod rules;
mod soundness;
mod work;
