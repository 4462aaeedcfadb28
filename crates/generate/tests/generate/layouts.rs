use glam::IVec2;
use hammerite_generate::{BUILT_IN, Layout, Recipe, Rect, Route, lay_out};

use crate::{any_recipe, built_in};

/// The widest strip of ground between two rectangles. It is negative if they overlap.
fn gap(a: Rect, b: Rect) -> i32 {
    (a.min - b.max).max(b.min - a.max).max_element()
}

/// The ground that each straight part of a corridor takes, not counting the outer halves of its corners.
fn stretches(layout: &Layout, corridor: usize) -> Vec<Rect> {
    let stretch = |&[from, to]: &[IVec2; 2]| {
        assert!((from.x == to.x) != (from.y == to.y), "{from} to {to} is not along an axis");
        let aside = (to - from).signum().perp().abs() * layout.recipe.corridors.width / 2;
        Rect { min: from.min(to) - aside, max: from.max(to) + aside }
    };
    layout.corridors[corridor].points.array_windows().map(stretch).collect()
}

/// How many corridors of the tree are between any two rooms, by Floyd and Warshall.
fn distances(layout: &Layout) -> Vec<Vec<usize>> {
    let count = layout.rooms.len();
    let mut steps: Vec<Vec<usize>> =
        (0..count).map(|a| (0..count).map(|b| if a == b { 0 } else { count }).collect()).collect();
    for [a, b] in layout.corridors.iter().filter(|it| !it.is_loop).map(|it| it.rooms) {
        (steps[a][b], steps[b][a]) = (1, 1);
    }
    for (by, a, b) in (0..count.pow(3)).map(|at| (at / count / count, at / count % count, at % count)) {
        steps[a][b] = steps[a][b].min(steps[a][by] + steps[by][b]);
    }
    steps
}

#[test]
fn rooms_and_clusters_keep_their_sizes_and_their_distance_on_the_grid() {
    for layout in (0..300).map(|seed| lay_out(&any_recipe(seed, 60)).unwrap()) {
        let recipe = &layout.recipe;
        assert_eq!(Some(layout.rooms.len() as u32), recipe.rooms);
        for (index, room) in layout.rooms.iter().enumerate() {
            let (kind, size) = (layout.room_kind(room), (room.rect.max - room.rect.min) / recipe.cell);
            assert!(size.min_element() >= kind.size.0 && size.max_element() <= kind.size.1);
            assert!(
                (kind.height.0..=kind.height.1).contains(&room.height) && (-recipe.depth..=0).contains(&room.floor)
            );
            assert_eq!((room.rect.min % 64, room.rect.max % 64, room.floor % 64), (IVec2::ZERO, IVec2::ZERO, 0));
            assert!(
                layout.rooms[..index].iter().all(|other| gap(room.rect, other.rect) >= recipe.room_gap * recipe.cell)
            );
        }
        for (index, cluster) in layout.clusters.iter().enumerate() {
            let least = recipe.cluster_gap * recipe.cell;
            assert!(layout.clusters[..index].iter().all(|other| gap(cluster.bounds, other.bounds) >= least));
        }
    }
}

#[test]
fn a_corridor_touches_its_own_two_rooms_at_their_doors_and_nothing_else() {
    for layout in (0..300).map(|seed| lay_out(&any_recipe(seed, 60)).unwrap()) {
        let (seed, mut dug) = (layout.recipe.seed, Vec::new());
        for (index, corridor) in layout.corridors.iter().enumerate() {
            let own = stretches(&layout, index);
            for (number, &stretch) in own.iter().enumerate() {
                let ends = [(corridor.rooms[0], 0), (corridor.rooms[1], own.len() - 1)];
                for (room, rect) in layout.rooms.iter().map(|room| room.rect).enumerate() {
                    let wall = gap(stretch, rect);
                    assert!(if ends.contains(&(room, number)) { wall == 0 } else { wall >= 16 }, "seed {seed}");
                }
                let mut others = dug.iter().chain(&own[..number.saturating_sub(1)]);
                assert!(others.all(|other| gap(stretch, *other) >= 16), "seed {seed}: corridor {index} meets one");
            }
            dug.extend(own);
        }
        for (room, door) in
            layout.rooms.iter().enumerate().flat_map(|(at, it)| it.doors.iter().map(move |door| (at, door)))
        {
            let at = IVec2::new(door.position.x, door.position.z);
            assert!(
                layout.corridors[door.corridor].rooms.contains(&room)
                    && layout.corridors[door.corridor].points.contains(&at)
            );
            assert!(at == at.clamp(door.edge.min, door.edge.max) && (door.edge.max - door.edge.min).min_element() == 0);
        }
    }
}

#[test]
fn the_tree_reaches_every_room_and_no_path_in_it_is_longer_than_the_longest() {
    for layout in (0..100).map(|seed| lay_out(&any_recipe(seed, 40)).unwrap()) {
        let (steps, path) = (distances(&layout), &layout.longest_path);
        assert_eq!(layout.corridors.iter().filter(|it| !it.is_loop).count(), layout.rooms.len() - 1);
        assert_eq!(steps.iter().flatten().max(), Some(&(path.len() - 1)));
        assert!(path.iter().enumerate().all(|(order, &room)| steps[path[0]][room] == order));
        assert!(path.array_windows().all(|&[a, b]| steps[a][b] == 1));
    }
}

#[test]
fn the_tree_is_the_shortest_there_is() {
    let layout = lay_out(&built_in("keep", 3, 80)).unwrap();
    let middle = |room: usize| (layout.rooms[room].rect.min + layout.rooms[room].rect.max).as_i64vec2();
    let length = |[a, b]: [usize; 2]| (middle(a) - middle(b)).length_squared();
    let (mut joined, mut least) = (vec![0], 0);
    while joined.len() < 80 {
        let outside = (0..80).filter(|room| !joined.contains(room));
        let next = outside
            .flat_map(|room| joined.iter().map(move |&other| [other, room]))
            .min_by_key(|&it| length(it))
            .unwrap();
        least += length(next);
        joined.push(next[1]);
    }
    assert_eq!(layout.corridors.iter().filter(|it| !it.is_loop).map(|it| length(it.rooms)).sum::<i64>(), least);
}

#[test]
fn more_loops_move_no_room_and_change_no_corridor_of_the_tree() {
    let [none, some, more] =
        [0.0, 0.1, 0.2].map(|loops| lay_out(&Recipe { loops, ..built_in("keep", 1, 200) }).unwrap());
    let loops = [&none, &some, &more].map(|layout| layout.corridors.len() - 199);
    // A triangulation of 200 points has a little under 600 edges.
    assert!(loops[0] == 0 && (36..=40).contains(&loops[1]) && (72..=80).contains(&loops[2]), "{loops:?}");
    assert_eq!(more.corridors[..199], none.corridors);
}

#[test]
fn each_route_has_its_own_character() {
    let shares_with_corners = |route| {
        let mut recipe = Recipe { room_gap: 3, loops: 0.0, ..built_in("crypt", 1, 300) };
        recipe.corridors.route = route;
        let corners: Vec<usize> =
            lay_out(&recipe).unwrap().corridors.iter().map(|it| (it.points.len() - 2).min(2)).collect();
        [0, 1, 2].map(|count| corners.iter().filter(|it| **it == count).count() / 3)
    };
    let [straight, l_shaped, winding] = [Route::Straight, Route::LShaped, Route::Winding].map(shares_with_corners);
    assert!(
        straight[0] > 40 && straight[2] < 5 && l_shaped[1] > 85 && winding[2] > 85,
        "{straight:?} {l_shaped:?} {winding:?}"
    );
}

#[test]
fn without_a_number_of_rooms_each_count_is_kept_exactly() {
    for (name, _) in BUILT_IN {
        let recipe = Recipe::built_in(name).unwrap();
        let layout = lay_out(&recipe).unwrap();
        assert_eq!(layout.clusters.len() as u32, recipe.clusters.iter().map(|kind| kind.count).sum());
        for (index, cluster) in layout.clusters.iter().enumerate() {
            for (number, kind) in layout.cluster_kind(index).rooms.iter().enumerate() {
                assert_eq!(
                    layout.rooms[cluster.rooms.clone()].iter().filter(|it| it.kind == number).count() as u32,
                    kind.count
                );
            }
        }
        assert_eq!(Recipe::from_ron(&recipe.to_ron()).unwrap(), recipe);
    }
}
