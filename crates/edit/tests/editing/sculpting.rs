//! Terrain, from the brush in the designer's hand to the file, the bake, the export and the walk.

use glam::DVec3;
use hammerite_bake::{Quality, bake};
use hammerite_core::sculpting::{Dab, DabKind, Falloff, Grid, MaskShape};
use hammerite_core::{Edit, Entity, Properties, TerrainEdit, Unobserved, keys};
use hammerite_edit::play::{Obstacles, Player};
use hammerite_edit::{Modifiers, TerrainBrush};
use hammerite_formats::export::{Format, Level, Preset, export};
use hammerite_formats::{map_from_text, map_to_text};

use crate::driver::{Point, TestEditor, at};
use crate::walking::FORWARD;

/// Level ground of 2,048 units a side round the origin, with the brush in hand.
fn meadow() -> TestEditor {
    let mut editor = TestEditor::with([]);
    assert!(editor.add_terrain(DVec3::ZERO, Grid::new([65; 2], 1000).unwrap()));
    editor.look_from([0, 900, 900], [0, 0, 0]);
    editor.state_mut::<TerrainBrush>().dab.radius_mm = 6000;
    editor
}

/// With a cone in the middle, 512 units in radius.
fn hill(height_mm: i32) -> TestEditor {
    let mut editor = meadow();
    let cone = Dab {
        centre_mm: (32_000, 32_000),
        radius_mm: 16_000,
        strength_mm: height_mm,
        falloff: Falloff::Linear,
        ..Dab::default()
    };
    let terrain = editor.terrain().unwrap().id;
    editor.apply("", &Edit::Terrain(TerrainEdit::Stroke { terrain, masks: Vec::new(), dabs: vec![cone] }));
    editor
}

fn height(editor: &TestEditor, point: Point) -> f64 {
    editor.world().ground_height(at(point)).unwrap()
}

fn dabs(editor: &TestEditor) -> Vec<Dab> {
    editor.terrain().unwrap().sculpture.dabs().copied().collect()
}

fn digest(editor: &TestEditor) -> u64 {
    editor.terrain().unwrap().field().digest()
}

/// The feet after walking toward -Z.
fn walk(editor: &TestEditor, from: Point, seconds: f64) -> DVec3 {
    let mut obstacles = Obstacles::new(editor.world());
    let mut player = Player::near(at(from), &mut obstacles).unwrap();
    player.advance(&FORWARD, seconds, &mut obstacles);
    player.bounds().centre().with_y(player.bounds().min.y)
}

#[test]
fn a_stroke_is_evenly_spaced_dabs_and_one_undo_step() {
    let mut editor = meadow();
    editor.drag([-320, 0, 0], [330, 0, 0]);
    let centres: Vec<_> = dabs(&editor).iter().map(|dab| dab.centre_mm).collect();
    assert_eq!(centres, (0..14).map(|number| (22_000 + 1500 * number, 32_000)).collect::<Vec<_>>());
    assert!(height(&editor, [0, 0, 0]) > 32.0 && height(&editor, [0, 0, 200]) == 0.0);
    assert_eq!((editor.steps(), height(editor.keys("Ctrl+Z"), [0, 0, 0])), (2, 0.0));
}

#[test]
fn ctrl_lowers_shift_smooths_and_escape_drops_the_stroke() {
    let mut editor = meadow();
    editor.holding(Modifiers::CTRL).click([0, 0, 0]).holding(Modifiers::SHIFT).click([400, 0, 0]);
    editor.holding(Modifiers::NONE).hold_drag([-400, 0, 0], [-400, 0, 300]).keys("Escape").button_up();
    assert_eq!(dabs(&editor).iter().map(|dab| dab.kind).collect::<Vec<_>>(), [DabKind::Lower, DabKind::Smooth]);
}

#[test]
fn the_sky_rises_with_ground_that_outgrows_it() {
    let mut editor = meadow();
    let brush = editor.state_mut::<TerrainBrush>();
    (brush.dab.kind, brush.stamp_height_mm) = (DabKind::Stamp, 100_000);
    editor.click([0, 0, 0]);
    assert!(height(&editor, [0, 0, 0]) == 3200.0 && editor.world().is_air(at([0, 3300, 0])));
}

#[test]
fn jittered_dabs_of_every_kind_and_their_mask_are_saved_as_they_fell() {
    use DabKind::{Flatten, Paint, PaintChannel, Raise, Smooth, Stamp};
    let mut editor = meadow();
    let brush = editor.state_mut::<TerrainBrush>();
    (brush.scatter, brush.size_jitter, brush.angle_jitter, brush.stamp_height_mm) = (0.5, 0.5, 1.0, 500);
    brush.dab.mask_hash = MaskShape::Rough.mask().hash();
    for kind in [Raise, Stamp, Smooth, Flatten, Paint, PaintChannel] {
        editor.state_mut::<TerrainBrush>().dab.kind = kind;
        editor.drag([-200, 0, 0], [200, 0, 100]);
    }
    let laid = dabs(&editor);
    assert!(editor.steps() == 7 && laid[0].mask_angle != laid[1].mask_angle && laid[0].radius_mm != laid[1].radius_mm);
    let text = map_to_text(editor.map());
    let read = map_from_text(&text).unwrap().map;
    assert_eq!((read.terrains.iter().next().unwrap().field().digest(), map_to_text(&read)), (digest(&editor), text));
}

#[test]
fn merging_and_a_trip_through_a_height_map_leave_the_same_ground() {
    let mut editor = hill(9000);
    let sculpted = digest(editor.drag([-700, 0, 600], [500, 0, 700]));
    editor.run("terrain.merge");
    editor.finish_jobs();
    assert_eq!((dabs(&editor).len(), digest(&editor)), (1, sculpted));
    for name in ["heights.png", "heights.r16"] {
        editor.run("terrain.export");
        assert_ne!(digest(editor.choose(name).click([700, 0, 300])), sculpted);
        editor.run("terrain.import");
        assert_eq!(digest(editor.choose(name)), sculpted);
    }
    let picture = std::fs::read(editor.path("heights.png")).unwrap();
    assert_eq!(picture[24..26], [16, 0], "the header must say 16-bit grey");
}

#[test]
fn the_player_walks_up_a_gentle_hill_and_not_up_a_cliff() {
    let up = walk(&hill(6000), [0, 40, 700], 3.0);
    assert!(up.z < 300.0 && (up.y - 192.0 * (1.0 - (up.z - 16.0) / 512.0)).abs() < 3.0, "{up}");
    assert!(walk(&hill(30_000), [0, 40, 700], 3.0).y < 40.0);
}

#[test]
fn pushing_into_a_hillside_digs_a_cave_that_can_be_walked_into() {
    let mut editor = hill(24_000);
    editor.put_tool_down();
    editor.look_from([0, 64, 1000], [0, 64, 0]);
    editor.drag([-64, 8, 505], [64, 128, 505]).keys("3 2 0 Enter");
    assert_eq!(editor.last_brush().properties.flag(keys::TERRAIN_CUT), Some(true));
    let inside = walk(&editor, [0, 40, 700], 6.0);
    assert!(inside.z < 260.0 && inside.y < 1.0 && height(&editor, [0, 0, 260]) > 300.0, "{inside}");
}

#[test]
fn a_hill_casts_its_shadow_on_the_ground() {
    let mut editor = hill(24_000);
    let sun = editor.map().entities.iter().next().unwrap();
    let properties = Properties::default().with("direction", DVec3::new(1.0, -0.75, 0.0)).with("sky_intensity", 0.0);
    let edit = Edit::SetEntity(Entity { properties, ..Entity::clone(sun) });
    editor.apply("", &edit);
    let lightmap = bake(editor.world(), &editor.textures, Quality::Draft, &Unobserved).unwrap().lightmap;
    let light = |point: Point| {
        let hit = editor.world().nearest_surface(at(point)).unwrap();
        let (_, chart) = lightmap.charts().find(|(surface, _)| std::ptr::eq(*surface, hit.surface)).unwrap();
        chart.sample(hit.point, |source| lightmap.tint(source, 0.0)).x
    };
    // The sun's 3 at a cosine of 0.6, over pi.
    assert!(
        (light([700, 1, 900]) / 0.573 - 1.0).abs() < 0.05 && light([650, 1, 0]) < 0.03,
        "{} {}",
        light([700, 1, 900]),
        light([650, 1, 0])
    );
}

#[test]
fn an_export_has_the_ground_in_metres_with_each_painted_layer() {
    let mut editor = hill(9000);
    editor.state_mut::<TerrainBrush>().dab.kind = DabKind::Paint;
    let path = editor.click([700, 0, 300]).path("level.glb");
    let level = Level { world: editor.world(), library: &editor.textures, light: None, source: None };
    export(level, Format::Gltf(Preset::default()), &path, &Unobserved).unwrap();
    let file = std::fs::read(path).unwrap();
    let length = u32::from_le_bytes(file[12..16].try_into().unwrap()) as usize;
    let json: serde_json::Value = serde_json::from_slice(&file[20..20 + length]).unwrap();
    let all = |list: &str| json[list].as_array().unwrap().iter();
    let names: Vec<&str> = all("materials").filter_map(|it| it["name"].as_str()).collect();
    assert!(["grass", "dirt"].iter().all(|layer| names.iter().any(|name| name.contains(layer))), "{names:?}");
    assert!(all("accessors").any(|it| it["max"][1].as_f64().is_some_and(|top| (top - 9.0).abs() < 1e-4)));
}
