//! Reads a release's security advisories from its sections and notes.

use super::topic;
use crate::{
    diagnostic::{Code, Diagnostic},
    markdown,
    model::{Advisory, Kind, Release, Section, VersionRange},
    version::Version,
};

/// A title that several CVEs share is on the page of each, so a long one is cut.
const LONGEST_SHARED_TITLE: usize = 200;

/// `is_advisory` tells for each section whether it is part of one.
pub fn read(
    release: &Release,
    is_advisory: &[bool],
    warnings: &mut Vec<Diagnostic>,
) -> Vec<Advisory> {
    let mut advisories = Vec::new();
    let starts = |section: &Section| {
        section.heading.as_ref().is_some_and(|h| topic::starts_with_cve(&h.text))
    };
    for (at, section) in release.sections.iter().enumerate().filter(|(_, section)| starts(section))
    {
        let later = release.sections.iter().zip(is_advisory).skip(at + 1);
        let sections =
            at..at + 1 + later.take_while(|&(next, &is_part)| is_part && !starts(next)).count();
        let Some(heading) = &section.heading else { continue };
        let cves = markdown::cves_in(&heading.text);
        let longest = if cves.len() > 1 { LONGEST_SHARED_TITLE } else { usize::MAX };
        let title = heading.text.split_once(": ").map(|(_, title)| title);
        let title = title.map(|title| title[..title.floor_char_boundary(longest)].to_owned());
        let anchor = heading.anchor.clone();
        let mut advisory = Advisory {
            title,
            anchor,
            sections,
            cves_in_heading: cves.len(),
            ..Advisory::default()
        };
        for version in read_facts(&mut advisory, &release.sections) {
            let message = format!("{} lists v{version} as both affected and fixed", cves[0]);
            let warning =
                Diagnostic::new(Code::AffectedAndFixed, message, "correct one of the two lists");
            warnings.push(
                warning.at_line(section.prose().next().map_or(release.line, |prose| prose.line)),
            );
        }
        advisories.extend(cves.into_iter().map(|cve| Advisory { cve, ..advisory.clone() }));
    }
    for note in release.notes.iter().filter(|note| note.kind == Kind::Security) {
        let of_note = |cve: &String| Advisory {
            cve: cve.clone(),
            anchor: note.anchor.clone(),
            ..Advisory::default()
        };
        advisories.extend(note.cves.iter().map(of_note));
    }
    advisories
}

#[derive(Clone, Copy)]
enum List {
    Affected,
    Fixed,
}

/// Returns the versions that are listed as both affected and fixed. They count as affected.
fn read_facts(advisory: &mut Advisory, sections: &[Section]) -> Vec<Version> {
    let lines = sections[advisory.sections.clone()].iter().flat_map(|section| {
        let heading = section.heading.iter().map(|heading| heading.text.as_str());
        heading.chain(section.prose().flat_map(|prose| prose.text.lines()))
    });
    let mut list = None;
    let mut last_affected = Vec::new();
    for line in lines {
        let lower = line.to_lowercase();
        if lower.starts_with("affected version") {
            list = Some(List::Affected);
        } else if ["fixed version", "patched version", "fixed in"]
            .iter()
            .any(|l| lower.starts_with(l))
        {
            list = Some(List::Fixed);
        } else if ["cvss rating:", "severity:", "rating:"].iter().any(|l| lower.starts_with(l)) {
            let rating = line.split_once(':').and_then(|(_, rest)| rest.split("CVSS:").next());
            advisory.rating =
                rating.map(|rating| rating.trim().to_owned()).filter(|r| !r.is_empty());
            list = None;
        }
        let words = line
            .split([' ', ',', '<', '=', '>', '–'])
            .map(|word| word.trim_end_matches(['.', '?', 'x']));
        let versions: Vec<Version> =
            words.filter(|word| word.contains('.')).filter_map(Version::parse).collect();
        let is_open_ended =
            line.contains('<') || lower.contains("and earlier") || lower.contains("and older");
        match (list, &versions[..]) {
            (_, []) if !lower.contains("version") => list = None,
            (Some(List::Fixed), _) => advisory.fixed.extend(versions),
            (Some(List::Affected), [first, .., last] | [first @ last]) => {
                // "< 1.2.3" names the fix, which then takes itself out of the range.
                if line.contains('<') && !line.contains("<=") {
                    advisory.fixed.push(last.clone());
                } else if !["before", "prior to", "until"].iter().any(|word| lower.contains(word)) {
                    last_affected.push(last.clone());
                }
                let first = (versions.len() > 1 || !is_open_ended).then(|| first.clone());
                advisory.affected.push(VersionRange { first, last: last.clone() });
            }
            _ => {}
        }
    }
    advisory.fixed.extract_if(.., |fixed| last_affected.contains(fixed)).collect()
}
