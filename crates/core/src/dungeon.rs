//! What a generated dungeon says of itself, in properties. Edits keep the places among them true.

use glam::{DVec2, DVec3, Vec3Swizzles};
use serde::Serialize;

use crate::{Map, Properties, Value};

/// The class of the entity that stands for a cluster of rooms.
pub const CLUSTER_CLASS: &str = "info_cluster";
/// The class of the entity at the far end of the longest path.
pub const GOAL_CLASS: &str = "info_goal";

/// The names of the properties. A rectangle is `[x0, z0, x1, z1]`.
pub mod keys {
    /// On the group: the seed that made it.
    pub const SEED: &str = "dungeon/seed";
    /// On a room: its kind's word for the game.
    pub const ROOM_TAG: &str = "room/tag";
    /// On a room: the name of its kind.
    pub const ROOM_SOURCE: &str = "room/source";
    /// On a room: the [`INDEX`] of its cluster.
    pub const ROOM_CLUSTER: &str = "room/cluster";
    /// On a room: how many corridors along the longest path it is, or -1.
    pub const ORDER: &str = "room/order_on_longest_path";
    /// On a room: entering it uses it up.
    pub const CONSUME_ONCE: &str = "room/consume_once";
    /// On a corridor: its index.
    pub const CORRIDOR: &str = "room/corridor";
    /// On a corridor: it is extra to the spanning tree.
    pub const LOOP: &str = "room/loop";
    /// On a cluster: the number by which its rooms name it.
    pub const INDEX: &str = "cluster/index";
    /// On a cluster: its kind's word for the game.
    pub const CLUSTER_TAG: &str = "cluster/tag";
    /// On a cluster: the name of its kind.
    pub const CLUSTER_SOURCE: &str = "cluster/source";
    /// On a cluster: the rectangle round its rooms.
    pub const BOUNDS: &str = "cluster/bounds";
    /// On a cluster: the rectangle within which its terrain eases into the rest. It follows the bounds.
    pub const EASING: &str = "cluster/easing";
    /// On a cluster: the rectangle that is hidden until it is entered. It follows the bounds.
    pub const FOG_OF_WAR: &str = "cluster/fog_of_war";
    /// On a cluster: the amplitude, wavelength and octaves of its hills.
    pub const HEIGHT_NOISE: &str = "cluster/height_noise";
    /// On a cluster: the same, for how far they are pushed sideways.
    pub const SHIFT_NOISE: &str = "cluster/shift_noise";

    /// On a room: the position, the edge and the corridor of a door. They are numbered from 1.
    pub fn of_door(number: u32) -> [String; 3] {
        ["position", "edge", "corridor"].map(|part| format!("room/door/{number}/{part}"))
    }
}

/// A rectangle seen from above. Its vectors are the world's X and Z.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(into = "[f64; 4]")]
pub struct Area {
    /// The lowest corner.
    pub min: DVec2,
    /// The highest.
    pub max: DVec2,
}

impl Area {
    /// The one under `key`, if that is four numbers.
    pub fn read(properties: &Properties, key: &str) -> Option<Self> {
        let &[x0, z0, x1, z1] = properties.numbers(key)? else { return None };
        Some(Self::around([DVec2::new(x0, z0), DVec2::new(x1, z1)]))
    }

    /// Grown by its own size on every side.
    pub fn easing(self) -> Self {
        self.grown(self.max - self.min)
    }

    /// The middle third of [`Self::easing`], which is this one, 5% larger about its centre.
    pub fn fog_of_war(self) -> Self {
        self.grown((self.max - self.min) / 40.0)
    }

    /// Whether it is straight above or below `point`.
    pub fn covers(self, point: DVec3) -> bool {
        self.min.cmple(point.xz()).all() && point.xz().cmple(self.max).all()
    }

    fn grown(self, by: DVec2) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    fn around<const N: usize>(points: [DVec2; N]) -> Self {
        Self {
            min: points.into_iter().fold(DVec2::MAX, DVec2::min),
            max: points.into_iter().fold(DVec2::MIN, DVec2::max),
        }
    }

    fn transformed(self, motion: &impl Fn(DVec3) -> DVec3, height: f64) -> Self {
        let corners = [self.min, self.max, self.min.with_x(self.max.x), self.max.with_x(self.min.x)];
        Self::around(corners.map(|at| moved(motion, DVec3::new(at.x, height, at.y)).xz()))
    }
}

impl From<Area> for [f64; 4] {
    fn from(Area { min, max }: Area) -> Self {
        [min.x, min.y, max.x, max.y]
    }
}

impl From<Area> for Value {
    fn from(area: Area) -> Self {
        Self::Numbers(<[f64; 4]>::from(area).into())
    }
}

/// Gives a cluster its bounds, and the two rectangles that follow from them.
pub fn set_bounds(properties: &mut Properties, bounds: Area) {
    for (key, area) in
        [(keys::BOUNDS, bounds), (keys::EASING, bounds.easing()), (keys::FOG_OF_WAR, bounds.fog_of_war())]
    {
        set_if_finite(properties, key, area);
    }
}

/// Recomputes the rectangles of each cluster that has changed since `before`.
pub(crate) fn follow_bounds(map: &mut Map, before: &Map) {
    let changed = map.entities.changes_since(&before.entities).filter_map(|change| change.new);
    let clusters: Vec<_> = changed.filter_map(|it| Some((it.id, Area::read(&it.properties, keys::BOUNDS)?))).collect();
    for (id, bounds) in clusters {
        map.entities.get_mut(id).into_iter().for_each(|cluster| set_bounds(&mut cluster.properties, bounds));
    }
}

/// Takes a cluster's bounds, or a room's doors, along with whatever has these `properties`.
pub(crate) fn carry(properties: &mut Properties, motion: &impl Fn(DVec3) -> DVec3) {
    if let Some(bounds) = Area::read(properties, keys::BOUNDS) {
        set_bounds(properties, bounds.transformed(motion, 0.0));
    }
    if properties.get(keys::ROOM_SOURCE).is_none() {
        return;
    }
    for [position, edge, _] in (1..).map(keys::of_door) {
        let Some(at) = properties.vector(&position) else { break };
        set_if_finite(properties, &position, moved(motion, at));
        Area::read(properties, &edge)
            .into_iter()
            .for_each(|it| set_if_finite(properties, &edge, it.transformed(motion, at.y)));
    }
}

/// To a millionth, so that turning all the way round leaves no trace.
fn moved(motion: &impl Fn(DVec3) -> DVec3, point: DVec3) -> DVec3 {
    (motion(point) * 1e6).round() / 1e6 + 0.0
}

fn set_if_finite(properties: &mut Properties, key: &str, value: impl Into<Value>) {
    Some(value.into()).filter(Value::is_finite).into_iter().for_each(|value| properties.set(key, value));
}
