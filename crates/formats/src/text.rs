//! Text as people's editors save it, and the RON that people write.

use std::borrow::Cow;
use std::path::Path;

use encoding_rs::{UTF_8, WINDOWS_1252};
use ron::extensions::Extensions;
use serde::Deserialize;

use crate::{FileError, TextError, read_limited};

/// The text in `bytes`: Unicode, with or without a byte order mark, or else Latin-1, as older editors wrote it.
///
/// Each of its lines ends with a line feed, so no reader need know of the Macintosh's lone carriage return.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    let text = match UTF_8.decode(bytes) {
        (text, _, false) => text,
        _ => WINDOWS_1252.decode_without_bom_handling(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes)).0,
    };
    let has_lone_return = text.split('\r').skip(1).any(|after| !after.starts_with('\n'));
    if has_lone_return { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text }
}

/// Gives `parse` the text of the file at `path`, unless that holds more than `limit` bytes.
pub(crate) fn read_text<T, E: Into<TextError>>(
    path: &Path,
    limit: u64,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> Result<T, FileError> {
    parse(&decode_text(&read_limited(path, limit)?)).map_err(|error| error.into().in_file(path))
}

/// Reads RON in which `Some` may be left out.
pub(crate) fn from_ron<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, TextError> {
    Ok(ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME).from_str(text)?)
}

impl From<ron::error::SpannedError> for TextError {
    fn from(error: ron::error::SpannedError) -> Self {
        Self::new(error.span.end.line, error.code)
    }
}
