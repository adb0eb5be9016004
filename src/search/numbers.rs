//! Lists of small numbers as text, because static hosts compress text and not binary files.

/// Appends `number` five bits at a time, lowest first. Each character counts from `0`, and adds 32
/// when another follows. `static/js/search/numbers.js` reads them back.
#[inline]
pub fn push(text: &mut String, mut number: usize) {
    while number >= 32 {
        text.push(char::from(b'0' + 32 + (number % 32) as u8));
        number /= 32;
    }
    text.push(char::from(b'0' + number as u8));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_numbers_take_one_character() {
        let mut text = String::new();
        for number in [0, 7, 31, 32, 1025] {
            push(&mut text, number);
        }
        assert_eq!(text, ["0", "7", "O", "P1", "QP1"].concat());
    }
}
