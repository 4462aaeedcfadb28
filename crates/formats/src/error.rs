//! What went wrong with a file, and where.

use std::fmt;
use std::path::{Path, PathBuf};

/// A failure that names the file, the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileError {
    /// The file as the user named it.
    pub path: PathBuf,
    /// The line, counted from 1, when the file is text.
    pub line: Option<usize>,
    /// What is wrong and, where that is known, what to do.
    pub cause: String,
}

impl FileError {
    /// A failure that concerns the whole of `path`.
    pub fn new(path: impl AsRef<Path>, cause: impl fmt::Display) -> Self {
        Self { path: path.as_ref().to_owned(), line: None, cause: cause.to_string() }
    }

    /// Whether the file is a map that [`finish_merge`](crate::finish_merge) can put right.
    pub fn is_unfinished_merge(&self) -> bool {
        self.cause == UNMERGED_MAP
    }

    /// The same failure, placed on a line.
    pub fn at_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.path.display(), self.cause),
            None => write!(f, "{}: {}", self.path.display(), self.cause),
        }
    }
}

impl std::error::Error for FileError {}

/// A fault in text that may not have come from a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct TextError {
    /// The line, counted from 1.
    pub line: usize,
    /// What is wrong.
    pub cause: String,
}

impl TextError {
    pub(crate) fn new(line: usize, cause: impl fmt::Display) -> Self {
        Self { line, cause: cause.to_string() }
    }

    /// The same fault, in the file at `path`.
    pub fn in_file(self, path: impl AsRef<Path>) -> FileError {
        FileError::new(path, self.cause).at_line(self.line)
    }
}

/// The start of `text`, fit to be quoted in a message.
pub(crate) fn excerpt(text: &str) -> String {
    let word = text.split_whitespace().next().unwrap_or_default();
    if word.is_empty() {
        return "the end of the file".into();
    }
    format!("`{}`", word.chars().take(24).map(|c| if c.is_control() { '?' } else { c }).collect::<String>())
}

/// Said of a file that still holds git's `<<<<<<<`.
pub(crate) const CONFLICT_MARKERS: &str = "this line is a git conflict marker: a merge of this file was never finished";
/// Said of a map that does.
pub(crate) const UNMERGED_MAP: &str = "this line is a git conflict marker: a merge of this map was never finished. \
     Run `hammerite merge` on it to join the two versions";
