//! What a designer asks for. Lengths are in units, unless they are said to be in cells.

use serde::{Deserialize, Serialize};

/// The recipes that come with the program, by name. The first is the default.
pub const BUILT_IN: [(&str, &str); 3] = [
    ("crypt", include_str!("../../../assets/recipes/crypt.ron")),
    ("keep", include_str!("../../../assets/recipes/keep.ron")),
    ("caves", include_str!("../../../assets/recipes/caves.ron")),
];

/// A kind of dungeon, and the seed that picks one of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Recipe {
    /// The name of the group that is made.
    pub name: String,
    /// Decides every random choice.
    pub seed: u64,
    /// Exactly how many rooms to make. The counts below are then proportions.
    pub rooms: Option<u32>,
    /// The side of a cell. Rooms are whole cells, and a corridor runs down the middle of a line of them.
    pub cell: i32,
    /// The fewest cells between two rooms.
    pub room_gap: i32,
    /// The fewest cells between two clusters.
    pub cluster_gap: i32,
    /// The share of the triangulation's spare edges that become corridors too.
    pub loops: f64,
    /// How far the lowest floor may be under the highest.
    pub depth: i32,
    /// What joins the rooms.
    pub corridors: Corridors,
    /// The open ground above, if there is any.
    pub ground: Option<OpenGround>,
    /// The kinds of cluster.
    pub clusters: Vec<ClusterKind>,
}

/// What every corridor is like.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Corridors {
    /// The way that it goes.
    pub route: Route,
    /// From wall to wall.
    pub width: i32,
    /// From floor to ceiling.
    pub height: i32,
    /// Whether its upper corners are cut.
    pub arched: bool,
    /// How it changes height.
    pub climb: Climb,
    /// What it wears.
    pub textures: Textures,
    /// Its lamps.
    pub light: Light,
}

/// The way that a corridor goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Route {
    /// Straight, wherever two rooms face each other. Elsewhere it turns as seldom as it can.
    Straight,
    /// Round one corner, wherever there is room for one.
    LShaped,
    /// Wandering, in short stretches.
    Winding,
}

/// How a corridor changes height.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Climb {
    /// Steps 16 high and 32 deep.
    Stairs,
    /// A slope of one in two.
    Ramps,
}

/// A kind of cluster: rooms that lie together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ClusterKind {
    /// What a cluster gives as its source. If it is empty, that is the tag.
    pub name: String,
    /// A word for the game. Several kinds may share one.
    pub tag: String,
    /// How many clusters of this kind there are.
    pub count: u32,
    /// The hills over it.
    pub height_noise: Option<Relief>,
    /// How far those hills are pushed sideways.
    pub shift_noise: Option<Relief>,
    /// Its kinds of room.
    pub rooms: Vec<RoomKind>,
}

/// A kind of room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RoomKind {
    /// What a room is called, and gives as its source. If it is empty, that is the tag.
    pub name: String,
    /// A word for the game. Several kinds may share one.
    pub tag: String,
    /// How many there are in each cluster.
    pub count: u32,
    /// The least and the most cells along a side.
    pub size: (i32, i32),
    /// The least and the most from floor to ceiling.
    pub height: (i32, i32),
    /// Its form.
    pub shape: RoomShape,
    /// Whether it has pillars, if it is three cells wide.
    pub pillars: bool,
    /// What it wears. A sky on the ceiling makes it a courtyard.
    pub textures: Textures,
    /// Its lamps.
    pub light: Light,
    /// Whether entering it uses it up.
    pub consume_once: bool,
}

/// The form of a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RoomShape {
    /// A box.
    Plain,
    /// A box under a barrel vault.
    Vaulted,
    /// With uneven corners and roof.
    Cavern,
}

/// The textures of a room or a corridor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[allow(missing_docs, reason = "each is named for where it goes")]
pub struct Textures {
    pub floor: String,
    pub wall: String,
    pub ceiling: String,
    /// For pillars and steps. If it is empty, they wear the wall's.
    pub trim: String,
}

/// The lamps of a room or a corridor.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Light {
    /// Linear red, green and blue.
    pub color: (f64, f64, f64),
    /// At 1 a space of any size is well lit. At 0 it has no lamps.
    pub brightness: f64,
}

/// Terrain under a sky, with a way down to the westernmost room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct OpenGround {
    /// The rise and fall of all of it, which each cluster's own hills ease into.
    pub noise: Relief,
    /// The texture of the sky.
    pub sky: String,
    /// The texture of the ground.
    pub texture: String,
    /// The texture of the clusters' hilltops.
    pub hilltops: String,
}

/// Smooth noise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Relief {
    /// From its lowest to its highest.
    pub amplitude: i32,
    /// The width of its largest features.
    pub wavelength: i32,
    /// How many sizes of feature it has, each half the last.
    pub octaves: i32,
}

impl Recipe {
    /// One of [`BUILT_IN`].
    pub fn built_in(name: &str) -> Option<Self> {
        let (_, text) = BUILT_IN.iter().find(|(other, _)| other.eq_ignore_ascii_case(name))?;
        Some(Self::from_ron(text).expect("the tests read every built-in recipe"))
    }

    /// Reads the text of a recipe's file.
    pub fn from_ron(text: &str) -> ron::error::SpannedResult<Self> {
        dialect().from_str(text)
    }

    /// The text of its file.
    pub fn to_ron(&self) -> String {
        let text = dialect().to_string_pretty(self, ron::ser::PrettyConfig::new().new_line("\n").depth_limit(5));
        text.expect("a recipe is only names and numbers") + "\n"
    }

    /// How many rooms it makes.
    pub fn room_count(&self) -> u64 {
        self.rooms.map_or_else(|| self.counted_rooms(), u64::from)
    }

    /// What its counts add up to.
    pub(crate) fn counted_rooms(&self) -> u64 {
        let each = self.clusters.iter().map(|kind| kind.room_count().saturating_mul(kind.count.into()));
        each.fold(0, u64::saturating_add)
    }
}

fn dialect() -> ron::Options {
    ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
}

fn or_else<'a>(wanted: &'a str, otherwise: &'a str) -> &'a str {
    if wanted.is_empty() { otherwise } else { wanted }
}

impl ClusterKind {
    /// Its name, or else its tag.
    pub fn source(&self) -> &str {
        or_else(&self.name, &self.tag)
    }

    pub(crate) fn room_count(&self) -> u64 {
        self.rooms.iter().map(|kind| u64::from(kind.count)).sum()
    }
}

impl RoomKind {
    /// Its name, or else its tag.
    pub fn source(&self) -> &str {
        or_else(&self.name, &self.tag)
    }
}

impl Textures {
    pub(crate) fn trim(&self) -> &str {
        or_else(&self.trim, &self.wall)
    }
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            name: "Dungeon".into(),
            seed: 1,
            rooms: None,
            cell: 128,
            room_gap: 2,
            cluster_gap: 4,
            loops: 0.15,
            depth: 128,
            corridors: Corridors::default(),
            ground: None,
            clusters: vec![ClusterKind::default()],
        }
    }
}

impl Default for Corridors {
    fn default() -> Self {
        let (textures, light) = (Textures::default(), Light { brightness: 0.5, ..Light::default() });
        Self { route: Route::Straight, width: 64, height: 96, arched: false, climb: Climb::Stairs, textures, light }
    }
}

impl Default for ClusterKind {
    fn default() -> Self {
        let rooms = vec![RoomKind { count: 8, ..RoomKind::default() }];
        Self { name: String::new(), tag: "cluster".into(), count: 1, height_noise: None, shift_noise: None, rooms }
    }
}

impl Default for RoomKind {
    fn default() -> Self {
        Self {
            name: String::new(),
            tag: "room".into(),
            count: 1,
            size: (2, 4),
            height: (128, 192),
            shape: RoomShape::Plain,
            pillars: false,
            textures: Textures::default(),
            light: Light::default(),
            consume_once: false,
        }
    }
}

impl Default for Textures {
    fn default() -> Self {
        Self { floor: "floor".into(), wall: "wall".into(), ceiling: "ceiling".into(), trim: String::new() }
    }
}

impl Default for Light {
    fn default() -> Self {
        Self { color: (1.0, 0.9, 0.75), brightness: 1.0 }
    }
}

impl Default for OpenGround {
    fn default() -> Self {
        Self { noise: Relief::default(), sky: "sky_day".into(), texture: "grass".into(), hilltops: "rock".into() }
    }
}

impl Default for Relief {
    fn default() -> Self {
        Self { amplitude: 256, wavelength: 2048, octaves: 3 }
    }
}
