//! Groups, layers, linked copies and pasting.

use glam::DVec3;
use hammerite_core::{BrushId, Edit, Entity, FaceId, GroupId, Map, Motion, Objects, Place, Scrap, keys};

use crate::build::{air, at, map_of, solid};

fn brushes(ids: &[u32]) -> Objects {
    Objects { brushes: ids.iter().copied().map(BrushId).collect(), ..Objects::default() }
}

fn after(map: Map, edits: impl IntoIterator<Item = Edit>) -> Map {
    edits.into_iter().fold(map, |map, edit| map.apply(&edit).unwrap())
}

fn delete(Objects { brushes, entities, decals, patches }: Objects) -> Edit {
    Edit::Delete { brushes, entities, decals, patches }
}

fn boxes(map: &Map, group: GroupId) -> Vec<[DVec3; 2]> {
    let bounds = map.members_of(group).brushes.into_iter().map(|id| map.brush(id).unwrap().shape().unwrap().bounds());
    bounds.map(|bounds| [bounds.min, bounds.max]).collect()
}

/// A room with a pillar, and a linked copy that is turned a quarter and stands 1000 units east.
fn linked_pair() -> (Map, [GroupId; 2]) {
    let map = map_of([air([0; 3], [256, 128, 128]), solid([16, 0, 16], [32, 128, 32])]);
    let copy =
        Edit::Duplicate { objects: brushes(&[1, 2]), step: Motion::translation(at(1000, 0, 0)), count: 1, lock: true };
    let map = after(map, [Edit::Link { objects: brushes(&[1, 2]) }, copy]);
    let groups: [GroupId; 2] = Vec::from_iter(map.groups.iter().map(|group| group.id)).try_into().unwrap();
    let motion = Motion::rotation(DVec3::Y, 90.0, at(1000, 0, 0)).unwrap();
    let turn = Edit::Transform { objects: map.members_of(groups[1]), motion, lock: true };
    (after(map, [turn]), groups)
}

#[test]
fn moving_a_whole_linked_copy_leaves_the_others() {
    let (map, [first, second]) = linked_pair();
    assert_eq!(boxes(&map, first)[0], [at(0, 0, 0), at(256, 128, 128)]);
    assert_eq!(boxes(&map, second)[0], [at(1000, 0, -256), at(1128, 128, 0)]);
}

#[test]
fn linked_copies_follow_a_move_an_addition_and_a_deletion_either_way() {
    let (map, [first, second]) = linked_pair();
    let map =
        after(map, [Edit::Transform { objects: brushes(&[2]), motion: Motion::translation(at(64, 0, 0)), lock: true }]);
    assert_eq!(boxes(&map, second)[1], [at(1016, 0, -96), at(1032, 128, -80)]);

    let step = Edit::AddBrush { brush: solid([1000, 0, -8], [1008, 8, 0]), place: Place::Last };
    let lamp = Edit::AddEntity(Entity::at("light", at(1064, 64, -32)));
    let map = after(map, [Edit::Within { group: second, edit: Box::new(Edit::All(vec![step, lamp])) }]);
    assert_eq!(boxes(&map, first)[2], [at(0, 0, 0), at(8, 8, 8)]);
    assert_eq!(map.entities.get(map.members_of(first).entities[0]).unwrap().position, Some(at(32, 64, 64)));

    let map = after(map, [delete(brushes(&[2]))]);
    assert_eq!(boxes(&map, second)[1..], [[at(1000, 0, -8), at(1008, 8, 0)]]);
}

#[test]
fn deleting_or_unlinking_a_whole_copy_leaves_the_others() {
    let (map, [first, second]) = linked_pair();
    let without = after(map.clone(), [delete(map.members_of(first))]);
    assert_eq!((without.groups.len(), boxes(&without, second)), (1, boxes(&map, second)));
    let apart = after(map.clone(), [Edit::Unlink { groups: vec![first] }, delete(brushes(&[2]))]);
    assert_eq!(boxes(&apart, second), boxes(&map, second));
}

#[test]
fn a_copy_of_one_member_joins_every_linked_copy() {
    let (map, groups) = linked_pair();
    let map = after(
        map,
        [Edit::Duplicate { objects: brushes(&[2]), step: Motion::translation(at(64, 0, 0)), count: 1, lock: true }],
    );
    assert_eq!((map.groups.len(), groups.map(|group| boxes(&map, group).len())), (2, [3, 3]));
}

#[test]
fn linked_copies_share_textures_but_not_room_names() {
    let (map, [_, second]) = linked_pair();
    let name = Edit::SetProperty {
        owners: vec![hammerite_core::Owner::Brush(BrushId(1))],
        key: keys::ROOM_NAME.into(),
        value: Some("west".into()),
    };
    let map = after(
        map,
        [name, Edit::SetTexture { faces: vec![FaceId { brush: BrushId(1), index: 3 }], texture: "moss".into() }],
    );
    let copy = map.brush(map.members_of(second).brushes[0]).unwrap();
    assert_eq!((&*copy.faces[3].look.texture, copy.properties.is_empty()), ("moss", true));
}

#[test]
fn groups_nest_stay_in_their_layer_and_come_apart_again() {
    let map = map_of([air([0; 3], [8; 3]), air([8; 3], [16; 3]), air([16; 3], [24; 3])]);
    let layer = Some(GroupId(4));
    let map = after(
        map,
        [Edit::AddLayer { name: "Cellar".into() }, Edit::MoveInto { objects: brushes(&[1, 2, 3]), group: layer }],
    );
    let group = |ids: &[u32], name: &str| Edit::Group { objects: brushes(ids), name: name.into() };
    let nested = after(map.clone(), [group(&[1, 2], "inner"), group(&[1, 2, 3], "outer")]);
    let names = nested.ancestry(nested.brush(BrushId(1)).unwrap().group).map(|group| group.name.as_str());
    assert_eq!(names.collect::<Vec<_>>(), ["inner", "outer", "Cellar"]);
    assert!(nested.apply(&Edit::MoveInto { objects: brushes(&[1, 2, 3]), group: Some(GroupId(5)) }).is_err());
    assert_eq!(after(nested.clone(), [Edit::Ungroup { groups: vec![GroupId(5), GroupId(6)] }]), map);
    assert_eq!(after(nested, [delete(brushes(&[1, 2, 3]))]).groups.len(), 1, "only the layer outlives its members");
}

#[test]
fn a_brush_entity_goes_with_its_last_brush() {
    let map = map_of([solid([0; 3], [8; 3]), solid([8; 3], [16; 3])]);
    let door = Edit::MakeEntity { brushes: brushes(&[1, 2]).brushes, class: Some("func_door".into()), kind: None };
    let map = after(map, [door, delete(brushes(&[1]))]);
    assert_eq!((map.entities.len(), after(map, [delete(brushes(&[2]))]).entities.len()), (1, 0));
}

#[test]
fn pasted_groups_are_linked_to_each_other_and_not_to_the_old_ones() {
    let (map, groups) = linked_pair();
    let paste =
        Edit::Paste { scrap: Box::new(Scrap::of_all(&map)), motion: Motion::translation(at(0, 512, 0)), name: None };
    let map = after(map, [paste]);
    let pasted: Vec<GroupId> = map.groups.iter().skip(2).map(|group| group.id).collect();
    let pillar = Objects::of(&map.members_of(pasted[0]).brushes[1..], &[]);
    let map = after(map, [Edit::Transform { objects: pillar, motion: Motion::translation(at(64, 0, 0)), lock: true }]);
    assert_eq!(boxes(&map, pasted[1])[1], [at(1016, 512, -96), at(1032, 640, -80)]);
    assert_eq!(boxes(&map, groups[0])[1], [at(16, 0, 16), at(32, 128, 32)]);
}

#[test]
fn a_table_knows_what_each_group_holds_however_it_was_changed() {
    let (mut rng, mut map) = (fastrand::Rng::with_seed(1), Map::default());
    for _ in 0..2000 {
        let (id, group) = (
            hammerite_core::EntityId(rng.u32(1..12)),
            rng.choice([None, Some(GroupId(20)), Some(GroupId(21))]).unwrap(),
        );
        match rng.u8(..4) {
            0 => drop(map.entities.remove(id)),
            1 => map.entities.set(hammerite_core::Entity { id, group, ..Default::default() }),
            _ => map.entities.get_mut(id).into_iter().for_each(|entity| entity.group = group),
        }
        let named = map.entities.iter().filter(|entity| entity.group == Some(GroupId(20))).map(|entity| entity.id);
        let mut held = Vec::from_iter(map.entities.held_by(GroupId(20)));
        held.sort();
        assert_eq!(held, Vec::from_iter(named));
    }
}
