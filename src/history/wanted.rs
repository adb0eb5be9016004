//! The releases that `--release` means: a version, a tag or `latest`.

use super::{History, Ids, PackageId, ReleaseId};
use crate::{
    diagnostic::{Diagnostic, Result},
    version::tag,
};

impl History {
    /// At least one page, and at most one in each package. Unless `package` or the tag names one,
    /// all packages are searched.
    pub fn find_releases(&self, package: Option<&str>, wanted: &str) -> Result<Vec<ReleaseId>> {
        let packages = match package {
            None if !self.packages.is_empty() => self.packages.ids(),
            _ => self.find_package(package).map(Ids::only)?,
        };
        let wanted = wanted.trim().trim_start_matches("refs/tags/");
        if wanted == "latest" {
            let latest: Vec<ReleaseId> = packages.filter_map(|id| self.latest_of(id)).collect();
            let (message, remedy) = ("no release has shipped yet", "try `--release unreleased`");
            return match latest.is_empty() {
                true => Err(Diagnostic::unknown_name(message.into(), remedy.into())),
                false => Ok(latest),
            };
        }
        let mut all = packages.clone().flat_map(|id| self.packages[id].releases.clone());
        let is_it = |&id: &ReleaseId| {
            let release = &self.releases[id];
            release.content.tag.as_deref() == Some(wanted)
                || (release.is_named() && release.name() == wanted)
        };
        if let Some(id) = all.find(is_it) {
            return Ok(vec![self.releases[id].page]);
        }

        let split = tag::split(wanted);
        let version = split.as_ref().map_or(wanted, |(_, version)| version.as_str());
        let packages = match split.as_ref().and_then(|(prefix, _)| *prefix) {
            Some(prefix) => self.tagged_package(wanted, prefix, packages)?,
            None => packages,
        };
        let found = packages.clone().filter_map(|id| self.find_release(id, version).ok());
        match found.collect::<Vec<_>>() {
            none if none.is_empty() => {
                self.find_release(packages.start, version).map(|id| vec![id])
            }
            found => Ok(found),
        }
    }

    pub fn latest_of(&self, package: PackageId) -> Option<ReleaseId> {
        self.latest(self.packages[package].releases.clone())
    }

    /// With only one package to choose from, an unknown prefix is the project's.
    fn tagged_package(
        &self,
        tag: &str,
        prefix: &str,
        among: Ids<PackageId>,
    ) -> Result<Ids<PackageId>> {
        match self.package_of_tag(tag) {
            Some(id) if among.contains(&id) => Ok(Ids::only(id)),
            None if among.len() == 1 => Ok(among),
            _ => {
                let names: Vec<&str> = among.map(|id| &*self.packages[id].name).collect();
                let message = format!("the tag names the package `{prefix}`");
                Err(Diagnostic::unknown_name(message, format!("use a tag of {}", names.join(", "))))
            }
        }
    }
}
