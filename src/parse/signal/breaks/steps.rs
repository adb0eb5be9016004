//! A sentence that tells its reader what to do, or where to read of it.

use crate::parse::signal::wording::{pattern, without_prefixes};

pattern!(
    UPGRADE_STEP = r"\b(?:must|needs?\ to|ha(?:ve|s)\ to|should|please|recommend\w*|make\ sure|be\ sure)\b.{0,160}\b(?:before|prior\ to|after|when)\ upgrading
    |\b(?:before|prior\ to|after|when|for)\ upgrading.{0,160}\b(?:must|needs?\ to|ha(?:ve|s)\ to|please|make\ sure|be\ sure)\b"
);

/// Whether a lower-case sentence tells of something to do before or after the upgrade.
pub fn is_upgrade_step(sentence: &str) -> bool {
    sentence.contains("upgrading")
        && UPGRADE_STEP.is_match(sentence.as_bytes())
        && !is_relief(sentence)
}

// At the start of a note, "Migration:" more likely names a part of the product.
pattern!(
    MIGRATION_STEP = r"(?m)(?:^|\.\ )(?:how\ )?to\ (?:migrate|upgrade)[,:]\s|(?:\n|\.\ )migration(?:\ guide|\ path|\ notes?)?(?::|$)"
);

/// Whether lower-case text has a sentence like "To migrate, rename the file".
pub fn has_migration_step(text: &str) -> bool {
    MIGRATION_STEP.is_match(text.as_bytes())
}

pattern!(
    GUIDE = r"\b(?:migrat(?:ion|ing)|upgrad(?:e|ing)|porting)\ (?:\S+\ ){0,2}(?:guide|instructions|steps|notes|tips|doc\w*|wiki)\b
    |\b(?:upgrad(?:e|ing)|migrat(?:ion|ing))(?:[-_]\S+|\.md|\.rst)|-upgrade\.md
    |\b(?:how\ to|(?:details|advice|help|information|guide|instructions)\ (?:on|for|with))\ (?:upgrad|migrat)
    |\b(?:migrat(?:ing|ion)|upgrading)\ from\ .{1,30}\ to\ .{0,20}\d
    |\bsee\ (?:the\ )?(?:upgrading|migrat(?:e|ing|ion))\b"
);
pattern!(
    REFERS = r"\b(?:see|read|check|consult|follow|refer|visit|review|look|available|found|provide[ds]?|describe[ds]|explain(?:s|ed)|here|written|wrote|prepared)\b
    |^how\ to\ |^(?:an?\ |the\ )?(?:v?\d\S*\ )?(?:migration|upgrad\w+)\ (?:guide|instructions|notes)\W*(?:$|http|here)"
);
pattern!(EDITS = r"^(?:add|fix|updat|improv|correct|mov|document|clarif|docs?\b)");

/// Whether a lower-case sentence sends its reader to a guide to the upgrade.
pub fn points_to_guide(sentence: &str) -> bool {
    let words = without_prefixes(sentence).as_bytes();
    // "Add lids, see the migration guide" adds no guide.
    let is_edit = || EDITS.is_match(words) && !sentence.contains(" see ");
    GUIDE.is_match(words) && REFERS.is_match(words) && !is_edit()
}

pattern!(GUIDE_LINK = r"(?:\]\(|https?:)[^)\s]*(?:migrat(?:e|ing|ion)|upgrad(?:e|ing))(?:[^s]|$)");

/// Whether Markdown has a link to a page that is named as guides to an upgrade are.
pub fn links_to_guide(markdown: &str) -> bool {
    GUIDE_LINK.is_match(markdown.to_ascii_lowercase().as_bytes())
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
    OBLIGATION = r"\bmust(?:\s|$)|\b(?:needs?|ha(?:ve|s)|required)\ to\b|\b(?:now|always)\ (?:require[ds]?|mandatory|necessary)\b
    |\b(?:you|users?|authors|developers|applications|callers|code)\ (?:\w+ly\ )?should\b|\b(?:make|be)\ sure\ (?:to\ \w+\ your|(?:that\ )?your?)\b
    |\bplease\ (?:\w+\ )?(?:use|update|upgrade|migrate|adjust|change|switch|replace|remove|rename|review|ensure|make\ sure)\b
    |\b(?:if\ you(?:\ are|'re)|when|before|after)\ upgrading|\b(?:update|adjust|change|migrate|check|review)\ your\b
    |\brequires?\ (?:(?:\w+\ ){0,2}(?:changes|updates?|migration|adjustments?)\b|\w+ing\ your|(?:you|users?)\ to\b)
    |\b(?:changes|migration)\ (?:is|are|may\ be|will\ be)\ (?:required|needed|necessary)|\b(?:may|might|will|could)\ affect\ (?:you|existing|users|code)
    |\b(?:should|advised\ to)\ (?:now\ |instead\ )?(?:be\ )?(?:update|upgrade|migrate|switch|replace|change|adjust|review)(?:e?d)?\b
    |\b(?:will|may|might)\ (?:no\ longer\ (?:work|compile|run|build)|not\ (?:work|compile)\ any|stop\ (?:working|compiling)|(?:now\ )?fail\ to\ compile)"
);
// It is lifted, or only supposed, or the authors' own.
pattern!(
    NOT_OBLIGED = r"(?:\b(?:no|not|never|without|(?:remov|avoid|eliminat|reduc)\w*|if|when|unless|what|we|i)|n't)\ (?:[^\ ,;]+\ ){0,2}$|\bonly\ $|^fix"
);

/// Whether a lower-case sentence lays an obligation on its reader.
pub fn is_obligation(sentence: &str) -> bool {
    let words = without_prefixes(sentence).as_bytes();
    let binds = |found: regex::bytes::Match| {
        !NOT_OBLIGED.is_match(&words[found.start().saturating_sub(100)..found.start()])
    };
    OBLIGATION.find_iter(words).any(binds)
}

pattern!(
    INSTRUCTION = r"^(?:run|replace|rename|update|change|use|set|add|delete|move|switch|migrate|back\ up|make\ sure|ensure)\s
    |\b(?:should|no\ longer|instead|is\ now|are\ now|renamed|replaced|moved|changed|if\ you)\b"
);

/// Whether a lower-case sentence is an order, or tells of something that is different now.
pub fn is_instruction(sentence: &str) -> bool {
    INSTRUCTION.is_match(without_prefixes(sentence).as_bytes()) && !is_relief(sentence)
}

/// Whether a lower-case sentence lifts a duty, or tells of a fix.
pub fn is_relief(sentence: &str) -> bool {
    RELIEF.is_match(without_prefixes(sentence).as_bytes())
}
