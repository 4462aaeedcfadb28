//! The heights, layer weights and channels of every post.

use std::ops::RangeInclusive;
use std::sync::Arc;

use xxhash_rust::xxh3::Xxh3;

use crate::Refusal;
use crate::tile::{LEVEL, POSTS, Planes, SIDE, TILE_CELLS, Tile};

/// How many posts there are, and how far apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    posts: [u32; 2],
    spacing_mm: u32,
}

impl Grid {
    /// The most posts along a side.
    pub const MOST_POSTS: u32 = 8193;
    /// The most millimetres from one post to the next.
    pub const WIDEST_SPACING_MM: u32 = 1_000_000;

    /// A grid within those limits.
    pub fn new(posts: [u32; 2], spacing_mm: u32) -> Result<Self, Refusal> {
        if posts.iter().any(|side| !(2..=Self::MOST_POSTS).contains(side)) {
            Err(Refusal::Posts(posts.into()))
        } else if !(1..=Self::WIDEST_SPACING_MM).contains(&spacing_mm) {
            Err(Refusal::Spacing(spacing_mm))
        } else {
            Ok(Self { posts, spacing_mm })
        }
    }

    /// Posts along X and Y.
    pub fn posts(&self) -> [u32; 2] {
        self.posts
    }

    /// Cells along X and Y, which is also the last post.
    pub fn cells(&self) -> [u32; 2] {
        self.posts.map(|posts| posts - 1)
    }

    /// Millimetres from one post to the next.
    pub fn spacing_mm(&self) -> u32 {
        self.spacing_mm
    }

    /// Every post.
    pub fn all(&self) -> Posts {
        Posts { first: [0, 0], last: self.cells() }
    }

    pub(crate) fn tiles(&self) -> [u32; 2] {
        self.cells().map(|cells| cells.div_ceil(TILE_CELLS))
    }

    /// The tiles that hold any of `posts`.
    pub(crate) fn tiles_of(&self, posts: Posts) -> impl Iterator<Item = [u32; 2]> + Clone + use<> {
        let first = posts.first.map(|post| post.saturating_sub(1) / TILE_CELLS);
        let last = [0, 1].map(|axis| (posts.last[axis] / TILE_CELLS).min(self.tiles()[axis] - 1));
        Posts { first, last }.iter()
    }
}

/// A rectangle of posts, with both its ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Posts {
    /// The lowest column and row.
    pub first: [u32; 2],
    /// The highest.
    pub last: [u32; 2],
}

impl Posts {
    pub(crate) fn of_tile(tile: [u32; 2]) -> Self {
        Self { first: tile.map(|at| at * TILE_CELLS), last: tile.map(|at| (at + 1) * TILE_CELLS) }
    }

    /// Its columns, or its rows.
    pub fn along(&self, axis: usize) -> RangeInclusive<u32> {
        self.first[axis]..=self.last[axis]
    }

    /// Each post, row by row.
    pub fn iter(self) -> impl Iterator<Item = [u32; 2]> + Clone {
        self.along(1).flat_map(move |row| self.along(0).map(move |column| [column, row]))
    }

    /// The posts that are in both.
    pub fn intersection(&self, other: &Self) -> Option<Self> {
        let first = [0, 1].map(|axis| self.first[axis].max(other.first[axis]));
        let last = [0, 1].map(|axis| self.last[axis].min(other.last[axis]));
        (first[0] <= last[0] && first[1] <= last[1]).then_some(Self { first, last })
    }

    /// With `margin` more posts on each side, but none before the first.
    pub fn grown(&self, margin: u32) -> Self {
        Self { first: self.first.map(|at| at.saturating_sub(margin)), last: self.last.map(|at| at + margin) }
    }
}

type Row = Vec<Option<Arc<Tile>>>;

/// Every post of a terrain. A clone is cheap and shares its tiles, and a tile that no dab has touched does not exist.
///
/// A post past the last reads as the last.
#[derive(Clone)]
pub struct Field {
    grid: Grid,
    rows: Arc<Vec<Arc<Row>>>,
}

impl Field {
    /// Level ground at height 0, all of layer 0.
    pub fn new(grid: Grid) -> Self {
        let [columns, rows] = grid.tiles().map(|count| count as usize);
        Self { grid, rows: Arc::new(std::iter::repeat_n(Arc::new(vec![None; columns]), rows).collect()) }
    }

    /// Its posts.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The height of a post, in millimetres.
    #[inline]
    pub fn height(&self, post: [u32; 2]) -> i32 {
        let (tile, index) = self.locate(post);
        tile.map_or(0, |tile| tile.heights()[index])
    }

    /// Appends the heights at `columns` of one row. It is far quicker than asking for each.
    pub fn extend_with_row(&self, heights: &mut Vec<i32>, row: u32, columns: &[u32]) {
        self.extend_with(heights, row, columns, |tile, line| line_of(tile.map_or(&LEVEL, Tile::heights), line));
    }

    /// The same for the weights of a layer.
    pub fn extend_with_weights(&self, weights: &mut Vec<u8>, row: u32, columns: &[u32], layer: u8) {
        self.extend_with(weights, row, columns, |tile, line| {
            let mut planes = tile.into_iter().flat_map(|tile| tile.layers.iter());
            if layer != 0 {
                return planes.find(|(id, _)| *id == layer).map_or([0; SIDE], |(_, plane)| line_of(plane, line));
            }
            planes.fold([u8::MAX; SIDE], |mut rest, (_, plane)| {
                rest.iter_mut().zip(line_of(plane, line)).for_each(|(rest, weight)| *rest = rest.wrapping_sub(weight));
                rest
            })
        });
    }

    /// `read` gives one line of a tile.
    #[inline]
    fn extend_with<T: Copy>(
        &self,
        values: &mut Vec<T>,
        row: u32,
        mut columns: &[u32],
        read: impl Fn(Option<&Tile>, usize) -> [T; SIDE],
    ) {
        let last = self.grid.cells()[0];
        while let Some(column) = columns.first().map(|&column| column.min(last)) {
            let (tile, index) = self.locate([column, row]);
            let (line, left, before) = (read(tile, index / SIDE), column - (index % SIDE) as u32, values.len());
            values.extend(columns.iter().map_while(|&at| line.get(at.min(last).wrapping_sub(left) as usize)));
            columns = &columns[values.len() - before..];
        }
    }

    /// The weight of a material layer at a post. The weights of all layers add up to 255.
    pub fn weight(&self, post: [u32; 2], layer: u8) -> u8 {
        let (tile, index) = self.locate(post);
        let planes = tile.into_iter().flat_map(|tile| tile.layers.iter());
        match layer {
            0 => u8::MAX - planes.map(|(_, weights)| weights[index]).sum::<u8>(),
            _ => tile.and_then(|tile| tile.layers.get(layer)).map_or(0, |weights| weights[index]),
        }
    }

    /// The value of a channel at a post.
    pub fn channel(&self, post: [u32; 2], channel: u8) -> u8 {
        let (tile, index) = self.locate(post);
        tile.and_then(|tile| tile.channels.get(channel)).map_or(0, |values| values[index])
    }

    /// The layers that may have weight among `posts`, in order. The first is always 0.
    pub fn layers_among(&self, posts: Posts) -> Vec<u8> {
        let tiles = self.grid.tiles_of(posts).filter_map(|at| self.tile(at));
        let mut layers: Vec<u8> = tiles.flat_map(|tile| tile.layers.iter()).map(|(id, _)| id).chain([0]).collect();
        layers.sort_unstable();
        layers.dedup();
        layers
    }

    /// The lowest and the highest height among `posts`.
    pub fn extremes(&self, posts: Posts) -> [i32; 2] {
        let Some(posts) = posts.intersection(&self.grid.all()) else { return [0, 0] };
        let (mut low, mut high) = (i32::MAX, i32::MIN);
        for at in self.grid.tiles_of(posts) {
            let Some(part) = Posts::of_tile(at).intersection(&posts) else { continue };
            let Some(tile) = self.tile(at) else {
                (low, high) = (low.min(0), high.max(0));
                continue;
            };
            for row in part.along(1) {
                let [start, end] = [part.first[0], part.last[0]].map(|column| index_in(at, [column, row]));
                for &height in &tile.heights()[start..=end] {
                    (low, high) = (low.min(height), high.max(height));
                }
            }
        }
        [low, high]
    }

    /// The posts of each tile that is not shared with `old`, which must have the same grid.
    pub fn changes_since(&self, old: &Self) -> Vec<Posts> {
        let mut changed = Vec::new();
        let rows = (0..).zip(self.rows.iter().zip(old.rows.iter()));
        for (row, (new, old)) in rows.filter(|(_, (new, old))| !Arc::ptr_eq(new, old)) {
            let differs = |(new, old): (&Option<Arc<Tile>>, &Option<Arc<Tile>>)| {
                new.as_ref().map(Arc::as_ptr) != old.as_ref().map(Arc::as_ptr)
            };
            let columns = (0..).zip(new.iter().zip(old.iter())).filter(|(_, pair)| differs(*pair));
            changed.extend(columns.map(|(column, _)| Posts::of_tile([column, row])));
        }
        changed
    }

    /// Whether the heights and weights among `posts` are those of `other`, which must have the same grid.
    pub fn shows_as(&self, other: &Self, posts: Posts) -> bool {
        let untouched = Tile::default();
        self.grid.tiles_of(posts).all(|at| {
            let [this, that] = [self, other].map(|field| field.tile(at).unwrap_or(&untouched));
            let Some(part) = Posts::of_tile(at).intersection(&posts).filter(|_| !std::ptr::eq(this, that)) else {
                return true;
            };
            part.along(1).all(|row| {
                let line = index_in(at, [part.first[0], row])..index_in(at, [part.last[0], row]) + 1;
                let [these, those] = [this, that].map(|tile| {
                    let lines = tile.layers.iter().map(|(id, weights)| (id, &weights[line.clone()]));
                    lines.filter(|(_, weights)| weights.iter().any(|&weight| weight > 0))
                });
                this.heights()[line.clone()] == that.heights()[line.clone()] && these.eq(those)
            })
        })
    }

    /// How many tiles take up memory.
    pub fn tile_count(&self) -> usize {
        self.rows.iter().flat_map(|row| row.iter().flatten()).count()
    }

    /// A hash of the grid and of every height, weight and channel. It does not depend on how they came about.
    pub fn digest(&self) -> u64 {
        let mut hash = Xxh3::new();
        let [columns, rows] = self.grid.posts;
        hash.update([columns, rows, self.grid.spacing_mm].map(u32::to_le_bytes).as_flattened());
        for (at, tile) in self.grid.tiles_of(self.grid.all()).filter_map(|at| Some((at, self.tile(at)?))) {
            let mut plane = |name: [u8; 2], bytes: &[u8]| {
                hash.update(&[at[0] as u8, at[1] as u8, name[0], name[1]]);
                hash.update(bytes);
            };
            if *tile.heights() != LEVEL {
                plane([0, 0], tile.heights().map(i32::to_le_bytes).as_flattened());
            }
            for (family, planes) in [(1, &tile.layers), (2, &tile.channels)] {
                let used = Planes::iter(planes).filter(|(_, bytes)| **bytes != [0; POSTS]);
                used.for_each(|(id, bytes)| plane([family, id], bytes));
            }
        }
        hash.digest()
    }

    #[inline]
    fn locate(&self, post: [u32; 2]) -> (Option<&Tile>, usize) {
        let cells = self.grid.cells();
        let post = [0, 1].map(|axis| post[axis].min(cells[axis]));
        let at = [0, 1].map(|axis| post[axis].min(cells[axis] - 1) / TILE_CELLS);
        (self.tile(at), index_in(at, post))
    }

    #[inline]
    fn tile(&self, [column, row]: [u32; 2]) -> Option<&Tile> {
        self.rows[row as usize][column as usize].as_deref()
    }

    pub(crate) fn slot(&mut self, [column, row]: [u32; 2]) -> &mut Option<Arc<Tile>> {
        &mut Arc::make_mut(&mut Arc::make_mut(&mut self.rows)[row as usize])[column as usize]
    }
}

impl std::fmt::Debug for Field {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Field").field("grid", &self.grid).finish_non_exhaustive()
    }
}

#[inline]
fn line_of<T: Copy>(plane: &[T; POSTS], line: usize) -> [T; SIDE] {
    plane.as_chunks().0[line]
}

/// Where in the planes of the tile `at` a post is.
#[inline]
pub fn index_in(at: [u32; 2], post: [u32; 2]) -> usize {
    (post[1] - at[1] * TILE_CELLS) as usize * SIDE + (post[0] - at[0] * TILE_CELLS) as usize
}
