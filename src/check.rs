//! All warnings about a site: those of each file, and those that only the whole can show.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    diagnostic::{Code, Diagnostic},
    history::{Facet, FacetValue, FileId},
    site::{Destination, Site, page_warnings, relative_links},
    url::slug,
    version::Version,
};

/// In order of file and line, without those that site.toml allows.
pub fn warnings(site: &Site) -> Vec<Diagnostic> {
    let of_files = site
        .history
        .files
        .iter()
        .flat_map(|file| file.parsed.warnings.iter().chain(&file.source.warning));
    let mut warnings: Vec<Diagnostic> =
        site.inputs.warnings.iter().chain(of_files).cloned().collect();
    warnings.extend(duplicate_versions(site).chain(misspelt_sigs(site)).chain(broken_links(site)));
    warnings.extend(page_warnings(site));
    drop_settled_dates(site, &mut warnings);
    warnings.retain(|warning| !site.config().check.allow.contains(&warning.code));
    warnings.sort();
    warnings.dedup();
    warnings
}

/// A date that its file leaves open does no harm if a tag or site.toml settles it.
fn drop_settled_dates(site: &Site, warnings: &mut Vec<Diagnostic>) {
    let history = &site.history;
    let settled = history.releases.with_ids().filter(|(_, it)| it.date != it.content.date);
    let settled: FxHashSet<_> = settled
        .map(|(id, it)| (Some(history.source_of(id).shown_path.clone()), Some(it.content.line)))
        .collect();
    warnings.retain(|it| {
        it.code != Code::AmbiguousDate || !settled.contains(&(it.file.clone(), it.line))
    });
}

fn duplicate_versions(site: &Site) -> impl Iterator<Item = Diagnostic> {
    let history = &site.history;
    let repeats = history.releases.with_ids().filter(|(id, release)| release.page != *id);
    // A log may well have two entries for one day.
    repeats.filter(|(_, it)| !it.version().is_some_and(Version::is_day)).map(|(id, release)| {
        let (file, line) = (
            &history.source_of(release.page).shown_path,
            history.releases[release.page].content.line,
        );
        let message =
            format!("{} is also at {file}:{line}, so the two share a page", release.name());
        Diagnostic::new(Code::DuplicateVersion, message, "merge them, or correct one version")
            .in_file(&history.source_of(id).shown_path)
            .at_line(release.content.line)
    })
}

/// A rare name that is a slip away from a configured one, or from one of the commonest.
fn misspelt_sigs(site: &Site) -> Vec<Diagnostic> {
    const MOST_SLIPS: usize = 3;
    const COMMONEST: usize = 100;
    let history = &site.history;
    let mut sigs: Vec<&FacetValue> =
        history.values(Facet::Sig).iter().filter(|sig| !sig.is_absence).collect();
    sigs.sort_by_cached_key(|sig| Reverse(sig.count()));
    let configured = site.config().sigs.keys().map(|name| (slug(name), name, usize::MAX));
    let common = sigs.iter().take(COMMONEST).map(|sig| (sig.slug.clone(), &sig.name, sig.count()));
    let known: Vec<_> = configured.chain(common).collect();

    let mut warnings = Vec::new();
    for wrong in sigs.iter().filter(|sig| sig.count() <= MOST_SLIPS) {
        let is_close = |right: &str| {
            let slips = strsim::osa_distance(&wrong.slug, right);
            right.len() > 3 && slips <= 1 + usize::from(right.len() >= 9)
        };
        let commoner = || known.iter().filter(|(.., uses)| *uses > wrong.count());
        let is_configured = commoner().any(|(slug, ..)| *slug == wrong.slug);
        let Some((_, right, _)) = commoner().find(|(slug, ..)| !is_configured && is_close(slug))
        else {
            continue;
        };
        let message = format!("SIG {} looks like a slip for SIG {right}", wrong.name);
        let remedy = format!("correct it, or list it as [sigs.{}] in site.toml", wrong.slug);
        let notes = wrong.listings.iter().flat_map(|listing| &listing.notes);
        warnings.extend(notes.map(|&id| history.notes[id].sigs_donor.unwrap_or(id)).map(|id| {
            Diagnostic::new(Code::MisspeltSig, &message, &remedy)
                .in_file(&history.source_of(history.notes[id].release).shown_path)
                .at_line(history.note(id).line)
        }));
    }
    warnings
}

fn broken_links(site: &Site) -> impl Iterator<Item = Diagnostic> {
    const TO_STATIC: &str = "to publish it as it is, move it to static/ and link to it as /NAME";
    let mut damaged: FxHashMap<usize, bool> = FxHashMap::default();
    let mut is_damaged = move |at: usize| {
        let is_unreadable = || matches!(site.inputs.attachments[at].read_cleaned_svg(), Ok(None));
        *damaged.entry(at).or_insert_with(is_unreadable)
    };
    let mut lines_of: FxHashMap<FileId, Vec<&str>> = FxHashMap::default();
    relative_links(&site.history).into_iter().filter_map(move |(origin, line, link)| {
        let (mut code, mut problem) = (Code::BrokenLink, "leads nowhere".to_owned());
        let remedy = match site.links().follow(origin, link) {
            Destination::Withheld(why) => {
                problem = format!("does not publish that file, since {why}");
                TO_STATIC
            }
            Destination::Attachment(at)
                if site.links().needs_cleaning(origin, at) && is_damaged(at) =>
            {
                problem =
                    "leads to an empty image, since that SVG cannot be checked for scripts".into();
                TO_STATIC
            }
            Destination::Own(_) | Destination::Attachment(_) => return None,
            Destination::LostAnchor(_) => "correct the anchor: that page has no such heading",
            Destination::Generated(url) => {
                (code, problem) =
                    (Code::Navigation, format!("is to nothing here, so it leads to {url}"));
                "if a tool generates that file, run it before the build; if not, correct the path"
            }
            Destination::Nowhere | Destination::Elsewhere { is_near: true, .. } => {
                "correct the path: there is no such file"
            }
            Destination::Elsewhere { .. } if site.history.repository.is_some() => return None,
            Destination::Elsewhere { .. } => {
                "correct the path, or set `repository` in site.toml to link to files there"
            }
        };
        // A block of prose can be long; the link's own line is more use.
        let source = &site.history.files[origin.file].source;
        let has_includes = source.is_rst() || site.history.files[origin.file].page().is_some();
        let text = if has_includes { source.text_with_includes() } else { &source.text };
        let lines = lines_of.entry(origin.file).or_insert_with(|| text.lines().collect());
        let later = lines.iter().skip(line - 1).take(500).position(|text| text.contains(link));
        let message = format!("the link to `{link}` {problem}");
        let warning = Diagnostic::new(code, message, remedy).at_line(line + later.unwrap_or(0));
        Some(if has_includes { source.place(warning) } else { warning.in_file(&source.shown_path) })
    })
}
