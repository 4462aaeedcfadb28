use hammerite_generate::{Recipe, Relief, lay_out};

type Spoiler = fn(&mut Recipe);

#[test]
fn an_impossible_recipe_is_refused_with_its_reason() {
    let cases: [(&str, Spoiler); 15] = [
        ("asks for 0 rooms", |it| it.rooms = Some(0)),
        ("asks for 20001 rooms", |it| it.rooms = Some(20_001)),
        ("may have 1 to 20000", |it| (it.clusters[0].count, it.clusters[0].rooms[0].count) = (u32::MAX, u32::MAX)),
        ("has no rooms", |it| (it.rooms, it.clusters) = (Some(5), Vec::new())),
        ("cell is 100", |it| it.cell = 100),
        ("room_gap is -1", |it| it.room_gap = -1),
        ("loops is NaN", |it| it.loops = f64::NAN),
        ("width is 112, and it must be a multiple of 16 from 48 to 96", |it| it.corridors.width = 112),
        ("\"room\" runs from 4 down to 2", |it| it.clusters[0].rooms[0].size = (4, 2)),
        ("size of the room \"room\" is 2147483647", |it| it.clusters[0].rooms[0].size = (2, i32::MAX)),
        ("too low for the door", |it| it.corridors.height = 256),
        ("has no tag", |it| it.clusters[0].tag.clear()),
        ("brightness", |it| it.corridors.light.brightness = f64::INFINITY),
        ("wavelength of the shift_noise", |it| {
            it.clusters[0].shift_noise = Some(Relief { wavelength: 0, ..Relief::default() })
        }),
        ("does not fit in the world", |it| {
            (it.rooms, it.cell, it.clusters[0].rooms[0].size) = (Some(20_000), 512, (32, 32))
        }),
    ];
    for (words, spoil) in cases {
        let mut recipe = Recipe::default();
        spoil(&mut recipe);
        let message = lay_out(&recipe).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn the_most_crowded_recipe_and_the_most_lopsided_are_still_made() {
    let mut crowded = Recipe { loops: 1.0, cluster_gap: 2, ..Recipe::default() };
    (crowded.clusters[0].rooms[0].size, crowded.clusters[0].rooms[0].count) = ((2, 2), 1000);
    assert_eq!(lay_out(&crowded).unwrap().rooms.len(), 1000);
    crowded.clusters[0].count = u32::MAX;
    (crowded.rooms, crowded.clusters[0].rooms[0].size) = (Some(50), (2, 32));
    assert_eq!(lay_out(&crowded).unwrap().rooms.len(), 50);
}
