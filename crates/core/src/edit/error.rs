//! Why edits are refused.

use thiserror::Error;

use crate::{FaceId, PlaneError, ShapeError};

/// Why an edit was refused.
#[derive(Clone, Debug, Error, PartialEq)]
pub enum EditError {
    /// It names something that is not in the map.
    #[error("there is no {kind} {id}")]
    Missing {
        /// What was looked for, such as `brush`.
        kind: &'static str,
        /// Its id.
        id: u32,
    },
    /// It names a face that its brush does not have.
    #[error("brush {} has no face {}", .0.brush, .0.index)]
    MissingFace(FaceId),
    /// It would leave a brush that takes no part in the level.
    #[error("that would make a brush that {0}")]
    Shape(#[from] ShapeError),
    /// It needs a plane that cannot be represented.
    #[error(transparent)]
    Plane(#[from] PlaneError),
    /// Any other cause, in the designer's words.
    #[error("{0}")]
    Refused(String),
}

impl EditError {
    /// A refusal for the given cause.
    pub fn refused(cause: impl Into<String>) -> Self {
        Self::Refused(cause.into())
    }

    /// Refuses numbers that could not be saved.
    pub fn unless_finite(is_finite: bool) -> Result<(), Self> {
        if is_finite { Ok(()) } else { Err(Self::refused("a number is not finite")) }
    }
}
