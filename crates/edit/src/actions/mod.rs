//! The one table of actions. It feeds the menus, the keys, the tooltips, the palette and the manual's key page.
//!
//! To add some, write a `const` list of [`Action`]s in a file of this folder, and name it in [`TABLE`].

mod brush;
mod edit;
mod file;
mod help;
mod panels;
mod play;
mod select;
mod tools;
mod view;

pub(crate) use edit::delete_selection;
pub use help::{GESTURES, keys_page};

use crate::lighting::actions as light;
use crate::terrain::actions as terrain;
use crate::texturing::actions as faces;
use crate::{Editor, Shortcut, Tool};

/// The menus, from left to right.
pub const MENUS: [&str; 13] = [
    "File", "Edit", "Select", "View", "Tools", "Brush", "Face", "Entity", "Light", "Terrain", "Generate", "Play",
    "Help",
];

/// Every action. A menu shows its actions in this order, with a line between those of different lists.
pub const TABLE: &[&[Action]] = &[
    file::OPENING,
    file::SAVING,
    file::IMPORTING,
    crate::files::exporting::ACTIONS,
    edit::HISTORY,
    crate::grouping::actions::CLIPBOARD,
    edit::OBJECTS,
    crate::grouping::actions::GROUPS,
    edit::NUDGES,
    select::SIMPLE,
    select::RELATED,
    faces::SELECTING,
    select::VISIBILITY,
    view::CAMERA,
    view::MODES,
    view::AIDS,
    view::GRID,
    view::BOOKMARKS,
    view::DRAWING,
    panels::PANELS,
    tools::TOOLS,
    crate::shaping::actions::TOOLS,
    faces::TOOL,
    crate::entities::actions::TOOL,
    light::TOOL,
    terrain::TOOL,
    brush::KINDS,
    brush::CARVING,
    crate::shaping::actions::ROOMS,
    crate::shaping::actions::CUTS,
    brush::ARRANGING,
    brush::ORDER,
    faces::TEXTURES,
    faces::LOOKS,
    faces::ALIGNING,
    crate::entities::actions::MAKING,
    crate::entities::actions::LINKS,
    crate::entities::actions::FILES,
    light::LIGHTS,
    light::BAKING,
    light::SHOWING,
    light::EXPOSURE,
    terrain::GROUND,
    terrain::PICTURES,
    crate::dungeon::ACTIONS,
    play::PLAYING,
    play::SOUND,
    play::CHECKING,
    help::SETTINGS,
    help::HELP,
    file::LEAVING,
];

/// Something that the designer can ask for by menu, key or name.
#[derive(Clone, Copy)]
pub struct Action {
    /// Its lasting name, under which rebound keys are saved. Those that begin with `tool.` are in the tool strip.
    pub id: &'static str,
    /// The menu that holds it, with `/` before a submenu.
    pub menu: &'static str,
    /// What the menu says.
    pub label: &'static str,
    /// One sentence for the tooltip and the manual.
    pub help: &'static str,
    /// Its default keys.
    pub keys: &'static [&'static str],
    /// Whether the viewport's right-click menu offers it.
    pub in_context_menu: bool,
    /// Whether it can run in the middle of a gesture. Other actions wait for the gesture's end.
    pub during_gestures: bool,
    /// Whether holding its key down runs it again and again.
    pub repeats: bool,
    /// Does it.
    pub run: fn(&mut Editor),
    /// Whether it can be done now. Called in every frame, so it must be quick.
    pub enabled: fn(&Editor) -> bool,
    /// For a switch or a choice, whether it is on.
    pub checked: Option<fn(&Editor) -> bool>,
}

impl Action {
    /// An action that is always available and has no key.
    pub const fn new(id: &'static str, menu: &'static str, label: &'static str, run: fn(&mut Editor)) -> Self {
        let (help, keys, enabled) = ("", &[], |_: &Editor| true);
        Self {
            id,
            menu,
            label,
            help,
            keys,
            in_context_menu: false,
            during_gestures: false,
            repeats: false,
            run,
            enabled,
            checked: None,
        }
    }

    /// An action that takes up a tool, or puts it down again.
    pub const fn tool<T: Tool + Default>(id: &'static str, label: &'static str) -> Self {
        Self::new(id, "Tools", label, Editor::toggle_tool::<T>).checked(|editor| editor.tool::<T>().is_some())
    }

    /// Sets the default keys, such as `&["Ctrl+Shift+Z", "Ctrl+Y"]`.
    pub const fn keys(self, keys: &'static [&'static str]) -> Self {
        Self { keys, ..self }
    }

    /// Sets the sentence for the tooltip and the manual.
    pub const fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    /// Makes it available only while `enabled` holds.
    pub const fn when(self, enabled: fn(&Editor) -> bool) -> Self {
        Self { enabled, ..self }
    }

    /// Makes it a switch or a choice.
    pub const fn checked(self, checked: fn(&Editor) -> bool) -> Self {
        Self { checked: Some(checked), ..self }
    }

    /// Offers it in the viewport's right-click menu.
    pub const fn in_context_menu(self) -> Self {
        Self { in_context_menu: true, ..self }
    }

    /// Lets it run in the middle of a gesture. It must not change the map.
    pub const fn during_gestures(self) -> Self {
        Self { during_gestures: true, ..self }
    }

    /// Lets a key that is held down run it again and again.
    pub const fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }

    /// Every action, in the table's order.
    pub fn all() -> impl Iterator<Item = &'static Action> {
        TABLE.iter().copied().flatten()
    }

    /// The action with this id.
    pub fn find(id: &str) -> Option<&'static Action> {
        Self::all().find(|action| action.id == id)
    }

    /// The keys that it has until they are rebound.
    pub fn default_shortcuts(&self) -> Vec<Shortcut> {
        self.keys.iter().filter_map(|keys| keys.parse().ok()).collect()
    }

    /// Whether it is a switch or a choice, and is on.
    pub fn is_on(&self, editor: &Editor) -> bool {
        self.checked.is_some_and(|checked| checked(editor))
    }

    /// Its menus and label, as the palette shows them.
    pub fn path(&self) -> String {
        self.menu.split('/').chain([self.label.trim_end_matches('…')]).collect::<Vec<_>>().join(" › ")
    }

    /// The actions that have every word of `query`, those with it in their label first.
    pub fn search(query: &str) -> Vec<&'static Action> {
        let query = query.trim().to_lowercase();
        let has_all = |text: &str| query.split_whitespace().all(|word| text.to_lowercase().contains(word));
        let mut found: Vec<_> = Self::all().filter(|it| has_all(&format!("{} {}", it.path(), it.help))).collect();
        found
            .sort_by_key(|it| (!it.label.to_lowercase().starts_with(&query), !has_all(it.label), !has_all(&it.path())));
        found
    }
}

impl Editor {
    /// Whether `action` can run now.
    pub fn can_run(&self, action: &Action) -> bool {
        (action.during_gestures || !self.is_in_gesture()) && (action.enabled)(self)
    }

    /// Runs the action with this id, if it can run now, and says whether it ran.
    pub fn run(&mut self, id: &str) -> bool {
        let Some(action) = Action::find(id).filter(|action| self.can_run(action)) else { return false };
        (action.run)(self);
        self.repeat_pointer();
        true
    }

    /// Handles a key: as part of the gesture in progress if it is one, and otherwise as the action bound to it.
    pub fn key(&mut self, shortcut: &Shortcut) {
        if !self.gesture_key(shortcut)
            && let Some(action) = self.bound_to(shortcut)
        {
            self.run(action.id);
        }
    }

    /// Handles a key that is being held down. Most actions ignore it, so that a long press places one light, not ten.
    pub fn key_held(&mut self, shortcut: &Shortcut) {
        if let Some(action) = self.bound_to(shortcut).filter(|action| action.repeats) {
            self.run(action.id);
        }
    }

    fn bound_to(&self, shortcut: &Shortcut) -> Option<&'static Action> {
        Action::all().find(|action| self.preferences.shortcuts(action).contains(shortcut) && self.can_run(action))
    }
}

/// For [`Action::when`]: whether any object is selected.
pub fn has_objects(editor: &Editor) -> bool {
    !editor.selection().objects.is_empty()
}

/// For [`Action::when`]: whether any brush is selected.
pub fn has_brushes(editor: &Editor) -> bool {
    editor.selection().brushes().next().is_some()
}
