//! Terrain: what the map holds of it, its edits, and the ground that it compiles to.

mod clip;
mod coats;
mod edit;
mod ground;
mod grouped;
mod lining;
mod mesh;
mod object;
mod queries;
pub(crate) mod stage;

pub use coats::GroundCoat;
pub use edit::TerrainEdit;
pub use ground::Ground;
pub(crate) use grouped::follow_skies;
pub use mesh::GroundMesh;
pub use object::{Terrain, TerrainRecord, UNITS_PER_MM};
