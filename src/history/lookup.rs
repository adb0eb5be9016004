//! Finds what a user names on the command line, or says what comes nearest.

use super::{Facet, History, Package, PackageId, ReleaseId, ValueId};
use crate::{
    diagnostic::{Diagnostic, Result, nearest},
    model::Tag,
    url::slug,
    version::Version,
};

impl History {
    /// The package with this name or slug. A site of one package needs no name.
    pub fn find_package(&self, name: Option<&str>) -> Result<PackageId> {
        let is_wanted = |package: &Package| match name {
            Some(name) => {
                [&package.name, &package.short_name, &package.slug].iter().any(|it| *it == name)
            }
            None => self.packages.len() == 1 || package.slug.is_empty(),
        };
        self.packages.find_id(is_wanted).ok_or_else(|| {
            let names: Vec<&str> = self.packages.iter().map(|package| &*package.name).collect();
            let message = match name {
                _ if names.is_empty() => "this site has no releases".to_owned(),
                Some(name) => format!("there is no package `{name}`"),
                None => "this site has several packages".to_owned(),
            };
            Diagnostic::unknown_name(
                message,
                format!("give --package one of: {}", names.join(", ")),
            )
        })
    }

    /// The release of a package that `wanted` names, with or without `v` and trailing zeros.
    pub fn find_release(&self, package: PackageId, wanted: &str) -> Result<ReleaseId> {
        let ids = self.with_pages(self.packages[package].releases.clone());
        let version = Version::parse(wanted);
        let name = version.as_ref().map_or(wanted, Version::as_str);
        let compared =
            |id: ReleaseId| Some(self.releases[id].version()?.cmp_precedence(version.as_ref()?));
        let exact = ids.clone().find(|&id| self.releases[id].name().eq_ignore_ascii_case(name));
        exact
            .or_else(|| ids.clone().find(|&id| compared(id).is_some_and(|order| order.is_eq())))
            .ok_or_else(|| {
                let stable: Vec<ReleaseId> =
                    ids.clone().filter(|&id| self.releases[id].is_stable()).collect();
                let offered = if stable.is_empty() { ids.collect() } else { stable };
                let above = offered
                    .iter()
                    .take_while(|&&id| compared(id).is_some_and(|o| o.is_gt()))
                    .count();
                let nearest = offered.iter().skip(above.saturating_sub(2)).take(4).rev();
                let nearest: Vec<&str> = nearest.map(|&id| self.releases[id].name()).collect();
                Diagnostic::unknown_name(
                    format!("there is no release `{wanted}`"),
                    format!("the nearest are {}", nearest.join(", ")),
                )
            })
    }

    /// The value that a user means by its slug or name, with or without "SIG".
    pub fn find_value(&self, facet: Facet, wanted: &str) -> Result<ValueId> {
        let (values, wanted_slug) = (self.values(facet), Tag::slug_of(wanted));
        let bare = wanted_slug.strip_prefix("sig-").unwrap_or(&wanted_slug);
        let found = values.find_id(|value| value.slug == wanted_slug);
        found
            .or_else(|| values.find_id(|value| value.slug == bare || slug(&value.name) == bare))
            .ok_or_else(|| {
                let slugs: Vec<&str> = values.iter().map(|value| value.slug.as_str()).collect();
                let remedy = match nearest(bare, slugs.iter().copied()) {
                    Some(right) => format!("did you mean `{right}`?"),
                    None if slugs.is_empty() => {
                        format!("leave out --{}: this changelog has none", facet.name())
                    }
                    None => format!("use one of: {}", slugs.join(", ")),
                };
                Diagnostic::unknown_name(format!("there is no {} `{wanted}`", facet.name()), remedy)
            })
    }
}
