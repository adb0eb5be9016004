//! A sentence that says that this change or release breaks something.
//!
//! A word of breaking counts by its grammar, not by a list of phrases: it describes the change, or
//! the change is its subject. Then the clause around it may still deny it.

use regex::bytes::Regex;

use crate::parse::signal::wording::{pattern, without_prefixes};

// "A breaking change" and "this is breaking", but not "a tab breaking the table".
pattern!(
    STATEMENT = r"\bbreaking[-\ ](?:(?:[\w/-]{2,}|or\ \w+|and\ \w+)\ ){0,2}changes?\b
    |\bbreaking[-\ ](?:release|version|update|upgrade|(?:bug\ ?)?fix|refactor|manner|way|modification|one|rename|removal|behaviou?r)(?:e?s)?\b
    |\b(?:a|some|several|few|two|three)\ (?:\w+\ )?breaking\ (?:api|abi|feature|improvement|addition|thing)
    |(?:^|[(\[]|\b(?:is|are|be|were|as|considered|it's|\w+ly)\ )breaking(?:[.,:;)!]|$|\ (?:for|if|in|as|because|since|when|but|only|to|out\ of\ an)\b)
    |\b(?:bc|b/c|api|abi|semver|compat\w*|backwards?)[-\ ]break(?:ing|s|age)?\b|\bbreak\ (?:changes?|in\ (?:\w+\ )?compat)
    |\b(?:is|are)\ (?:\w+ly\ )?(?:an?\ (?:\w+\ )?break|breaks)(?:[.,;)]|$)|\bsemver[-\ ](?:major|incompat)

    # The change breaks something.
    |\b(?:break(?:s|ing)?|broken?)\ (?:the\ |some\ )?(?:\w+[-\ ]){0,2}compat|\bbreaks\ (?:the\ )?(?:public\ )?(?:api|abi|bc|existing)\b
    |(?:^|[(;]\ ?|\bbut\ |\bthat\ )this(?:\ change|\ release|\ version)?(?:\ also|\ \w+ly)?\ breaks\ (?:any|some|all|code|programs|app|scripts|users|plugins|inter\w+|older|the\ (?:old|us))
    |,\ (?:which\ (?:\w+ly\ )?breaks|(?:\w+ly\ )?breaking)\ (?:any\ |some\ )?(?:code|existing)\b|\b(?:potential|risk|chance)\ (?:to\ break|of\ break)
    |\b(?:backwards?|api|abi)[-\ ]compatibility\ (?:is|was|has\ been)\ (?:broken|not\ (?:preserved|maintained|kept))
    |\b(?:this|these)(?:\ changes?|\ release|\ version)?\ (?:can|could|does)(?:\ \w+ly)?\ break\b
    |(?:\b(?:may|might|will|likely\ to|expected\ to)|'ll)(?:\ still|\ also|\ now|\ \w+ly)?\ break\b
    |\b(?:can|could)(?:\ still|\ also|\ \w+ly)?\ break\ (?:some|existing|your|user|downstream|third|code)
    |\b(?:may|might|will|can|could)(?:\ \w+ly)?\ (?:be|cause|introduce|lead\ to|result\ in)\ (?:\w+\ ){0,2}(?:breakage|incompatibilit|code\ breaking)

    # It is incompatible with what came before, and not with something else.
    |\b(?:backwards?|forwards?|api|abi|binary|source)[-\ ]?i[nm]compat|\bincompatible\ (?:\w+\ )?(?:changes?|ways?|release)\b
    |(?:\bnot|n't|\bno\ longer|\bnon)[-\ ](?:be\ |a\ |100%\ |\w+ly\ )?(?:backwards?|binary|source|api|abi|wire)[-\ ]?compatible
    |\b(?:incompatible|(?:not|no\ longer)\ (?:be\ |\w+ly\ )?compatible)\ with\ (?:the\ |all\ |any\ )?(?:previous|older|old|earlier|prior|existing|v?\d+\.x|(?:v|version\ )\d+(?:\.\d+)*\.?$)(?:\b|$)
    |(?:\bnot|n't|\bno\ longer)\ (?:be\ )?a\ (?:\w+\ )?drop-in\ (?:upgrade|replacement|update)
    |\bthis\ (?:change|release|version)\ is\ (?:\w+\ )?(?:incompatible|not\ compatible)|\b(?:is|are)\ (?:now\ incompatible|no\ longer\ compatible)
    |\b(?:is\ an?|are\ (?:some|a\ few|several)|introduces?(?:\ an?|\ some)?|following|possible|potential)\ (?:\w+\ )?incompatibilit

    # It is why the version is a major one.
    |\b(?:reason|why|hence|warrants?|necessitat\w+)\ (?:\S+\ ){0,4}major\ (?:version|release|bump)
    |\bmajor\ (?:version|release)(?:\ \w+){0,3},?\ (?:because|due\ to|as\ a\ result|for\ (?:these|this|the\ following)\ (?:change|reason))

    |\baction[-_\ ](?:is\ |may\ be\ )?(?:required|needed)|\brequires?\ (?:manual\ |user\ )(?:action|intervention|migration)
    |\xE7\xA0\xB4\xE5\x9D\x8F\xE6\x80\xA7"
);
// A denial, a plan, or talk about breaking changes in general, in the same clause.
pattern!(
    DENIED_BEFORE = r"(?:\b(?:no|not|never|without|nothing|neither|nor|zero|fewer|less|avoid\w*|prevent\w*|instead\ of
        |future|upcoming|forthcoming|planned|next\ major|prepar\w+|anticipat\w+|revert\w*|undo\w*|undid|fix(?:e[ds]|ing)|for\ any|would
        |subject\ to|(?:may|might|will)\ (?:introduce|receive|have|get|undergo)|work\ ?around|keep\ up\ with|accidental\w*|unintended|allow\ for
        |mention\w*|document(?:s|ed)?|detect\w*|clarif\w+)|n't)\ (?:[^\ ,;:(]+\ ){0,4}$
    |\bunlikely\ to\ [^,;:(]*$|^(?:fix\w*|warn\w*|address\w*|revert\w*|restor\w*|resolv\w*)\ [^,;(.]*$|^improv\w*\ (?:\S+\ ){0,2}$
    |\b(?:check(?:s|ing)?(?:\ for)?|mark(?:ing)?|preserve|skip|above)\ $
    |\b(?:warning|verbose|note)\ about\ (?:\w+\ ){0,2}$
    |\b(?:non|line|word|page|tie|circuit|ground)[-\ ]?$"
);
pattern!(
    DENIED_AFTER = r"^\W*(?:none|no|n/a)\W*$
    |^\w*\)?\ (?:\w+\ )?(?:in\ (?:the\ |an?\ )?(?:near|future|next|upcoming|forthcoming|later)|will\ (?:only|be|come)|are\ (?:planned|coming|allowed)
        |may\ (?:still|happen|occur)|should\ not\ occur|polic|label|template|footer|detection|errors?\b)"
);
// "Pin the parser, due to a breaking change in it": the break is someone else's.
pattern!(
    ANSWERS = r"\b(?:due\ to|because\ of|caused\ by|handle[ds]?|adapt\w*\ to|accommodate|fix\ for)\ (?:an?\ |the\ )?(?:\w+\ )?$"
);
pattern!(ELSEWHERE = r"^\w*\ (?:changes?\ )?(?:in|on|from|introduced)\ ");
// "Fix the lid which is a breaking change": the verb before denies nothing.
pattern!(
    AFFIRMED = r"\b(?:which|this|it)\ (?:is|(?:may|might|can|could|will)\ be)\ (?:\w+ly\ |considered\ )?an?\ (?:\w+\ )?$|\bbut\ (?:\w+ly\ )?$"
);
pattern!(EXCEPTION = r"\b(?:except|other\ than|apart\ from|aside\ from|unless)\b");

/// Whether a lower-case sentence says that this change or release breaks something.
pub fn is_stated(sentence: &str) -> bool {
    // A label may itself be the statement, but one such as `fix:` denies nothing.
    let bare = without_prefixes(sentence);
    let (label, words) = sentence.as_bytes().split_at(sentence.len() - bare.len());
    affirms(&STATEMENT, label) && !says_none(bare) && bare != "no" || affirms(&STATEMENT, words)
}

pattern!(
    ADMISSION = r"\bbreakages?\b|\b(?:can|could|does|to)\ break\ (?:\w+\ )?(?:code|apps?|users|builds?)|,\ breaking\b
    |\bbreak\ in\ (?:behaviou?r|the\ api)|\bcause\ (?:\w+\ ){1,3}to\ break|\bincompatibilit\w+(?:[.,]|$|\ (?:for|is|if))|\b(?:is|are)\ (?:\w+\ )?incompatible\b
    |\b(?:get|keep|restore|retain|preserve|want|need|prefer|for|back\ to|revert\ to)\ the\ (?:old|previous|former)\ (?:behaviou?r|default)
    |\b(?:(?:entirely|completely)\ (?:new|different|re\w+)|(?:rewrite|redesign|rework\w*|overhaul)\ (?:\w+\ ){0,2}of\ the)\ (?:\w+\ ){0,2}api\b
    |\bapis?\ (?:\w+\ ){0,4}(?:(?:substantial|significant|complete)ly\ changed|changed\ (?:substantial|significant|complete)ly)|\b(?:major|significant|large\ number\ of)\ api\ changes"
);
pattern!(REPAIR = r"\b(?:accidental|unintend|unintention|inadvertent|regression)");

/// Whether it has a word of breaking that may as well tell of something else.
pub fn is_admitted(sentence: &str) -> bool {
    affirms(&ADMISSION, without_prefixes(sentence).as_bytes())
        && !REPAIR.is_match(sentence.as_bytes())
}

fn affirms(words: &Regex, bytes: &[u8]) -> bool {
    words.find_iter(bytes).any(|found| {
        let before = &bytes[found.start().saturating_sub(100)..found.start()];
        let after = &bytes[found.end()..bytes.len().min(found.end() + 100)];
        let is_foreign = || {
            ANSWERS.is_match(before) && ELSEWHERE.is_match(after) && !after.starts_with(b" in this")
        };
        // A bracket opens a clause of its own.
        let opens_clause = matches!(found.as_bytes()[0], b'(' | b'[' | b';');
        let is_affirmed = || AFFIRMED.is_match(before) && !before.starts_with(b"revert");
        (opens_clause
            || !DENIED_BEFORE.is_match(before)
            || is_affirmed()
            || EXCEPTION.is_match(after))
            && !DENIED_AFTER.is_match(after)
            && !is_foreign()
    })
}

pattern!(
    NONE = r"^(?:(?:there\ (?:are|is|were|should\ be)|this\ \w+\ (?:has|contains|introduces))\ no|no|this\ \w+\ (?:does\ not|doesn't)\ \w+(?:\ any)?)
      \ (?:\w+\ )?(?:breaking\ (?:api\ )?change|(?:backwards?[-\ ])?incompatib)[^,;:.]*$"
);

/// Whether lower-case text is what a template's "Breaking changes" holds when there are none.
pub fn says_none(text: &str) -> bool {
    const LONGEST: usize = 70;
    let text = text.trim_matches(|c: char| !c.is_alphanumeric());
    text.len() <= LONGEST
        && (["none", "n/a", "nothing", "none in this release", "none known"].contains(&text)
            || (text.starts_with("no ") || text.starts_with("th"))
                && NONE.is_match(text.as_bytes()))
}
