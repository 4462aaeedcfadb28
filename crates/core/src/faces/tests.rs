use glam::{DMat2, DVec2, DVec3, dvec2, dvec3};

use crate::*;

const SIZE: DVec2 = dvec2(256.0, 128.0);
const SKEWED: Uv = Uv([0.5, 0.25, -0.125, 2.0, 7.0, -19.0]);

fn add_box(map: &mut Map, kind: BrushKind, min: [f64; 3], max: [f64; 3]) -> [FaceId; 6] {
    let brush = map.push_brush(Brush::cuboid(kind, Bounds::new(min.into(), max.into()), &Look::default()).unwrap());
    std::array::from_fn(|index| FaceId { brush, index: index as u32 })
}

/// The faces of a box of each kind, turned every which way and skewed.
fn any_faces() -> Vec<(Map, FaceId)> {
    let (mut random, mut all) = (fastrand::Rng::with_seed(3), Vec::new());
    for kind in [BrushKind::Air, BrushKind::Solid].repeat(4) {
        let mut map = Map::default();
        let faces = add_box(&mut map, kind, [10.0, -20.0, 30.0], [138.0, 44.0, 62.0]);
        let (axis, degrees) = (dvec3(random.f64(), random.f64(), random.f64()), random.f64() * 360.0);
        let turn = Edit::Rotate {
            brushes: vec![faces[0].brush],
            entities: vec![],
            axis,
            degrees,
            about: DVec3::ZERO,
            lock: false,
        };
        let look = Edit::SetLook { faces: faces.into(), look: Look { uv: SKEWED, ..Look::textured("a") } };
        let map = map.apply(&Edit::All(vec![turn, look])).unwrap();
        all.extend(faces.map(|face| (map.clone(), face)));
    }
    all
}

fn aligned(map: &Map, faces: &[FaceId], how: Alignment) -> Map {
    map.apply(&Edit::Align { faces: faces.into(), how }).unwrap()
}

fn texel(map: &Map, face: FaceId, point: DVec3) -> DVec2 {
    map.face(face).unwrap().look.uv.texel(&map.face_shape(face).unwrap().seen, point)
}

fn corner_texels(map: &Map, face: FaceId) -> Vec<DVec2> {
    map.face_shape(face).unwrap().corners.iter().map(|&corner| texel(map, face, corner)).collect()
}

fn range(map: &Map, face: FaceId) -> [DVec2; 2] {
    [DVec2::min, DVec2::max].map(|pick| corner_texels(map, face).into_iter().reduce(pick).unwrap())
}

#[track_caller]
fn assert_near(got: DVec2, want: DVec2) {
    assert!(got.distance(want) < 0.01, "got {got}, want {want}");
}

#[test]
fn a_face_answers_questions_about_its_polygon() {
    let mut map = Map::default();
    let [east, west, top, ..] =
        add_box(&mut map, BrushKind::Solid, [0.0; 3], [64.0, 32.0, 16.0]).map(|id| map.face_shape(id).unwrap());
    let [beside_east, beside_west, beside_top, ..] =
        add_box(&mut map, BrushKind::Solid, [64.0, 0.0, 0.0], [80.0, 32.0, 16.0]).map(|id| map.face_shape(id).unwrap());
    let diagonal = add_box(&mut map, BrushKind::Solid, [64.0, 0.0, 16.0], [80.0, 32.0, 20.0])
        .map(|id| map.face_shape(id).unwrap());
    assert_eq!(top.centroid(), dvec3(32.0, 32.0, 8.0));
    assert!(top.has_on_plane(dvec3(900.0, 32.0005, 0.0)) && !top.has_on_plane(dvec3(1.0, 32.002, 1.0)));
    assert!(top.contains(dvec3(64.0, 32.0, 3.0)) && !top.contains(dvec3(64.01, 32.0, 3.0)));
    assert!(east.has_same_corners(&beside_west) && !east.has_same_corners(&west));
    assert!(top.shared_edge(&beside_top).is_some() && top.shared_edge(&east).is_some());
    assert_eq!([top.shared_edge(&diagonal[2]), east.shared_edge(&west)], [None; 2]);
    assert!(east.is_parallel_to(&beside_east, 5.0) && !east.is_parallel_to(&west, 5.0));
    assert_eq!([east.corner_distance_to(dvec3(64.0, 3.0, 4.0)), east.corner_distance_to_face(&west)], [5.0, 64.0]);
    let triangle = [DVec3::ZERO, DVec3::X * 4.0, DVec3::Y * 2.0];
    assert_eq!(barycentric_weights(dvec3(1.0, 1.0, 0.0), triangle), [0.25, 0.25, 0.5]);
    assert_eq!(barycentric_weights(DVec3::ONE, [DVec3::ZERO, DVec3::X, DVec3::X * 2.0]), [0.0; 3]);
}

#[test]
fn the_numbers_describe_any_mapping() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let uv = Uv(std::array::from_fn(|_| random.f64() * 4.0 - 2.0));
        assert!(UvNumbers::of(&uv).uv().affine().abs_diff_eq(uv.affine(), 1e-6), "{uv:?}");
    }
    for typed in [[3.0, 4.0, 2.0, -0.5, 0.0, 0.0], [0.0, 0.0, -1.0, 1.0, 30.0, 0.25]] {
        assert!(UvNumbers::of(&UvNumbers(typed).uv()).0.iter().zip(typed).all(|(got, want)| (got - want).abs() < 1e-9));
    }
}

#[test]
fn scaling_turning_and_shearing_pivot_on_the_pin() {
    let shear = Alignment::Stretch(DMat2::from_cols_array(&[-2.0, 0.0, 0.3, 1.0]));
    for (map, face) in any_faces() {
        let (corner, other) = (map.face_shape(face).unwrap().corners[1], map.face_shape(face).unwrap().corners[3]);
        let pin = texel(&map, face, corner);
        let pinned = aligned(&map, &[face], Alignment::Pin(Some(pin)));
        for how in [shear.clone(), Alignment::Turn(33.0), Alignment::Set(UvNumber::ScaleV, 3.0)] {
            let after = aligned(&pinned, &[face], how);
            assert_near(texel(&after, face, corner), pin);
            assert_eq!(after.face(face).unwrap().anchor, Some(pin));
            assert!(texel(&after, face, other).distance(texel(&map, face, other)) > 1.0);
        }
        let reset = aligned(&pinned, &[face], Alignment::Reset);
        assert_near(reset.face(face).unwrap().anchor.unwrap(), texel(&reset, face, corner));
    }
}

#[test]
fn a_turn_and_a_typed_rotation_agree() {
    let mut map = Map::default();
    for face in add_box(&mut map, BrushKind::Air, [0.0; 3], [64.0; 3]) {
        let turned = aligned(&map, &[face], Alignment::Turn(30.0));
        assert!((UvNumbers::of(&turned.face(face).unwrap().look.uv).get(UvNumber::Rotation) - 30.0).abs() < 1e-9);
    }
}

#[test]
fn fit_and_justify_meet_the_faces_edges() {
    for (map, face) in any_faces() {
        let fitted = aligned(&map, &[face], Alignment::Fit { size: SIZE, across: true, down: true, as_one: false });
        assert_near(range(&fitted, face)[0], DVec2::ZERO);
        assert_near(range(&fitted, face)[1], SIZE);
        let justified =
            |edge| range(&aligned(&map, &[face], Alignment::Justify { edge, size: SIZE, as_one: false }), face);
        assert_near(dvec2(justified(Edge::Left)[0].x, justified(Edge::Top)[0].y), DVec2::ZERO);
        assert_near(dvec2(justified(Edge::Right)[1].x, justified(Edge::Bottom)[1].y), SIZE);
        assert_near(justified(Edge::Centre).into_iter().sum(), SIZE);
    }
}

#[test]
fn several_faces_fit_as_one() {
    let mut map = Map::default();
    let left = add_box(&mut map, BrushKind::Solid, [0.0; 3], [32.0, 64.0, 8.0])[4];
    let right = add_box(&mut map, BrushKind::Solid, [32.0, 0.0, 0.0], [128.0, 64.0, 8.0])[4];
    let map = aligned(&map, &[right], Alignment::Turn(20.0));
    let fitted = aligned(&map, &[left, right], Alignment::Fit { size: SIZE, across: true, down: true, as_one: true });
    assert_eq!(
        [range(&fitted, left), range(&fitted, right)],
        [[DVec2::ZERO, dvec2(64.0, 128.0)], [dvec2(64.0, 0.0), SIZE]]
    );
}

#[test]
fn a_flat_projection_does_not_stretch_and_then_follows_each_edge_in_turn() {
    for (map, face) in any_faces() {
        let mut map = aligned(&map, &[face], Alignment::Flatten);
        let mut starts = Vec::new();
        for _ in 0..4 {
            assert!(map.face(face).unwrap().look.uv.affine().matrix2.determinant() > 0.0, "mirrored");
            for [from, to] in map.face_shape(face).unwrap().edges() {
                assert!(
                    (texel(&map, face, from).distance(texel(&map, face, to)) - 4.0 * from.distance(to)).abs() < 0.01
                );
            }
            map = aligned(&map, &[face], Alignment::NextEdge);
            assert_near(range(&map, face)[0], DVec2::ZERO);
            starts.extend(corner_texels(&map, face).iter().position(|texel| texel.length() < 0.01));
        }
        starts.sort_unstable();
        assert_eq!(starts, [0, 1, 2, 3]);
    }
}

#[test]
fn a_hotspots_corners_land_on_the_faces() {
    let (min, max) = (dvec2(64.0, 32.0), dvec2(192.0, 48.0));
    for (index, (map, face)) in any_faces().into_iter().enumerate() {
        let laid =
            aligned(&map, &[face], Alignment::Hotspot { min, max, turned: index % 2 == 0, mirrored: index % 3 == 0 });
        for corner in [min, max, dvec2(min.x, max.y), dvec2(max.x, min.y)] {
            assert!(corner_texels(&laid, face).iter().any(|texel| texel.distance(corner) < 0.01));
        }
    }
}

#[test]
fn a_wrapped_look_runs_on_round_any_corner() {
    for (map, from) in any_faces() {
        let onto = FaceId { index: (from.index + 2) % 6, ..from };
        let map = map.apply(&Edit::SetLook { faces: vec![onto], look: Look::textured("b") }).unwrap();
        let wrapped = map.apply(&Edit::WrapLook { from, onto: vec![onto], repeat: None }).unwrap();
        let edge = map.face_shape(from).unwrap().shared_edge(&map.face_shape(onto).unwrap()).unwrap();
        edge.into_iter().for_each(|end| assert_near(texel(&wrapped, onto, end), texel(&map, from, end)));
        assert_eq!(&*wrapped.face(onto).unwrap().look.texture, "a");
        assert!(wrapped.face(onto).unwrap().look.uv.affine().matrix2.determinant() > 0.0, "folded back on itself");
    }
}

#[test]
fn a_look_wrapped_round_a_cylinder_meets_itself() {
    let sides = (0..11).map(|side| turn(DVec3::Y, f64::from(side) * 360.0 / 11.0) * DVec3::X);
    let planes = sides.chain([DVec3::Y, DVec3::NEG_Y]).map(|normal| Plane::nearest(normal, 50.0).unwrap());
    let mut map = Map::default();
    let brush = map.push_brush(Brush::new(BrushKind::Solid, planes, &Look::default()));
    let ring: Vec<FaceId> = (0..11).map(|index| FaceId { brush, index }).collect();
    let wrapped = map.apply(&Edit::WrapLook { from: ring[3], onto: ring.clone(), repeat: Some(SIZE) }).unwrap();
    for (&one, &next) in ring.iter().zip(ring.iter().cycle().skip(1)) {
        let [end, _] = map.face_shape(one).unwrap().shared_edge(&map.face_shape(next).unwrap()).unwrap();
        let step = texel(&wrapped, one, end) - texel(&wrapped, next, end);
        assert_near(step, (step / SIZE).round() * SIZE);
        // The way round is 323 units, which is nearest to five repeats.
        assert!(((range(&wrapped, one)[1].x - range(&wrapped, one)[0].x) * 11.0 - 5.0 * SIZE.x).abs() < 0.1);
    }
}

#[test]
fn a_texture_cannot_be_squashed_flat() {
    let (map, face) = any_faces().swap_remove(0);
    for how in [Alignment::Set(UvNumber::ScaleU, 0.0), Alignment::Stretch(DMat2::ZERO), Alignment::Shift(DVec2::NAN)] {
        assert!(map.apply(&Edit::Align { faces: vec![face], how }).is_err());
    }
}
