//! A square of posts.

use std::sync::Arc;

/// Cells along a tile's side. It has one more post, since each edge is also its neighbour's.
pub const TILE_CELLS: u32 = 64;

pub const SIDE: usize = TILE_CELLS as usize + 1;
pub const POSTS: usize = SIDE * SIDE;

pub type Heights = [i32; POSTS];
pub type Bytes = [u8; POSTS];

pub static LEVEL: Heights = [0; POSTS];

/// What is absent is zero at every post.
#[derive(Clone, Debug, Default)]
pub struct Tile {
    pub heights: Option<Arc<Heights>>,
    /// Layer 0 is not among them: it has whatever weight they leave.
    pub layers: Planes,
    pub channels: Planes,
}

impl Tile {
    pub fn heights(&self) -> &Heights {
        self.heights.as_deref().unwrap_or(&LEVEL)
    }

    pub fn heights_mut(&mut self) -> &mut Heights {
        Arc::make_mut(self.heights.get_or_insert_with(|| Arc::new(LEVEL)))
    }
}

/// A byte for each post, under each of some ids. They are in order.
#[derive(Clone, Debug, Default)]
pub struct Planes(Vec<(u8, Arc<Bytes>)>);

impl Planes {
    pub fn iter(&self) -> impl Iterator<Item = (u8, &Bytes)> {
        self.0.iter().map(|(id, bytes)| (*id, &**bytes))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (u8, &mut Bytes)> {
        self.0.iter_mut().map(|(id, bytes)| (*id, Arc::make_mut(bytes)))
    }

    pub fn get(&self, id: u8) -> Option<&Bytes> {
        self.iter().find_map(|(other, bytes)| (other == id).then_some(bytes))
    }

    /// The plane with this id, which is added if it is new.
    pub fn entry(&mut self, id: u8) -> &mut Bytes {
        let index = self.0.partition_point(|plane| plane.0 < id);
        if self.0.get(index).is_none_or(|plane| plane.0 != id) {
            self.0.insert(index, (id, Arc::new([0; POSTS])));
        }
        Arc::make_mut(&mut self.0[index].1)
    }

    pub fn drop_empty(&mut self) {
        self.0.retain(|(_, bytes)| **bytes != [0; POSTS]);
    }
}
