//! The brush tools, held against volumes worked out by hand and against points tried one by one.

use std::f64::consts::PI;

use glam::{DVec2, DVec3};
use hammerite_core::BrushKind::{Air, Detail, Solid};
use hammerite_core::{Brush, BrushId, BrushKind, Edit, FaceId, Keep, Map, Plane, Primitive, Uv, keys};

use crate::build::{air, assert_close, at, compiled, cuboid, map_of, placed, solid};
use crate::soundness::assert_sound;

const FIRST: BrushId = BrushId(1);

fn shape(shape: Primitive, kind: BrushKind, to: DVec3) -> Edit {
    Edit::AddShape { shape, kind, from: DVec3::ZERO, to, up: DVec3::Y, ahead: DVec3::Z, texture: "wall".into() }
}

fn made(edit: &Edit) -> Map {
    Map::default().apply(edit).unwrap()
}

fn volume(map: &Map) -> f64 {
    map.brushes().map(|brush| brush.shape().unwrap().volume()).sum()
}

fn all(map: &Map) -> Vec<BrushId> {
    map.brush_ids().collect()
}

fn spaces(map: &Map) -> (usize, usize) {
    let world = compiled(map);
    assert_sound(&world);
    (world.room_count(), world.doorway_count())
}

fn refusal(map: &Map, edit: &Edit) -> String {
    map.apply(edit).unwrap_err().to_string()
}

/// A box whose every face has a texture, an alignment and a property of its own.
fn dressed(kind: BrushKind) -> Brush {
    let mut brush = cuboid(kind, [0; 3], [128; 3]);
    for (face, index) in brush.faces.iter_mut().zip(0..) {
        face.look.texture = format!("side{index}").into();
        face.look.uv = Uv([0.5, 0.25, -0.25, 0.5, f64::from(index), 7.0]);
        face.properties.set("game/index", f64::from(index));
    }
    brush
}

fn spiral(degrees: f64) -> Primitive {
    Primitive::Spiral { rise: 16.0, headroom: 96.0, degrees, newel: 24.0, sides: 16 }
}

#[test]
fn shapes_have_the_volumes_of_their_formulas() {
    let polygon = |sides: f64, apothem: f64| sides * apothem * apothem * (PI / sides).tan();
    let cube = 256_f64.powi(3);
    let arch = |radius: f64| 256.0 * (2.0 * radius * 128.0 + 8.0 * radius * radius * (PI / 16.0).sin());
    for (primitive, want, tolerance) in [
        (Primitive::Box, cube, 1e-9),
        (Primitive::Wedge, cube / 2.0, 1e-9),
        (Primitive::Cylinder { sides: 16 }, polygon(16.0, 128.0) * 256.0, 0.01),
        (Primitive::Cylinder { sides: 256 }, polygon(256.0, 128.0) * 256.0, 1e-4),
        (Primitive::Cone { sides: 12 }, polygon(12.0, 128.0) * 256.0 / 3.0, 0.01),
        (Primitive::Sphere { sides: 32 }, cube * PI / 6.0, 0.02),
        (Primitive::Arch { segments: 16, thickness: 32.0 }, arch(128.0) - arch(96.0), 0.01),
        (Primitive::Stairs { rise: 16.0, headroom: 96.0 }, cube * 17.0 / 32.0, 1e-9),
    ] {
        let map = made(&shape(primitive, Solid, DVec3::splat(256.0)));
        assert!((volume(&map) / want - 1.0).abs() <= tolerance, "{primitive:?}: {} for {want}", volume(&map));
        let bounds = compiled(&map).bounds();
        assert!(
            bounds.min.abs_diff_eq(DVec3::ZERO, 0.01) && bounds.max.abs_diff_eq(DVec3::splat(256.0), 0.01),
            "{primitive:?}: {bounds:?}"
        );
    }
}

#[test]
fn every_shape_of_air_is_one_room_and_one_group_at_any_size() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..6 {
        let (size, sides) = (at(random.i32(64..400), random.i32(64..400), random.i32(64..400)), random.u32(3..20));
        for primitive in [
            Primitive::Wedge,
            Primitive::Cylinder { sides },
            Primitive::Cone { sides },
            Primitive::Sphere { sides },
            Primitive::Arch { segments: sides, thickness: 16.0 },
            Primitive::Stairs { rise: 16.0, headroom: 96.0 },
            spiral(360.0),
            spiral(-270.0),
        ] {
            let map = made(&shape(primitive, Air, size));
            assert_eq!(spaces(&map), (1, 0), "{primitive:?} of {size}");
            assert_eq!(map.groups.len(), usize::from(map.brush_table().len() > 1));
        }
    }
}

#[test]
fn the_steps_of_a_spiral_cover_their_tower_once() {
    let size = at(256, 256, 256);
    let section = volume(&made(&shape(Primitive::Cylinder { sides: 16 }, Solid, size))) / 256.0;
    for degrees in [360.0, -360.0] {
        let map = made(&shape(spiral(degrees), Solid, size));
        let shapes = map.brushes().take(16).map(|brush| brush.shape().unwrap());
        let (treads, middles): (Vec<_>, Vec<_>) =
            shapes.map(|it| (it.volume() / it.bounds().size().y, it.centre())).unzip();
        assert_close(treads.iter().sum(), section);
        let turn = (middles[0] - size / 2.0).cross(middles[1] - size / 2.0).y;
        assert_eq!(turn.signum(), degrees.signum(), "a left turn is anticlockwise from above");
    }
}

#[test]
fn a_concave_outline_is_one_room_of_its_own_area() {
    let mut random = fastrand::Rng::with_seed(9);
    for corners in 4..30 {
        let corner = |index: i32| DVec2::from_angle(2.0 * PI * f64::from(index) / f64::from(corners));
        let mut outline: Vec<_> =
            (0..corners).map(|it| (corner(it) * f64::from(random.i32(8..40))).round() * 16.0).collect();
        if random.bool() {
            outline.reverse();
        }
        let doubled: f64 = outline.iter().zip(outline.iter().cycle().skip(1)).map(|(a, b)| a.perp_dot(*b)).sum();
        let map = made(&Edit::AddPrism { outline, kind: Air, bottom: 32.0, top: 96.0, texture: String::new() });
        assert_eq!(spaces(&map), (1, 0));
        assert_close(volume(&map), doubled.abs() * 32.0);
    }
}

#[test]
fn shapes_that_cannot_be_made_say_why() {
    let bow = [(0.0, 0.0), (64.0, 64.0), (64.0, 0.0), (0.0, 64.0)].map(DVec2::from).to_vec();
    let size = DVec3::splat(64.0);
    for (edit, why) in [
        (Edit::AddPrism { outline: bow, kind: Air, bottom: 0.0, top: 8.0, texture: String::new() }, "crosses itself"),
        (shape(Primitive::Cylinder { sides: u32::MAX }, Air, size), "3 to 256 sides"),
        (shape(Primitive::Stairs { rise: 1e-9, headroom: 9.0 }, Air, size), "1 to 256 steps"),
        (shape(Primitive::Arch { segments: 8, thickness: 32.0 }, Solid, size), "too thick"),
        (shape(Primitive::Box, Air, size.with_y(f64::NAN)), "more than zero"),
        (shape(spiral(0.0), Air, size), "more than zero"),
    ] {
        assert!(refusal(&Map::default(), &edit).contains(why), "{edit:?}");
    }
}

#[test]
fn the_halves_of_a_clip_keep_their_looks_and_properties_and_air_stays_one_room() {
    let (brush, plane) = (dressed(Air), Plane::new(3, 1, 2, 400).unwrap());
    let map = map_of([brush.clone()]).apply(&Edit::Clip { brushes: vec![FIRST], plane, keep: Keep::Both }).unwrap();
    assert_close(volume(&map), 128_f64.powi(3));
    assert_eq!((map.brush_table().len(), spaces(&map)), (2, (1, 0)));
    for face in map.brushes().flat_map(|half| &half.faces).filter(|it| it.plane.unsigned() != plane.unsigned()) {
        assert!(brush.faces.contains(face));
    }
}

#[test]
fn joining_undoes_dividing() {
    let mut room = dressed(Air);
    room.properties.set(keys::ROOM_NAME, "hall");
    let map = map_of([room, solid([32, 0, 32], [96, 32, 96])]);
    let divided = map.apply(&Edit::Divide { brushes: all(&map), plane: Plane::across(0, 64) }).unwrap();
    assert_eq!(spaces(&divided), (2, 1));
    assert_close(compiled(&divided).doorways()[0].area, 128.0 * 128.0 - 64.0 * 32.0);
    assert_eq!(divided.apply(&Edit::Join { brushes: all(&divided) }).unwrap(), map);
}

#[test]
fn joining_rooms_that_make_no_convex_space_opens_their_doorway() {
    let map = map_of([air([0; 3], [128; 3]), air([128, 0, 0], [256, 96, 64])]);
    let joined = map.apply(&Edit::Join { brushes: all(&map) }).unwrap();
    assert_eq!((spaces(&map), spaces(&joined), volume(&joined)), ((2, 1), (1, 0), volume(&map)));
}

#[test]
fn a_subtraction_loses_no_piece() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..40 {
        let mut turned = |low, high| {
            let turn = [random.i64(1..9), random.i64(-8..9), random.i64(-8..9), random.i64(-8..9)];
            placed(cuboid(Detail, low, high), turn, [0; 3].map(|_| random.i64(-30..30)))
        };
        let map = map_of([turned([-64; 3], [64; 3]), turned([-20, -99, -9], [20, 99, 9]), turned([-40; 3], [40; 3])]);
        let cut = map.apply(&Edit::Subtract { brushes: vec![FIRST], cutters: all(&map)[1..].to_vec() }).unwrap();
        let shapes: Vec<_> = map.brushes().map(|brush| brush.shape().unwrap()).collect();
        let pieces = cut.brushes().filter(|it| !all(&map)[1..].contains(&it.id)).map(|it| it.shape().unwrap());
        let pieces: Vec<_> = pieces.collect();
        for _ in 0..500 {
            let point = DVec3::new(random.f64(), random.f64(), random.f64()) * 240.0 - 120.0;
            let is_left = shapes[0].contains(point) && !shapes[1].contains(point) && !shapes[2].contains(point);
            assert_eq!(pieces.iter().filter(|piece| piece.contains(point)).count(), usize::from(is_left));
        }
    }
}

#[test]
fn hollowing_a_many_sided_cylinder_leaves_no_crack() {
    for sides in [7, 64, 200] {
        let (size, hollow) = (at(512, 256, 512), |id| Edit::Hollow { brushes: vec![BrushId(id)], thickness: 8.0 });
        let yard = map_of([air([-64; 3], [600; 3])]);
        let tower = yard.apply(&Edit::All(vec![shape(Primitive::Cylinder { sides }, Solid, size), hollow(2)])).unwrap();
        assert_eq!(spaces(&tower), (2, 0), "the inside is sealed");

        // As solids, the pieces of a hollowed detail brush must seal it too.
        let shell =
            yard.apply(&Edit::All(vec![shape(Primitive::Cylinder { sides }, Detail, size), hollow(2)])).unwrap();
        let shell = shell.apply(&Edit::SetKind { brushes: all(&shell)[1..].to_vec(), kind: Solid }).unwrap();
        let air_in = |map: &Map| compiled(map).rooms().iter().map(|room| room.volume).fold(f64::MAX, f64::min);
        assert_eq!(spaces(&shell), (2, 0));
        assert_close(air_in(&shell), air_in(&tower));
    }
}

#[test]
fn merging_gives_the_convex_hull_and_keeps_the_faces_on_it() {
    let map = map_of([dressed(Solid), solid([128, 0, 0], [256, 64, 128])]);
    let merged = map.apply(&Edit::Merge { brushes: all(&map) }).unwrap();
    assert_close(volume(&merged), 128.0 * (128.0 * 128.0 + 128.0 * 96.0));
    assert_eq!(merged.brush(FIRST).unwrap().faces[1..6], dressed(Solid).faces[1..6]);
}

#[test]
fn extruded_air_is_one_room_and_one_group_and_its_textures_run_on() {
    let face = FaceId { brush: FIRST, index: 0 };
    let map = map_of([dressed(Air)]).apply(&Edit::Extrude { faces: vec![face], by: at(64, 0, 0) }).unwrap();
    assert_close(volume(&map), 192.0 * 128.0 * 128.0);
    assert_eq!((spaces(&map), map.groups.len()), ((1, 0), 1));
    let grown = map.brush(BrushId(2)).unwrap();
    assert!(dressed(Air).faces[2..].iter().all(|side| grown.faces.contains(side)));
    assert_eq!(grown.faces[0].look, dressed(Air).faces[0].look);
}

#[test]
fn a_bevel_cuts_off_a_triangle_or_leaves_a_quarter_circle() {
    let map = map_of([dressed(Solid)]);
    let bevel = |width, segments| Edit::Bevel {
        brushes: vec![FIRST],
        edges: vec![[at(0, 0, 0), at(0, 128, 0)]],
        width,
        segments,
    };
    let lost = |segments| (volume(&map) - volume(&map.apply(&bevel(32.0, segments)).unwrap())) / 128.0;
    assert_close(lost(1), 512.0);
    assert!((lost(32) - 1024.0 * (1.0 - PI / 4.0)).abs() < 0.5);
    assert!(refusal(&map, &bevel(129.0, 1)).contains("wider"));
}

#[test]
fn a_bevel_leaves_a_distant_edge_on_the_same_line_alone() {
    let map = map_of([solid([0, 0, 0], [64, 64, 64]), solid([128, 0, 0], [192, 64, 64])]);
    let edges = vec![[at(0, 0, 0), at(64, 0, 0)]];
    let bevelled = map.apply(&Edit::Bevel { brushes: all(&map), edges, width: 8.0, segments: 1 }).unwrap();
    assert_eq!(bevelled.brushes().map(|brush| brush.faces.len()).collect::<Vec<_>>(), [7, 6]);
}

#[test]
fn merging_rows_of_pillars_gives_the_box_round_them() {
    let map = map_of((0..100).map(|n| [n % 10 * 32, n / 10 * 32]).map(|[x, z]| solid([x, 0, z], [x + 8, 64, z + 8])));
    let merged = map.apply(&Edit::Merge { brushes: all(&map) }).unwrap();
    assert_close(volume(&merged), 296.0 * 64.0 * 296.0);
    assert_eq!(merged.brush(FIRST).unwrap().faces.len(), 6);
}

#[test]
fn a_cut_face_looks_like_its_own_cutter_and_not_a_distant_one_in_line() {
    let cutter = |x, texture: &str| {
        let mut cutter = solid([x, 32, -8], [x + 80, 80, 80]);
        cutter.faces.iter_mut().for_each(|face| face.look.texture = texture.into());
        cutter
    };
    let map = map_of([solid([0, 0, 0], [64, 64, 64]), cutter(512, "far"), cutter(-8, "near")]);
    let cut = map.apply(&Edit::Subtract { brushes: vec![FIRST], cutters: all(&map)[1..].to_vec() }).unwrap();
    let wears = |texture: &str| cut.brush(FIRST).unwrap().faces.iter().any(|face| *face.look.texture == *texture);
    assert_eq!(["near", "far"].map(wears), [true, false]);
}

fn moved(map: &Map, vertices: &[DVec3], by: DVec3) -> Edit {
    Edit::MoveVertices { brushes: all(map), vertices: vertices.to_vec(), by, lock: true }
}

#[test]
fn a_moved_corner_splits_its_face_and_moving_it_back_mends_it() {
    let map = map_of([dressed(Solid)]);
    let raised = map.apply(&moved(&map, &[at(128, 128, 128)], at(0, -64, 0))).unwrap();
    assert_close(volume(&raised), 128_f64.powi(3) - 128.0 * 128.0 * 64.0 / 6.0);
    let brush = raised.brush(FIRST).unwrap();
    let (top, tops) = (&dressed(Solid).faces[2], brush.faces.iter().filter(|face| &*face.look.texture == "side2"));
    assert_eq!(tops.clone().count(), 2);
    for face in tops {
        assert_eq!(face.properties, top.properties);
        let unmoved = at(128, 128, 0);
        assert!(face.look.uv.texel(&face.plane, unmoved).abs_diff_eq(top.look.uv.texel(&top.plane, unmoved), 1e-6));
    }
    assert_eq!(raised.apply(&moved(&raised, &[at(128, 64, 128)], at(0, 64, 0))).unwrap(), map);
}

#[test]
fn corners_that_meet_merge_and_shared_corners_move_together() {
    let map = map_of([air([0; 3], [128; 3]), air([128, 0, 0], [256, 128, 128])]);
    let ridge = [at(128, 128, 0), at(128, 128, 128)];
    let roofed = map.apply(&moved(&map, &ridge, at(16, 64, 0))).unwrap();
    assert_eq!(spaces(&roofed), (2, 1));
    assert_close(volume(&roofed), volume(&map) + 256.0 * 32.0 * 128.0);
    let wedges = map.apply(&moved(&map, &[at(0, 128, 0), at(0, 128, 128)], at(0, -128, 0))).unwrap();
    assert_eq!(wedges.brush(FIRST).unwrap().shape().unwrap().corners().len(), 6);
}

#[test]
fn a_move_that_would_break_a_brush_says_why() {
    let map = map_of([dressed(Solid)]);
    let top = [at(0, 128, 0), at(128, 128, 0), at(0, 128, 128), at(128, 128, 128)];
    assert!(refusal(&map, &moved(&map, &top[3..], DVec3::splat(-96.0))).contains("convex"));
    assert!(refusal(&map, &moved(&map, &top, at(0, -128, 0))).contains("flat"));
    assert!(refusal(&map, &moved(&map, &top, at(0, -256, 0))).contains("inside out"));
}

#[test]
fn random_corner_edits_of_turned_brushes_reach_the_corners_asked_for() {
    let (mut random, mut done) = (fastrand::Rng::with_seed(3), 0);
    for _ in 0..40 {
        let turn = Edit::Rotate {
            brushes: vec![FIRST],
            entities: vec![],
            axis: at(1, 2, 3),
            degrees: random.f64() * 90.0,
            about: DVec3::ZERO,
            lock: true,
        };
        let mut map = map_of([dressed(Solid)]).apply(&turn).unwrap();
        for _ in 0..8 {
            let mut corners = map.brush(FIRST).unwrap().shape().unwrap().corners();
            let (index, by) = (random.usize(..corners.len()), at(random.i32(-2..3), random.i32(-2..3), 1) * 16.0);
            let Ok(next) = map.apply(&moved(&map, &corners[index..=index], by)) else { continue };
            let held = corners[index];
            corners
                .iter_mut()
                .filter(|corner| corner.abs_diff_eq(held, hammerite_core::SAME_CORNER))
                .for_each(|corner| *corner += by);
            let shape = next.brush(FIRST).unwrap().shape().unwrap();
            for corner in &corners {
                let out = shape.planes().iter().map(|plane| plane.distance_to(*corner)).fold(f64::MIN, f64::max);
                assert!(out.abs() < 0.05, "{corner} is {out} off the surface");
            }
            assert!(shape.planes().len() <= 12, "eight corners have at most twelve faces");
            (map, done) = (next, done + 1);
        }
    }
    assert!(done > 200);
}
