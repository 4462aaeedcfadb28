//! Texture archives: Quake's WAD2, whose palette is kept apart, and Half-Life's WAD3.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hammerite_core::Properties;
use hammerite_material::{Picture, Shelf, Source};

use super::stamp;
use crate::{FileError, extension_of, folder_of, import, limits, read_limited};

const ENTRY_BYTES: usize = 32;
const PALETTE_BYTES: usize = 768;
/// From here on, Quake's colours shine by themselves.
pub(crate) const FIRST_FULLBRIGHT: u8 = 224;
/// In a texture whose name begins with `{`, this colour is a hole.
pub(crate) const CLEAR: u8 = 255;

pub(crate) type Palette = [u8; PALETTE_BYTES];

/// The WADs that a level's `wad` key names, as far as they can be found. `map` is the level's file.
///
/// Each is looked for as it is spelled, and then by ever less of its path, beside the level and in the folder above.
pub fn wads_named_by(properties: &Properties, map: Option<&Path>) -> Vec<PathBuf> {
    let homes = map.map(folder_of).into_iter().chain(properties.text(import::keys::FOLDER).map(Path::new));
    let homes: Vec<PathBuf> =
        homes.flat_map(|home| [home.to_owned(), home.join("wads"), home.join(".."), home.join("../wads")]).collect();
    let find = |name: &str| {
        let name = name.trim().replace('\\', "/");
        let tails = name.match_indices('/').take(16).map(|(slash, _)| &name[slash + 1..]);
        let spellings =
            [name.as_str()].into_iter().chain(tails).flat_map(|tail| [tail.to_owned(), tail.to_lowercase()]);
        let mut places = spellings.flat_map(|tail| homes.iter().map(move |home| home.join(&tail)));
        places.find(|place| extension_of(place) == "wad" && place.is_file())
    };
    let names = properties.text("wad").or(properties.text("_wad")).unwrap_or_default();
    names.split(';').take(256).filter_map(find).collect()
}

/// Puts the textures of the WAD at `path` on `shelf`. Only its directory is read now.
pub(super) fn shelve(shelf: &mut Shelf, path: &Path) -> Result<(), FileError> {
    let (wad, lumps) =
        Wad::open(path).map_err(|error| FileError::new(path, format!("cannot be read as a WAD: {error}")))?;
    let (wad, stamp) = (Arc::new(wad), stamp(path) ^ palette_beside(path).map_or(0, |palette| stamp(&palette)));
    for lump in lumps.into_iter().filter(|lump| matches!(lump.kind, b'C' | b'D')) {
        let source = |paint: fn(&Indexed) -> Picture| {
            let (wad, lump) = (wad.clone(), lump.clone());
            Source::new(stamp, move || {
                wad.texture(&lump)
                    .map(|texture| paint(&texture))
                    .map_err(|error| FileError::new(&wad.path, error).to_string())
            })
        };
        shelf.add_picture(&lump.name, None, source(Indexed::colour));
        if !wad.has_own_palettes {
            shelf.add_picture(&format!("{}_emission", lump.name), None, source(Indexed::emission));
        }
    }
    Ok(())
}

/// Where the game's palette is, if it is near the file at `wad`.
pub(crate) fn palette_beside(wad: &Path) -> Option<PathBuf> {
    let places = ["palette.lmp", "gfx/palette.lmp", "../palette.lmp", "../gfx/palette.lmp", "../id1/gfx/palette.lmp"];
    places.iter().map(|place| folder_of(wad).join(place)).find(|place| place.is_file())
}

pub(crate) fn read_palette(path: &Path) -> Result<Palette, FileError> {
    read_limited(path, 1 << 20)?
        .first_chunk()
        .copied()
        .ok_or_else(|| FileError::new(path, "has fewer than 256 colours"))
}

struct Wad {
    path: PathBuf,
    has_own_palettes: bool,
    palette: Option<Lump>,
}

#[derive(Clone)]
struct Lump {
    name: String,
    kind: u8,
    start: u64,
    is_compressed: bool,
}

fn word(bytes: &[u8], at: usize) -> u32 {
    u32::from_le_bytes([0, 1, 2, 3].map(|byte| bytes[at + byte]))
}

/// Nothing is allocated for bytes that the file does not have.
fn bytes_at(file: &mut File, start: u64, length: usize) -> io::Result<Vec<u8>> {
    if start + length as u64 > file.metadata()?.len() {
        return Err(io::Error::other("it is cut short"));
    }
    let mut bytes = vec![0; length];
    file.seek(SeekFrom::Start(start))?;
    file.read_exact(&mut bytes).map(|()| bytes)
}

impl Wad {
    fn open(path: &Path) -> io::Result<(Self, Vec<Lump>)> {
        let mut file = File::open(path)?;
        let header = bytes_at(&mut file, 0, 12)?;
        if !matches!(&header[..4], b"WAD2" | b"WAD3") {
            return Err(io::Error::other("it does not begin with WAD2 or WAD3"));
        }
        if word(&header, 4) > limits::WAD_LUMPS {
            return Err(io::Error::other(format!("it has more entries than the limit of {}", limits::WAD_LUMPS)));
        }
        let directory = bytes_at(&mut file, word(&header, 8).into(), word(&header, 4) as usize * ENTRY_BYTES)?;
        let lump = |entry: &[u8]| Lump {
            name: entry[16..].iter().take_while(|&&byte| byte != 0).map(|&byte| char::from(byte)).collect(),
            kind: entry[12],
            start: word(entry, 0).into(),
            is_compressed: entry[13] != 0,
        };
        let lumps: Vec<_> = directory.chunks(ENTRY_BYTES).map(lump).collect();
        let palette = lumps.iter().find(|lump| lump.name.eq_ignore_ascii_case("palette") && lump.kind == b'@').cloned();
        Ok((Self { path: path.to_owned(), has_own_palettes: header[3] == b'3', palette }, lumps))
    }

    fn texture(&self, lump: &Lump) -> io::Result<Indexed> {
        let mut file = File::open(&self.path)?;
        let header = bytes_at(&mut file, lump.start, 40)?;
        let [width, height] = [word(&header, 16), word(&header, 20)];
        if lump.is_compressed || [width, height].iter().any(|side| !(1..=limits::WAD_PICTURE_SIDE).contains(side)) {
            let limit = limits::WAD_PICTURE_SIDE;
            return Err(io::Error::other(format!(
                "{} is compressed, empty, or more than {limit} texels across",
                lump.name
            )));
        }
        let texels = bytes_at(&mut file, lump.start + u64::from(word(&header, 24)), (width * height) as usize)?;
        // A WAD3 texture's palette follows its smallest mip level and a count.
        let own = lump.start + u64::from(word(&header, 36)) + u64::from((width / 8) * (height / 8)) + 2;
        let start = if self.has_own_palettes { Some(own) } else { self.palette.as_ref().map(|palette| palette.start) };
        let palette = match (start, palette_beside(&self.path)) {
            (Some(start), _) => bytes_at(&mut file, start, PALETTE_BYTES)?.as_chunks().0[0],
            (None, Some(path)) => read_palette(&path).map_err(io::Error::other)?,
            (None, None) => {
                return Err(io::Error::other("it has no colours of its own: put the game's palette.lmp beside it"));
            }
        };
        Ok(Indexed { width, height, texels, palette, is_masked: lump.name.starts_with('{') })
    }
}

struct Indexed {
    width: u32,
    height: u32,
    texels: Vec<u8>,
    palette: Palette,
    is_masked: bool,
}

impl Indexed {
    /// `None` for a hole.
    fn colour_of(&self, index: u8) -> Option<[u8; 4]> {
        let [red, green, blue] = self.palette.as_chunks().0[usize::from(index)];
        (!self.is_masked || index != CLEAR).then_some([red, green, blue, 255])
    }

    fn painted(&self, paint: impl Fn(u8) -> [u8; 4]) -> Picture {
        Picture {
            width: self.width,
            height: self.height,
            texels: self.texels.iter().map(|&index| paint(index)).collect(),
        }
    }

    /// Holes take the colour of some other texel, so that filtering leaves no blue or pink rim round them.
    fn colour(&self) -> Picture {
        let [red, green, blue, _] = self.texels.iter().find_map(|&index| self.colour_of(index)).unwrap_or_default();
        self.painted(|index| self.colour_of(index).unwrap_or([red, green, blue, 0]))
    }

    fn emission(&self) -> Picture {
        const DARK: [u8; 4] = [0, 0, 0, 255];
        let glow = |index| self.colour_of(index).filter(|_| index >= FIRST_FULLBRIGHT);
        match self.texels.iter().any(|&index| glow(index).is_some()) {
            true => self.painted(|index| glow(index).unwrap_or(DARK)),
            false => Picture::filled(1, 1, DARK),
        }
    }
}
