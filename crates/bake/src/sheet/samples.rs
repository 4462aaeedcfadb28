//! Finds for each texel a point to measure its light from: one that is in the air, outside opaque detail, and joined
//! to the surface by a clear path. That is what prevents leaks and black rims.

use glam::{DVec2, DVec3, Vec3};
use hammerite_core::World;

use super::{Sheet, Smoothing};
use crate::trace::{Hit, Scene};

/// How a sample relates to its texel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    /// It is at its texel, on the surface.
    Inside,
    /// Its texel is past the surface's edge, or buried.
    Moved,
    /// There is none: the texel is far from the surface, or buried deep.
    Missing,
}

#[derive(Clone, Default)]
pub(crate) struct Samples {
    pub points: Vec<Vec3>,
    pub standings: Vec<Standing>,
    /// Empty unless the surface is smooth.
    pub normals: Vec<Vec3>,
    /// For each sample that is not over the surface, in the order of their texels, a point that is.
    footholds: Vec<(u32, Vec3)>,
    /// How far samples keep from walls.
    pub clearance: f32,
}

/// A texel farther than this from the surface is never filtered with.
const FILTER_REACH: f64 = 1.42;

impl Samples {
    pub fn new(sheet: &Sheet, world: &World, scene: &Scene, smoothing: &Smoothing) -> Self {
        let clearance = (sheet.bounds().tolerance() * 4.0).max(0.05);
        let (texels, normal) = (sheet.chart.texels(), sheet.normal());
        let outline = Outline::new(sheet, f64::from(clearance));
        let placer = Placer { sheet, world, scene, clearance };
        let mut samples = Self {
            points: vec![Vec3::ZERO; texels],
            standings: vec![Standing::Missing; texels],
            clearance,
            ..Self::default()
        };
        let corner_normals = smoothing.normals(sheet);
        if !corner_normals.is_empty() {
            samples.normals = vec![normal; texels];
        }
        let mut known_clear = None;
        for (texel, (distance, triangle)) in outline.nearest_triangles().into_iter().enumerate() {
            if distance > FILTER_REACH {
                continue;
            }
            let wanted = outline.texel(texel);
            let nearest = outline.nearest_within(triangle, wanted);
            let Some(foothold) = placer.clear_of_detail(placer.lifted(nearest), known_clear) else { continue };
            known_clear = Some(foothold);
            let wanted_point = placer.lifted(wanted);
            let point = if foothold == wanted_point { foothold } else { placer.approach(foothold, wanted_point) };
            let corner = outline.corner_at(texel);
            let point = corner.and_then(|corner| placer.off_outer_corner(corner, outline.aside())).unwrap_or(point);
            samples.points[texel] = point;
            samples.standings[texel] =
                if foothold == wanted_point && foothold == point { Standing::Inside } else { Standing::Moved };
            samples.footholds.extend((foothold != point).then_some((texel as u32, foothold)));
            if !corner_normals.is_empty() {
                samples.normals[texel] =
                    outline.blended_normal(triangle, sheet.chart.locate(point.as_dvec3()), &corner_normals);
            }
        }
        samples.shrink();
        samples
    }

    /// Gives back the room that its lists did not fill.
    pub fn shrink(&mut self) {
        self.points.shrink_to_fit();
        self.standings.shrink_to_fit();
        self.normals.shrink_to_fit();
        self.footholds.shrink_to_fit();
    }

    #[inline]
    pub fn has(&self, texel: usize) -> bool {
        self.standings.get(texel).is_some_and(|&standing| standing != Standing::Missing)
    }

    /// The point over the surface that a texel's sample was reached from.
    pub fn foothold(&self, texel: usize) -> Vec3 {
        let found = (self.standings[texel] == Standing::Moved)
            .then(|| self.footholds.binary_search_by_key(&(texel as u32), |entry| entry.0));
        found.and_then(Result::ok).map_or(self.points[texel], |index| self.footholds[index].1)
    }
}

/// A surface's triangles, in texels of its chart.
struct Outline<'a> {
    sheet: &'a Sheet,
    points: Vec<DVec2>,
    /// The clearance, in texels.
    clearance: f64,
}

impl<'a> Outline<'a> {
    fn new(sheet: &'a Sheet, clearance: f64) -> Self {
        let points = sheet.surface().points.iter().map(|&point| sheet.chart.locate(point)).collect();
        Self { sheet, points, clearance: clearance / sheet.chart.scale }
    }

    /// Levels are built on the same grid as texels are, so samples stand this far off it: never on a wall's plane.
    fn aside(&self) -> DVec2 {
        DVec2::new(1.07, 1.61) * self.clearance
    }

    fn texel(&self, texel: usize) -> DVec2 {
        let width = self.sheet.chart.size.x as usize;
        DVec2::new((texel % width) as f64, (texel / width) as f64) + self.aside()
    }

    /// The corner of the surface that a texel is right on.
    fn corner_at(&self, texel: usize) -> Option<DVec2> {
        let at = self.texel(texel) - self.aside();
        self.points.iter().copied().find(|point| point.abs_diff_eq(at, 1e-4))
    }

    fn corners(&self, triangle: usize) -> [DVec2; 3] {
        self.sheet.surface().triangles[triangle].map(|corner| self.points[corner as usize])
    }

    /// For each texel, the distance to the surface and the triangle that is so near.
    fn nearest_triangles(&self) -> Vec<(f64, usize)> {
        let size = self.sheet.chart.size;
        let mut nearest = vec![(f64::INFINITY, 0); self.sheet.chart.texels()];
        for triangle in 0..self.sheet.surface().triangles.len() {
            let corners @ [a, b, c] = self.corners(triangle);
            let (low, high) =
                ((a.min(b).min(c) + 1e-6).as_uvec2(), (a.max(b).max(c) - 1e-6).ceil().as_uvec2().min(size - 1));
            for texel in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| (y * size.x + x) as usize)) {
                if nearest[texel].0 > 0.0 {
                    let at = self.texel(texel);
                    let distance = nearest_on_triangle(corners, at).distance(at);
                    if distance < nearest[texel].0 {
                        nearest[texel] = (distance, triangle);
                    }
                }
            }
        }
        nearest
    }

    /// `at` itself if it is on the triangle, and otherwise the nearest point that is well inside.
    fn nearest_within(&self, triangle: usize, at: DVec2) -> DVec2 {
        let corners @ [a, b, c] = self.corners(triangle);
        if nearest_on_triangle(corners, at) == at {
            return at;
        }
        let sides = [b.distance(c), c.distance(a), a.distance(b)];
        let perimeter = sides.iter().sum::<f64>().max(1e-12);
        let centre = (a * sides[0] + b * sides[1] + c * sides[2]) / perimeter;
        let shrink = (self.clearance * perimeter / (b - a).perp_dot(c - a).abs()).min(1.0);
        nearest_on_triangle(corners.map(|corner| corner.lerp(centre, shrink)), at)
    }

    /// Past the edge the normal goes on turning, so that filtering gives the neighbour's light along that edge.
    fn blended_normal(&self, triangle: usize, at: DVec2, normals: &[Vec3]) -> Vec3 {
        let corners = self.corners(triangle);
        let [a, b, c] = self.sheet.surface().triangles[triangle].map(|corner| normals[corner as usize]);
        let blend = |at| {
            let shares = barycentric(corners, at).as_vec3();
            a * shares.x + b * shares.y + c * shares.z
        };
        let edge = blend(nearest_on_triangle(corners, at));
        (edge + (blend(at) - edge).clamp_length_max(0.6)).normalize_or(self.sheet.normal())
    }
}

fn barycentric([a, b, c]: [DVec2; 3], at: DVec2) -> DVec3 {
    let areas = DVec3::new((b - at).perp_dot(c - at), (c - at).perp_dot(a - at), (a - at).perp_dot(b - at));
    areas / areas.element_sum()
}

fn nearest_on_triangle(corners @ [a, b, c]: [DVec2; 3], at: DVec2) -> DVec2 {
    if barycentric(corners, at).cmpge(DVec3::splat(-1e-9)).all() {
        return at;
    }
    let on_edge = |from: DVec2, to: DVec2| {
        from.lerp(to, ((at - from).dot(to - from) / from.distance_squared(to).max(1e-20)).clamp(0.0, 1.0))
    };
    let nearer = |a: DVec2, b: DVec2| if a.distance_squared(at) <= b.distance_squared(at) { a } else { b };
    nearer(nearer(on_edge(a, b), on_edge(b, c)), on_edge(c, a))
}

struct Placer<'a> {
    sheet: &'a Sheet,
    world: &'a World,
    scene: &'a Scene,
    clearance: f32,
}

impl Placer<'_> {
    fn lifted(&self, at: DVec2) -> Vec3 {
        (self.sheet.point_at(at.x, at.y) + self.sheet.surface().normal * f64::from(self.clearance)).as_vec3()
    }

    /// As far from `from` toward `to` as the air allows.
    fn walk(&self, from: Vec3, to: Vec3) -> Vec3 {
        let (direction, distance) = (to - from).normalize_and_length();
        let limit = distance + self.clearance;
        let hit = self.scene.cast_one(from, direction, limit);
        if hit.distance < limit { from + direction * (hit.distance - 2.0 * self.clearance).max(0.0) } else { to }
    }

    /// Like [`Self::walk`], but slides along a wall in the way, so that neighbours end up at the same point.
    fn approach(&self, from: Vec3, to: Vec3) -> Vec3 {
        let slide = |from: Vec3, axis: DVec3| {
            let step = (to - from).project_onto_normalized(axis.as_vec3());
            if step.length() > 8.0 * self.clearance { self.walk(from, from + step) } else { from }
        };
        self.sheet.chart.axes.into_iter().fold(self.walk(from, to), slide)
    }

    /// The floors that meet at a door's jamb would each stop on their own side of it, in different light. Where one of
    /// the four points round `corner` is buried, they all take the opposite one.
    fn off_outer_corner(&self, corner: DVec2, aside: DVec2) -> Option<Vec3> {
        let ways = [aside, -aside, aside.with_x(-aside.x), aside.with_y(-aside.y)];
        let mut buried = ways.into_iter().filter(|way| !self.world.is_clear(self.lifted(corner + way).as_dvec3()));
        buried.next().filter(|_| buried.next().is_none()).map(|way| self.lifted(corner - way))
    }

    /// Detail that casts no shadow buries nothing. A clear path from a clear point is cheaper to find than the
    /// compiler's answer.
    fn is_clear(&self, point: Vec3, known_clear: Option<Vec3>) -> bool {
        if known_clear.is_some_and(|known| known != point && self.walk(known, point) == point)
            || self.world.is_clear(point.as_dvec3())
        {
            return true;
        }
        let (normal, [across, down]) = (self.sheet.normal(), self.sheet.chart.axes.map(|axis| axis.as_vec3()));
        let mut hits = [Hit::MISS; 5];
        self.scene.cast(point, &[normal, across, -across, down, -down], crate::trace::FAR, &mut hits);
        hits.iter().all(|hit| hit.owner != Hit::NOTHING) && self.world.is_air(point.as_dvec3())
    }

    /// `point`, or if detail buries it, the nearest way out that is over the surface.
    fn clear_of_detail(&self, point: Vec3, known_clear: Option<Vec3>) -> Option<Vec3> {
        if self.is_clear(point, known_clear) {
            return Some(point);
        }
        let [across, down] = self.sheet.chart.axes.map(|axis| axis.as_vec3());
        let ways = [across, down, across + down, across - down, -across, -down, -across - down, down - across];
        let (limit, mut hits) = (self.sheet.chart.scale as f32, [Hit::MISS; 8]);
        self.scene.cast(point, &ways, limit, &mut hits);
        let exits = ways.iter().zip(hits).filter(|(_, hit)| hit.distance < limit && hit.owner == Hit::NOTHING);
        let mut exits: Vec<Vec3> =
            exits.map(|(way, hit)| point + way * (hit.distance + 2.0 * self.clearance)).collect();
        exits.sort_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)));
        exits.into_iter().find(|&exit| self.sheet.covers(exit) && self.is_clear(exit, None))
    }
}
