//! The editor, driven with no window, in a designer's verbs.

mod actions;
mod carving;
mod documents;
mod driver;
mod keeping;
mod playing;
mod problems;
mod lighting;
mod random_run;
mod selecting;
mod texturing;
mod transforming;
mod walking;
