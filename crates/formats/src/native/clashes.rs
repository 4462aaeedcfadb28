//! Two designers who begin from one map give out the same ids. This tells their additions apart before a merge.

use std::collections::{BTreeMap, BTreeSet};

use hammerite_core::{Group, GroupId, Identified, LINK_ID};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Contents;
use super::merge::by_id;

/// Renames whatever `theirs` added that would be taken for something else that `ours` added.
pub(super) fn set_apart(base: &mut Contents, ours: &mut Contents, theirs: &mut Contents) {
    renumber_additions(base, ours, theirs);
    rename_links(&base.groups, &ours.groups, &mut theirs.groups);
}

fn renumber_additions(base: &mut Contents, ours: &mut Contents, theirs: &mut Contents) {
    let ids = |contents: &mut Contents| contents.links().map(|links| *links.id).collect::<BTreeSet<u32>>();
    let (base_ids, our_ids, their_ids) = (ids(base), ids(ours), ids(theirs));
    let last = [&base_ids, &our_ids, &their_ids].into_iter().filter_map(BTreeSet::last).max().copied().unwrap_or(0);
    let added_by_both = &(&our_ids & &their_ids) - &base_ids;
    let new_ids: FxHashMap<u32, u32> = clashing(&added_by_both, ours, theirs).into_iter().zip(last + 1..).collect();
    for links in theirs.links() {
        for id in [Some(links.id), links.entity, links.group].into_iter().flatten() {
            *id = new_ids.get(id).copied().unwrap_or(*id);
        }
    }
}

/// Those of `added` that name two objects. An addition that both sides have, as after a cherry-pick, is one.
fn clashing(added: &BTreeSet<u32>, ours: &mut Contents, theirs: &mut Contents) -> BTreeSet<u32> {
    let mut clashing = added.clone();
    drop_alike(&mut clashing, &ours.brushes, &theirs.brushes);
    drop_alike(&mut clashing, &ours.entities, &theirs.entities);
    drop_alike(&mut clashing, &ours.groups, &theirs.groups);
    drop_alike(&mut clashing, &ours.patches, &theirs.patches);
    drop_alike(&mut clashing, &ours.decals, &theirs.decals);
    drop_alike(&mut clashing, &ours.terrains, &theirs.terrains);
    // Any two new doors or groups are alike but for their members, which may be groups in turn.
    let (our_members, their_members) = (members(ours), members(theirs));
    loop {
        let has_other_members = |owner: &&u32| match (our_members.get(owner), their_members.get(owner)) {
            (Some(ours), Some(theirs)) => ours.intersection(theirs).all(|member| clashing.contains(member)),
            _ => false,
        };
        let owners: Vec<u32> = added.difference(&clashing).filter(has_other_members).copied().collect();
        if owners.is_empty() {
            return clashing;
        }
        clashing.extend(owners);
    }
}

fn drop_alike<T: Identified>(ids: &mut BTreeSet<u32>, ours: &[T], theirs: &[T]) {
    let (ours, theirs) = (by_id(ours), by_id(theirs));
    ids.retain(|id| ours.get(id).is_none_or(|object| theirs.get(id) != Some(object)));
}

/// Of each entity and group that has any.
fn members(contents: &mut Contents) -> FxHashMap<u32, FxHashSet<u32>> {
    let mut members = FxHashMap::<u32, FxHashSet<u32>>::default();
    for links in contents.links() {
        for owner in [links.entity, links.group].into_iter().flatten() {
            members.entry(*owner).or_default().insert(*links.id);
        }
    }
    members
}

/// Groups that each side linked by itself must not become copies of each other, or an edit of one would replace the rest.
fn rename_links(base: &[Group], ours: &[Group], theirs: &mut [Group]) {
    let linked = |groups: &[Group]| -> BTreeSet<(GroupId, String)> {
        groups.iter().filter_map(|group| Some((group.id, group.link()?.into()))).collect()
    };
    let names = |linked: &BTreeSet<(GroupId, String)>| linked.iter().map(|(_, link)| link.clone()).collect();
    let (base, ours, all_theirs) = (linked(base), linked(ours), linked(theirs));
    let [our_names, their_names, shared]: [BTreeSet<String>; 3] =
        [&ours, &all_theirs, &(&ours & &all_theirs)].map(names);
    let used = &our_names | &their_names;
    let unused = (1_u64..).map(|number| number.to_string()).filter(|name| !used.contains(name));
    let renamed: BTreeMap<String, String> = (&(&our_names & &their_names) - &shared).into_iter().zip(unused).collect();
    for group in theirs {
        let new_link = group.link().filter(|link| !base.contains(&(group.id, link.to_string())));
        if let Some(name) = new_link.and_then(|link| renamed.get(link)) {
            group.properties.set(LINK_ID, name.clone());
        }
    }
}
