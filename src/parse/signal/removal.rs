//! Whether a lower-case sentence removes or deprecates something that users rely on.

use super::wording::{pattern, without_prefixes};

// "Remove the flag", "… and drops support for it".
pattern!(
    REMOVES = r"^(?:we\ |this\ \w+\ )?(?:have\ |has\ )?(?:also\ |\w+ly\ )?(?:deprecated?\ and\ )?
      (?:remov(?:e[ds]?|ing|al\ of)|drop(?:s|ped|ping)?)[\ :]"
);
pattern!(
    REMOVES_LATER_ON = r"(?:\band|\balso|\bhas|\bhave|\bnow|[,;:-])\ (?:remove[ds]?|drop(?:s|ped)?)\ (?:the\ |its\ |all\ )?
        (?:deprecated|support|following|--|(?:\S+\ ){0,2}(?:flags?|feature[-\ ]?gates?)\b)
    |\b(?:removes|removed|drops|dropped)\ (?:the\ )?(?:support|deprecated)\b
    |\b(?:has|have)\ removed\b|^delete[ds]?\ (?:the\ )?deprecated"
);
// "The flag has been removed": what is over and done is about the release.
pattern!(
    WAS_REMOVED = r"\b(?:(?:has|have)(?:\ now|\ also|\ \w+ly)*\ been|was|were|got)(?:\ now|\ also|\ \w+ly|\ deprecated\ and)*\ (?:removed|dropped)\b
    |\bno\ longer\ (?:be\ )?(?:served|support(?:ed|s|ing)?)\b
    |\b(?:not|n't)\ (?:be\ )?(?:supported|available)\ any\ ?more"
);
// "The flag is removed", but so is a pod.
pattern!(
    IS_REMOVED = r"\b(?:is|are|now|and)(?:\ now|\ also|\ being|\ (?:ful|complete|entire|final|formal|official|total|permanent)ly)*\ removed\b
    |\bsupport\b.*\b(?:is|are)(?:\ now)?\ dropped\b|\bsupport\ (?:removed|dropped)\b
    |\bno\ longer\ (?:be\ )?(?:available|built|published|provided|shipped|included|exported|recogni[sz]ed|respected|honou?red|exists?)\b
    |(?:\bnot|n't|\bno\ longer)\ (?:be\ )?(?:ship(?:ped)?\b|included\ in\ (?:\w+\ ){0,2}release)
    |\b(?:deprecated|feature[-\ ]?gates?)\b.*\b(?:(?:is|are)\ now\ ignored|can\ no\ longer\ be\ (?:specified|used))\b"
);
// Something that users name in their own configuration or code.
pattern!(
    INTERFACE = r"--[a-z]|[a-z](?:_[a-z]|\(\))|[a-z]{2}[./][a-z]{2}|\bv\d+(?:alpha|beta)\d
    |\b(?:flag|option|api|field|feature|gate|metric|support|(?:sub)?command|annotation|label|plugin|param(?:eter)?|argument
        |method|function|class(?:es)?|module|package|type|propert(?:y|ies)|attribute|variable|constant|macro|export|alias(?:es)?
        |setting|config(?:uration)?|provider|driver|endpoint|add-?on|ability|functionality|mode|predicate|rule
        |deprecated|legacy|alpha|beta|experimental|obsolete|instead|favou?r)s?\b"
);
pattern!(
    SURE_INTERFACE = r"--[a-z]|\b(?:deprecated|support|feature[-\ ]?gates?)\b|\b(?:flag|metric|option|field|command|condition)s?$"
);
// What no user relies on, and what is a relief to lose.
pattern!(
    UNMISSED = r"\b(?:un(?:necessary|needed|used|wanted)|useless|duplicated?|redundant|extra(?:neous)?|repeated|superfluous
        |misleading|spurious|incorrect|wrong|invalid|stray|stale|dead|broken|outdated|leading|trailing|empty|internal
        |(?:warning|restriction|limit|limitation|requirement|need|check|validation|dep|use|usage|reference|mention|call|log|message|error
          |typo|comment|note|word|space|whitespace|newline|test|doc|example|link|badge|workaround|hack|lock|wait|sleep|import|allocation|statement)s?
        |dependenc(?:y|ies)|documentation|readme|ci|logging|retry|waiting|behaviou?r)\b"
);
// Words after which the removal is a condition, a bug or a plan.
pattern!(
    NOT_NOW = r"\b(?:when(?:ever)?|if|after|once|until|before|unless|where|while|because|^since|ensures?|so\ that|that|which|will|would|may|might|could|should|must)
        \ (?:[^\ ,;:)]+\ ){0,9}$"
);
// "The flag that was deprecated in 1.2 has been removed": the clause is over.
pattern!(
    CLOSED_CLAUSE = r"\b(?:that|which)\ (?:was|were|is|are|has|have|had|\w+ed)\ (?:\S+\ ){2,}$"
);
pattern!(
    LATER =
        r"^.{0,80}\b(?:(?:in|starting|from|after|as\ of|with)\ (?:\w+\ )?v?\d|future|next|later)"
);
pattern!(
    NO_CHANGE_OF_INTERFACE =
        r"^(?:fix|revert|resolve|add(?:ed|s)?\ back|restore|(?:docs?|tests?|ci)[:(])"
);
pattern!(
    END_OF_NAME = r"[,;]|\ (?:\(|(?:from|in|on|at|to|when|since|as|because|that|which|and)\ )"
);
pattern!(
    RELIEF =
        r"\b(?:duplicated?|redundant|internal|warnings?|(?:use|usage|mention|reference)s?\ of)\b"
);
pattern!(
    PLACE_OF_WORK =
        r"\b(?:from|in)\ (?:\S+\ ){0,2}(?:tests?|docs?|documentation|readme|examples?|logs?|ci)\b"
);
pattern!(IS_SUBJECT = r"^remov(?:al|ing)\ [^,;]*\ (?:is|will|now|no\ longer)\ ");
pattern!(WHERE_FROM = r"\b(?:from|to|when|after|if|in|on|at|during|that)\b");

pattern!(
    UNMISSED_SUBJECT = r"^(?:the\ )?(?:limitation|restriction|requirement|need|warning)\b|\b(?:behaviou?r|warning|message|pod|object|file)s?\ $"
);

/// Each verb is judged by the words before it, so an endless sentence would cost their square.
const MOST_VERBS: usize = 8;

pub fn removes(sentence: &str) -> bool {
    let whole = sentence.as_bytes();
    let bare = without_prefixes(sentence).as_bytes();
    if NO_CHANGE_OF_INTERFACE.is_match(whole) || NO_CHANGE_OF_INTERFACE.is_match(bare) {
        return false;
    }
    if let Some(verb) = REMOVES.find(bare) {
        // "Removal of the path is deprecated" tells something else about it.
        return is_missed(&bare[verb.end()..]) && !IS_SUBJECT.is_match(bare);
    }
    let is_now = |found: regex::bytes::Match| {
        let before = &bare[found.start().saturating_sub(200)..found.start()];
        // "Will no longer be served" is about this release, unless it names another.
        let promise =
            before.strip_suffix(b"will ").filter(|_| !LATER.is_match(&bare[found.end()..]));
        let before = promise.unwrap_or(before);
        !NOT_NOW.is_match(before) || CLOSED_CLAUSE.is_match(before) && !before.ends_with(b"will ")
    };
    let is_of_note =
        |found: &regex::bytes::Match| !UNMISSED_SUBJECT.is_match(&bare[..found.start()]);
    WAS_REMOVED.find_iter(bare).take(MOST_VERBS).filter(is_of_note).any(is_now)
        || REMOVES_LATER_ON.find_iter(bare).take(MOST_VERBS).any(is_now)
        || IS_REMOVED.find_iter(bare).take(MOST_VERBS).filter(is_of_note).any(is_now)
            && INTERFACE.is_match(bare)
}

/// Whether a user would miss what a leading "Remove" goes on to name.
fn is_missed(object: &[u8]) -> bool {
    let name = &object[..END_OF_NAME.find(object).map_or(object.len(), |end| end.start())];
    if UNMISSED.is_match(name) {
        return SURE_INTERFACE.is_match(name)
            && !RELIEF.is_match(name)
            && !PLACE_OF_WORK.is_match(object);
    }
    // With nothing to say where it is taken from, it leaves the product.
    INTERFACE.is_match(object) && !PLACE_OF_WORK.is_match(object) || !WHERE_FROM.is_match(object)
}

pattern!(
    DEPRECATES = r"^deprecat(?:e|es|ing)\ |^deprecated\ (?:the|--)|\band\ deprecates?\s
    |\b(?:ha(?:s|ve)(?:\ now|\ also)?\ been|is|are|be)(?:\ now|\ also|\ being|\ considered)?(?:\ \w+ly)?\ deprecated\b
    |\bmark(?:s|ed)?\b.{0,80}\bdeprecated\b"
);

pub fn deprecates(sentence: &str) -> bool {
    sentence.contains("deprecat") && DEPRECATES.is_match(without_prefixes(sentence).as_bytes())
}
