//! How the level is shown.

/// What the walls show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ViewMode {
    /// Textures under their light.
    #[default]
    Lit,
    /// Textures alone.
    Unlit,
    /// Light alone.
    LightOnly,
    /// A colour for each room.
    Rooms,
    /// The lightmap's texels.
    Density,
    /// The lightmap's pages.
    Atlas,
    /// Only edges.
    Wireframe,
}

impl ViewMode {
    /// Every mode.
    pub const ALL: [Self; 7] =
        [Self::Lit, Self::Unlit, Self::LightOnly, Self::Rooms, Self::Density, Self::Atlas, Self::Wireframe];

    /// What menus call it.
    pub const fn name(self) -> &'static str {
        ["Lit", "Unlit", "Light only", "Rooms", "Texel density", "Lightmap atlas", "Wireframe"][self as usize]
    }
}

/// The switches of the View menu.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Display {
    /// What the walls show.
    pub mode: ViewMode,
    /// The stage of the compiler that is shown in their place.
    pub stage: Option<crate::Stage>,
    /// Whether top, front and side views are beside the 3D one.
    pub four_views: bool,
    /// Whether those show walls, and not only edges.
    pub shaded_flat_views: bool,
    /// Whether walls that no light reaches are dimly shown.
    pub work_light: bool,
    /// Whether the walls' edges are drawn in the 3D view.
    pub edges: bool,
    /// Whether the grid is drawn.
    pub grid: bool,
    /// Whether doorways are outlined.
    pub doorways: bool,
    /// Whether entities' symbols are drawn.
    pub entities: bool,
    /// Whether a figure of a person stands under the mouse, for scale.
    pub figure: bool,
    /// Whether texels are sharp squares.
    pub crisp: bool,
    /// Whether only what is seen through the level's openings is drawn.
    pub culling: bool,
    /// Whether the 3D view says how much it draws.
    pub statistics: bool,
    /// Whether dynamic lights play their patterns.
    pub flicker: bool,
    /// Brightens or darkens the picture, in stops.
    pub exposure: f32,
}

impl Default for Display {
    fn default() -> Self {
        Self {
            mode: ViewMode::Lit,
            stage: None,
            four_views: false,
            shaded_flat_views: false,
            work_light: true,
            edges: false,
            grid: true,
            doorways: true,
            entities: true,
            figure: false,
            crisp: false,
            culling: true,
            statistics: false,
            flicker: true,
            exposure: 0.0,
        }
    }
}
