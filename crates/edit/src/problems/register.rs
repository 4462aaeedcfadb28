//! Who uses which name, and what is wrong with each.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::Finding;

/// The users of one name, by id, with how each uses it.
pub type Users<Use> = BTreeMap<u32, Vec<Use>>;

pub struct Register<Use> {
    users: FxHashMap<String, Users<Use>>,
    names_of: FxHashMap<u32, Vec<String>>,
    /// The names whose users have changed since they were judged.
    unjudged: BTreeSet<String>,
    findings: BTreeMap<String, Finding>,
}

impl<Use> Default for Register<Use> {
    fn default() -> Self {
        let (users, names_of, unjudged, findings) = Default::default();
        Self { users, names_of, unjudged, findings }
    }
}

impl<Use> Register<Use> {
    /// Replaces all that the object `id` uses.
    pub fn set<'a>(&mut self, id: u32, uses: impl IntoIterator<Item = (&'a str, Use)>) {
        for name in self.names_of.remove(&id).into_iter().flatten() {
            self.users.get_mut(&name).and_then(|users| users.remove(&id));
            self.unjudged.insert(name);
        }
        for (name, how) in uses {
            let own = self.users.entry(name.into()).or_default().entry(id).or_default();
            if own.is_empty() {
                self.names_of.entry(id).or_default().push(name.into());
                self.unjudged.insert(name.into());
            }
            own.push(how);
        }
    }

    /// Has every name judged again.
    pub fn doubt_all(&mut self) {
        self.unjudged.extend(self.users.keys().cloned());
    }

    /// Asks what is wrong with each name that is in use and whose users have changed.
    pub fn judge(&mut self, verdict: impl Fn(&str, &Users<Use>) -> Option<Finding>) {
        for name in std::mem::take(&mut self.unjudged) {
            if self.users.get(&name).is_some_and(Users::is_empty) {
                self.users.remove(&name);
            }
            match self.users.get(&name).and_then(|users| verdict(&name, users)) {
                Some(finding) => self.findings.insert(name, finding),
                None => self.findings.remove(&name),
            };
        }
    }

    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.findings.values()
    }
}
