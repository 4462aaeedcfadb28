//! The Entity menu.

use hammerite_core::{BrushKind, Edit};
use hammerite_formats::{definitions, props};

use super::links::ShowsAllLinks;
use super::{EntityTool, LinkTool};
use crate::{Action, Editor, FilePurpose, Object, Request};

pub(crate) const TOOL: &[Action] = &[Action::tool::<EntityTool>("tool.entity", "Entities")
    .keys(&["Shift+E"])
    .help("Place or draw the entity that is chosen in the Entities panel.")];

pub(crate) const MAKING: &[Action] = &[
    Action::new("entity.browse", "Entity", "Browse classes", |editor| editor.request(Request::Show("Entities")))
        .help("Show every class of entity, to place one or to give the selected brushes to one."),
    Action::new("entity.prop", "Entity", "Place a model…", choose_model)
        .help("Choose a glTF file, and place it as a prop."),
    Action::new("entity.door", "Entity", "Make a door", |editor| editor.make_entity("func_door"))
        .help("Make the selected brushes a door that slides open.")
        .when(|editor| editor.can_make_entity("func_door")),
    Action::new("entity.trigger", "Entity", "Make a trigger", |editor| editor.make_entity("trigger_multiple"))
        .help("Make the selected brushes an unseen volume that sets off its target.")
        .when(|editor| editor.can_make_entity("trigger_multiple")),
    Action::new("entity.dissolve", "Entity", "Back to plain brushes", dissolve)
        .help("Take the selected brushes out of their entity, as detail.")
        .when(|editor| {
            editor
                .selection()
                .brushes()
                .take(256)
                .any(|id| editor.map().brush(id).is_some_and(|it| it.entity.is_some()))
        }),
    Action::new("entity.drop", "Entity", "Drop to floor", Editor::drop_entities)
        .keys(&["End"])
        .help("Rest each selected entity on the floor below it.")
        .when(has_entities),
];

pub(crate) const LINKS: &[Action] = &[
    Action::new("entity.link", "Entity", "Link to target…", Editor::toggle_tool::<LinkTool>)
        .keys(&["Shift+L"])
        .help("Click the entity that the selected ones set off. It is given a name if it has none.")
        .when(has_entities)
        .in_context_menu(),
    Action::new("entity.select_linked", "Entity", "Select linked", Editor::select_linked)
        .keys(&["Alt+L"])
        .help("Select every entity that links lead to or from.")
        .when(has_entities),
    Action::new("entity.select_class", "Entity", "Select same class", select_class)
        .help("Select every entity of the selected ones' classes.")
        .when(has_entities),
    Action::new("entity.show_links", "Entity", "Show all links", |editor| {
        editor.state_mut::<ShowsAllLinks>().0 ^= true
    })
    .help("Draw the links of every entity in sight, and not only the selection's.")
    .checked(|editor| editor.state::<ShowsAllLinks>().is_some_and(|all| all.0)),
];

pub(crate) const FILES: &[Action] = &[
    Action::new("entity.definitions", "Entity", "Add definitions…", choose_definitions)
        .help("Use a game's classes and properties in this map, from an FGD or a RON file."),
    Action::new("entity.reload", "Entity", "Reload definitions and models", Editor::reload_entities)
        .help("Read them again. This also happens by itself when their files change."),
];

fn has_entities(editor: &Editor) -> bool {
    editor.selection().entities().next().is_some()
}

fn choose_model(editor: &mut Editor) {
    editor.choose_file("Place a model", FilePurpose::Open, &props::EXTENSIONS, editor.map_folder(), |editor, path| {
        editor.take_up_class(props::PROP_CLASS, Some(editor.name_for_file(&path)));
    });
}

fn choose_definitions(editor: &mut Editor) {
    let start = editor.map_folder();
    editor.choose_file("Add definitions", FilePurpose::Open, &definitions::EXTENSIONS, start, |editor, path| {
        editor.add_definitions(&path);
    });
}

fn dissolve(editor: &mut Editor) {
    let owned = editor.selection().brushes().filter_map(|id| editor.map().brush(id)).filter(|it| it.entity.is_some());
    let owned: Vec<_> = owned.collect();
    let brushes = owned.iter().map(|brush| brush.id).collect();
    let volumes = owned.iter().filter(|brush| brush.kind == BrushKind::Volume).map(|brush| brush.id).collect();
    let shown = Edit::SetKind { brushes: volumes, kind: BrushKind::Detail };
    editor
        .apply("Back to plain brushes", &Edit::All(vec![Edit::MakeEntity { brushes, class: None, kind: None }, shown]));
}

fn select_class(editor: &mut Editor) {
    let map = editor.map().clone();
    let selected = editor.selection().entities().filter_map(|id| map.entities.get(id));
    let classes: rustc_hash::FxHashSet<&str> = selected.map(|entity| entity.class.as_str()).collect();
    let found = map.entities.iter().filter(|it| classes.contains(it.class.as_str())).map(|it| Object::Entity(it.id));
    editor.select_objects(editor.with_companions(found));
}
