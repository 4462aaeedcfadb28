//! A drawn outline, cut into convex pieces and given a depth.

use glam::{DAffine3, DVec2, DVec3};

use crate::{EditError, Plane};

/// The most corners of an outline.
const MOST_CORNERS: usize = 256;

/// The planes of the convex pieces of `outline`, which lies at Z = 0 and reaches to Z = `depth`, after `to_world`.
/// The outline may be concave and run either way round, but must not cross itself.
pub fn prisms(outline: &[DVec2], depth: f64, to_world: &DAffine3) -> Result<Vec<Vec<Plane>>, EditError> {
    EditError::unless_finite(depth.is_finite() && outline.iter().all(|corner| corner.is_finite()))?;
    let ends = [Plane::nearest(DVec3::Z, depth.max(0.0))?, Plane::nearest(DVec3::NEG_Z, (-depth).max(0.0))?];
    let outline = tidied(outline)?;
    let prism = |piece: Vec<usize>| {
        let corners: Vec<_> = piece.iter().map(|&corner| outline[corner]).collect();
        let planes = walls_of(&corners)?.into_iter().chain(ends);
        planes.map(|plane| Ok(plane.transformed(to_world, outline[0].extend(0.0))?)).collect()
    };
    convex_pieces(&outline).into_iter().map(prism).collect()
}

/// The planes along Z through the edges of an anticlockwise outline.
pub(super) fn walls_of(outline: &[DVec2]) -> Result<Vec<Plane>, EditError> {
    let wall = |[from, to]: [DVec2; 2]| Ok(Plane::through(from.extend(0.0), to.extend(0.0), from.extend(1.0))?);
    edges(outline).filter(|[from, to]| from != to).map(wall).collect()
}

fn edges<T: Copy>(corners: &[T]) -> impl Iterator<Item = [T; 2]> + Clone {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// Positive where the way from `a` through `b` to `c` bends left.
fn bend(a: DVec2, b: DVec2, c: DVec2) -> f64 {
    (b - a).perp_dot(c - b)
}

/// Anticlockwise, and with no corner that is repeated or in line with its neighbours.
fn tidied(outline: &[DVec2]) -> Result<Vec<DVec2>, EditError> {
    if outline.len() > MOST_CORNERS {
        return Err(EditError::refused(format!("an outline can have at most {MOST_CORNERS} corners")));
    }
    let mut corners = outline.to_vec();
    let is_idle = |all: &[DVec2], at: usize| {
        bend(all[(at + all.len() - 1) % all.len()], all[at], all[(at + 1) % all.len()]) == 0.0
    };
    while let Some(idle) = (0..corners.len()).find(|&at| is_idle(&corners, at)) {
        corners.remove(idle);
    }
    if corners.len() < 3 {
        return Err(EditError::refused("an outline needs three corners that are not in line"));
    }
    let all = || edges(&corners).enumerate();
    let are_apart = |first: usize, second: usize| second > first + 1 && second + 1 < first + corners.len();
    if all().any(|(i, one)| all().any(|(j, other)| are_apart(i, j) && meet(one, other))) {
        return Err(EditError::refused("the outline crosses itself"));
    }
    if edges(&corners).map(|[from, to]| from.perp_dot(to)).sum::<f64>() < 0.0 {
        corners.reverse();
    }
    Ok(corners)
}

fn meet([a, b]: [DVec2; 2], [c, d]: [DVec2; 2]) -> bool {
    let boxes_meet = a.min(b).cmple(c.max(d)).all() && c.min(d).cmple(a.max(b)).all();
    boxes_meet && bend(a, b, c) * bend(a, b, d) <= 0.0 && bend(c, d, a) * bend(c, d, b) <= 0.0
}

/// Triangles, put together again wherever that leaves a convex piece.
fn convex_pieces(outline: &[DVec2]) -> Vec<Vec<usize>> {
    let mut triangles: Vec<usize> = Vec::new();
    earcut::Earcut::new().earcut(outline.iter().map(DVec2::to_array), &[], &mut triangles);
    let anticlockwise = |it: &[usize]| match bend(outline[it[0]], outline[it[1]], outline[it[2]]) {
        0.0 => None,
        turn => Some(if turn > 0.0 { it.to_vec() } else { vec![it[2], it[1], it[0]] }),
    };
    let mut pieces: Vec<Vec<usize>> = Vec::new();
    for mut piece in triangles.chunks(3).filter_map(anticlockwise) {
        while let Some((index, both)) =
            pieces.iter().enumerate().find_map(|(index, other)| Some((index, joined(&piece, other, outline)?)))
        {
            pieces.remove(index);
            piece = both;
        }
        pieces.push(piece);
    }
    pieces
}

fn joined(one: &[usize], other: &[usize], outline: &[DVec2]) -> Option<Vec<usize>> {
    let shared = |(at, [from, to]): (usize, [usize; 2])| Some((at, edges(other).position(|edge| edge == [to, from])?));
    let (in_one, in_other) = edges(one).enumerate().find_map(shared)?;
    let after =
        |piece: &[usize], edge: usize| (1..piece.len()).map(|step| piece[(edge + step) % piece.len()]).collect();
    let both = [after(one, in_one), after(other, in_other)].map(|part: Vec<usize>| part).concat();
    let corner = |index: usize| outline[both[index % both.len()]];
    (0..both.len()).all(|at| bend(corner(at), corner(at + 1), corner(at + 2)) >= 0.0).then_some(both)
}
