//! Hammer++'s `.rect`: `Rectangles { rectangle { min "0 0" max "64 32" rotate 1 } .. }`.

use std::path::Path;

use glam::DVec2;
use hammerite_material::Hotspot;

use crate::import::scanner::{Scanned, Scanner};
use crate::text::read_text;
use crate::{FileError, TextError, limits};

/// Reads the rectangles of a trim sheet.
pub fn read_hotspots(path: &Path) -> Result<Vec<Hotspot>, FileError> {
    read_text(path, limits::TEXTURE_NOTE_BYTES, |text| sheet(&mut Scanner::new(text)))
}

fn sheet(scanner: &mut Scanner) -> Scanned<Vec<Hotspot>> {
    open(scanner, "Rectangles")?;
    let mut hotspots = Vec::new();
    while !scanner.eat(b'}') {
        open(scanner, "rectangle")?;
        hotspots.push(rectangle(scanner)?);
    }
    if scanner.peek().is_some() { Err(scanner.unexpected("the end of the file")) } else { Ok(hotspots) }
}

fn open(scanner: &mut Scanner, block: &str) -> Scanned<()> {
    let mut before = *scanner;
    if !token(scanner).is_ok_and(|name| name.eq_ignore_ascii_case(block)) {
        return Err(before.unexpected(&format!("`{block}`")));
    }
    scanner.expect(b'{')
}

/// Quotes are optional.
fn token<'a>(scanner: &mut Scanner<'a>) -> Scanned<&'a str> {
    if scanner.peek() == Some(b'"') {
        return scanner.string();
    }
    Some(scanner.keyword()).filter(|word| !word.is_empty()).ok_or_else(|| scanner.unexpected("a word"))
}

fn rectangle(scanner: &mut Scanner) -> Scanned<Hotspot> {
    let line = scanner.line;
    let mut hotspot = Hotspot { min: DVec2::NAN, max: DVec2::NAN, rotate: false, reflect: false, alternative: false };
    while !scanner.eat(b'}') {
        let (key, value) = (token(scanner)?, token(scanner)?);
        let corner = || Scanner::new(value).numbers().map(DVec2::from_array).unwrap_or(DVec2::NAN);
        match key.to_ascii_lowercase().as_str() {
            "min" => hotspot.min = corner(),
            "max" => hotspot.max = corner(),
            "rotate" => hotspot.rotate = value != "0",
            "reflect" => hotspot.reflect = value != "0",
            "alt" => hotspot.alternative = value != "0",
            _ => {}
        }
    }
    let cause = "a rectangle needs a `min` and a greater `max`, each two numbers, as in \"0 32\"";
    if hotspot.min.cmplt(hotspot.max).all() { Ok(hotspot) } else { Err(TextError::new(line, cause)) }
}
