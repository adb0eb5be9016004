//! Reads a release's security advisories from its sections and notes.

use super::topic;
use crate::{
    markdown,
    model::{Advisory, Kind, Release, Section, VersionRange},
    version::Version,
};

/// `is_advisory` tells for each section whether it is part of one.
pub fn read(release: &Release, is_advisory: &[bool]) -> Vec<Advisory> {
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
        for cve in markdown::cves_in(&heading.text) {
            let title = heading.text.split_once(": ").map(|(_, title)| title.to_owned());
            let (anchor, sections) = (heading.anchor.clone(), sections.clone());
            let mut advisory = Advisory { cve, title, anchor, sections, ..Advisory::default() };
            read_facts(&mut advisory, &release.sections);
            advisories.push(advisory);
        }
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

fn read_facts(advisory: &mut Advisory, sections: &[Section]) {
    let lines = sections[advisory.sections.clone()].iter().flat_map(|section| {
        let heading = section.heading.iter().map(|heading| heading.text.as_str());
        heading.chain(section.prose().flat_map(|prose| prose.text.lines()))
    });
    let mut list = None;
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
                }
                let first = (versions.len() > 1 || !is_open_ended).then(|| first.clone());
                advisory.affected.push(VersionRange { first, last: last.clone() });
            }
            _ => {}
        }
    }
}
