//! Generated dungeons in the editor: the recipe being worked on, what the plan shows of them, and exploring them.

mod exploration;
mod marks;

use std::sync::Arc;

use glam::DVec3;
use hammerite_core::Bounds;
use hammerite_formats::{read_recipe, save_recipe};
use hammerite_generate::{BUILT_IN, Impossible, Layout, Recipe, lay_out};

pub use exploration::Exploration;
pub use marks::{ClusterMark, DungeonMarks};

use crate::{Action, Editor, FilePurpose, Request, Selection, counted, sentence};

pub(crate) const ACTIONS: &[Action] = &[Action::new("generate.dungeon", "Generate", "Dungeon…", |editor| {
    editor.request(Request::Show("Generate a dungeon"))
})
.keys(&["Ctrl+Alt+D"])
.help("Lay out rooms and corridors from a recipe, as ordinary brushes.")];

/// A recipe's layout, or why it has none.
pub type LaidOut = Arc<Result<Layout, Impossible>>;

/// The recipe in the dialog. It is kept from one opening to the next.
struct Draft {
    recipe: Recipe,
    /// The recipe of the latest layout that was begun.
    asked: Option<Recipe>,
    is_waiting: bool,
    laid_out: Option<LaidOut>,
}

impl Default for Draft {
    fn default() -> Self {
        let recipe = Recipe::built_in(BUILT_IN[0].0).unwrap_or_default();
        Self { recipe, asked: None, is_waiting: false, laid_out: None }
    }
}

impl Editor {
    /// The recipe of the next dungeon.
    pub fn recipe_mut(&mut self) -> &mut Recipe {
        &mut self.state_mut::<Draft>().recipe
    }

    /// The latest layout of that recipe. If it is out of date, a new one is begun in the background.
    pub fn dungeon_layout(&mut self) -> Option<LaidOut> {
        let draft = self.state_mut::<Draft>();
        if !draft.is_waiting && draft.asked.as_ref() != Some(&draft.recipe) {
            let recipe = draft.recipe.clone();
            (draft.asked, draft.is_waiting) = (Some(recipe.clone()), true);
            let finish = |editor: &mut Self, laid_out| {
                let draft = editor.state_mut::<Draft>();
                (draft.laid_out, draft.is_waiting) = (Some(Arc::new(laid_out)), false);
            };
            self.spawn("", move |_| lay_out(&recipe), finish);
        }
        self.state_mut::<Draft>().laid_out.clone()
    }

    /// Builds that recipe in the background, east of whatever the level has, as one group and one undo step.
    pub fn add_dungeon(&mut self) {
        self.cancel_gesture();
        self.document.finish_compiling();
        let (recipe, before, taken) = (self.recipe_mut().clone(), self.map().clone(), self.world().bounds());
        let mut map = before.clone();
        let build = move |_: &_| -> Result<_, Impossible> {
            let mut layout = lay_out(&recipe)?;
            if !taken.is_empty() {
                layout.move_east_of(taken.max.x)?;
            }
            layout.add_to(&mut map);
            Ok((map, layout.bounds().area(), layout.rooms.len()))
        };
        self.spawn("Generate dungeon", build, move |editor, built| match built {
            Ok(_) if !editor.map().is_same(&before) => {
                editor.refuse("The map was changed meanwhile, so no dungeon was added.")
            }
            Ok((map, area, rooms)) => {
                editor.cancel_gesture();
                editor.replace_map("Generate dungeon", map);
                editor.select(Selection::default());
                let [low, high] = [area.min, area.max].map(|corner| DVec3::new(corner.x, 0.0, corner.y));
                editor.frame(Bounds::new(low, high));
                editor.notify(format!("Added {} as one group", counted(rooms, "room")));
            }
            Err(why) => editor.refuse(sentence(&why)),
        });
    }

    /// Asks for a recipe's file, and takes that recipe up.
    pub fn open_recipe(&mut self) {
        let start = self.suggested_folder();
        self.choose_file("Open a recipe", FilePurpose::Open, &["ron"], start, |editor, path| {
            match read_recipe(&path) {
                Ok(recipe) => *editor.recipe_mut() = recipe,
                Err(why) => editor.refuse(why),
            }
        });
    }

    /// Asks where, and saves the recipe there.
    pub fn save_recipe(&mut self) {
        let start = self.file.suggested_path().with_file_name("recipe.ron");
        self.choose_file("Save the recipe", FilePurpose::Save, &["ron"], start, |editor, path| {
            match save_recipe(&path, editor.recipe_mut()) {
                Ok(()) => editor.notify("The recipe was saved"),
                Err(why) => editor.refuse(why),
            }
        });
    }
}
