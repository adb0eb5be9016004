//! The stages in a row: files to a site. Every command goes this one way.

use std::{path::PathBuf, sync::Arc};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::{
    config::Config,
    content::{FoundAs, Inputs, Source},
    diagnostic::Result,
    history::{File, History},
    parse::{self, Parsed},
    purpose::{self, Candidate, Purpose},
    render::Renderer,
    site::Site,
    url::BaseUrl,
};

pub struct Request {
    pub path: PathBuf,
    /// Overrules site.toml.
    pub base_url: Option<BaseUrl>,
}

pub struct Pipeline {
    request: Request,
    changelogs: Cache,
    pages: Cache,
    /// The site.toml that the caches hold for.
    parsed_under: Option<String>,
}

impl Pipeline {
    pub fn new(request: Request) -> Self {
        Self { request, changelogs: Cache::default(), pages: Cache::default(), parsed_under: None }
    }

    pub fn read(&self) -> Result<Inputs> {
        let mut inputs = Inputs::read(&self.request.path)?;
        let config = &mut inputs.config;
        let of_cname =
            config.cname.as_ref().and_then(|host| BaseUrl::parse(&format!("https://{host}")));
        if let Some(base_url) = self
            .request
            .base_url
            .clone()
            .or(of_cname.filter(|_| config.base_url == BaseUrl::default()))
        {
            config.base_url = base_url;
        }
        Ok(inputs)
    }

    pub fn site(&mut self, mut inputs: Inputs) -> Result<Site> {
        let candidates = self.candidates(&inputs)?;
        let history = self.history(&candidates, &inputs)?;
        if history.files.is_empty() {
            return Err(purpose::nothing_to_publish(&candidates, &inputs));
        }
        inputs.warnings.extend(candidates.into_iter().flat_map(|candidate| candidate.warnings));
        // A file that is left out must not change the names of the site's data.
        inputs.sources = history.files.iter().map(|file| file.source.clone()).collect();
        Site::new(inputs, history)
    }

    /// The candidates that have a purpose, each read as that, and put together.
    pub fn history(&mut self, candidates: &[Candidate], inputs: &Inputs) -> Result<History> {
        let used: Vec<_> = candidates.iter().filter(|one| one.purpose.is_some()).collect();
        let files = in_parallel(&used, |candidate| {
            let (source, package) = (candidate.source.clone(), candidate.package.clone());
            let parsed = match candidate.purpose {
                Some(Purpose::Page) => self.pages.get(&source, &inputs.config, parse::page)?,
                _ => candidate.parsed.clone(),
            };
            Ok(File { source, parsed, package })
        })?;
        let pages = files.iter().filter(|file| file.page().is_some());
        self.pages = Cache::of(pages.map(|file| (&file.source, &file.parsed)));
        History::new(files, inputs)
    }

    /// Each file that may be part of the site, with what it is for.
    pub fn candidates(&mut self, inputs: &Inputs) -> Result<Vec<Candidate>> {
        let config_text = inputs.config_file.as_ref().map(|file| file.text.clone());
        if config_text != self.parsed_under {
            (self.changelogs, self.pages) = Default::default();
            self.parsed_under = config_text;
        }
        let mut candidates = in_parallel(&inputs.sources, |source| {
            let is_read = !matches!(source.found_as, FoundAs::OtherFormat | FoundAs::Unread(_));
            let parsed =
                match is_read.then(|| self.changelogs.get(source, &inputs.config, parse::parse)) {
                    Some(Ok(parsed)) => parsed,
                    Some(Err(error)) if source.is_needed() => return Err(error),
                    _ => Arc::new(Parsed::nothing()),
                };
            Ok(Candidate::new(source.clone(), parsed))
        })?;
        self.changelogs = Cache::of(candidates.iter().map(|c| (&c.source, &c.parsed)));
        purpose::decide(&mut candidates, inputs);
        Ok(candidates)
    }

    pub fn renderer(&mut self, inputs: Inputs) -> Result<Renderer> {
        Renderer::new(self.site(inputs)?)
    }
}

/// The only cache: the same bytes under the same site.toml parse the same.
#[derive(Default)]
struct Cache(FxHashMap<u64, Arc<Parsed>>);

impl Cache {
    fn of<'a>(files: impl Iterator<Item = (&'a Arc<Source>, &'a Arc<Parsed>)>) -> Self {
        Self(files.map(|(source, parsed)| (source.hash, parsed.clone())).collect())
    }

    fn get(
        &self,
        source: &Source,
        config: &Config,
        parse: fn(&Source, &Config) -> Result<Parsed>,
    ) -> Result<Arc<Parsed>> {
        match self.0.get(&source.hash) {
            Some(parsed) => Ok(parsed.clone()),
            None => parse(source, config).map(Arc::new),
        }
    }
}

/// Of several errors, always gives the first item's.
fn in_parallel<T: Sync, U: Send>(
    items: &[T],
    work: impl Fn(&T) -> Result<U> + Send + Sync,
) -> Result<Vec<U>> {
    let results: Vec<Result<U>> = items.par_iter().with_max_len(1).map(work).collect();
    results.into_iter().collect()
}
