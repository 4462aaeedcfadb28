//! Making and reshaping brushes: primitives, cuts, hulls, extrusions and bevels.

mod bevel;
mod corner_set;
mod cuts;
mod extrude;
mod floor_plan;
mod hull;
mod primitives;
mod refit;
mod seams;
mod vertices;

pub(crate) use bevel::bevel;
pub use corner_set::CornerSet;
pub use cuts::Keep;
pub(crate) use cuts::{clip, divide, hollow, intersect, subtract};
pub(crate) use extrude::extrude;
pub use floor_plan::prisms;
pub use hull::SAME_CORNER;
pub use primitives::{Primitive, Stand};
pub use seams::open_seams;
pub(crate) use seams::{add_pieces, join, merge};
pub(crate) use vertices::{add_vertex, move_vertices, remove_vertices, snap_vertices};

use crate::edit::distinct;
use crate::{Brush, BrushId, Convex, EditError, Map};

/// Each of `ids` once, in program order, with its solid.
fn solids(map: &Map, ids: &[BrushId]) -> Result<Vec<(Brush, Convex)>, EditError> {
    let mut ids = distinct(ids);
    ids.sort_by_key(|id| map.order_of(*id));
    let solid = |id: BrushId| {
        let brush = map.brush(id).ok_or(EditError::Missing { kind: "brush", id: id.0 })?;
        let shape = brush.shape().map_err(|error| EditError::refused(format!("brush {id} {error}")))?;
        Ok((Brush::clone(brush), shape))
    };
    ids.into_iter().map(solid).collect()
}

/// Refuses a length that is not a positive number.
fn positive(what: &str, length: f64) -> Result<f64, EditError> {
    if length.is_finite() && length > 0.0 {
        Ok(length)
    } else {
        Err(EditError::refused(format!("{what} must be more than zero")))
    }
}
