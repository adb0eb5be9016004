//! Emoji written as codes, such as `:tada:`.

use std::borrow::Cow;

/// The emoji whose code `text` starts with, and the length of that code.
pub fn leading(text: &str) -> Option<(&'static str, usize)> {
    let rest = text.strip_prefix(':')?;
    let belongs = |byte: &u8| byte.is_ascii_alphanumeric() || b"+-_".contains(byte);
    let (name, after) = rest.split_at(rest.bytes().take(100).take_while(belongs).count());
    let after = after.strip_prefix(':')?;
    // `:100:` is also part of an address such as `fd00::100:1`.
    if name.starts_with(char::is_numeric) && after.starts_with(char::is_alphanumeric) {
        return None;
    }
    Some((emojis::get_by_shortcode(name)?.as_str(), name.len() + 2))
}

/// A text with an emoji in the place of each code.
pub fn with_emoji(text: &str) -> Cow<'_, str> {
    let (mut replaced, mut copied) = (String::new(), 0);
    for (at, _) in text.match_indices(':') {
        if let Some((emoji, length)) = leading(&text[at..]).filter(|_| at >= copied) {
            replaced.extend([&text[copied..at], emoji]);
            copied = at + length;
        }
    }
    if copied == 0 { text.into() } else { (replaced + &text[copied..]).into() }
}
