//! The grid that everything snaps to.

use glam::DVec3;

/// The drawing plane and the step that lengths are rounded to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    /// The step, in units.
    pub size: f64,
    /// The height at which the grid lies in the 3D view.
    pub height: f64,
}

impl Default for Grid {
    fn default() -> Self {
        Self { size: 64.0, height: 0.0 }
    }
}

impl Grid {
    /// The steps that the keys 1 to 9 choose.
    pub const SIZES: [f64; 9] = [1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0, 128.0, 256.0];

    /// The multiple of the step that is nearest to `value`.
    pub fn snap(&self, value: f64) -> f64 {
        // Adding zero turns -0 into 0, which would otherwise show in labels.
        (value / self.size).round() * self.size + 0.0
    }

    /// The grid point that is nearest to `point`.
    pub fn snap_point(&self, point: DVec3) -> DVec3 {
        point.map(|value| self.snap(value))
    }

    /// Like [`Grid::snap`], but one of `stops` wins when it is nearer than the grid, or within `reach`.
    /// A grid that is coarse enough to aim at is never overruled from farther off.
    pub fn snap_with(&self, value: f64, stops: impl IntoIterator<Item = f64>, reach: f64) -> f64 {
        let (on_grid, reach) = (self.snap(value), if self.size > 1.5 * reach { 0.0 } else { reach });
        let off = |to: &f64| (to - value).abs();
        let nearest = stops.into_iter().min_by(|a, b| off(a).total_cmp(&off(b)));
        nearest.filter(|stop| off(stop) <= off(&on_grid).max(reach)).unwrap_or(on_grid)
    }
}
