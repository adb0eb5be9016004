//! Shades of the site's accent colour that stay readable on light and dark pages.

use crate::config::Accent;

/// The least luminous of the light theme's backgrounds, and the most luminous of the dark one's.
const LIGHT_BACKGROUND: f64 = 0.84;
const DARK_BACKGROUND: f64 = 0.025;
/// What WCAG AA asks of text.
const CONTRAST: f64 = 4.5;

pub fn stylesheet(Accent(colour): Accent) -> String {
    let [on_light, on_dark] =
        [readable(colour, 0.0, LIGHT_BACKGROUND), readable(colour, 255.0, DARK_BACKGROUND)]
            .map(|[r, g, b]| format!("#{r:02x}{g:02x}{b:02x}"));
    format!("\n:root {{\n  --accent: light-dark({on_light}, {on_dark});\n}}\n")
}

/// Mixes in black or white (`towards`) until the colour stands out from the background.
fn readable(colour: [u8; 3], towards: f64, background: f64) -> [u8; 3] {
    let mixed = |percent: u8| {
        colour.map(|channel| {
            (f64::from(channel) + (towards - f64::from(channel)) * f64::from(percent) / 100.0) as u8
        })
    };
    (0..100)
        .map(mixed)
        .find(|&shade| contrast(luminance(shade), background) >= CONTRAST)
        .unwrap_or(mixed(100))
}

fn contrast(a: f64, b: f64) -> f64 {
    (a.max(b) + 0.05) / (a.min(b) + 0.05)
}

fn luminance(colour: [u8; 3]) -> f64 {
    let [r, g, b] = colour.map(|channel| match f64::from(channel) / 255.0 {
        dim if dim <= 0.04045 => dim / 12.92,
        bright => ((bright + 0.055) / 1.055).powf(2.4),
    });
    0.2126 * r + 0.7152 * g + 0.0722 * b
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colour_changes_only_where_it_cannot_be_read() {
        assert!(stylesheet(Accent([0xff, 0xee, 0x00])).contains("light-dark(#756d00, #ffee00)"));
        assert!(stylesheet(Accent([0x11, 0x22, 0x88])).contains("light-dark(#112288, #8"));
    }
}
