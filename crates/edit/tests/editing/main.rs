//! The editor, driven with no window, in a designer's verbs.

mod actions;
mod carving;
mod documents;
mod driver;
mod dungeons;
mod entities;
mod grouping;
mod keeping;
mod lighting;
mod playing;
mod problems;
mod random_run;
mod sculpting;
mod selecting;
mod shaping;
mod showcase;
mod texturing;
mod transforming;
mod typing;
mod walking;
