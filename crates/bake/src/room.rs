//! Growth for the few lists that are as long as the level is large.

/// Makes room for `more`, with enough to spare that edits seldom move the list. Doubling would waste a third of it.
pub(crate) fn make_room<T>(list: &mut Vec<T>, more: usize) {
    if list.len() + more > list.capacity() {
        list.reserve_exact(more + (list.len() + more) / 16);
    }
}
