//! The flags that choose notes: the package, and one for each facet.

use clap::{Arg, ArgAction, ArgMatches, Args, Command, Error, FromArgMatches};

use crate::{
    diagnostic::Result,
    export::Filter,
    history::{Facet, History, PerFacet},
};

#[derive(Args)]
#[command(next_help_heading = "Filters (different ones must all match; repeat one to match any)")]
pub struct Filters {
    /// The package, in a monorepo
    #[arg(long, value_name = "NAME")]
    pub package: Option<String>,
    #[command(flatten)]
    facets: FacetFlags,
}

impl Filters {
    pub fn resolve(&self, history: &History, mentions: &[String]) -> Result<Filter> {
        Filter::new(history, &self.facets.0, mentions)
    }
}

struct FacetFlags(PerFacet<Vec<String>>);

impl Args for FacetFlags {
    fn augment_args(command: Command) -> Command {
        let flag = |facet: Facet| {
            let flag = Arg::new(facet.name()).long(facet.name()).help(facet.row().help);
            flag.value_name("NAME").action(ArgAction::Append)
        };
        Facet::all().map(flag).fold(command, Command::arg)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for FacetFlags {
    fn from_arg_matches(matches: &ArgMatches) -> std::result::Result<Self, Error> {
        let given = |facet: Facet| matches.get_many(facet.name()).into_iter().flatten().cloned();
        Ok(Self(PerFacet::new(|facet| given(facet).collect())))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> std::result::Result<(), Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}
