//! A dungeon's recipe, as a RON file.

use std::path::Path;

use hammerite_generate::Recipe;

use crate::text::read_text;
use crate::{FileError, limits, save_atomically};

/// Reads the recipe at `path`.
pub fn read_recipe(path: &Path) -> Result<Recipe, FileError> {
    read_text(path, limits::RECIPE_BYTES, Recipe::from_ron)
}

/// Saves `recipe` at `path`, atomically. Maps end in `.ron` too, so it replaces nothing but a recipe.
pub fn save_recipe(path: &Path, recipe: &Recipe) -> Result<(), FileError> {
    if path.exists() && read_recipe(path).is_err() {
        return Err(FileError::new(path, "is not a recipe, so it was left as it is. Choose another name"));
    }
    save_atomically(path, recipe.to_ron().as_bytes())
}
