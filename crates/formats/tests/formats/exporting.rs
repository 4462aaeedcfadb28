//! What is written for other programs, read back without the code that wrote it.

use std::collections::HashMap;
use std::fs;

use glam::{DVec2, DVec3, Vec3};
use hammerite_bake::{Lightmap, Quality, bake};
use hammerite_core::{BrushKind, Map, SurfaceKind, Unobserved, World};
use hammerite_formats::export::{Format, Level, Preset, export};
use hammerite_material::{Library, Picture, srgb};
use serde_json::{Value, json};

use crate::levels::{add_entity, compiled, cuboid, every_feature, imported, random_box};

const HOSTILE: &str = "../../a \"b\"\n}\n{ usemtl x-col";

pub fn exported(world: &World, library: &Library, light: Option<&Lightmap>, format: Format) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out").with_extension(format.extensions()[0]);
    export(Level { world, library, light, source: None }, format, &path, &Unobserved).unwrap();
    fs::read(path).unwrap()
}

fn text(map: &Map, format: Format) -> String {
    String::from_utf8(exported(&compiled(map), &Library::default(), None, format)).unwrap()
}

/// A hall of 8 by 4 by 8 metres under the sky, and a closet, with a light between them.
fn two_rooms() -> Map {
    let mut map = Map::default();
    let mut hall = cuboid(BrushKind::Air, [0, 0, 0], [256, 128, 256], "grey");
    hall.properties.set("room/name", "hall-col");
    hall.faces[0].properties.set("portal/name", "east door");
    hall.faces[2].look.texture = "sky_day".into();
    map.push_brush(hall);
    map.push_brush(cuboid(BrushKind::Air, [256, 0, 64], [320, 96, 128], "grey"));
    add_entity(&mut map, "light", DVec3::new(192.0, 64.0, 96.0));
    map
}

struct Glb {
    json: Value,
    buffer: Vec<u8>,
}

impl Glb {
    fn new(bytes: &[u8]) -> Self {
        let word = |at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
        assert_eq!((&bytes[..4], word(8)), (&b"glTF"[..], bytes.len()));
        Self {
            json: serde_json::from_slice(&bytes[20..20 + word(12)]).unwrap(),
            buffer: bytes[28 + word(12)..].to_vec(),
        }
    }

    fn item(&self, list: &str, index: &Value) -> &Value {
        &self.json[list][index.as_u64().unwrap() as usize]
    }

    fn all(&self, list: &str) -> &[Value] {
        self.json[list].as_array().unwrap()
    }

    fn view(&self, owner: &Value) -> &[u8] {
        let view = self.item("bufferViews", &owner["bufferView"]);
        &self.buffer[view["byteOffset"].as_u64().unwrap() as usize..][..view["byteLength"].as_u64().unwrap() as usize]
    }

    fn floats(&self, accessor: &Value) -> Vec<f64> {
        self.view(self.item("accessors", accessor))
            .as_chunks()
            .0
            .iter()
            .map(|bytes| f32::from_le_bytes(*bytes).into())
            .collect()
    }

    /// For the middle of every drawn triangle: its place in units, and the linear colour of a texture there.
    fn samples(&self, uvs: &str, texture_of: impl Fn(&Value) -> &Value) -> Vec<(DVec3, Vec3)> {
        let mut samples = Vec::new();
        let primitives = self.all("meshes").iter().flat_map(|mesh| mesh["primitives"].as_array().unwrap());
        for primitive in primitives.filter(|primitive| !primitive["material"].is_null()) {
            let texture = self.item("textures", &texture_of(self.item("materials", &primitive["material"]))["index"]);
            let image =
                image::load_from_memory(self.view(self.item("images", &texture["source"]))).unwrap().into_rgba8();
            let [positions, uvs] = ["POSITION", uvs].map(|name| self.floats(&primitive["attributes"][name]));
            for triangle in self.view(self.item("accessors", &primitive["indices"])).chunks(6) {
                let corners = || triangle.as_chunks().0.iter().map(|bytes| usize::from(u16::from_le_bytes(*bytes)));
                let point = corners().map(|corner| DVec3::from_slice(&positions[3 * corner..])).sum::<DVec3>() / 3.0;
                let uv = corners().map(|corner| DVec2::from_slice(&uvs[2 * corner..])).sum::<DVec2>() / 3.0;
                let texel = image
                    .get_pixel((uv.x * f64::from(image.width())) as u32, (uv.y * f64::from(image.height())) as u32);
                samples.push((point * 32.0, srgb::decode_rgb(texel.0)));
            }
        }
        samples
    }
}

#[test]
fn a_gltf_shows_the_baked_light_where_the_viewport_does() {
    let (world, library) =
        (compiled(&two_rooms()), Library::default().with_picture("grey", Picture::filled(4, 4, [124, 124, 124, 255])));
    let light = bake(&world, &library, Quality::ALL[0], &Unobserved).unwrap().lightmap;
    let glb = |preset| Glb::new(&exported(&world, &library, Some(&light), Format::Gltf(preset)));
    let (standard, unlit) = (glb(Preset::Standard), glb(Preset::Unlit));
    let both = glb(Preset::GodotUnlit);
    assert_eq!(both.all("materials"), unlit.all("materials"));
    assert!(both.all("nodes").iter().any(|node| node["name"] == "rock0-convcolonly"));
    let intensity = standard.json["materials"][0]["extensions"]["MOZ_lightmap"]["intensity"].as_f64().unwrap() as f32;
    let lightmap = standard.samples("TEXCOORD_1", |material| &material["extensions"]["MOZ_lightmap"]);
    let painted = unlit.samples("TEXCOORD_0", |material| &material["pbrMetallicRoughness"]["baseColorTexture"]);
    for (samples, scale, tolerance) in [(lightmap, intensity, 0.35), (painted, 1.0 / srgb::decode(124), 0.08)] {
        assert!(samples.len() >= 20);
        for (point, colour) in samples {
            let hit = world.nearest_surface(point.lerp(DVec3::new(250.0, 48.0, 96.0), 1e-3)).unwrap();
            let want = light.sample(hit.chunk.key, hit.index, hit.surface, hit.point).unwrap().x;
            assert!(
                (colour.x * scale - want).abs() < tolerance * want + 0.01,
                "{point}: {} for {want}",
                colour.x * scale
            );
        }
    }
    assert!(unlit.all("materials").iter().all(|material| material["extensions"]["KHR_materials_unlit"].is_object()));
}

#[test]
fn an_unlit_gltf_has_its_textures_where_the_viewport_does() {
    let mut map = Map::default();
    map.push_brush(cuboid(BrushKind::Air, [-70, -40, -90], [30, 24, 50], "stripes"));
    add_entity(&mut map, "light", DVec3::ZERO);
    let world = compiled(&map);
    for side in [96, 128] {
        let colour = |x: u32, y: u32| [u8::from(x < side / 2) * 120, u8::from(y < side / 2) * 120, 120, 255];
        let library = Library::default().with_picture("stripes", Picture::from_fn(side, side, colour));
        let light = bake(&world, &library, Quality::Draft, &Unobserved).unwrap().lightmap;
        let glb = Glb::new(&exported(&world, &library, Some(&light), Format::Gltf(Preset::Unlit)));
        let mut checked = 0;
        for (point, shown) in glb.samples("TEXCOORD_0", |it| &it["pbrMetallicRoughness"]["baseColorTexture"]) {
            let texel = world.nearest_surface(point * 0.999).unwrap().surface.texel(point);
            let wanted = |by: f64| library.get("stripes").colour.wrapped((texel + by).as_vec2());
            if let [red, green, ..] = wanted(-6.0)
                && wanted(-6.0) == wanted(6.0)
            {
                assert_eq!([shown.x, shown.y].map(|part| part > shown.z / 2.0), [red > 0, green > 0], "{point}");
                checked += 1;
            }
        }
        assert!(checked >= 4, "{checked}");
    }
}

#[test]
fn a_texture_that_no_wall_shows_is_left_out_of_the_wad() {
    let mut map = Map::default();
    map.push_brush(cuboid(BrushKind::Air, [0; 3], [256; 3], "seen"));
    map.push_brush(cuboid(BrushKind::Air, [64; 3], [128; 3], "open"));
    let picture = || Picture::filled(16, 16, [9; 4]);
    let library = Library::default().with_picture("seen", picture()).with_picture("open", picture());
    let (folder, world) = (tempfile::tempdir().unwrap(), compiled(&map));
    let level = Level { world: &world, library: &library, light: None, source: None };
    export(level, Format::Quake, &folder.path().join("a.map"), &Unobserved).unwrap();
    let wad = hammerite_formats::textures::open_library(None, &[folder.path().join("a_textures.wad")]).unwrap();
    assert_eq!(["seen", "open"].map(|name| wad.contains(name)), [true, false]);
}

#[test]
fn a_gltf_has_rooms_lights_collision_and_no_sky() {
    let glb = Glb::new(&exported(&compiled(&two_rooms()), &Library::default(), None, Format::Gltf(Preset::Standard)));
    let named = |name: &str| glb.all("nodes").iter().find(|node| node["name"] == name).unwrap();
    assert_eq!(
        (&named("hall-col")["extras"]["room"], &named("light 3")["translation"]),
        (&json!(0), &json!([6.0, 2.0, 3.0]))
    );
    assert_eq!(glb.json["extensions"]["KHR_lights_punctual"]["lights"][0]["intensity"], 40.0);
    assert_eq!(glb.all("materials").iter().map(|material| &material["name"]).collect::<Vec<_>>(), ["grey"]);
    assert_eq!(named("collision")["children"].as_array().unwrap().len(), compiled(&two_rooms()).solid_count());
    assert_eq!(
        glb.all("nodes").iter().filter(|node| !node["mesh"].is_null()).count(),
        2,
        "a viewer would draw the collision"
    );
}

#[test]
fn only_our_own_names_give_godot_hints() {
    let mut map = two_rooms();
    for name in ["a-noimp", "B_COL2", "c$rigid d", "e.convcolonly 3", "protocol"] {
        let id = add_entity(&mut map, "marker", DVec3::ONE);
        map.entities.get_mut(id).unwrap().properties.set("targetname", name);
    }
    let glb = Glb::new(&exported(&compiled(&map), &Library::default(), None, Format::Gltf(Preset::Godot)));
    let names = glb.all("nodes").iter().map(|node| node["name"].as_str().unwrap());
    let (ours, others): (Vec<_>, Vec<_>) =
        names.partition(|name| name.ends_with("-convcolonly") || name.ends_with("-occonly"));
    assert_eq!(ours.len(), compiled(&map).solid_count() + 2);
    assert_eq!(
        others[..8],
        ["hall- col", "room 1", "light 3", "a- noimp", "B_ COL2", "c rigid d", "e. convcolonly 3", "protocol"]
    );
}

#[test]
fn the_room_graph_answers_which_room_a_point_is_in() {
    let graph: Value = serde_json::from_str(&text(&two_rooms(), Format::RoomGraph)).unwrap();
    let room_at = |point: DVec3| {
        let holds = |cell: &Value| {
            let planes: Vec<[f64; 4]> = serde_json::from_value(cell["planes"].clone()).unwrap();
            planes.iter().all(|plane| DVec3::from_slice(plane).dot(point) <= plane[3])
        };
        graph["rooms"].as_array().unwrap().iter().position(|room| room["cells"].as_array().unwrap().iter().any(holds))
    };
    assert_eq!([4.0, 9.0, 11.0].map(|x| room_at(DVec3::new(x, 1.0, 3.0))), [Some(0), Some(1), None]);
    let doorway = &graph["doorways"][0];
    assert_eq!(
        (&doorway["name"], &doorway["area"], &graph["rooms"][0]["exterior"]),
        (&json!("east door"), &json!(6.0), &json!(true))
    );
    assert!(doorway["polygons"][0].as_array().unwrap().iter().all(|corner| corner[0] == 8.0));
}

fn random_level(random: &mut fastrand::Rng) -> Map {
    let mut map = Map::default();
    for _ in 0..random.u8(2..10) {
        let kind = if random.u8(..10) < 7 { BrushKind::Air } else { BrushKind::Solid };
        let mut brush = random_box(random, kind);
        brush.faces[random.usize(..6)].look.uv.0 = [0.5, 0.25, -0.125, 2.0, random.f64(), -19.0];
        map.push_brush(brush);
    }
    map.push_brush(cuboid(BrushKind::Air, [0; 3], [32; 3], "t0"));
    map
}

#[test]
fn an_obj_is_closed_and_holds_the_air() {
    let mut random = fastrand::Rng::with_seed(1);
    for map in (0..20).map(|_| random_level(&mut random)) {
        let (mut points, mut edges, mut volume) = (Vec::new(), HashMap::<_, i32>::new(), 0.0);
        for line in text(&map, Format::Obj).lines() {
            match line.split(' ').collect::<Vec<_>>()[..] {
                ["v", x, y, z] => points.push(DVec3::from([x, y, z].map(|part| part.parse().unwrap())) * 32.0),
                ["f", a, b, c] => {
                    let [a, b, c] =
                        [a, b, c].map(|corner| corner.split('/').next().unwrap().parse::<usize>().unwrap() - 1);
                    [(a, b), (b, c), (c, a)].into_iter().for_each(|(from, to)| {
                        *edges.entry((from.min(to), from.max(to))).or_default() += if from < to { 1 } else { -1 }
                    });
                    volume -= points[a].dot(points[b].cross(points[c])) / 6.0;
                }
                _ => {}
            }
        }
        assert!(edges.values().all(|&surplus| surplus == 0));
        assert!((volume - compiled(&map).rooms().iter().map(|room| room.volume).sum::<f64>()).abs() < 1e-3);
    }
}

#[test]
fn a_carved_level_comes_back_from_a_quake_map_sealed_and_textured_alike() {
    let mut random = fastrand::Rng::with_seed(2);
    for mut map in (0..30).map(|_| random_level(&mut random)) {
        let world = compiled(&map);
        world.cells().for_each(|cell| _ = add_entity(&mut map, "info_null", cell.shape.centre()));
        add_entity(&mut map, "buried", DVec3::splat(-500.0));
        let back = imported(&text(&map, Format::Quake));
        assert_eq!(back.summary.leak, None);
        let back = compiled(&back.map);
        let air = |world: &World| world.rooms().iter().filter(|room| !room.void).map(|room| room.volume).sum::<f64>();
        assert!((air(&back) - air(&world)).abs() < 1e-3);
        for wall in world.surfaces().filter(|surface| surface.kind == SurfaceKind::Wall) {
            for [a, b, c] in wall.triangles.iter().map(|triangle| triangle.map(|corner| wall.points[corner as usize])) {
                let point = 0.31 * a + 0.327 * b + 0.363 * c;
                let found = back.nearest_surface(point + wall.normal * 1e-3).unwrap().surface;
                assert_eq!(found.look.texture, wall.look.texture);
                assert!(found.texel(point).abs_diff_eq(wall.texel(point), 1e-4));
            }
        }
    }
}

#[test]
fn a_quake_map_keeps_groups_brush_entities_liquids_and_facing() {
    let mut map = every_feature();
    let start = add_entity(&mut map, "info_player_start", DVec3::new(64.0, 24.0, 128.0));
    map.entities.get_mut(start).unwrap().rotation.y = 30.0;
    let back = imported(&text(&map, Format::Quake)).map;
    assert_eq!(
        back.groups.iter().map(|group| (&*group.name, group.layer)).collect::<Vec<_>>(),
        [("ground floor", true), ("hall", false)]
    );
    let entity = |class: &str| back.entities.iter().find(|entity| entity.class == class).unwrap();
    assert!(entity("info_player_start").forward().abs_diff_eq(map.entities.get(start).unwrap().forward(), 1e-9));
    assert_eq!(
        back.brushes().filter(|brush| brush.entity == Some(entity("func_door").id)).count(),
        2,
        "its brush, and its patch's triangle"
    );
    assert_eq!(back.brushes().filter(|brush| brush.properties.flag("volume/liquid").is_some()).count(), 1);
}

#[test]
fn hostile_names_stay_names_and_stay_in_the_folder() {
    let mut map = Map::default();
    map.push_brush(cuboid(BrushKind::Air, [0; 3], [64; 3], HOSTILE));
    let id = add_entity(&mut map, HOSTILE, DVec3::splat(32.0));
    map.entities.get_mut(id).unwrap().properties = [(HOSTILE, HOSTILE), ("path\\", "C:\\")].into_iter().collect();
    let back = imported(&text(&map, Format::Quake));
    assert_eq!((back.summary.entities, back.summary.brushes, back.summary.warnings), (2, 6, vec![]));
    assert_eq!(back.map.entities.iter().next().unwrap().properties.text("path/"), Some("C:\\"));

    let (folder, library) =
        (tempfile::tempdir().unwrap(), Library::default().with_picture(HOSTILE, Picture::filled(2, 2, [9; 4])));
    let (chosen, world) = (folder.path().join("a/b/c"), compiled(&map));
    export(
        Level { world: &world, library: &library, light: None, source: None },
        Format::Obj,
        &chosen.join("my level.obj"),
        &Unobserved,
    )
    .unwrap();
    let files = walkdir::WalkDir::new(folder.path()).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    assert_eq!(files.map(|file| file.path().starts_with(&chosen)).collect::<Vec<_>>(), [true; 3]);
    assert_eq!(
        fs::read_to_string(chosen.join("my level.obj"))
            .unwrap()
            .lines()
            .filter(|line| line.contains("usemtl "))
            .count(),
        1
    );
}

#[test]
fn exports_are_the_same_on_any_number_of_threads() {
    for format in [Format::Gltf(Preset::Godot), Format::Obj, Format::Quake, Format::RoomGraph] {
        let library = ["brick", "cobble", "rock", "planks", "sand", "grass", "lamp_warm", "sky_day"]
            .into_iter()
            .fold(Library::default(), |library, name| library.with_picture(name, Picture::filled(2, 2, [99; 4])));
        let [one, three] = [1, 3].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| exported(&compiled(&every_feature()), &library, None, format))
        });
        assert!(one == three, "{format:?}");
    }
}

#[test]
fn an_export_never_replaces_the_file_that_was_imported() {
    let file = tempfile::Builder::new().suffix(".map").tempfile().unwrap();
    let level =
        Level { world: &compiled(&two_rooms()), library: &Library::default(), light: None, source: Some(file.path()) };
    assert!(export(level, Format::Quake, file.path(), &Unobserved).is_err());
    assert!(fs::read(file.path()).unwrap().is_empty());
}

#[test]
fn tangents_point_right_and_up_in_the_picture_also_where_it_is_mirrored() {
    let mut map = Map::default();
    let mut room = cuboid(BrushKind::Air, [0; 3], [64; 3], "bumps");
    room.faces[0].look.uv.0 = [-0.5, 0.25, 0.125, 2.0, 3.0, 0.0];
    map.push_brush(room);
    let flat = |library: Library, name| library.with_picture(name, Picture::filled(4, 8, [128; 4]));
    let library = ["bumps", "bumps_normal"].into_iter().fold(Library::default(), flat);
    let glb = Glb::new(&exported(&compiled(&map), &library, None, Format::Gltf(Preset::Standard)));
    let primitive = &glb.all("meshes").last().unwrap()["primitives"][0];
    let [points, normals, tangents, uvs] =
        ["POSITION", "NORMAL", "TANGENT", "TEXCOORD_0"].map(|name| glb.floats(&primitive["attributes"][name]));
    for triangle in glb.view(glb.item("accessors", &primitive["indices"])).chunks(6) {
        let [a, b, c] = [0, 2, 4].map(|at| usize::from(triangle[at]));
        let edge = |to: usize| DVec3::from_slice(&points[3 * to..]) - DVec3::from_slice(&points[3 * a..]);
        let step = |to: usize| DVec2::from_slice(&uvs[2 * to..]) - DVec2::from_slice(&uvs[2 * a..]);
        let area = step(b).perp_dot(step(c));
        let right = (edge(b) * step(c).y - edge(c) * step(b).y) / area;
        let down = (edge(c) * step(b).x - edge(b) * step(c).x) / area;
        let tangent = DVec3::from_slice(&tangents[4 * a..]);
        assert!(tangent.abs_diff_eq(right.normalize(), 1e-4));
        assert!(DVec3::from_slice(&normals[3 * a..]).cross(tangent).dot(down) * tangents[4 * a + 3] < 0.0);
    }
}

#[test]
fn more_terrain_than_fits_in_memory_is_refused() {
    let terrain = |id| format!("(id: {id}, posts: (2049, 2049), spacing_mm: 100),");
    let text = format!("(format: 1, terrains: [{}])", (1..=5).map(terrain).collect::<String>());
    let (world, library) = (compiled(&hammerite_formats::map_from_text(&text).unwrap().map), Library::default());
    let (level, folder) = (Level { world: &world, library: &library, light: None, source: None }, tempfile::tempdir());
    let refusal = export(level, Format::Obj, &folder.unwrap().path().join("a.obj"), &Unobserved).unwrap_err();
    assert!(refusal.cause.contains("limit"), "{refusal}");
}
