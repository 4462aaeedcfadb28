//! The compiler, held against answers that are worked out without it.

mod build;
mod lattice;
mod random;
mod soundness;
