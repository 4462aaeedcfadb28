//! Keeps a world up with a map. A change that takes too long to compile goes on in the background.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use hammerite_core::{Map, World, compile, compile_observed};

use crate::Progress;
use crate::jobs::Waker;

/// How long a frame waits for the compiler before it goes on with the world that it has.
const PATIENCE: Duration = Duration::from_millis(8);

type Task = Box<dyn FnOnce() + Send>;

/// A thread of the compiler's own, so that an edit never queues behind other work.
struct Background {
    tasks: Sender<Task>,
    waker: Waker,
}

impl Background {
    fn run(&self, task: impl FnOnce() + Send + 'static) {
        self.tasks.send(Box::new(task)).expect("the thread lasts as long as its sender");
    }
}

struct Running {
    map: Map,
    is_preview: bool,
    progress: Arc<Progress>,
    /// Gives no world if the compiler panicked.
    result: Receiver<(Option<World>, Duration)>,
}

pub(crate) struct Compiler {
    pub world: World,
    /// The map of the last compile that ended, well or not.
    pub map: Map,
    pub time: Duration,
    pub has_failed: bool,
    /// With none, every compile is made on the calling thread.
    background: Option<Background>,
    running: Option<Running>,
    /// Whether the last compile was of a preview, and took too long. The next of that drag is not waited for.
    is_lagging: bool,
}

impl Compiler {
    pub fn new(map: &Map) -> Self {
        let started = Instant::now();
        let (world, map) = (compile(map, &World::default()), map.clone());
        let time = started.elapsed();
        Self { world, map, time, has_failed: false, background: None, running: None, is_lagging: false }
    }

    /// From now on, compiles on another thread, which calls `waker` after a compile that was not waited for.
    pub fn move_to_background(&mut self, waker: Waker) {
        let (tasks, queue) = channel::<Task>();
        std::thread::spawn(move || queue.into_iter().for_each(|task| task()));
        self.background = Some(Background { tasks, waker });
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// Stops compiling a preview, unless it has become `map`.
    pub fn abandon_preview(&mut self, map: &Map) {
        if let Some(running) = self.running.take_if(|running| running.is_preview && !running.map.is_same(map)) {
            running.progress.cancel();
        }
    }

    /// Goes back to a world that was compiled earlier.
    pub fn restore(&mut self, world: &World) {
        self.map = world.map().clone();
        self.replace_world(world.clone());
    }

    /// Compiles `map`, unless that is done, or another compile is under way: then the caller asks again later.
    pub fn catch_up(&mut self, map: &Map, is_preview: bool) {
        if self.is_running() || self.map.is_same(map) {
            return;
        }
        let started = Instant::now();
        let Some(background) = &self.background else {
            self.world = compile(map, &self.world);
            return (self.map, self.time) = (map.clone(), started.elapsed());
        };
        let patience = if is_preview && self.is_lagging { Duration::ZERO } else { PATIENCE };
        let ((sender, result), progress) = (channel(), Arc::<Progress>::default());
        let (wanted, previous, observer) = (map.clone(), self.world.clone(), progress.clone());
        let waker = background.waker.clone();
        background.run(move || {
            let compiled = catch_unwind(AssertUnwindSafe(|| compile_observed(&wanted, &previous, &*observer)));
            let is_wanted = sender.send((compiled.ok().and_then(Result::ok), started.elapsed())).is_ok();
            if is_wanted && started.elapsed() >= patience {
                waker();
            }
        });
        self.running = Some(Running { map: map.clone(), is_preview, progress, result });
        self.wait(patience);
    }

    /// Takes the result of the running compile, if it ends in time, and says whether it did.
    pub fn wait(&mut self, patience: Duration) -> bool {
        let Some(running) = &self.running else { return false };
        let Ok((world, time)) = running.result.recv_timeout(patience) else { return false };
        (self.map, self.time, self.is_lagging) = (running.map.clone(), time, running.is_preview && time > PATIENCE);
        self.running = None;
        match world {
            Some(world) => self.replace_world(world),
            None => self.has_failed = true,
        }
        true
    }

    /// Freeing a large change takes as long as a frame, so the background does it.
    fn replace_world(&mut self, world: World) {
        let old = std::mem::replace(&mut self.world, world);
        if let Some(background) = &self.background {
            background.run(move || drop(old));
        }
    }
}
