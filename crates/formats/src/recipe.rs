//! A dungeon's recipe, as a RON file.

use std::path::Path;

use hammerite_generate::Recipe;

use crate::{FileError, decode_text, limits, read_limited, save_atomically};

/// Reads the recipe at `path`.
pub fn read_recipe(path: &Path) -> Result<Recipe, FileError> {
    let bytes = read_limited(path, limits::RECIPE_BYTES)?;
    Recipe::from_ron(&decode_text(&bytes))
        .map_err(|error| FileError::new(path, error.code).at_line(error.span.end.line))
}

/// Saves `recipe` at `path`, atomically. Maps end in `.ron` too, so it replaces nothing but a recipe.
pub fn save_recipe(path: &Path, recipe: &Recipe) -> Result<(), FileError> {
    if path.exists() && read_recipe(path).is_err() {
        return Err(FileError::new(path, "is not a recipe, so it was left as it is. Choose another name"));
    }
    save_atomically(path, recipe.to_ron().as_bytes())
}
