//! Keeps a world up with a map. A change that takes too long to compile goes on in the background.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use hammerite_core::{Map, World, compile};

use crate::jobs::Waker;

struct Finished {
    map: Map,
    /// `None` if the compiler panicked.
    world: Option<World>,
    time: Duration,
}

pub(crate) struct Compiler {
    pub world: World,
    /// The map of the last compile that ended, well or not.
    pub map: Map,
    pub time: Duration,
    pub has_failed: bool,
    /// How long to wait for a compile, and whom to wake after a longer one. With none, every compile is waited for.
    pub background: Option<(Duration, Waker)>,
    running: Option<Receiver<Finished>>,
}

impl Compiler {
    pub fn new(map: &Map) -> Self {
        let started = Instant::now();
        let world = compile(map, &World::default());
        Self { world, map: map.clone(), time: started.elapsed(), has_failed: false, background: None, running: None }
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// Takes the result of a compile that has ended, if one has.
    pub fn collect(&mut self) -> bool {
        self.wait(Duration::ZERO)
    }

    /// Compiles `map`, unless that is done, or another compile is under way: then the caller asks again later.
    pub fn catch_up(&mut self, map: &Map) {
        if self.is_running() || self.map.is_same(map) {
            return;
        }
        let Some((patience, waker)) = self.background.clone() else {
            let started = Instant::now();
            self.world = compile(map, &self.world);
            return (self.map, self.time) = (map.clone(), started.elapsed());
        };
        let (sender, receiver) = channel();
        let (map, previous) = (map.clone(), self.world.clone());
        rayon::spawn(move || {
            let started = Instant::now();
            let world = catch_unwind(AssertUnwindSafe(|| compile(&map, &previous))).ok();
            // Nobody listens once the document has been closed.
            let _ = sender.send(Finished { map, world, time: started.elapsed() });
            waker();
        });
        self.running = Some(receiver);
        self.wait(patience);
    }

    pub fn wait(&mut self, patience: Duration) -> bool {
        let Some(finished) = self.running.as_ref().and_then(|it| it.recv_timeout(patience).ok()) else { return false };
        (self.running, self.map, self.time) = (None, finished.map, finished.time);
        match finished.world {
            Some(world) => self.world = world,
            None => self.has_failed = true,
        }
        true
    }
}
