//! Finds which of many fixed boxes touch another.

use hammerite_core::Bounds;

/// A balanced tree laid out in one list: the middle of each range holds a box, and the bounds of the whole range.
pub(crate) struct Boxes(Vec<Node>);

struct Node {
    index: usize,
    own: Bounds,
    all: Bounds,
}

impl Boxes {
    pub fn new(boxes: impl IntoIterator<Item = Bounds>) -> Self {
        let mut nodes: Vec<_> =
            boxes.into_iter().enumerate().map(|(index, own)| Node { index, own, all: own }).collect();
        arrange(&mut nodes);
        Self(nodes)
    }

    /// The places, in the order they were given, of the boxes that touch `bounds`.
    pub fn touching(&self, bounds: Bounds) -> Vec<usize> {
        let mut found = Vec::new();
        search(&self.0, &bounds, &mut found);
        found.sort_unstable();
        found
    }
}

fn arrange(nodes: &mut [Node]) {
    if nodes.len() > 1 {
        let all = nodes.iter().fold(Bounds::EMPTY, |all, node| all.union(&node.own));
        let axis = all.size().max_position();
        let along = |node: &Node| node.own.min[axis] + node.own.max[axis];
        let (low, middle, high) = nodes.select_nth_unstable_by(nodes.len() / 2, |a, b| along(a).total_cmp(&along(b)));
        middle.all = all;
        arrange(low);
        arrange(high);
    }
}

fn search(nodes: &[Node], bounds: &Bounds, found: &mut Vec<usize>) {
    let middle = nodes.len() / 2;
    if let Some(node) = nodes.get(middle).filter(|node| node.all.touches(bounds)) {
        found.extend(node.own.touches(bounds).then_some(node.index));
        search(&nodes[..middle], bounds, found);
        search(&nodes[middle + 1..], bounds, found);
    }
}
