//! Releases that have a name and no number, such as a post or the tag `nightly`.

use jiff::civil::Date;

use super::{Part, Version};

impl Version {
    /// Such versions are ordered by date, and each year is a series.
    pub fn named(name: &str, date: Option<Date>) -> Self {
        let [year, month, day] = date.map_or([0; 3], |date| {
            [date.year(), date.month().into(), date.day().into()].map(|n| n.unsigned_abs().into())
        });
        Self {
            text: year.to_string(),
            epoch: 0,
            numbers: vec![year],
            suffix: vec![Part::Final, Part::Number(year * 10_000 + month * 100 + day)],
            name: Some(name.into()),
        }
    }

    /// A revision such as `r131`, as projects count before they take up versions.
    pub fn revision(name: &str) -> Option<Self> {
        let suffix = vec![Part::Final, Part::Number(name.strip_prefix('r')?.parse().ok()?)];
        Some(Self { suffix, ..Self::named(name, None) })
    }

    fn is_revision(&self) -> bool {
        Self::revision(self.as_str()).as_ref() == Some(self)
    }

    pub fn is_named(&self) -> bool {
        self.name.is_some()
    }

    /// Whether it is a named version that has yet to get its place among the numbered ones.
    pub fn is_unplaced(&self) -> bool {
        self.is_named() && self.suffix.len() == 2 && !self.is_revision()
    }

    /// This named version, in the series of a numbered one and next after it.
    pub fn placed_after(&self, other: &Self) -> Self {
        self.placed(other, &other.suffix)
    }

    /// This named version, before a numbered one and its pre-releases.
    pub fn placed_before(&self, other: &Self) -> Self {
        self.placed(other, &[Part::Dev, Part::Dev])
    }

    fn placed(&self, beside: &Self, suffix: &[Part]) -> Self {
        let suffix = suffix.iter().chain(self.suffix.last()).cloned().collect();
        Self { suffix, name: self.name.clone(), ..beside.clone() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn named_versions_keep_the_order_of_their_dates_wherever_they_are_placed() {
        let named = |name, day: &str| Version::named(name, day.parse().ok());
        let (zebra, ant) = (named("zebra", "2023-12-31"), named("ant", "2024-01-02"));
        let [first, second] = ["1.0.0-rc.1", "1.0.0"].map(|text| Version::parse(text).unwrap());
        assert!(zebra < ant && ant.series() == "2024");
        let placed = [
            zebra.placed_before(&first),
            ant.placed_before(&first),
            first.clone(),
            zebra.placed_after(&first),
            second.clone(),
            zebra.placed_after(&second),
            ant.placed_after(&second),
        ];
        assert!(placed.is_sorted());
        assert_eq!((placed[3].as_str(), placed[3].series()), ("zebra", "1.0"));
        assert!(!placed[3].is_prerelease());
    }
}
