//! The grid of lightmap texels on one surface.

use glam::{DVec2, DVec3, IVec2, UVec2};

/// The fewest units a lightmap texel covers, whatever a face asks for.
pub const FINEST_LIGHTMAP_SCALE: f64 = 4.0;

/// The most texels along a chart's side. Five padded layers of this width fit across a page.
pub const LONGEST_CHART: u32 = 400;

/// A corner this many texels past a grid line is rounding, and earns no row of its own.
const ROUNDING: f64 = 1e-6;

/// A rectangle of texels, laid out in a surface's own plane.
///
/// Texels sit on the crossings of a grid that depends only on the plane and the scale, so coplanar neighbours share
/// it. The outermost ones are on or beyond the surface's edge, so filtering needs nothing from outside the chart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chart {
    /// The unit directions in which columns and rows count up.
    pub axes: [DVec3; 2],
    /// Units from one texel to the next.
    pub scale: f64,
    /// Which crossing of the plane's grid is this chart's first texel.
    pub first: IVec2,
    /// Columns and rows, two or more of each.
    pub size: UVec2,
}

impl Chart {
    /// The smallest chart that covers `points`, seen along the unit `normal`, at `scale` units a texel.
    pub fn covering(points: &[DVec3], normal: DVec3, scale: f64) -> Self {
        let across =
            if normal.y.abs() > 0.9 { DVec3::X.reject_from_normalized(normal) } else { DVec3::Y.cross(normal) };
        let across = across.normalize();
        let axes = [across, across.cross(normal)];
        let flat = points.iter().map(|point| DVec2::new(point.dot(axes[0]), point.dot(axes[1])));
        let low = flat.clone().reduce(DVec2::min).unwrap_or_default();
        let high = flat.reduce(DVec2::max).unwrap_or_default();
        let scale = scale.max(FINEST_LIGHTMAP_SCALE).max((high - low).max_element() / f64::from(LONGEST_CHART - 3));
        let first = (low / scale + ROUNDING).floor().as_ivec2();
        let last = (high / scale - ROUNDING).ceil().as_ivec2().max(first + 1);
        Self { axes, scale, first, size: (last - first + 1).as_uvec2() }
    }

    /// How many texels there are.
    pub fn texels(&self) -> usize {
        self.size.x as usize * self.size.y as usize
    }

    /// Where `point` falls on the grid. Whole numbers are texels, and the first is at zero.
    pub fn locate(&self, point: DVec3) -> DVec2 {
        DVec2::new(point.dot(self.axes[0]), point.dot(self.axes[1])) / self.scale - self.first.as_dvec2()
    }

    /// Like [`Self::locate`], but never outside the chart.
    pub fn locate_within(&self, point: DVec3) -> DVec2 {
        self.locate(point).clamp(DVec2::ZERO, (self.size - 1).as_dvec2())
    }

    /// The four texels round `point`, counted row by row, with their shares in bilinear filtering.
    pub fn filter(&self, point: DVec3) -> [(usize, f32); 4] {
        let at = self.locate_within(point);
        let cell = at.as_uvec2().min(self.size - 2);
        let [x, y] = (at - cell.as_dvec2()).as_vec2().to_array();
        let (index, width) = ((cell.y * self.size.x + cell.x) as usize, self.size.x as usize);
        [
            (index, (1.0 - x) * (1.0 - y)),
            (index + 1, x * (1.0 - y)),
            (index + width, (1.0 - x) * y),
            (index + width + 1, x * y),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slope_is_not_stretched() {
        let normal = DVec3::ONE.normalize();
        let corners = [DVec3::X * 300.0, DVec3::Y * 300.0, DVec3::Z * 300.0];
        let chart = Chart::covering(&corners, normal, 16.0);
        for (a, b) in [(0, 1), (1, 2), (2, 0)] {
            let texels = chart.locate(corners[a]).distance(chart.locate(corners[b]));
            assert!((texels * 16.0 - corners[a].distance(corners[b])).abs() < 1e-9);
            assert!(chart.locate(corners[a]).abs_diff_eq(chart.locate_within(corners[a]), 1e-5));
        }
    }

    #[test]
    fn coplanar_neighbours_share_a_grid() {
        let floor =
            |from, to| Chart::covering(&[DVec3::new(from, 0.0, 3.0), DVec3::new(to, 0.0, 90.0)], DVec3::Y, 16.0);
        let seam = DVec3::new(203.0, 0.0, 50.0);
        assert_eq!(floor(-7.0, 203.0).locate(seam).fract(), floor(203.0, 500.0).locate(seam).fract());
    }

    #[test]
    fn a_scale_is_never_too_fine_to_fit() {
        let wall = |length, scale| Chart::covering(&[DVec3::ZERO, DVec3::new(length, 64.0, 0.0)], DVec3::Z, scale);
        assert_eq!(wall(64.0, 0.0).size, UVec2::splat(17));
        assert!(wall(50_000.0, 4.0).size.x <= LONGEST_CHART);
    }
}
