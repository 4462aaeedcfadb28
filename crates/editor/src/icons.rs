//! Which picture stands for what.

use egui_material_icons::MaterialIcon;
use egui_material_icons::icons::*;
use hammerite_core::BrushKind;
use hammerite_edit::Symbol;

/// The icon of the action with this id.
pub fn of(action: &str) -> MaterialIcon {
    match action {
        "tool.build" => ICON_ARROW_SELECTOR_TOOL,
        "tool.box_select" => ICON_SELECT,
        "tool.move" => ICON_OPEN_WITH,
        "tool.rotate" => ICON_ROTATE_RIGHT,
        "tool.scale" => ICON_OPEN_IN_FULL,
        "tool.shear" => ICON_FORMAT_ITALIC,
        "tool.doorway" => ICON_DOOR_FRONT,
        "tool.light" => ICON_LIGHTBULB,
        "tool.entity" => ICON_ADD_LOCATION_ALT,
        "tool.decal" => ICON_ADD_PHOTO_ALTERNATE,
        "tool.texture" => ICON_IMAGESEARCH_ROLLER,
        "tool.terrain" => ICON_LANDSCAPE,
        "tool.shape" => ICON_INTERESTS,
        "tool.polygon" => ICON_POLYLINE,
        "tool.clip" => ICON_CONTENT_CUT,
        "tool.vertex" => ICON_LINE_END_CIRCLE,
        "tool.edge" => ICON_DIAGONAL_LINE,
        "tool.face" => ICON_SQUARE_DOT,
        "tool.measure" => ICON_STRAIGHTEN,
        "edit.undo" => ICON_UNDO,
        "edit.redo" => ICON_REDO,
        "edit.delete" => ICON_DELETE,
        "view.texture_lock" => ICON_TEXTURE,
        "view.four_views" => ICON_GRID_VIEW,
        "view.section" => ICON_LAYERS_CLEAR,
        "view.frame" => ICON_CENTER_FOCUS_STRONG,
        "light.bake" => ICON_FLARE,
        "play.here" => ICON_PLAY_ARROW,
        "sound.view" => ICON_VOLUME_UP,
        "file.open" => ICON_FOLDER_OPEN,
        "file.save" => ICON_SAVE,
        _ => of_family(action.split('.').next().unwrap_or_default()),
    }
}

/// The icon of the actions whose ids begin with this word.
fn of_family(word: &str) -> MaterialIcon {
    match word {
        "file" | "prefab" => ICON_DESCRIPTION,
        "select" => ICON_SELECT,
        "view" | "stage" | "bookmark" => ICON_VISIBILITY,
        "grid" => ICON_GRID_4X4,
        "panel" => ICON_DASHBOARD,
        "group" => ICON_FOLDER,
        "brush" | "align" => ICON_DEPLOYED_CODE,
        "face" | "uv" => ICON_TEXTURE,
        "entity" => ICON_LOCATION_ON,
        "light" => ICON_LIGHTBULB,
        "terrain" => ICON_LANDSCAPE,
        "play" => ICON_PLAY_ARROW,
        "sound" => ICON_VOLUME_UP,
        "help" => ICON_HELP,
        _ => ICON_EDIT,
    }
}

/// The icon of a kind of brush.
pub fn of_kind(kind: BrushKind) -> MaterialIcon {
    match kind {
        BrushKind::Air => ICON_CROP_SQUARE,
        BrushKind::Solid => ICON_DEPLOYED_CODE,
        BrushKind::Detail => ICON_CATEGORY,
        BrushKind::Volume => ICON_BLUR_ON,
    }
}

/// The icon of an entity.
pub fn of_symbol(symbol: Symbol) -> MaterialIcon {
    match symbol {
        Symbol::Light => ICON_LIGHTBULB,
        Symbol::Sun => ICON_LIGHT_MODE,
        Symbol::Player => ICON_PERSON,
        Symbol::Sound => ICON_VOLUME_UP,
        Symbol::Decal => ICON_IMAGE,
        Symbol::Trigger => ICON_BLUR_ON,
        Symbol::Door => ICON_DOOR_SLIDING,
        Symbol::Brushes => ICON_DEPLOYED_CODE,
        Symbol::Monster => ICON_SKULL,
        Symbol::Item => ICON_DIAMOND,
        Symbol::Prop => ICON_CHAIR,
        Symbol::Other => ICON_LOCATION_ON,
    }
}
