//! Who is credited in each release, and whether for the first time.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::{ChangeId, History, List, ReleaseId};
use crate::model::{Release, Section};

/// A history that starts midway knows too few people to call anyone new, until it is this long.
const RELEASES_TO_KNOW_EVERYONE: usize = 50;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Contributor {
    pub name: String,
    /// False also where the history cannot tell.
    pub first_time: bool,
}

impl History {
    /// In the order in which the release credits them. Bots are left out.
    pub fn contributors(&self, id: ReleaseId) -> &[Contributor] {
        &self.contributors.get_or_init(|| collect(self))[id]
    }
}

fn collect(history: &History) -> List<ReleaseId, Vec<Contributor>> {
    let mut all = history.releases.map(|_| Vec::new());
    let oldest_first = history.newest_first().into_iter().rev();
    let oldest_first: Vec<ReleaseId> =
        oldest_first.flat_map(|page| history.sharing_page(page)).collect();
    let starts_midway =
        oldest_first.first().is_some_and(|&id| history.releases[id].content.since.is_some());
    let fewest_before = if starts_midway { RELEASES_TO_KNOW_EVERYONE } else { 1 };

    // A pre-release, its final and a backport may all have someone's first change.
    let mut first_changes: FxHashMap<usize, Option<ChangeId>> = FxHashMap::default();
    let mut everyone = People::default();
    let (mut with_notes, mut with_credit) = (0, 0);
    for id in oldest_first {
        let release = &history.releases[id];
        let welcomed: Vec<&str> = welcomed(&release.content).collect();
        // Where most releases credit nobody, a name may have been left out before.
        let can_tell =
            welcomed.is_empty() && with_credit >= fewest_before && with_credit * 2 >= with_notes;
        let credits = release.notes.clone().flat_map(|note| {
            let change = Some(history.notes[note].change);
            history.note(note).authors.iter().map(move |name| (name.as_str(), change))
        });

        let people: &mut Vec<Contributor> = &mut all[id];
        let mut places: FxHashMap<usize, usize> = FxHashMap::default();
        let is_welcomed: FxHashSet<usize> =
            welcomed.iter().filter_map(|name| everyone.number(name)).collect();
        for (name, change) in credits.chain(welcomed.iter().map(|name| (*name, None))) {
            let Some(key) = everyone.number(name) else { continue };
            let is_new = can_tell || is_welcomed.contains(&key);
            let first = *first_changes.entry(key).or_insert(change.filter(|_| is_new));
            let first_time = is_welcomed.contains(&key) || (first.is_some() && first == change);
            let place = *places.entry(key).or_insert_with(|| {
                people.push(Contributor { name: name.to_owned(), first_time });
                people.len() - 1
            });
            people[place].first_time |= first_time;
        }
        with_notes += usize::from(!release.notes.is_empty());
        with_credit += usize::from(!people.is_empty());
    }
    all
}

/// Numbers people, whatever the case of their names.
#[derive(Default)]
struct People<'a> {
    by_spelling: FxHashMap<&'a str, Option<usize>>,
    by_lowercase: FxHashMap<String, usize>,
}

impl<'a> People<'a> {
    /// `None` for a bot.
    fn number(&mut self, name: &'a str) -> Option<usize> {
        *self.by_spelling.entry(name).or_insert_with(|| {
            let (name, next) = (name.to_lowercase(), self.by_lowercase.len());
            (!is_bot(&name)).then(|| *self.by_lowercase.entry(name).or_insert(next))
        })
    }
}

/// The names in GitHub's "@ada made their first contribution in #12".
fn welcomed(release: &Release) -> impl Iterator<Item = &str> {
    let sections = release.sections.iter().filter(|section| section.fold.is_none());
    sections.flat_map(Section::prose).flat_map(|prose| {
        let greetings = prose.text.match_indices(" made their first contribution");
        greetings.filter_map(|(at, _)| {
            prose.text[..at].split_whitespace().next_back()?.strip_prefix('@')
        })
    })
}

fn is_bot(name: &str) -> bool {
    ["[bot]", "-bot", "-robot"].iter().any(|ending| name.ends_with(ending))
        || ["dependabot", "renovate", "github-actions"].contains(&name)
}
