//! A dungeon's plan, in units. Rooms, corridors and clusters are named by their places in its lists.

use std::ops::Range;

use glam::{IVec2, IVec3};

use crate::{ClusterKind, Impossible, Recipe, Rect, RoomKind};

/// Where everything goes.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    /// What it was made from.
    pub recipe: Recipe,
    /// Its clusters.
    pub clusters: Vec<Cluster>,
    /// Its rooms, cluster by cluster.
    pub rooms: Vec<Room>,
    /// The spanning tree, and then the loops.
    pub corridors: Vec<Corridor>,
    /// The rooms from the start to the goal.
    pub longest_path: Vec<usize>,
}

/// Rooms that lie together.
#[derive(Clone, Debug, PartialEq)]
pub struct Cluster {
    /// Its place among the recipe's clusters.
    pub kind: usize,
    /// Its rooms.
    pub rooms: Range<usize>,
    /// The rectangle round them.
    pub bounds: Rect,
}

/// One room.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Room {
    /// Its cluster.
    pub cluster: usize,
    /// Its place among that cluster's kinds of room.
    pub kind: usize,
    /// Its walls.
    pub rect: Rect,
    /// The height of its floor.
    pub floor: i32,
    /// From its floor to its ceiling.
    pub height: i32,
    /// Where corridors meet it.
    pub doors: Vec<Door>,
}

/// The way from one room to another.
#[derive(Clone, Debug, PartialEq)]
pub struct Corridor {
    /// The rooms at its first and its last point.
    pub rooms: [usize; 2],
    /// Whether it is extra to the spanning tree.
    pub is_loop: bool,
    /// Its middle line: a door, each corner, and the other door.
    pub points: Vec<IVec2>,
}

/// Where a corridor meets a room.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Door {
    /// The middle of its threshold.
    pub position: IVec3,
    /// The side of the room that it is in, which has no width.
    pub edge: Rect,
    /// The corridor behind it.
    pub corridor: usize,
}

impl Room {
    /// A point of its air, at the height of someone standing in the middle.
    pub fn centre(&self) -> IVec3 {
        lifted(self.rect.centre(), self.floor + 32)
    }
}

/// The point at a height over a point of the plan.
pub(crate) fn lifted(point: IVec2, height: i32) -> IVec3 {
    IVec3::new(point.x, height, point.y)
}

impl Layout {
    /// The rectangle round every room.
    pub fn bounds(&self) -> Rect {
        Rect::around(self.clusters.iter().map(|cluster| cluster.bounds))
    }

    /// What the recipe says of a cluster.
    pub fn cluster_kind(&self, cluster: usize) -> &ClusterKind {
        &self.recipe.clusters[self.clusters[cluster].kind]
    }

    /// What the recipe says of a room.
    pub fn room_kind(&self, room: &Room) -> &RoomKind {
        &self.cluster_kind(room.cluster).rooms[room.kind]
    }

    /// For each room, its place on the longest path, or -1.
    pub fn orders_on_longest_path(&self) -> Vec<i32> {
        let mut orders = vec![-1; self.rooms.len()];
        self.longest_path.iter().zip(0..).for_each(|(&room, order)| orders[room] = order);
        orders
    }

    /// Moves it east, by whole cells, until all that it builds is past `x`.
    pub fn move_east_of(&mut self, x: f64) -> Result<(), Impossible> {
        let cells = ((x - f64::from(self.extent().min.x)) / f64::from(self.recipe.cell)).ceil() + 1.0;
        let by = IVec2::X * cells.clamp(0.0, 4096.0) as i32 * self.recipe.cell;
        (0..self.clusters.len()).for_each(|cluster| self.move_cluster(cluster, by));
        self.corridors.iter_mut().flat_map(|corridor| &mut corridor.points).for_each(|point| *point += by);
        self.find_doors();
        self.check_extent().map_err(|_| Impossible("there is no room for it east of the level".into()))
    }

    /// The rectangle round all that it builds.
    pub(crate) fn extent(&self) -> Rect {
        let easing = self.clusters.iter().filter(|_| self.recipe.ground.is_some()).map(Cluster::easing);
        let all = Rect::around(easing.chain([self.bounds().grown(self.margin())]));
        Rect { min: all.min.max(IVec2::splat(-Self::REACH)), max: all.max.min(IVec2::splat(Self::REACH)) }
    }

    /// The room that the way down from open ground leads to. Nothing is further west, so nothing is in that way.
    pub(crate) fn mouth(&self) -> Option<usize> {
        self.recipe.ground.as_ref().and_then(|_| (0..self.rooms.len()).min_by_key(|&room| self.rooms[room].rect.min.x))
    }

    pub(crate) fn move_cluster(&mut self, cluster: usize, by: IVec2) {
        let cluster = &mut self.clusters[cluster];
        cluster.bounds = cluster.bounds.moved(by);
        self.rooms[cluster.rooms.clone()].iter_mut().for_each(|room| room.rect = room.rect.moved(by));
    }

    /// Gives each room a door where a corridor crosses one of its edges.
    pub(crate) fn find_doors(&mut self) {
        self.rooms.iter_mut().for_each(|room| room.doors.clear());
        for (corridor, Corridor { rooms, points, .. }) in self.corridors.iter().enumerate() {
            for (&room, at) in rooms.iter().zip([points[0], points[points.len() - 1]]) {
                let room = &mut self.rooms[room];
                let (mut edge, across) = (room.rect, usize::from(at.x != room.rect.min.x && at.x != room.rect.max.x));
                (edge.min[across], edge.max[across]) = (at[across], at[across]);
                room.doors.push(Door { position: lifted(at, room.floor), edge, corridor });
            }
        }
    }
}

impl Cluster {
    pub(crate) fn easing(&self) -> Rect {
        let easing = self.bounds.area().easing();
        Rect { min: easing.min.as_ivec2(), max: easing.max.as_ivec2() }
    }
}
