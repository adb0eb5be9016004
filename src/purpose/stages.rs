//! "1.2 (preview)" or "1.2 - Preview" is the pre-release `1.2-preview`, unless git has tagged it
//! as 1.2 itself.

use std::{collections::BTreeSet, sync::Arc};

use super::{Candidate, tags::Tags};
use crate::{
    model::Release,
    version::{Version, stage},
};

pub fn rule(candidates: &mut [Candidate], tags: &Tags) {
    for candidate in candidates.iter_mut().filter(|one| one.is_open()) {
        let tagged = |(at, release): (usize, &Arc<Release>)| {
            let staged = release.version.as_ref().filter(|it| it.is_prerelease())?;
            let (numbers, stage) = staged.as_str().split_once('-')?;
            let plain = Version::parse(numbers)?;
            let title = release.title.to_lowercase();
            let is_only_a_remark = title.contains(&format!("{numbers} ({stage})"))
                || stage::is_spoken(stage) && title.contains(&format!("{numbers} - {stage}"));
            (is_only_a_remark && !tags.has(staged) && tags.has(&plain)).then_some((at, plain))
        };
        let mut plain: Vec<_> =
            candidate.releases().iter().enumerate().filter_map(tagged).collect();
        if plain.is_empty() {
            continue;
        }
        let headed: BTreeSet<&Version> = candidate.versions().collect();
        plain.retain(|(_, version)| !headed.contains(version));
        candidate.revise(|changelog| {
            for (at, version) in plain {
                let release = Arc::make_mut(&mut changelog.releases[at]);
                (release.version, release.prerelease) = (Some(version), true);
            }
        });
    }
}
