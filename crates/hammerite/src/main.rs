//! A brush level editor in which the world is solid rock.

fn main() {}
