//! The compiler, held against answers that are worked out without it.

mod build;
mod degenerate;
mod detail;
mod edits;
mod grouping;
mod lattice;
mod modelling;
mod queries;
mod random;
mod rules;
mod soundness;
mod terrain;
mod work;
