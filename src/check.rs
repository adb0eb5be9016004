//! All warnings about a site: those of each file, and those that only the whole can show.

use crate::{
    diagnostic::{Code, Diagnostic},
    history::{Facet, FacetValue},
    site::{Lead, Site},
};

/// In order of file and line, without those that site.toml allows.
pub fn warnings(site: &Site) -> Vec<Diagnostic> {
    let of_files = site.history.files.iter().flat_map(|file| &file.parsed.warnings);
    let mut warnings: Vec<Diagnostic> =
        site.inputs.warnings.iter().chain(of_files).cloned().collect();
    warnings.extend(duplicate_versions(site).chain(misspelt_sigs(site)).chain(broken_links(site)));
    warnings.retain(|warning| !site.config().check.allow.contains(&warning.code));
    warnings.sort();
    warnings.dedup();
    warnings
}

fn duplicate_versions(site: &Site) -> impl Iterator<Item = Diagnostic> {
    let history = &site.history;
    history.releases.iter().enumerate().filter(|(id, release)| release.page != *id).map(
        |(id, release)| {
            let (file, line) = (
                &history.source_of(release.page).shown_path,
                history.releases[release.page].content.line,
            );
            let message =
                format!("{} is also at {file}:{line}, so the two share a page", release.name());
            Diagnostic::new(Code::DuplicateVersion, message, "merge them, or correct one version")
                .in_file(&history.source_of(id).shown_path)
                .at_line(release.content.line)
        },
    )
}

/// A rare name that is a slip away from a commoner or configured one.
fn misspelt_sigs(site: &Site) -> impl Iterator<Item = Diagnostic> {
    const MOST_SLIPS: usize = 3;
    let (history, configured) = (&site.history, &site.config().sigs);
    let sigs = move || history.values(Facet::Sig).iter().filter(|sig| !sig.is_absence);
    let is_configured =
        |sig: &FacetValue| configured.keys().any(|name| crate::url::slug(name) == sig.slug);
    let suspects = sigs().filter(move |sig| sig.count() <= MOST_SLIPS && !is_configured(sig));
    suspects.flat_map(move |wrong| {
        let is_close = |right: &str| {
            right.len() > 3
                && strsim::osa_distance(&wrong.slug, right) <= 1 + usize::from(right.len() >= 9)
        };
        let commoner =
            sigs().filter(|right| is_close(&right.slug) && right.count() > wrong.count());
        let listed = configured.keys().filter(|name| is_close(&crate::url::slug(name)));
        let right = commoner.map(|sig| &sig.name).chain(listed).next();
        let notes = wrong.listings.iter().flat_map(|listing| &listing.notes);
        notes.filter(|&&id| history.notes[id].sigs_donor.is_none()).filter_map(move |&id| {
            let message = format!("SIG {} looks like a slip for SIG {}", wrong.name, right?);
            let remedy = format!("correct it, or list it as [sigs.{}] in site.toml", wrong.slug);
            let file = &history.source_of(history.notes[id].release).shown_path;
            Some(
                Diagnostic::new(Code::MisspeltSig, message, remedy)
                    .in_file(file)
                    .at_line(history.note(id).line),
            )
        })
    })
}

fn broken_links(site: &Site) -> impl Iterator<Item = Diagnostic> {
    site.relative_links().into_iter().filter_map(|(origin, line, link)| {
        let file = &site.history.files[origin.file];
        let remedy = match site.follow(origin, link) {
            Lead::Own(_) | Lead::Attachment(_) => return None,
            Lead::LostAnchor(_) => "correct the anchor: that page has no such heading",
            Lead::Elsewhere { is_near: true, .. } => "correct the path: there is no such file",
            Lead::Elsewhere { .. } if site.history.repository.is_some() => return None,
            Lead::Elsewhere { .. } => {
                "correct the path, or set `repository` in site.toml to link to files there"
            }
        };
        // A block of prose can be long; the link's own line is more use.
        let mut later = file.source.text.lines().skip(line - 1).take(500);
        let line = line + later.position(|text| text.contains(link)).unwrap_or(0);
        let warning = Diagnostic::new(
            Code::BrokenLink,
            format!("the link to `{link}` leads nowhere"),
            remedy,
        );
        Some(warning.in_file(&file.source.shown_path).at_line(line))
    })
}
