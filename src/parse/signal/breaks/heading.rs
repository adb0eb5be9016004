//! What a heading, or a line that leads a list, says of all below it.

use super::{is_labelled, is_stated};
use crate::parse::signal::wording::pattern;

/// A heading with more words than this is a sentence.
const MOST_WORDS_IN_A_NAME: usize = 6;

fn is_name(heading: &str) -> bool {
    let words = heading.split(' ').filter(|word| word.contains(char::is_alphabetic));
    words.count() <= MOST_WORDS_IN_A_NAME
}

pattern!(
    BREAKING_HEADING = r"\bbreaking(?:\b|change)|\bbreak(?:s|ages?)?\W*(?:changes?\W*)?$|\bincompat(?:\w*\b.*\bchanges?|ibilit|\w*\W*$)
    |\bbackwards?[-\ ]?incompat|^\W*bc\W*(?:changes)?$|\bsemver[-\ ]major|\xF0\x9F\x92\xA5\W*$"
);
pattern!(
    HARMLESS_HEADING = r"\b(?:non|no|not|without|avoid|prevent|future|upcoming|planned|lines?|word|page|tie|circuit|fix|to|don't|has|have|contains?|are|is)\b[-\ ]
    |\bnonbreaking|\bpolicy|\bcrash|^break\ [^c]|\.$"
);

/// Whether a heading is a name for the breaking changes, such as "Potential incompatibilities".
pub fn names_breaks(heading: &str) -> bool {
    let lower = heading.to_ascii_lowercase();
    ["break", "incompat", "bc", "semver", "💥"].iter().any(|hint| lower.contains(hint))
        && is_name(&lower)
        && BREAKING_HEADING.is_match(lower.as_bytes())
        && !HARMLESS_HEADING.is_match(lower.as_bytes())
}

/// Whether a heading names the breaking changes, or is one itself.
pub fn heading_states_break(heading: &str) -> bool {
    let lower = heading.to_ascii_lowercase();
    let has_hint = ["break", "compat", "action", "!:", "💥", "⚠", "❗"]
        .iter()
        .any(|hint| lower.contains(hint));
    // A warning sign also adorns "Deprecations", "Known issues" and "Security".
    let is_other_warning =
        ["deprecat", "known", "security", "crash"].iter().any(|word| lower.contains(word));
    names_breaks(heading)
        || has_hint
            && !names_others(&lower)
            && !lower.contains("no action")
            && (is_stated(&lower) || !is_other_warning && is_labelled(heading, ""))
}

pattern!(
    STEPS_HEADING = r"\b(?:upgrad(?:e|ing)|migrati(?:on|ng)|porting)\ (?:notes?|notices?|guides?|guidance|instructions|steps|tips|hints|advice|info\w*|considerations|warnings?|path|checklist
        |actions?|procedure|requirements|impact)\W*(?:$|for|from|to|v?\d)
    |\d\S*\ (?:migration|upgrade)\W*$|^\W*(?:required|disruptive)\ changes|\brequir\w+\ (?:\w+\ )?(?:actions?|code\ changes)\W*$
    |^\W*(?:important\ |special\ |v?[\d.x]+\ )?
      (?:(?:upgrad(?:e|ing)|migrat(?:e|ion|ing))\ (?:from|to\ v?\d)|(?:upgrad|migrat)ing\ to\ \S+\ v?\d
        |(?:upgrade|migration)\W*$|(?:upgrading|migrating)(?:\W*$|\ for\ |\ your\ )
        |(?:backwards?[-\ ])?compatibility\ (?:notes?|changes|warnings?|notices?)|backwards?[-\ ]compatibility(?:\ issues|\W*$)
        |(?:\w+\ ){0,2}watch\ out|beware|heads[-\ ]up|(?:how\ |steps\ )?to\ (?:upgrade|migrate)\b
        |(?:notes?\ (?:on|for|about)|(?:notes?\ )?when|before(?:\ you)?)\ (?:upgrad|migrat))"
);

/// Whether a heading is a name for what to do or heed on upgrading, such as "Migration guide".
pub fn names_steps(heading: &str) -> bool {
    let lower = heading.to_ascii_lowercase();
    ["upgrad", "migrat", "porting", "compat", "watch", "beware", "heads", "requir", "disrupt"]
        .iter()
        .any(|hint| lower.contains(hint))
        && STEPS_HEADING.is_match(lower.as_bytes())
}

pattern!(
    CAUTION = r"\b(?:important|warnings?|caution|attention|caveats?|compatibility|requirements)\b
    |\b(?:api|behaviou?r(?:al)?|semantic|major)\ (?:changes?|differences)|\bchange[ds]?\ (?:in\ )?behaviou?r|^\W*major\W*$"
);

/// Whether a heading asks for attention without saying that anything breaks: "Behaviour changes".
pub fn names_caution(heading: &str) -> bool {
    is_name(heading) && CAUTION.is_match(heading.to_ascii_lowercase().as_bytes())
}

pub fn is_about_upgrading(heading: &str) -> bool {
    let lower = heading.to_ascii_lowercase();
    let is_word =
        |word: &str| ["upgrade", "upgrading", "migration", "migrating", "migrate"].contains(&word);
    lower.split(|c: char| !c.is_alphabetic()).any(is_word)
}

pattern!(
    OTHERS = r"\b(?:all|other|remaining)\ (?:\w+\ )?changes|\bnon-?\ ?breaking|\b(?:full|complete|detailed)\ (?:change\ ?log|list)
    |\b(?:future|upcoming|planned)\ breaking|\bwhat's\ (?:changed|new)|^\W*(?:commits|change\ ?log|everything\ else)\W*$
    |^\W*(?:backwards?[-\ ])?compatible\ changes"
);

/// Whether a lower-case heading or lead-in turns to the changes that do not break, or not yet.
pub fn names_others(text: &str) -> bool {
    // "Other breaking changes" are more of the same.
    OTHERS.is_match(text.as_bytes()) && !is_stated(text)
}

pattern!(
    HARMLESS = r"\b(?:new\ (?:\w+\ )?(?:features?|things|stuff|functionality)|(?:bug\ ?)?fixes|improvements|enhancements|additions|contributors)\b
    |^\W*(?:features|added|fixed|new|others?|misc\w*)\W*$"
);

/// Whether a lower-case lead-in announces features, fixes or the like.
pub fn names_harmless(text: &str) -> bool {
    HARMLESS.is_match(text.as_bytes()) && !text.contains("break") && !is_stated(text)
}
