//! Things that take longer than a frame to work out from the world, and so follow it in the background.

use std::sync::Arc;

use hammerite_core::{Map, World};

use crate::Editor;

/// The latest `T`, and what the next is being made for. There is one for each pair of types.
struct Derived<Key, T> {
    value: Arc<T>,
    asked: Option<(Map, Key)>,
    is_running: bool,
}

impl<Key, T: Default> Default for Derived<Key, T> {
    fn default() -> Self {
        Self { value: Arc::default(), asked: None, is_running: false }
    }
}

impl Editor {
    /// The latest `T` that has been made. If `world` or `key` has changed since, `make` begins another.
    pub(crate) fn derive<Key, T>(&mut self, world: World, key: Key, make: fn(&World, &Key) -> T) -> Arc<T>
    where
        Key: Clone + PartialEq + Send + 'static,
        T: Default + Send + 'static,
    {
        let derived = self.state_mut::<Derived<Key, T>>();
        let value = derived.value.clone();
        let is_current = derived.asked.as_ref().is_some_and(|(map, old)| map.is_same(world.map()) && *old == key);
        if !is_current && !derived.is_running {
            (derived.asked, derived.is_running) = (Some((world.map().clone(), key.clone())), true);
            let finish = |editor: &mut Self, value| {
                let derived = editor.state_mut::<Derived<Key, T>>();
                (derived.value, derived.is_running) = (Arc::new(value), false);
            };
            self.spawn("", move |_| make(&world, &key), finish);
        }
        value
    }
}
