//! The kinds of change.

use serde::{Deserialize, Serialize};

/// In the order that pages and reports list them: what can hurt comes first.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Breaking,
    Security,
    Deprecation,
    Removal,
    ApiChange,
    Feature,
    Change,
    Bug,
    Performance,
    Documentation,
    FailingTest,
    Dependency,
    Other,
    #[default]
    Uncategorized,
}

impl Kind {
    /// Each kind with its slug and default name, in order.
    const TABLE: [(Kind, &str, &str); 14] = [
        (Kind::Breaking, "breaking", "Breaking"),
        (Kind::Security, "security", "Security"),
        (Kind::Deprecation, "deprecation", "Deprecation"),
        (Kind::Removal, "removal", "Removal"),
        (Kind::ApiChange, "api-change", "API change"),
        (Kind::Feature, "feature", "Feature"),
        (Kind::Change, "change", "Change"),
        (Kind::Bug, "bug", "Bug fix"),
        (Kind::Performance, "performance", "Performance"),
        (Kind::Documentation, "documentation", "Documentation"),
        (Kind::FailingTest, "failing-test", "Failing test"),
        (Kind::Dependency, "dependency", "Dependency"),
        (Kind::Other, "other", "Other"),
        (Kind::Uncategorized, "uncategorized", "Uncategorized"),
    ];

    pub const COUNT: usize = Self::TABLE.len();

    pub fn all() -> impl Iterator<Item = Kind> {
        Self::TABLE.iter().map(|row| row.0)
    }

    pub fn slug(self) -> &'static str {
        Self::TABLE[self as usize].1
    }

    pub fn name(self) -> &'static str {
        Self::TABLE[self as usize].2
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_agrees_with_the_variants() {
        for kind in Kind::all() {
            assert_eq!(serde_json::to_value(kind).unwrap(), kind.slug());
        }
    }
}
