//! Typed numbers, in the tools that place things, measure, and align textures.

use hammerite_core::{BrushKind, Map};
use hammerite_edit::tools::Measure;

use crate::driver::{Point, TestEditor, at, cuboid};

const FLOOR: Point = [64, 0, 128];
const TOWARD_X: Point = [200, 0, 140];

fn with_prefab_in_hand() -> TestEditor {
    let (mut editor, mut prefab) = (TestEditor::with_room(), Map::default());
    prefab.push_brush(cuboid(BrushKind::Detail, [0, 0, 0], [32, 32, 32]));
    let path = editor.path("crate.ron");
    hammerite_formats::save_map(&path, &prefab).unwrap();
    editor.take_up_prefab(&path).unwrap();
    editor
}

fn with_tool(id: &str) -> TestEditor {
    let mut editor = TestEditor::with_room();
    editor.run(id);
    editor
}

#[test]
fn whatever_is_placed_goes_a_typed_way_from_where_the_drag_began() {
    let tools: [fn() -> TestEditor; 4] =
        [with_prefab_in_hand, || with_tool("tool.entity"), || with_tool("tool.light"), || with_tool("tool.decal")];
    for tool in tools {
        let clicked = tool().click(FLOOR).selection_bounds().unwrap().min;
        for (keys, by) in [("3 7 Enter", [37, 0, 0]), ("5 , 6 , Minus 7 Enter", [5, 6, -7])] {
            let mut editor = tool();
            editor.hold_drag(FLOOR, TOWARD_X).keys(keys).button_up();
            assert_eq!((editor.selection_bounds().unwrap().min - clicked, editor.steps()), (at(by), 1));
        }
        assert_eq!(tool().hold_drag(FLOOR, TOWARD_X).keys("3 Escape").button_up().steps(), 0);
    }
}

#[test]
fn a_doorway_takes_a_typed_size() {
    let rooms = [0, 272].map(|x| cuboid(BrushKind::Air, [x, 0, 0], [x + 256, 128, 256]));
    let mut editor = TestEditor::with(rooms);
    editor.keys("O").hold_drag([256, 40, 100], [256, 40, 128]).keys("4 8 , 8 0 Enter").button_up();
    assert_eq!(editor.world().doorways()[0].area, 48.0 * 80.0);
}

#[test]
fn the_tape_takes_a_typed_length() {
    let mut editor = with_tool("tool.measure");
    editor.hold_drag(FLOOR, TOWARD_X).keys("1 0 0 Enter");
    assert_eq!(editor.tool::<Measure>().unwrap().ends, Some([FLOOR, [164, 0, 128]].map(at)));
}

#[test]
fn a_texture_slides_by_typed_texels() {
    let mut editor = with_tool("tool.texture");
    editor.hold_drag(FLOOR, TOWARD_X).keys("5 , 7 Enter");
    let face = editor.map().face(editor.lead_face().unwrap()).unwrap();
    assert_eq!(face.look.uv.affine().translation, glam::dvec2(-5.0, -7.0));
}

#[test]
fn saving_in_the_middle_of_a_drag_saves_the_map_without_it() {
    let mut editor = TestEditor::with_room();
    editor.drag([64, 0, 64], [128, 0, 128]).point_at([128, 64, 128]).keys("Ctrl+S").choose("room.ron");
    assert_eq!(hammerite_formats::read_map(&editor.path("room.ron")).unwrap().map.brush_table().len(), 1);
}
