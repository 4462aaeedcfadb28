//! A foreign level as its file spells it. Z is up, and nothing has been judged yet.

use glam::{DVec2, DVec3, DVec4};

/// Something that an import skipped or changed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Warning {
    /// The line of the imported file that it concerns, counted from 1.
    pub line: Option<usize>,
    /// What was done, and why.
    pub message: String,
}

impl Warning {
    pub(super) fn at(line: usize, message: impl Into<String>) -> Self {
        Self { line: Some(line), message: message.into() }
    }

    pub(super) fn unaligned(error: &crate::TextError) -> Self {
        Self::at(error.line, format!("{}. The face was kept, and its texture's alignment reset", error.cause))
    }

    /// As `file:line: message`.
    pub fn in_file(&self, path: &std::path::Path) -> String {
        crate::FileError { path: path.into(), line: self.line, cause: self.message.clone() }.to_string()
    }
}

impl std::fmt::Display for Warning {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

/// The games whose files give the same words different meanings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Game {
    /// With Hexen 2 and Half-Life.
    #[default]
    Quake,
    Quake2,
    Quake3,
    Doom3,
    Source,
}

#[derive(Default)]
pub(super) struct Level<'a> {
    pub game: Game,
    pub entities: Vec<Entity<'a>>,
    /// Hammer's groups and visgroups. TrenchBroom's are entities.
    pub groups: Vec<Group<'a>>,
    pub warnings: Vec<Warning>,
}

/// Hammer numbers its groups and its visgroups apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum GroupKey<'a> {
    Group(&'a str),
    Visgroup(&'a str),
}

pub(super) struct Group<'a> {
    pub key: GroupKey<'a>,
    pub name: &'a str,
    pub filing: Filing<'a>,
}

/// Where Hammer filed an object.
#[derive(Clone, Copy, Default)]
pub(super) struct Filing<'a> {
    pub group: Option<GroupKey<'a>>,
    pub hidden: bool,
}

#[derive(Default)]
pub(super) struct Entity<'a> {
    pub line: usize,
    pub keys: Vec<(&'a str, &'a str)>,
    /// Source's outputs, which may repeat a name.
    pub outputs: Vec<(&'a str, &'a str)>,
    pub brushes: Vec<Brush<'a>>,
    pub patches: Vec<Patch<'a>>,
    pub filing: Filing<'a>,
}

impl<'a> Entity<'a> {
    /// The value of `key`. As in the games, the last one wins.
    pub fn get(&self, key: &str) -> Option<&'a str> {
        self.keys.iter().rev().find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|&(_, value)| value)
    }

    pub fn class(&self) -> &'a str {
        self.get("classname").unwrap_or_default()
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        numbers(self.get(key)?)?.first().copied()
    }

    pub fn vector(&self, key: &str) -> Option<DVec3> {
        numbers(self.get(key)?)?.first_chunk().copied().map(DVec3::from_array)
    }
}

/// The finite numbers in `text`, whatever brackets surround them, or `None` if it holds anything else.
pub(super) fn numbers(text: &str) -> Option<Vec<f64>> {
    let words = text.split(|c: char| c.is_whitespace() || "()[]".contains(c)).filter(|word| !word.is_empty());
    words.map(|word| word.parse().ok().filter(|number: &f64| number.is_finite())).collect()
}

#[derive(Default)]
pub(super) struct Brush<'a> {
    pub line: usize,
    pub faces: Vec<Face<'a>>,
    pub filing: Filing<'a>,
}

pub(super) struct Face<'a> {
    pub line: usize,
    pub plane: Plane,
    pub texture: &'a str,
    pub projection: Projection,
    pub flags: Flags,
    pub lightmap_scale: Option<f64>,
    pub displacement: Option<Box<Displacement>>,
}

#[derive(Clone, Copy)]
pub(super) enum Plane {
    /// Clockwise as seen from outside.
    Points([DVec3; 3]),
    /// `normal · p = distance`, measured from the entity's origin.
    Equation { normal: DVec3, distance: f64 },
}

impl Plane {
    /// Points out of the brush. Zero if the points are in line.
    pub fn normal(self) -> DVec3 {
        match self {
            Self::Points([a, b, c]) => (a - b).cross(c - b).normalize_or_zero(),
            Self::Equation { normal, .. } => normal.normalize_or_zero(),
        }
    }
}

/// Texture coordinates: each row times `(x, y, z, 1)`.
#[derive(Clone, Copy)]
pub(super) enum Projection {
    Texels([DVec4; 2]),
    /// In whole pictures, so the texture's size matters.
    Repeats([DVec4; 2]),
}

/// The three numbers that end a face in Quake 2 and 3.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Flags {
    pub contents: u32,
    pub surface: u32,
    pub value: f64,
}

/// A grid of biquadratic Bézier patches.
pub(super) struct Patch<'a> {
    pub line: usize,
    pub texture: &'a str,
    /// The points in each of the file's rows.
    pub row_length: usize,
    /// Each with its texture coordinates, in whole pictures.
    pub points: Vec<(DVec3, DVec2)>,
    /// Doom 3's fixed number of steps for each patch: from row to row, then along a row.
    pub steps: Option<[usize; 2]>,
}

/// A four-sided face pushed out of its plane.
pub(super) struct Displacement {
    /// Near the corner at which the first row starts.
    pub start: DVec3,
    /// Points along each side.
    pub side: usize,
    /// Along the face's normal.
    pub elevation: f64,
    /// Row by row.
    pub moves: Vec<DVec3>,
}
