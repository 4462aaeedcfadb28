//! Moving, turning and copying the selection, and doing the same again.

use glam::{DAffine3, DMat3, DVec3};
use hammerite_core::{Bounds, Edit, Map, Motion, turn};

use crate::{Editor, Grid, Object, Selection};

/// What has been done to the selection since it was made.
#[derive(Default)]
struct Done {
    /// The motion, and whether it made a copy.
    motion: Option<(Motion, bool)>,
    /// The selection and map that it ended with.
    selection: Selection,
    map: Map,
}

impl Editor {
    fn motion_edit(&self, motion: Motion, copies: bool) -> Edit {
        let (objects, lock) = (self.selection().to_objects(), self.texture_lock);
        if copies {
            Edit::Duplicate { objects, step: motion, count: 1, lock }
        } else {
            Edit::Transform { objects, motion, lock }
        }
    }

    /// Shows the selection, or a copy of it, after `motion`.
    pub fn preview_motion(&mut self, motion: Motion, copies: bool) {
        if motion.affine == DAffine3::IDENTITY {
            self.revert();
        } else {
            self.preview(Ok(self.motion_edit(motion, copies)));
        }
    }

    /// Commits what [`Editor::preview_motion`] showed, and remembers it for Repeat.
    pub fn commit_motion(&mut self, label: &str) {
        let (mut motion, mut copies) = match self.previewed() {
            Some(Edit::Transform { motion, .. }) => (*motion, false),
            Some(Edit::Duplicate { step, .. }) => (*step, true),
            _ => {
                self.commit(label);
                return;
            }
        };
        // Making a copy and then putting it in its place repeat as one action.
        if let Some((earlier, true)) = self.last_motion().filter(|_| !copies) {
            (motion.affine, copies) = (motion.affine * earlier.affine, true);
        }
        if self.commit(label) {
            let (selection, map) = (self.selection().clone(), self.map().clone());
            self.select(selection.clone());
            *self.state_mut() = Done { motion: Some((motion, copies)), selection, map };
        }
    }

    /// Applies `motion` to the selection, or to a copy of it, as one undo step.
    pub fn transform_selection(&mut self, label: &str, motion: Motion, copies: bool) {
        self.revert();
        self.preview(Ok(self.motion_edit(motion, copies)));
        self.commit_motion(label);
    }

    /// The motion that left the selection as it is now.
    fn last_motion(&self) -> Option<(Motion, bool)> {
        self.state::<Done>()
            .filter(|done| done.map.is_same(self.map()) && done.selection.is_same(self.selection()))?
            .motion
    }

    /// The pivot of the turn that was just made. Turning on about it, and not about a new middle, never drifts.
    pub fn last_pivot(&self) -> Option<DVec3> {
        let (motion, _) = self.last_motion()?;
        let matrix = motion.affine.matrix3;
        let is_turn = matrix != DMat3::IDENTITY && (matrix * matrix.transpose()).abs_diff_eq(DMat3::IDENTITY, 1e-9);
        is_turn.then_some(motion.pivot)
    }

    /// Whether there is a move, turn or copy to repeat.
    pub fn can_repeat(&self) -> bool {
        !self.selection().objects.is_empty() && self.state::<Done>().is_some_and(|done| done.motion.is_some())
    }

    /// Does the last move, turn or copy again, to whatever is selected now.
    pub fn repeat(&mut self) {
        if let Some((motion, copies)) = self.state_mut::<Done>().motion {
            self.transform_selection("Repeat", motion, copies);
        }
    }

    /// Turns the selection a quarter about a world axis, such that what was on the grid stays on it.
    pub fn quarter_turn(&mut self, axis: DVec3) {
        let Some(bounds) = self.selection_bounds() else { return };
        let pivot = self.last_pivot().unwrap_or_else(|| grid_keeping_pivot(bounds, self.grid));
        self.transform_selection("Turn", Motion::about(turn(axis, 90.0), pivot), false);
    }

    /// Mirrors the selection in its middle.
    pub fn flip(&mut self, across: DVec3) {
        let Some(bounds) = self.selection_bounds() else { return };
        self.apply("Flip", &Edit::Flip { objects: self.selection().to_objects(), across, about: bounds.centre() });
    }

    /// Moves each selected object, or group, by what `by` makes of its box.
    pub fn move_each(&mut self, label: &str, by: impl Fn(Bounds) -> DVec3) {
        let mut units = std::collections::BTreeMap::<_, Vec<Object>>::new();
        for &object in &self.selection().objects {
            units.entry(self.unit_of(object)).or_default().push(object);
        }
        let moved = |objects: Vec<Object>| {
            let bounds = objects.iter().fold(Bounds::EMPTY, |all, object| all.union(&self.object_bounds(*object)));
            let (objects, lock) = (Object::sorted(objects), self.texture_lock);
            (!bounds.is_empty()).then(|| Edit::Transform { objects, motion: Motion::translation(by(bounds)), lock })
        };
        let edits = units.into_values().filter_map(moved).collect();
        self.apply(label, &Edit::All(edits));
    }

    /// Lines the selected objects up along `axis`: by their low sides at 0, their middles at 0.5, their high sides at 1.
    pub fn align(&mut self, axis: usize, side: f64) {
        let Some(all) = self.selection_bounds() else { return };
        let mark = |bounds: Bounds| bounds.min + side * bounds.size();
        self.move_each("Align", |one| DVec3::AXES[axis] * (mark(all) - mark(one)));
    }
}

/// The point nearest to the middle of `bounds` that is a crossing of the grid or the middle of a cell.
/// For something finer than the grid, a grid that it does lie on is used.
fn grid_keeping_pivot(bounds: Bounds, grid: Grid) -> DVec3 {
    let grids = Grid::SIZES.into_iter().rev().filter(|size| *size <= grid.size).map(|size| Grid { size, ..grid });
    let holds = |grid: &Grid| [bounds.min, bounds.max].iter().all(|corner| grid.snap_point(*corner) == *corner);
    let centre = bounds.centre();
    let Some(grid) = grids.into_iter().find(holds) else { return centre };
    let [crossing, middle] = [0.0, 0.5 * grid.size].map(|half| grid.snap_point(centre - half) + half);
    let level = |point: DVec3| (point - centre).abs().dot(DVec3::new(1.0, 0.25, 1.0));
    if level(middle) < level(crossing) { middle } else { crossing }
}
