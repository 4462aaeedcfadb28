//! Finds room for charts on the pages of the lightmap.

use std::cmp::Reverse;

use glam::UVec2;
use rustc_hash::FxHashMap;

/// The width and height of a page, in texels.
pub const PAGE_SIZE: u32 = 2048;

/// A rectangle of the atlas.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AtlasPlace {
    /// Counted from zero.
    pub page: u32,
    /// The top left texel.
    pub corner: UVec2,
    /// Columns and rows.
    pub size: UVec2,
}

/// Shelves of rectangles. Placing or freeing one takes constant time and moves no other.
#[derive(Clone, Debug, Default)]
pub struct Atlas {
    /// How many rows of each page are shelved.
    rows: Vec<u32>,
    /// What is left of the newest shelf of each height.
    shelves: FxHashMap<u32, AtlasPlace>,
    /// Freed places by their rounded size, which a dragged brush asks for again and again.
    freed: FxHashMap<UVec2, Vec<AtlasPlace>>,
}

/// Rounds up by less than a sixteenth, so that few different sizes occur.
fn rounded(size: UVec2) -> UVec2 {
    size.map(|side| side.next_multiple_of((side.next_power_of_two() / 32).max(1)))
}

impl Atlas {
    /// Packs rectangles afresh and tightly. Their places come back in the order given.
    pub fn pack(sizes: &[UVec2]) -> (Self, Vec<AtlasPlace>) {
        let mut order: Vec<usize> = (0..sizes.len()).collect();
        order.sort_by_key(|&index| Reverse((rounded(sizes[index]).y, sizes[index].x)));
        let (mut atlas, mut places) = (Self::default(), vec![AtlasPlace::default(); sizes.len()]);
        let mut shelf = AtlasPlace::default();
        for index in order {
            places[index] = atlas.place_on(&mut shelf, sizes[index]);
        }
        (atlas, places)
    }

    /// Finds room for one more rectangle, no larger than a page.
    pub fn place(&mut self, size: UVec2) -> AtlasPlace {
        let room = rounded(size);
        if let Some(place) = self.freed.get_mut(&room).and_then(Vec::pop) {
            return AtlasPlace { size, ..place };
        }
        let mut shelf = self.shelves.get(&room.y).copied().unwrap_or_default();
        let place = self.place_on(&mut shelf, size);
        self.shelves.insert(room.y, shelf);
        place
    }

    /// Gives a place back.
    pub fn free(&mut self, place: AtlasPlace) {
        self.freed.entry(rounded(place.size)).or_default().push(place);
    }

    /// How many rows of each page are in use.
    pub fn rows(&self) -> &[u32] {
        &self.rows
    }

    fn place_on(&mut self, shelf: &mut AtlasPlace, size: UVec2) -> AtlasPlace {
        let room = rounded(size);
        if shelf.size.x < room.x {
            *shelf = self.new_shelf(room.y);
        }
        let place = AtlasPlace { size, ..*shelf };
        shelf.corner.x += room.x;
        shelf.size.x -= room.x;
        place
    }

    fn new_shelf(&mut self, height: u32) -> AtlasPlace {
        let page = self.rows.iter().position(|used| used + height <= PAGE_SIZE).unwrap_or_else(|| {
            self.rows.push(0);
            self.rows.len() - 1
        });
        let corner = UVec2::new(0, self.rows[page]);
        self.rows[page] += height;
        AtlasPlace { page: page as u32, corner, size: UVec2::new(PAGE_SIZE, height) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn any_size(random: &mut fastrand::Rng) -> UVec2 {
        let longest = if random.u8(..10) == 0 { 300 } else { 30 };
        UVec2::new(random.u32(4..longest), random.u32(4..longest))
    }

    fn assert_apart(places: &[AtlasPlace]) {
        for (index, a) in places.iter().enumerate() {
            assert!((a.corner + a.size).max_element() <= PAGE_SIZE);
            for b in places[..index].iter().filter(|b| b.page == a.page) {
                assert!(a.corner.cmpge(b.corner + b.size).any() || b.corner.cmpge(a.corner + a.size).any());
            }
        }
    }

    #[test]
    fn a_fresh_pack_is_tight_and_spills_onto_further_pages() {
        let mut random = fastrand::Rng::with_seed(1);
        let sizes: Vec<UVec2> = (0..3000).map(|_| any_size(&mut random)).collect();
        let (atlas, places) = Atlas::pack(&sizes);
        assert_apart(&places);
        assert!(atlas.rows().len() > 1);
        let used: u32 = sizes.iter().map(|size| size.element_product()).sum();
        assert!(f64::from(used) > 0.85 * f64::from(atlas.rows().iter().sum::<u32>() * PAGE_SIZE));
    }

    #[test]
    fn places_stay_apart_through_edits_and_are_used_again() {
        let mut random = fastrand::Rng::with_seed(2);
        let (mut atlas, mut places) = Atlas::pack(&[UVec2::splat(9); 500]);
        for _ in 0..2000 {
            atlas.free(places.swap_remove(random.usize(..places.len())));
            places.push(atlas.place(any_size(&mut random)));
        }
        assert_apart(&places);
        let rows = atlas.rows().to_vec();
        for place in places {
            atlas.free(place);
            atlas.place(place.size);
        }
        assert_eq!(atlas.rows(), rows);
    }
}
