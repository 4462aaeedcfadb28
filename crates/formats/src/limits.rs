//! The most that a file may hold. Input past a limit is refused before it is stored. `docs/map-format.md` lists these.

/// Bytes in a map, an imported level or a WAD.
pub const FILE_BYTES: u64 = 1 << 30;
/// Brushes in a map. The same bound holds for its entities, groups, decals and surfaces.
pub const ITEMS: usize = 2_000_000;
/// Sides of one brush.
pub const SIDES: usize = hammerite_core::Convex::MOST_SIDES;
/// Brackets open at once in a text file, and groups within groups.
pub const NESTING: usize = 64;
/// Control points along one side of a patch.
pub const PATCH_SIDE: usize = 255;
/// Texels along one side of a picture in a WAD.
pub const WAD_PICTURE_SIDE: u32 = 4096;
/// Texels along one side of a PNG, JPEG or TGA.
pub const PICTURE_SIDE: u32 = 16_384;
/// Bytes in a texture's `.material` or `.rect` file.
pub const TEXTURE_NOTE_BYTES: u64 = 1 << 20;
/// Vertices of terrain in a glTF or an OBJ: four terrains of the largest size.
pub const EXPORTED_POSTS: u64 = 17_000_000;
/// Entries in a WAD.
pub const WAD_LUMPS: u32 = 65_536;
/// Bytes in a dungeon's recipe.
pub const RECIPE_BYTES: u64 = 1 << 20;
/// Bytes in a file of definitions, with all that it includes.
pub const DEFINITION_BYTES: u64 = 8 << 20;
/// Fields and flags that classes inherit, in all.
pub const INHERITED_FIELDS: usize = 2_000_000;
/// Bytes in a prop's glTF, and again in the buffers and pictures that it names.
pub const MODEL_BYTES: u64 = 256 << 20;
/// Vertices in a prop's glTF. It may have twice as many triangles.
pub const MODEL_VERTICES: usize = 1_000_000;
