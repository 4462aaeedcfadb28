//! Live light against a fresh bake.

use std::{sync::mpsc, time::Duration};

use glam::DVec3;
use hammerite_bake::{Activity, LiveLight, SUN_CLASS, keys};
use hammerite_core::{BrushId, BrushKind, Edit, EntityId, World, compile};

use crate::scene::{Lit, Scene, at};

const PATIENCE: Duration = Duration::from_secs(120);

struct Session {
    scene: Scene,
    world: World,
    live: LiveLight,
    lamp: EntityId,
}

impl Session {
    fn new(changed: impl Fn() + Send + 'static) -> Self {
        let mut scene = Scene::suite();
        let lamp = scene.light([192, 80, 208], &[]);
        Self { scene, world: World::default(), live: LiveLight::new(changed).unwrap(), lamp }
    }

    fn follow(&mut self) {
        self.world = compile(&self.scene.map, &self.world);
        self.live.follow(&self.world, &self.scene.library);
    }

    fn settle(&mut self) -> Lit {
        self.follow();
        assert!(self.live.wait_for(|activity| *activity == Activity::Settled, PATIENCE), "{:?}", self.live.activity());
        Lit { world: self.world.clone(), lightmap: self.live.lightmap().unwrap() }
    }

    fn shift(&mut self, brushes: &[u32], entities: &[EntityId], by: [i32; 3]) {
        let brushes = brushes.iter().map(|&id| BrushId(id)).collect();
        self.scene.map = self
            .scene
            .map
            .apply(&Edit::Translate { brushes, entities: entities.to_vec(), by: at(by), lock: true })
            .unwrap();
    }

    #[track_caller]
    fn assert_converges(&mut self, after: &str) {
        let (mean, worst) = self.settle().difference(&self.scene.bake());
        assert!(mean < 0.005 && worst < 0.05, "after {after}: mean {mean}, worst {worst}");
    }
}

#[test]
fn after_every_kind_of_edit_live_light_converges_to_the_bake() {
    let mut session = Session::new(|| ());
    let lamp = session.lamp;
    session.assert_converges("opening");
    session.shift(&[], &[lamp], [20, 0, -130]);
    session.assert_converges("moving the lamp");
    session.shift(&[2], &[], [-40, 0, 30]);
    session.assert_converges("moving the pillar");
    let screen = session.scene.add(BrushKind::Detail, [236, 0, 40], [244, 90, 110], "red");
    session.assert_converges("adding detail");
    session.scene.map.brush_mut(screen).unwrap().properties.set(keys::SHADOW, false);
    session.assert_converges("changing a property");
    session.scene.paint("red", [20, 200, 20, 255]).paint("red_emission", [0, 0, 200, 255]);
    session.assert_converges("repainting a texture");
    session.scene.open_to_sky();
    let sun = session.scene.entity(SUN_CLASS, [8; 3], &[]);
    session.assert_converges("opening to the sky");
    session.shift(&[screen.0], &[], [-180, 0, 120]);
    session.shift(&[2], &[], [30, 0, -20]);
    session.assert_converges("moving shadows in the sun");
    session.scene.set(sun, keys::SKY_COLOR, DVec3::X);
    session.assert_converges("recolouring the sky");
    session.scene.set(lamp, keys::DYNAMIC, true);
    session.assert_converges("making the lamp dynamic");
    session.scene.map.remove_brush(BrushId(3));
    session.assert_converges("sealing the far room");
}

#[test]
fn imported_lights_follow_their_targets_and_their_faces() {
    let mut session = Session::new(|| ());
    session.scene.light([400, 100, 128], &[("light", 300.0.into()), ("target", "mark".into())]);
    let mark = session.scene.entity("info_null", [350, 8, 60], &[("targetname", "mark".into())]);
    session.scene.light([8; 3], &[("light", 200.0.into()), ("_surface", "red".into())]);
    session.assert_converges("opening");
    session.shift(&[], &[mark], [100, 0, 140]);
    session.assert_converges("moving the target");
    session.shift(&[2], &[], [-48, 0, 32]);
    session.assert_converges("moving the faces");
}

#[test]
fn a_drag_that_outruns_the_light_still_converges() {
    let mut session = Session::new(|| ());
    for step in 0..40 {
        session.shift(&[2], &[session.lamp], [-2, 0, -1]);
        session.follow();
        std::thread::sleep(Duration::from_millis(step % 7));
    }
    session.assert_converges("a drag");
}

#[test]
fn a_large_level_converges_round_by_round_and_an_edit_leaves_far_rooms_alone() {
    let mut session = Session::new(|| ());
    for hall in 1..12 {
        session.scene.add(BrushKind::Air, [hall * 1024 - 512, 0, 96], [hall * 1024 - 448, 96, 160], "grey");
        session.scene.add(BrushKind::Air, [hall * 1024 - 448, 0, -400], [hall * 1024 + 512, 128, 400], "grey");
        session.scene.light([hall * 1024, 100, -300], &[]);
    }
    session.assert_converges("opening");
    let before = session.settle().lightmap;
    session.shift(&[], &[session.lamp], [0, 0, 16]);
    let changed = session.settle().lightmap.changes_since(&before);
    assert!(!changed.is_empty() && changed.iter().all(|key| key.block[0] < 4), "{changed:?}");
}

#[test]
fn no_lightmap_on_the_way_is_dark() {
    let (sender, changes) = mpsc::sync_channel(0);
    let mut session = Session::new(move || _ = sender.send(()));
    let darkest = |session: &mut Session| {
        session.follow();
        let mut darkest = f32::MAX;
        while session.live.activity() != Activity::Settled {
            changes.recv_timeout(PATIENCE).unwrap();
            let lightmap = session.live.lightmap().unwrap();
            let floors =
                lightmap.charts().filter(|(surface, _)| surface.normal == DVec3::Y && surface.face.brush == BrushId(4));
            darkest =
                floors.map(|(_, lit)| lit.sample(at([450, 0, 200]), |_| glam::Vec3::ONE).x).fold(darkest, f32::min);
        }
        darkest
    };
    darkest(&mut session);
    let far_room = Lit { world: session.world.clone(), lightmap: session.live.lightmap().unwrap() }.floor(450, 200).x;
    session.shift(&[4], &[], [0, 0, 8]);
    assert!((far_room * 0.7..far_room * 1.3).contains(&darkest(&mut session)));
}

#[test]
fn recolouring_a_dynamic_light_changes_no_texel() {
    let mut session = Session::new(|| ());
    session.scene.set(session.lamp, keys::DYNAMIC, true);
    let before = session.settle();
    session.scene.set(session.lamp, keys::COLOR, DVec3::Z);
    let after = session.settle();
    assert_eq!(after.lightmap.changes_since(&before.lightmap), []);
    assert!(after.floor(200, 200).x < 1e-3 && after.floor(200, 200).z == before.floor(200, 200).z);
}

#[test]
fn live_light_carries_on_from_a_bake() {
    let mut session = Session::new(|| ());
    let baked = session.scene.bake();
    session.world = baked.world.clone();
    session.live.adopt(&baked.world, &session.scene.library, baked.lightmap.clone());
    assert_eq!(session.settle().lightmap.changes_since(&baked.lightmap), []);
    session.shift(&[2], &[], [-32, 0, 0]);
    session.assert_converges("moving the pillar");
}

#[test]
fn a_level_with_no_light_has_no_lightmap() {
    let mut session = Session::new(|| ());
    session.settle();
    session.scene.map.entities.remove(session.lamp);
    session.follow();
    assert!(session.live.wait_for(|activity| *activity == Activity::Settled, PATIENCE));
    assert!(session.live.lightmap().is_none());
}

#[test]
fn a_bake_with_no_light_says_so_and_is_not_shown() {
    let (scene, live) = (Scene::room([128; 3], "grey"), LiveLight::new(|| ()).unwrap());
    let Lit { world, lightmap } = scene.bake();
    assert!(lightmap.warnings(&scene.library)[0].contains("no light"));
    live.set_paused(true);
    live.adopt(&world, &scene.library, lightmap);
    assert!(live.lightmap().is_none());
}
