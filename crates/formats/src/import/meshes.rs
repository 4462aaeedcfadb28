//! Turns curved patches and displacements into triangles.

use glam::{DVec2, DVec3};
use hammerite_core::{Patch, TexelMap};

use super::source;
use crate::space::from_quake;

/// How far, in units, a patch's triangles may stray from its curve.
const SAG: f64 = 1.0;
const MOST_STEPS: usize = 16;
/// A patch of very many control points gets fewer steps, so that it has about this many rows at most.
const MOST_ROWS: usize = 256;

type Vertex = (DVec3, DVec2);

/// `size` is that of its texture. The rest of the patch is left at its defaults.
pub(super) fn curved(patch: &source::Patch, size: DVec2) -> Patch {
    let controls: Vec<Vertex> = patch.points.iter().map(|&(point, uv)| (from_quake(point), uv * size)).collect();
    let rows: Vec<Vec<Vertex>> = controls.chunks(patch.row_length).map(<[_]>::to_vec).collect();
    let columns = transposed(&subdivided(&rows, patch.steps.map(|steps| steps[1])));
    grid(&transposed(&subdivided(&columns, patch.steps.map(|steps| steps[0]))))
}

fn transposed(rows: &[Vec<Vertex>]) -> Vec<Vec<Vertex>> {
    (0..rows[0].len()).map(|column| rows.iter().map(|row| row[column]).collect()).collect()
}

/// Points along each row's chain of quadratic curves. All rows take the same steps.
fn subdivided(rows: &[Vec<Vertex>], fixed_steps: Option<usize>) -> Vec<Vec<Vertex>> {
    let mut points: Vec<Vec<Vertex>> = rows.iter().map(|row| vec![row[0]]).collect();
    let spans = rows[0].len() / 2;
    for start in (0..spans).map(|span| 2 * span) {
        let bulge = |row: &Vec<Vertex>| (row[start].0 - 2.0 * row[start + 1].0 + row[start + 2].0).length() / 4.0;
        let wanted = (rows.iter().map(bulge).fold(0.0, f64::max) / SAG).sqrt().min(MOST_STEPS as f64).ceil() as usize;
        // Powers of two, so that patches which share an edge mostly agree on it.
        let steps = fixed_steps.unwrap_or(wanted.next_power_of_two()).clamp(1, (MOST_ROWS / spans).min(2 * MOST_STEPS));
        for (row, points) in rows.iter().zip(&mut points) {
            points.extend((1..=steps).map(|step| on_curve(&row[start..start + 3], step as f64 / steps as f64)));
        }
    }
    points
}

fn on_curve(controls: &[Vertex], along: f64) -> Vertex {
    let weights = [(1.0 - along).powi(2), 2.0 * along * (1.0 - along), along * along];
    let weighted = || controls.iter().zip(weights);
    (
        weighted().map(|(control, weight)| control.0 * weight).sum(),
        weighted().map(|(control, weight)| control.1 * weight).sum(),
    )
}

/// `corners` run anticlockwise round the face. Its texture stays as it lay before the face was pushed.
pub(super) fn displaced(
    displacement: &source::Displacement,
    mut corners: [DVec3; 4],
    normal: DVec3,
    texels: TexelMap,
) -> Patch {
    let from_start = |index: &usize| corners[*index].distance(from_quake(displacement.start));
    let first = (0..4).min_by(|a, b| from_start(a).total_cmp(&from_start(b))).unwrap_or(0);
    corners.rotate_left(first);
    let share = |index: usize| index as f64 / (displacement.side - 1) as f64;
    let vertex = |row: usize, column: usize| {
        let flat = corners[0].lerp(corners[3], share(row)).lerp(corners[1].lerp(corners[2], share(row)), share(column));
        let moved = from_quake(displacement.moves[row * displacement.side + column]);
        (flat + moved + normal * displacement.elevation, texels.texel(flat))
    };
    let column = |column| (0..displacement.side).map(|row| vertex(row, column)).collect();
    grid(&(0..displacement.side).map(column).collect::<Vec<_>>())
}

/// Seen from the side that (from row to row) × (along a row) points to. Diagonals alternate, as Source's do.
fn grid(rows: &[Vec<Vertex>]) -> Patch {
    let tidy = |value: f64| (value * 4096.0).round() / 4096.0 + 0.0;
    let (points, texels): (Vec<_>, Vec<_>) =
        rows.iter().flatten().map(|(point, texel)| (point.map(tidy), texel.map(tidy))).unzip();
    let length = rows[0].len() as u32;
    let mut triangles = Vec::new();
    for row in 0..rows.len() as u32 - 1 {
        for column in 0..length - 1 {
            let first = row * length + column;
            let mut quad = [first, first + length, first + length + 1, first + 1];
            quad.rotate_left((row + column) as usize % 2);
            triangles.extend([[quad[0], quad[1], quad[2]], [quad[0], quad[2], quad[3]]]);
        }
    }
    triangles.retain(|triangle| {
        let [a, b, c] = triangle.map(|index| points[index as usize]);
        (b - a).cross(c - a).length_squared() > 1e-12
    });
    Patch { points, texels, triangles, ..Patch::default() }
}
