//! Cutting convex solids with planes, and with each other.

use smallvec::SmallVec;

use super::{Convex, Corner, Signs};
use crate::geometry::point::Estimate;
use crate::geometry::{Bounds, Plane, Side};

impl Convex {
    /// The part behind `plane`, if that has a volume.
    pub fn clipped(self, plane: &Plane) -> Option<Self> {
        let mut signs = Signs::new();
        match self.sign_each(plane, &mut signs).side() {
            Side::Behind => Some(self),
            Side::Across => Some(self.part(*plane, &signs, -1)),
            Side::Front | Side::Within => None,
        }
    }

    /// What it shares with `other`, if that has a volume.
    pub fn intersection(&self, other: &Self) -> Option<Self> {
        other.planes.iter().try_fold(self.clone(), Self::clipped)
    }

    /// Appends convex pieces that make up all of it outside `cutter`. If the two share no volume, it appends
    /// nothing and returns false.
    pub fn subtract(&self, cutter: &Self, pieces: &mut Vec<Self>) -> bool {
        let mut crossing: SmallVec<&Plane, 16> = SmallVec::new();
        for plane in &cutter.planes {
            match self.side(plane) {
                Side::Behind => {}
                Side::Across => crossing.push(plane),
                Side::Front | Side::Within => return false,
            }
        }
        if crossing.len() > 1 && self.has_in_front(cutter) {
            return false;
        }
        let (start, mut rest, mut signs) = (pieces.len(), None, Signs::new());
        for (index, plane) in crossing.iter().enumerate() {
            let whole: &Self = rest.as_ref().unwrap_or(self);
            match whole.sign_each(plane, &mut signs).side() {
                Side::Behind => {}
                Side::Across => {
                    pieces.push(whole.part(plane.flipped(), &signs, 1));
                    rest = (index + 1 < crossing.len()).then(|| whole.part(**plane, &signs, -1));
                }
                Side::Front | Side::Within => {
                    pieces.truncate(start);
                    return false;
                }
            }
        }
        true
    }

    /// The part whose corners have the sign `keep`, closed by a new face on `cap`.
    ///
    /// Which corners stay is a coin toss to the processor, so the lists here grow by arithmetic and not by branches.
    fn part(&self, cap: Plane, signs: &[i8], keep: i8) -> Self {
        let (count, signs) = (self.corners.len(), &signs[..self.corners.len()]);
        let mut scratch = SmallVec::<u16, 160>::from([0; 160]);
        scratch.resize(scratch.len().max(5 * count + self.planes.len()), 0);
        let (kept, scratch) = scratch.split_at_mut(count);
        let (corner_numbers, scratch) = scratch.split_at_mut(count);
        let (cut_edges, plane_numbers) = scratch.split_at_mut(3 * count);
        let (mut kept_count, mut cut_count) = (0, 0);
        for (index, &sign) in signs.iter().enumerate() {
            (kept[kept_count], corner_numbers[index]) = (index as u16, kept_count as u16);
            kept_count += usize::from(sign == keep);
        }
        for &index in &kept[..kept_count] {
            let corner = &self.corners[usize::from(index)];
            for slot in 0..3 {
                plane_numbers[usize::from(corner.planes[slot])] = 1;
                cut_edges[cut_count] = 4 * index + slot as u16;
                cut_count += usize::from(signs[usize::from(corner.next[slot])] != keep);
            }
        }
        let planes = self.planes_in_use(plane_numbers, cap);
        let mut corners = Vec::with_capacity(kept_count + cut_count);
        corners.extend(kept[..kept_count].iter().map(|&index| {
            let old = self.corners[usize::from(index)];
            Corner { planes: renumbered(old.planes, plane_numbers), next: renumbered(old.next, corner_numbers), ..old }
        }));
        for &edge in &cut_edges[..cut_count] {
            let (index, slot) = (usize::from(edge / 4), usize::from(edge % 4));
            let (far, number) = (usize::from(self.corners[index].next[slot]), corners.len() as u16);
            let near = &mut corners[usize::from(corner_numbers[index])];
            let (left, right) = (near.planes[(slot + 1) % 3], near.planes[(slot + 2) % 3]);
            near.next[slot] = number;
            let point = match signs[far] {
                0 => self.corners[far].point(),
                _ => Estimate::meet([&planes[usize::from(left)], &planes[usize::from(right)], &cap]),
            };
            corners.push(Corner::new(point, [planes.len() as u16 - 1, right, left], [corner_numbers[index]; 3]));
        }
        join_rim(&mut corners, kept_count, plane_numbers);
        let bounds = Bounds::around(corners.iter().map(|corner| corner.at));
        Self { planes, corners, bounds }
    }

    /// The planes that have a 1 in `marks`, and then `cap`. Each mark becomes its plane's new number.
    fn planes_in_use(&self, marks: &mut [u16], cap: Plane) -> Vec<Plane> {
        let (mut planes, mut count) = (vec![cap; self.planes.len() + 1], 0);
        for (plane, mark) in self.planes.iter().zip(marks) {
            planes[usize::from(count)] = *plane;
            (count, *mark) = (count + *mark, count);
        }
        planes.truncate(count.into());
        planes.push(cap);
        planes
    }
}

#[inline]
fn renumbered([a, b, c]: [u16; 3], numbers: &[u16]) -> [u16; 3] {
    [numbers[usize::from(a)], numbers[usize::from(b)], numbers[usize::from(c)]]
}

/// Joins the corners from `first` on, which are those of a new face, to each other. `scratch` has a place per side.
fn join_rim(corners: &mut [Corner], first: usize, scratch: &mut [u16]) {
    for (index, corner) in corners.iter().enumerate().skip(first) {
        scratch[usize::from(corner.planes[1])] = index as u16;
    }
    for index in first..corners.len() {
        let neighbour = scratch[usize::from(corners[index].planes[2])];
        corners[index].next[1] = neighbour;
        corners[usize::from(neighbour)].next[2] = index as u16;
    }
}
