//! The README and the manual lead where they say.

use std::fs::read_to_string;
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::{files_in, root};

/// The files that a page links to or shows, each with the heading that the link names.
fn links(page: &Path) -> Vec<(PathBuf, Option<String>)> {
    let text = read_to_string(page).unwrap();
    let targets = Parser::new_ext(&text, Options::ENABLE_TABLES).filter_map(|event| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => Some(dest_url),
        _ => None,
    });
    let locate = |target: &str| {
        let (file, heading) = target.split_once('#').map_or((target, None), |(file, heading)| (file, Some(heading)));
        (if file.is_empty() { page.to_owned() } else { page.with_file_name(file) }, heading.map(str::to_owned))
    };
    targets.filter(|target| !target.contains("://")).map(|target| locate(&target)).collect()
}

fn has_heading(page: &Path, anchor: &str) -> bool {
    let anchor_of = |heading: &str| {
        heading.to_lowercase().replace(' ', "-").replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "")
    };
    read_to_string(page)
        .unwrap()
        .lines()
        .filter_map(|line| line.split_once("# "))
        .any(|(_, it)| anchor_of(it) == anchor)
}

#[test]
fn every_link_and_picture_is_there() {
    let pages = files_in("docs", "md").into_iter().chain([root().join("README.md")]);
    let is_broken = |(file, heading): &(PathBuf, Option<String>)| {
        !file.exists() || heading.as_ref().is_some_and(|heading| !has_heading(file, heading))
    };
    assert_eq!(pages.flat_map(|page| links(&page)).filter(is_broken).collect::<Vec<_>>(), []);
}

#[test]
fn the_readme_lists_every_page() {
    let (listed, mut pages) = (links(&root().join("README.md")), files_in("docs", "md"));
    pages.retain(|page| !listed.iter().any(|(file, _)| file == page));
    assert_eq!(pages, Vec::<PathBuf>::new());
}
