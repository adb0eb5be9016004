//! The stages in a row: files to a site. Every command goes this one way.

use std::{path::PathBuf, sync::Arc};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::{
    content::{Inputs, Source},
    diagnostic::Result,
    history::{File, History},
    parse::{self, Parsed},
    render::Website,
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
    /// The only cache: the same bytes under the same site.toml parse the same.
    parses: FxHashMap<u64, Arc<Parsed>>,
    parsed_under: Option<String>,
}

impl Pipeline {
    pub fn new(request: Request) -> Self {
        Self { request, parses: FxHashMap::default(), parsed_under: None }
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

    pub fn site(&mut self, inputs: Inputs) -> Result<Site> {
        let config_text = inputs.config_file.as_ref().map(|file| file.text.clone());
        if config_text != self.parsed_under {
            (self.parses, self.parsed_under) = (FxHashMap::default(), config_text);
        }
        let file = |source: &Arc<Source>| {
            let parsed = match self.parses.get(&source.hash) {
                Some(parsed) => parsed.clone(),
                None => Arc::new(parse::parse(source, &inputs.config)?),
            };
            Ok(File { source: source.clone(), parsed })
        };
        // Gathered in order first, so that of several errors the same one is always reported.
        let files: Vec<Result<File>> =
            inputs.sources.par_iter().with_max_len(1).map(file).collect();
        let files = files.into_iter().collect::<Result<Vec<File>>>()?;
        self.parses = files.iter().map(|file| (file.source.hash, file.parsed.clone())).collect();

        let history = History::new(files, &inputs)?;
        Site::new(inputs, history)
    }

    pub fn website(&mut self, inputs: Inputs) -> Result<Website> {
        Website::new(self.site(inputs)?)
    }
}
