//! A word or sign that stands apart from a note's sentence: `[breaking]`, `BC Break:`, `feat!:`, 💥.

use crate::parse::signal::wording::{pattern, sentences, without_prefixes};

pattern!(
    LABEL = r"(?m)(?:^|[\[(<{|/\x80-\xFF]\ ?|[\]):.,;!*+=-]\ |^[0-9a-f]{7,40}\ )
      (?:(?:\w+ly|potential|possible|maybe|minor|major|small|slight|soft|semi|api|abi)[-\ ])?
      (?:breaking(?:[-_\ ](?:api[-\ ])?changes?|\ api|\ fix)?|b/?c[-_\ ](?:break(?:ing)?s?|warning|notice|change)|semver[-:/\ ]\ ?major
        |(?:backwards?[-\ ]?)?incompat(?:ible(?:\ changes?)?|ibility)?)
      (?:\ ?[\])>}:!?|/*=\x80-\xFF]|\ ?[(\[]|\ -+\ |,\ \w+[\])]|\.?$)
    |(?:^|[\])]:?\ )(?:bc|breaks?):\ |\[(?:bc|breaks?|major|!)\]|\(bc\)|^\(major\)|\[breaking\b|^breaking\.\s
    |^(?:\w+\ breaking|breakingchanges?):\s|\s\#breaking\b|^(?:feat|fix|refactor|chore)(?:\([^()]*\))?!\s
    |(?:^|[\ \]])[a-z][-\w]*(?:(?:\([^()]*\))?!|!\([^()]*\)):\ "
);
// Bold type, code or a badge sets a label apart as well as brackets do.
pattern!(
    MARKED_UP_LABEL = r"(?:^|[\s\[(])(?:\*+|_+)(?:\w+ly\ )?(?:breaking(?:\ changes?)?|bc\ break|(?:backwards?[-\ ])?incompatible(?:\ change)?)[:.!]?[*_]
    |^(?:`|<\w+>)breaking(?:[-\ ]change)?[`<]|>breaking(?:\ change)?</|!\[\W*breaking|img\.shields\.io/badge/\W*breaking"
);
pattern!(
    CAPITALS =
        r"(?:^|[^-\w])(NO\ |NOT\ |NON\ |[Nn]ot?\ (?:a\ )?)?(?:BREAKING|INCOMPATIB(?:LE|ILITY))\b"
);
pattern!(LABEL_SAYS_NO = r"^\W*(?:(?:none|no|n/a|nothing|false)\W*$|there\ are\ no|no\ breaking)");

const ALARMS: [char; 4] = ['💥', '⚠', '❗', '‼'];

/// Whether a note is marked as breaking, before, within or after its words.
pub fn is_labelled(text: &str, markdown: &str) -> bool {
    let lower = text.to_ascii_lowercase();
    let lists_none = lower.contains(": none");
    let stands = |end: usize| {
        let rest_of_line = lower.as_bytes()[end..].split(|&byte| byte == b'\n').next();
        !LABEL_SAYS_NO.is_match(rest_of_line.unwrap_or_default())
    };
    let is_shouted = |found: regex::bytes::Captures| {
        found.get(1).is_none() && stands(found.get_match().end()) && !lists_none
    };
    has_alarm(&lower)
        || LABEL.find_iter(lower.as_bytes()).any(|found| stands(found.end()))
        || (text.contains("BREAKING") || text.starts_with("INCOMPATIB"))
            && CAPITALS.captures_iter(text.as_bytes()).any(is_shouted)
        || (lower.contains("break") || lower.contains("incompatible") || markdown.contains("!["))
            && MARKED_UP_LABEL.is_match(markdown.to_ascii_lowercase().as_bytes())
            && !lists_none
}

/// An emoji marks a note if it stands before a sentence's first word, or after the first line's last.
fn has_alarm(text: &str) -> bool {
    if !text.contains(ALARMS) {
        return false;
    }
    let line = text.lines().next().unwrap_or_default();
    let after = &line[line.trim_end_matches(|c: char| !c.is_alphanumeric()).len()..];
    let is_before = |one: &str| one[..one.len() - without_prefixes(one).len()].contains(ALARMS);
    // To some authors an explosion is a crash.
    let is_crash = text.contains('💥') && (line.contains("crash") || line.contains(" fixed "));
    !is_crash && (after.contains(ALARMS) || sentences(text).any(is_before))
}

pattern!(
    ALERT = r"(?m)(?:^|[.\])]\ |\[)(?:important|warning|caution|attention|major|(?:potential\ )?(?:api|behaviou?r(?:al)?|semantic)\ change)(?:[:!\]]|$|\ -\ )
    |\(major\)|^\xF0\x9F\x9A\xA8"
);

/// Whether lower-case text has a label that asks for attention without saying why: `Important:`.
pub fn has_alert(text: &str) -> bool {
    ALERT.is_match(text.as_bytes())
}
