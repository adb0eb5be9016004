use std::{
    net::{IpAddr, Ipv4Addr},
    process,
};

use clap::Args;

use super::{
    Input,
    console::{self, Console},
};
use crate::{
    diagnostic::Result,
    preview::{Event, HostName, Options, Preview},
};

/// Preview the website, and reload it on every save
#[derive(Args)]
#[command(after_help = "Examples:
  changebook serve --open
  changebook serve CHANGELOG.md --port 8080 --base-url /project")]
pub struct Serve {
    #[command(flatten)]
    input: Input,
    /// The port to listen on; 0 picks a free one [default: the first free one from 4000]
    #[arg(short, long, value_name = "N")]
    port: Option<u16>,
    /// The address to listen on
    #[arg(long, value_name = "IP", default_value_t = Ipv4Addr::LOCALHOST.into())]
    interface: IpAddr,
    /// Also answer to this name, as a tunnel or proxy needs; .example.org is all names below it
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<HostName>,
    /// Open the site in a browser
    #[arg(long)]
    open: bool,
    /// Look for changes on a timer, as containers and network mounts need
    #[arg(long)]
    poll: bool,
}

impl Serve {
    pub fn run(self, console: Console) -> Result<()> {
        // Nothing is on disk to tidy up. Should this fail, Ctrl-C still ends the process.
        let _ = ctrlc::set_handler(|| process::exit(0));

        let Self { interface, port, allow_host: allowed_hosts, poll, .. } = self;
        let options = Options { interface, port, allowed_hosts, poll };
        let preview =
            Preview::start(self.input.pipeline(), options, move |event| tell(console, event))?;
        let url = preview.url();
        console::print_text(&format!("{url}\n"))?;
        console.say("Serving, and watching for changes. Press Ctrl-C to stop.");
        if self.open
            && let Err(error) = open::that_detached(&url)
        {
            console.say(&format!("note: cannot open a browser: {error}"));
        }
        Err(preview.serve())
    }
}

fn tell(console: Console, event: Event) {
    match event {
        Event::Built { elapsed, new_warnings } => {
            console.warnings(new_warnings);
            console.say(&format!("Built in {} ms", elapsed.as_millis()));
        }
        Event::Failed(error) => console.problem(error),
        Event::Polling(reason) => {
            console
                .say(&format!("note: polling for changes, as files cannot be watched: {reason}"));
        }
    }
}
