//! A file of edits, for scripts: a RON list of [`Edit`]s, with `Undo` and `Redo` among them.

use std::path::Path;

use hammerite_core::Edit;
use ron::error::SpannedError;
use ron::extensions::Extensions;
use ron::value::RawValue;
use serde::Deserialize;

use crate::{FileError, decode_text, limits, read_limited};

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
    let bytes = read_limited(path, limits::FILE_BYTES)?;
    let text = decode_text(&bytes);
    let ron = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    let failed = |first_line: usize, error: SpannedError| {
        FileError::new(path, error.code).at_line(first_line + error.span.end.line - 1)
    };
    let items: Vec<&RawValue> = ron.from_str(&text).map_err(|error| failed(1, error))?;
    let (mut line, mut counted) = (1, 0);
    let step = |item: &RawValue| {
        let item = item.trim().get_ron();
        let start = item.as_ptr().addr() - text.as_ptr().addr();
        line += text[std::mem::replace(&mut counted, start)..start].matches('\n').count();
        let step = ron.from_str(item).or_else(|_| ron.from_str(item).map(Step::Edit));
        step.map(|step| (line, step)).map_err(|error| failed(line, error))
    };
    items.into_iter().map(step).collect()
}
