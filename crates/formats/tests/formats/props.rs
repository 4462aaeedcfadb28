//! glTF props: reading them, and carrying them into an export.

use std::fs;
use std::path::Path;

use glam::{DVec3, Vec3, dvec3};
use hammerite_core::{BrushKind, Map, Unobserved};
use hammerite_formats::export::{Format, Level, Preset, export};
use hammerite_formats::props::{read_model, read_props};
use hammerite_formats::textures::save_picture;
use hammerite_material::{Library, Picture};

use crate::levels::{add_entity, compiled, cuboid};

/// A square metre that faces +Z, twice: lifted by a metre, and within that node mirrored in X and doubled.
pub const SIGN: &str = r#"{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
"nodes": [{"mesh": 0, "translation": [0, 1, 0], "children": [1]}, {"mesh": 0, "scale": [-2, 2, 2]}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "mode": 5, "material": 0}]}],
"materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "baseColorFactor": [1, 0, 1, 1],
    "roughnessFactor": 0.25}, "extensions": {"KHR_materials_ior": {"ior": 1.25}}}],
"textures": [{"source": 0}], "images": [{"uri": "my%20paint.png"}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]},
    {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC2"}],
"bufferViews": [{"buffer": 0, "byteLength": 48, "byteStride": 12}], "buffers": [{"byteLength": 48, "uri": "sign.bin"}]}"#;

pub fn write_sign(folder: &Path, text: &[u8]) -> std::path::PathBuf {
    let corners = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 1.0, 1.0, 0.0].map(f32::to_le_bytes);
    fs::write(folder.join("sign.bin"), corners.as_flattened()).unwrap();
    save_picture(&folder.join("my paint.png"), &Picture::filled(2, 2, [200, 150, 100, 255])).unwrap();
    fs::write(folder.join("sign.gltf"), text).unwrap();
    folder.join("sign.gltf")
}

/// A room with two signs, the second turned a quarter and halved, and a prop whose model is missing.
pub fn signs() -> Map {
    let mut map = Map::default();
    map.push_brush(cuboid(BrushKind::Air, [0; 3], [256; 3], ""));
    for (model, yaw, scale) in [("sign.gltf", 0.0, 1.0), ("sign.gltf", 90.0, 0.5), ("lost.glb", 0.0, 1.0)] {
        let id = add_entity(&mut map, "prop", DVec3::splat(128.0));
        let entity = map.entities.get_mut(id).unwrap();
        (entity.rotation.y, entity.properties) =
            (yaw, entity.properties.clone().with("model", model).with("scale", scale));
    }
    map
}

pub fn export_beside(folder: &Path, map: &Map) -> Vec<String> {
    let level =
        Level { world: &compiled(map), library: &Library::default(), light: None, source: Some(&folder.join("a.ron")) };
    export(level, Format::Gltf(Preset::Standard), &folder.join("out.glb"), &Unobserved).unwrap()
}

#[test]
fn a_model_is_read_out_of_its_nodes_into_units_with_its_faces_outward() {
    let folder = tempfile::tempdir().unwrap();
    let model = read_model(&write_sign(folder.path(), SIGN.as_bytes())).unwrap().model;
    assert_eq!(model.corners, [dvec3(-64.0, 32.0, 0.0), dvec3(32.0, 96.0, 0.0)]);
    let part = &model.parts[0];
    let area = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|corner| part.positions[corner as usize]);
        (b - a).cross(c - a) / 2.0
    };
    assert_eq!(part.triangles.iter().map(area).sum::<Vec3>(), Vec3::Z * 5.0 * 32.0 * 32.0);
    assert!(part.normals.iter().all(|normal| *normal == Vec3::Z));
    assert_eq!(model.textures.get(&part.texture).colour.at(0, 0), [200, 0, 100, 255]);
}

#[test]
fn a_prop_stands_turned_and_scaled_as_its_entity() {
    let folder = tempfile::tempdir().unwrap();
    write_sign(folder.path(), SIGN.as_bytes());
    let (props, errors) = read_props(&signs(), folder.path());
    assert_eq!(props[&3].corners().map(DVec3::round), [dvec3(128.0, 144.0, 112.0), dvec3(128.0, 176.0, 160.0)]);
    assert_eq!((props.len(), errors.len()), (2, 1));
}

#[test]
fn an_export_holds_each_model_once_with_its_material_and_picture() {
    let folder = tempfile::tempdir().unwrap();
    write_sign(folder.path(), SIGN.as_bytes());
    let warnings = export_beside(folder.path(), &signs());
    assert!(matches!(&warnings[..], [one] if one.contains("lost.glb")), "{warnings:?}");
    let glb = gltf::Gltf::open(folder.path().join("out.glb")).unwrap();
    let shows_sign = |node: &gltf::Node| node.mesh().is_some_and(|mesh| mesh.name() == Some("sign"));
    let pairs = glb.nodes().filter_map(|node| Some((node.children().find(shows_sign)?, node)));
    let [(first, _), (second, entity)] = &pairs.collect::<Vec<_>>()[..] else { panic!("there are not two signs") };
    assert_eq!(first.mesh().unwrap().index(), second.mesh().unwrap().index());
    let matrix = |node: &gltf::Node| glam::Mat4::from_cols_array_2d(&node.transform().matrix());
    let primitive = second.mesh().unwrap().primitives().next().unwrap();
    let corner = (matrix(entity) * matrix(second)).transform_point3(primitive.bounding_box().max.into());
    assert!(corner.abs_diff_eq(Vec3::new(4.0, 5.5, 3.5), 1e-5), "{corner}");
    let (material, surface) = (primitive.material(), primitive.material().pbr_metallic_roughness());
    assert_eq!(
        (surface.roughness_factor(), &material.extension_value("KHR_materials_ior").unwrap()["ior"]),
        (0.25, &1.25.into())
    );
    let gltf::image::Source::View { view, .. } = surface.base_color_texture().unwrap().texture().source().source()
    else {
        panic!("the picture is not within the file")
    };
    assert_eq!(
        glb.blob.as_ref().unwrap()[view.offset()..][..view.length()],
        fs::read(folder.path().join("my paint.png")).unwrap()
    );
}

#[test]
fn a_broken_model_says_why() {
    let folder = tempfile::tempdir().unwrap();
    for (from, to, wanted) in [
        ("\"scale\": [-2, 2, 2]", "\"children\": [0]", "within itself"),
        ("\"count\": 4", "\"count\": 4000000000", "more than 1000000 vertices"),
        ("\"count\": 4", "\"count\": 5", "does not fit its buffer"),
        ("\"count\": 4", "\"count\": 0", "accessor 0 is empty"),
        ("\"byteStride\": 12", "\"byteStride\": 4", "accessor 0 is empty, or does not fit"),
        ("\"byteStride\": 12", "\"byteOffset\": 18446744073709551615", "does not fit its buffer"),
        ("\"VEC2\"", "\"VEC3\"", "accessor 1 has the wrong type"),
        ("\"mode\": 5", "\"indices\": 1", "accessor 1 has the wrong type"),
        ("\"POSITION\": 0", "\"POSITION\": 2", "names accessor 2"),
        ("\"uri\": \"my%20paint.png\"", "\"bufferView\": 0", "picture 0 has neither"),
        (SIGN, "glTF\x02\0\0\0\x04\0\0\0", "shorter than its own header"),
        ("sign.bin", "/sign.bin", "is not a relative path"),
        ("sign.bin", "gone.bin", "gone.bin: cannot be read"),
        ("\"mode\": 5", "\"mode\": 0", "has no triangles"),
    ] {
        let error =
            read_model(&write_sign(folder.path(), SIGN.replace(from, to).as_bytes())).err().unwrap().to_string();
        assert!(error.contains("sign.gltf") && error.contains(wanted), "{error}");
    }
    let unpainted =
        read_model(&write_sign(folder.path(), SIGN.replace("my%20paint.png", "sign.bin").as_bytes())).unwrap();
    assert_eq!(unpainted.warnings, ["picture 0 is left out: it is neither a PNG nor a JPEG"]);
}
