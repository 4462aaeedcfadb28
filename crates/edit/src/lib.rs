//! The open document, its history, selection, tools and actions. There is no window here, and no egui.
//!
//! | To add | write a file in | and list it in |
//! |---|---|---|
//! | actions | `actions/` | [`TABLE`] |
//! | a tool | `tools/` | `actions/tools.rs` |
//! | work for every frame, or marks over the level | anywhere | `features.rs` |

mod actions;
mod audio_view;
mod camera;
pub mod carving;
mod changing;
mod compiler;
mod derived;
mod display;
mod document;
mod doorway_outlines;
mod dungeon;
mod editor;
mod effect;
mod entities;
mod extents;
mod features;
mod figure;
mod files;
mod flying;
mod framing;
mod grid;
mod grouping;
mod guide;
mod history;
mod input;
mod inspecting;
mod jobs;
mod keys;
mod lens;
mod lighting;
mod outline;
mod overlay;
mod picking;
mod plan;
pub mod play;
mod preferences;
pub mod problems;
mod prompts;
mod ray;
mod selecting;
mod selection;
mod shaping;
mod spaces;
mod stages;
mod terrain;
mod texturing;
pub mod tools;
mod transforms;
mod visibility;
mod words;

pub use actions::{Action, GESTURES, MENUS, TABLE, has_brushes, has_objects, keys_page};
pub use audio_view::AudioView;
pub use camera::{View, ViewKind};
pub use display::{Display, ViewMode};
pub use document::Document;
pub use dungeon::{ClusterMark, DungeonMarks, Exploration, LaidOut};
pub use editor::Editor;
pub use effect::{has_no_effect, has_no_wall};
pub use entities::{EntityChoice, EntityTool, LinkTool, symbol_of, symbol_of_class, symbols_in};
pub use grid::Grid;
pub use grouping::{LAYER_HIDDEN, LAYER_LOCKED, PlaceTool};
pub use guide::{GUIDE, GUIDE_ENDING, GuideStep};
pub use history::History;
pub use input::{Input, Pointer};
pub use inspecting::{Inspection, Setting, Shared, parse_value, value_text};
pub use jobs::{Progress, Waker};
pub use keys::{BadShortcut, Modifiers, Shortcut};
pub use lens::Lens;
pub use lighting::actions::{SPOT_CONE, selected_lights};
pub use lighting::{DecalOptions, DecalTool};
pub use outline::{FaceHandle, Outline};
pub use overlay::{Colour, HandleShape, Overlay, Symbol, colours};
pub use picking::{GRAB_DISTANCE, WallHit, nearest_on_screen};
pub use plan::{Plan, PlanDoorway, PlanRoom};
pub use preferences::{Preferences, ReservedKey};
pub use prompts::{FileChoice, FilePurpose, Notice, Prompts, Question, Request, Then, WithPath};
pub use ray::{Ray, nearest_axis, nearest_direction};
pub use selection::{Object, Selection};
pub use shaping::{
    ClipOptions, ClipTool, CornerTool, CutOptions, EdgeTool, FaceTool, PolygonTool, ShapeOptions, ShapeTool, VertexTool,
};
pub use spaces::{Space, SpaceKind};
pub use stages::Stage;
pub use terrain::{HeightRange, MaskChoice, TerrainBrush, TerrainTool};
pub use texturing::{Grip, TextureTool, Usage, UvSheet, texture_of};
pub use tools::Tool;
pub use visibility::Visibility;
pub use words::{counted, length_text, sentence, signed_length_text};
