//! Two designers' changes to one map.

use glam::DVec3;
use hammerite_core::{Brush, BrushId, BrushKind, Decal, Edit, Map, Motion, Objects, Place};
use hammerite_formats::{map_to_text, merge};

use crate::levels::{add_entity, change_at_random, cuboid, every_feature};

fn add_door(map: &mut Map, name: &str) {
    let entity = Some(add_entity(map, name, DVec3::ZERO));
    map.push_brush(Brush { entity, ..cuboid(BrushKind::Detail, [0; 3], [8; 3], name) });
}

fn retexture(map: &mut Map, brush: u32, texture: &str) {
    map.brush_mut(BrushId(brush)).unwrap().faces[0].look.texture = texture.into();
}

fn first_textures(map: &Map) -> Vec<&str> {
    map.brushes().map(|brush| &*brush.faces[0].look.texture).collect()
}

#[test]
fn additions_and_edits_of_different_brushes_all_arrive() {
    let [base, mut ours, mut theirs] = [(); 3].map(|()| every_feature());
    add_door(&mut ours, "our_door");
    retexture(&mut ours, 7, "ours");
    add_door(&mut theirs, "their_door");
    theirs.remove_brush(BrushId(4));
    theirs.insert_brush(cuboid(BrushKind::Solid, [0; 3], [8; 3], "inserted"), Place::Before(BrushId(2)));
    let merged = merge(&base, &ours, &theirs);
    assert!(merged.conflicts.is_empty());
    assert_eq!(first_textures(&merged.map), ["ours", "inserted", "rock", "planks", "our_door", "their_door"]);
    for door in merged.map.brushes().rev().take(2) {
        assert_eq!(*merged.map.entities.get(door.entity.unwrap()).unwrap().class, *door.faces[0].look.texture);
    }
}

#[test]
fn where_both_changed_one_brush_it_is_named_and_no_work_is_deleted() {
    let [base, mut ours, mut theirs] = [(); 3].map(|()| every_feature());
    retexture(&mut ours, 7, "ours");
    retexture(&mut theirs, 7, "theirs");
    ours.remove_brush(BrushId(2));
    retexture(&mut theirs, 2, "rescued");
    let merged = merge(&base, &ours, &theirs);
    assert_eq!(merged.conflicts, ["brush 7", "brush 2"]);
    assert_eq!(first_textures(&merged.map), ["ours", "rescued", "planks", "sand"]);
}

#[test]
fn merging_with_a_side_that_changed_nothing_gives_the_other() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..100 {
        let (base, mut changed) = (every_feature(), every_feature());
        (0..10).for_each(|_| change_at_random(&mut changed, &mut random));
        for (ours, theirs) in [(&base, &changed), (&changed, &base), (&changed, &changed)] {
            assert_eq!(map_to_text(&merge(&base, ours, theirs).map), map_to_text(&changed));
        }
    }
}

#[test]
fn a_decal_that_both_sides_added_arrives_once() {
    let base = every_feature();
    let decal = Decal::clone(base.decals.iter().next().unwrap());
    let picked = base.apply(&Edit::AddDecal(decal)).unwrap();
    assert_eq!(merge(&base, &picked, &picked).map, picked);
}

/// Two boxes, after one side has made `edit` of the first and the other of the second.
fn merged_after(edit: impl Fn(&Map, BrushId) -> Map) -> Map {
    let mut base = Map::default();
    let [first, second] = [0, 64].map(|x| base.push_brush(cuboid(BrushKind::Detail, [x, 0, 0], [x + 8, 8, 8], "")));
    let merged = merge(&base, &edit(&base, first), &edit(&base, second));
    assert_eq!(merged.conflicts, [""; 0]);
    merged.map
}

#[test]
fn two_new_doors_that_differ_only_in_their_brushes_stay_two() {
    let map = merged_after(|map, brush| {
        map.apply(&Edit::MakeEntity { brushes: vec![brush], class: Some("func_door".into()), kind: None }).unwrap()
    });
    assert_eq!(map.entities.len(), 2);
    assert_ne!(map.brush(BrushId(1)).unwrap().entity, map.brush(BrushId(2)).unwrap().entity);
}

#[test]
fn groups_that_each_side_linked_follow_only_their_own_copies() {
    let mut map = merged_after(|map, brush| {
        let (objects, step) = (Objects::of(&[brush], &[]), Motion::translation(DVec3::Y * 64.0));
        let linked = map.apply(&Edit::Link { objects: objects.clone() }).unwrap();
        linked.apply(&Edit::Duplicate { objects, step, count: 1, lock: true }).unwrap()
    });
    let faces = vec![hammerite_core::FaceId { brush: BrushId(1), index: 0 }];
    map = map.apply(&Edit::SetTexture { faces, texture: "ours".into() }).unwrap();
    assert_eq!(first_textures(&map), ["ours", "", "ours", ""]);
}

#[test]
fn an_edit_of_one_face_is_one_line_of_the_file() {
    let mut map = every_feature();
    let before = map_to_text(&map);
    retexture(&mut map, 2, "other");
    assert_eq!(before.lines().zip(map_to_text(&map).lines()).filter(|(old, new)| old != new).count(), 1);
}
