//! The people that a release's page names.

use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::{history::ReleaseId, render::Renderer};

#[derive(Serialize)]
pub struct Person<'a> {
    name: &'a str,
    url: Option<String>,
    first_time: bool,
}

/// Newcomers first, and then by name.
pub fn of_page(renderer: &Renderer, page: ReleaseId) -> Vec<Person<'_>> {
    let history = &renderer.site.history;
    // "Ada Lovelace" is no account, and neither is whoever signs a post.
    let is_account = |name: &str| {
        !history.releases[page].content.is_post
            && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
    };
    let mut seen = FxHashSet::default();
    let all = history.sharing_page(page).flat_map(|id| history.contributors(id));
    let people = all.filter(|one| seen.insert(&one.name)).map(|one| Person {
        name: &one.name,
        url: history
            .repository
            .as_ref()
            .filter(|_| is_account(&one.name))
            .map(|r| r.user(&one.name)),
        first_time: one.first_time,
    });
    let mut people: Vec<Person> = people.collect();
    people.sort_by_cached_key(|person| (!person.first_time, person.name.to_lowercase()));
    people
}
