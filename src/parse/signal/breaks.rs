//! How authors say that a change breaks something: in a label, a sentence or a heading.

use super::wording::{pattern, without_prefixes};

// The word stands apart from the sentence: `[breaking]`, `(Breaking)`, `BC Break:`, `feat!:`.
pattern!(
    LABEL = r"(?m)(?:^|[\[(|/\x80-\xFF]\ ?|[\]):.,;!-]\ |^[0-9a-f]{7,40}\ )
      (?:(?:\w+ly|potential|possible|minor|major|small|slight|soft|semi|api|abi)[-\ ])?
      (?:breaking(?:[-_\ ](?:api[-\ ])?changes?|\ api|\ fix)?|b/?c[-\ ]break(?:ing)?s?|semver[-\ ]major
        |(?:backwards?[-\ ]?)?incompatible(?:\ changes?)?|incompatibility|backwards?[-\ ]incompatibility)
      (?:\ ?[\]):!|/\x80-\xFF]|\ ?\(|\ -+\ |,\ \w+[\])]|\.?$)
    |(?:^|[\])]:?\ )(?:bc|break):\ |\[(?:bc|break|major|!)\]|\[breaking\b
    |(?:^|[\ \]])[a-z][-\w]*(?:(?:\([^()]*\))?!|!\([^()]*\)):\ "
);
// Bold type sets a label apart as well as brackets do.
pattern!(
    BOLD_LABEL = r"(?:^|[\s\[(])(?:\*+|_+)(?:\w+ly\ )?(?:breaking(?:\ changes?)?|bc\ break|(?:backwards?[-\ ])?incompatible(?:\ change)?)[:.!]?[*_]"
);
pattern!(CAPITALS = r"(?:^|[^-\w])(NO\ |NOT\ |NON\ |[Nn]ot?\ (?:a\ )?)?BREAKING\b");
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
        || text.contains("BREAKING") && CAPITALS.captures_iter(text.as_bytes()).any(is_shouted)
        || (lower.contains("break") || lower.contains("incompatible"))
            && BOLD_LABEL.is_match(markdown.to_ascii_lowercase().as_bytes())
            && !lists_none
}

/// An emoji marks a note if it stands before its first word or after its last.
fn has_alarm(text: &str) -> bool {
    let line = text.lines().next().unwrap_or_default();
    let before = &line[..line.len() - without_prefixes(line).len()];
    let after = &line[line.trim_end_matches(|c: char| !c.is_alphanumeric()).len()..];
    before.contains(ALARMS) || after.contains(ALARMS)
}

pattern!(
    STATEMENT = r"\bbreaking[-\ ](?:(?:api|abi|cli|config\w*|behaviou?r\w*|type|schema|semver)\ )?(?:changes?|release)\b
    |\b(?:bc|api|abi|semver|compatibility|backwards?)[-\ ]break(?:ing|s|age)?\b|\bbreak\ changes?\b
    |\b(?:backwards?|forwards?|api|abi|binary|source)[-\ ]?incompatib|\bincompatible\ (?:\w+\ )?changes?\b
    |(?:\bnot|n't|\bno\ longer|\bnon)[-\ ](?:be\ |a\ |\w+ly\ )?backwards?[-\ ]?compatible
    |\bbreaks?\ (?:the\ )?(?:backwards?[-\ ]?|api\ |abi\ |binary\ )?compat
    |\b(?:is|are|be|\w+ly)\ breaking(?:[.,:;)]|$|\ (?:for|if|in|as|because|since|when)\b)
    |\b(?:this|these)(?:\ changes?|\ release|\ version)?\ (?:may|might|will|can|could)(?:\ \w+ly)?\ break\b
    |\b(?:may|might|will)(?:\ still|\ also|\ \w+ly)?\ break\b
    |\b(?:may|might|will|can)(?:\ \w+ly)?\ (?:cause|lead\ to|result\ in)\ (?:\w+\ )?breakage
    |\b(?:is|are|be)\ (?:incompatible|not\ compatible)\ with\ (?:the\ )?(?:previous|older|earlier|prior|existing)\b
    |\baction[-_\ ]required|\baction\ is\ required|\brequires?\ (?:manual\ |user\ )action
    |\xE7\xA0\xB4\xE5\x9D\x8F\xE6\x80\xA7"
);
// A denial, a plan, or talk about breaking changes in general, in the same clause.
pattern!(
    DENIED_BEFORE = r"(?:\b(?:no|not|never|without|nothing|neither|nor|zero|fewer|less|avoid\w*|prevent\w*|instead\ of
        |future|upcoming|forthcoming|planned|next\ major|prepar\w+|revert\w*|undo\w*|undid|fix(?:e[ds]|ing)|for\ any|would|about
        |mention\w*|document(?:s|ed)?|detect\w*|clarif\w+)|n't)\ (?:[^\ ,;:(]+\ ){0,4}$
    |^(?:fix\w*|warn\w*|address\w*)\ [^,;(.]*$
    |\b(?:non|line|word|page|tie|circuit)[-\ ]?$"
);
pattern!(
    DENIED_AFTER = r"^\W*(?:none|no|n/a)\W*$
    |^\w*\)?\ (?:\w+\ )?(?:in\ (?:the\ |an?\ )?(?:future|next|upcoming|forthcoming|later)|will\ (?:only|be|come)|are\ (?:planned|coming|allowed)
        |may\ (?:still|happen|occur)|polic|label|template|footer|detection)"
);
pattern!(EXCEPTION = r"\b(?:except|other\ than|apart\ from|aside\ from|unless)\b");

/// Whether a lower-case sentence says that this change or release breaks something.
pub fn is_stated(sentence: &str) -> bool {
    // A label may itself be the statement, but one such as `fix:` denies nothing.
    let bare = without_prefixes(sentence);
    let (label, words) = sentence.as_bytes().split_at(sentence.len() - bare.len());
    states_break(label) && !says_none(bare) && bare != "no" || states_break(words)
}

fn states_break(bytes: &[u8]) -> bool {
    STATEMENT.find_iter(bytes).any(|found| {
        let before = &bytes[found.start().saturating_sub(100)..found.start()];
        let after = &bytes[found.end()..bytes.len().min(found.end() + 100)];
        (!DENIED_BEFORE.is_match(before) || EXCEPTION.is_match(after))
            && !DENIED_AFTER.is_match(after)
    })
}

pattern!(
    UPGRADE_STEP = r"\b(?:must|needs?\ to|ha(?:ve|s)\ to|should|please|recommend\w*|make\ sure|be\ sure)\b.{0,160}\b(?:before|prior\ to|after|when)\ upgrading
    |\b(?:before|prior\ to|after|when)\ upgrading.{0,160}\b(?:must|needs?\ to|ha(?:ve|s)\ to|please|make\ sure|be\ sure)\b"
);

/// Whether a lower-case sentence tells of something to do before or after the upgrade.
pub fn is_upgrade_step(sentence: &str) -> bool {
    sentence.contains("upgrading")
        && UPGRADE_STEP.is_match(sentence.as_bytes())
        && !is_relief(sentence)
}

pattern!(MIGRATION_STEP = r"(?m)(?:^|\.\ )to\ (?:migrate|upgrade)[,:]\s");

/// Whether lower-case text has a sentence like "To migrate, rename the file".
pub fn has_migration_step(text: &str) -> bool {
    MIGRATION_STEP.is_match(text.as_bytes())
}

pattern!(REPLACEMENT = r"^(?:please\ )?(?:use|call|switch\ to)\s.*\binstead\b");

/// Whether a lower-case sentence tells its reader what to use instead.
pub fn names_replacement(sentence: &str) -> bool {
    sentence.contains("instead") && REPLACEMENT.is_match(sentence.as_bytes())
}

pattern!(
    DEMAND = r"\bmust\b|\b(?:you|users?|operators?|administrators)(?:'ll|\ will|\ may|\ might|\ now|\ also)*\ (?:need|have|are\ required)\ to\b
    |\b(?:needs?|ha(?:ve|s))\ to\ be\ (?:updated|migrated|changed|rebuilt|regenerated|recreated)
    |\b(?:before|prior\ to)\ (?:you\ )?(?:upgrad|updat)|\b(?:migrat|upgrad)\w+\ (?:\S+\ ){0,3}(?:guide|instructions|steps)\b
    |\b(?:lead\ to|cause|result\ in|risk\ of)\ (?:\w+\ )?data\ loss|\bnow\ requires?\b|\bdo\ not\ (?:upgrade|use\ this)"
);
pattern!(RELIEF = r"(?:\bno|\bnot|\bno\ longer|n't)\ (?:need|have\ to)|^fix|\b(?:for|from)\ any\b");

/// Whether a lower-case sentence tells its reader to do something.
pub fn is_demand(sentence: &str) -> bool {
    DEMAND.is_match(sentence.as_bytes()) && !is_relief(sentence)
}

pattern!(
    INSTRUCTION = r"^(?:run|replace|rename|update|change|use|set|add|delete|move|switch|migrate|back\ up|make\ sure|ensure)\s
    |\b(?:should|no\ longer|instead|is\ now|are\ now|renamed|replaced|moved|changed|if\ you)\b"
);

/// Whether a lower-case sentence is an order, or tells of something that is different now.
pub fn is_instruction(sentence: &str) -> bool {
    INSTRUCTION.is_match(without_prefixes(sentence).as_bytes()) && !is_relief(sentence)
}

fn is_relief(sentence: &str) -> bool {
    RELIEF.is_match(without_prefixes(sentence).as_bytes())
}

/// Whether lower-case text is what a template's "Breaking changes" holds when there are none.
pub fn says_none(text: &str) -> bool {
    const LONGEST: usize = 60;
    let text = text.trim_matches(|c: char| !c.is_alphanumeric());
    let is_denial = |start: &&str| text.starts_with(*start) && !text.contains([',', ';', ':']);
    text.len() <= LONGEST
        && (["none", "n/a", "nothing", "none in this release", "none known"].contains(&text)
            || ["no breaking change", "there are no breaking", "no known breaking"]
                .iter()
                .any(is_denial))
}

/// A heading with more words than this is a sentence.
const MOST_WORDS_IN_A_NAME: usize = 6;

pattern!(
    BREAKING_HEADING = r"\bbreaking\b|\bbreak(?:s|ages?)?\W*(?:changes?\W*)?$|\bincompatib(?:le\b.*\bchanges?|ilit)|incompatible\W*$
    |\bbackwards?[-\ ]?incompat|^\W*bc\W*$|\xF0\x9F\x92\xA5\W*$"
);
pattern!(
    HARMLESS_HEADING = r"\b(?:non|no|not|without|avoid|prevent|future|upcoming|planned|lines?|word|page|tie|circuit|fix|to|don't|has|have|contains?|are|is)\b[-\ ]
    |\bnonbreaking|\bpolicy|^break\ [^c]|\.$"
);

/// Whether a heading is a name for the breaking changes, such as "Potential incompatibilities".
pub fn names_breaks(heading: &str) -> bool {
    let lower = heading.to_ascii_lowercase();
    let words = lower.split(' ').filter(|word| word.contains(char::is_alphabetic)).count();
    ["break", "incompat", "bc", "💥"].iter().any(|hint| lower.contains(hint))
        && words <= MOST_WORDS_IN_A_NAME
        && BREAKING_HEADING.is_match(lower.as_bytes())
        && !HARMLESS_HEADING.is_match(lower.as_bytes())
}

pattern!(
    STEPS_HEADING = r"^\W*(?:important\ |special\ |v?[\d.x]+\ )?
      (?:(?:upgrad(?:e|ing)|migrati(?:on|ng))\ (?:notes?|notices?|guide|instructions|steps|considerations|warnings?|path|from|to\ v?\d)
        |(?:upgrade|migration)\W*$|(?:upgrading|migrating)(?:\W*$|\ for\ |\ your\ )
        |(?:backwards?[-\ ])?compatibility\ (?:notes|changes)|backwards?[-\ ]compatibility\W*$
        |(?:\w+\ ){0,2}watch\ out|beware|heads[-\ ]up|how\ to\ (?:upgrade|migrate)|notes?\ (?:on|for|about|when)\ (?:upgrad|migrat))"
);

/// Whether a heading is a name for what to do or heed on upgrading, such as "Migration guide".
pub fn names_steps(heading: &str) -> bool {
    let lower = heading.to_ascii_lowercase();
    ["upgrad", "migrat", "compat", "watch", "beware", "heads"]
        .iter()
        .any(|hint| lower.contains(hint))
        && STEPS_HEADING.is_match(lower.as_bytes())
}

/// Whether a heading names the breaking changes, or is one itself.
pub fn heading_states_break(heading: &str) -> bool {
    let lower = heading.to_ascii_lowercase();
    let has_hint = ["break", "compat", "!:", "💥", "⚠"].iter().any(|hint| lower.contains(hint));
    // A warning sign also adorns "Deprecations" and "Known issues".
    let is_other_warning = ["deprecat", "known"].iter().any(|word| lower.contains(word));
    names_breaks(heading)
        || has_hint
            && !names_others(&lower)
            && (is_stated(&lower) || !is_other_warning && is_labelled(heading, ""))
}

pub fn is_about_upgrading(heading: &str) -> bool {
    let lower = heading.to_ascii_lowercase();
    let is_word =
        |word: &str| ["upgrade", "upgrading", "migration", "migrating", "migrate"].contains(&word);
    lower.split(|c: char| !c.is_alphabetic()).any(is_word)
}

/// Whether a lower-case heading or lead-in turns to the changes that do not break, or not yet.
pub fn names_others(text: &str) -> bool {
    let others = [
        "all changes",
        "other changes",
        "non-breaking",
        "non breaking",
        "full changelog",
        "full list",
        "future breaking",
        "upcoming breaking",
        "planned breaking",
    ];
    others.iter().any(|phrase| text.contains(phrase))
}
