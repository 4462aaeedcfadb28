//! What is wrong with a map.

use glam::DVec3;
use serde::Serialize;

use super::BrushId;
use crate::ShapeError;

/// How much a problem matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The level works, but probably not as meant.
    Warning,
    /// Something in the map takes no part in the level.
    Error,
}

/// One thing that the designer should look at.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Problem {
    /// How much it matters.
    pub severity: Severity,
    /// What is wrong, and what to do.
    pub message: String,
    /// The objects concerned.
    pub ids: Vec<u32>,
    /// Where to look, if it has a place.
    pub position: Option<DVec3>,
}

impl Problem {
    /// A brush that encloses no usable solid.
    pub fn invalid_brush(id: BrushId, error: ShapeError) -> Self {
        let message = format!("brush {id} {error}. It was kept, but takes no part in the level: mend or delete it.");
        Self { severity: Severity::Error, message, ids: vec![id.0], position: None }
    }
}
