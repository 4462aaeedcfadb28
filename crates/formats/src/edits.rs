//! A file of edits, for scripts: a RON list of [`Edit`]s, with `Undo` and `Redo` among them.

use std::path::Path;

use hammerite_core::Edit;
use ron::value::RawValue;
use serde::Deserialize;

use crate::text::{from_ron, read_text};
use crate::{FileError, TextError, limits};

/// One item of the list.
#[derive(Debug, Deserialize)]
pub enum Step {
    /// Takes back the last edit.
    Undo,
    /// Makes it again.
    Redo,
    /// Any other item.
    #[serde(skip)]
    Edit(Box<Edit>),
}

/// The steps in the file at `path`, each with the line on which it begins.
pub fn read_edits(path: &Path) -> Result<Vec<(usize, Step)>, FileError> {
    read_text(path, limits::FILE_BYTES, steps)
}

fn steps(text: &str) -> Result<Vec<(usize, Step)>, TextError> {
    let (mut line, mut counted) = (1, 0);
    let step = |item: &RawValue| {
        let item = item.trim().get_ron();
        let start = item.as_ptr().addr() - text.as_ptr().addr();
        line += text[std::mem::replace(&mut counted, start)..start].matches('\n').count();
        let step = from_ron(item).or_else(|_| from_ron(item).map(Step::Edit));
        step.map(|step| (line, step)).map_err(|error| TextError { line: line + error.line - 1, ..error })
    };
    from_ron::<Vec<&RawValue>>(text)?.into_iter().map(step).collect()
}
