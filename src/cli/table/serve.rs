//! `urlab serve`.

use serde_json::json;

use super::{Advice, Console, server};
use crate::app::App;
use crate::cli::options::load_all;
use crate::cli::signals;
use crate::{Cache, Error, Progress, Result, Strategy, Variant};

/// Open the game table and the rule workshop in a browser
///
/// It listens on this machine only. The page offers the built-ins, and whatever -v and -s name.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  urlab serve\n  urlab serve -v mine.toml -s my-bot.toml \
                        --port 8080 --no-open")]
pub struct Args {
    /// A variant to offer first, with any +key=value; repeat for several
    #[arg(short, long = "variant", value_name = "VARIANT")]
    variants: Vec<String>,
    /// A strategy to offer first; repeat for several
    #[arg(short, long = "strategy", value_name = "STRATEGY")]
    strategies: Vec<String>,
    /// The port; 0 takes any free one [default: 8742, or the next that is free]
    #[arg(long, value_name = "P")]
    port: Option<u16>,
    /// Only print the address
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    advice: Advice,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        let variants = load_all(&self.variants, Variant::load)?;
        let strategies = load_all(&self.strategies, Strategy::load)?;
        let app = App::new(variants, strategies, Cache::default(), server::Threads)?;
        let (listener, url) = server::listen(self.port)?;
        signals::on_stop(|| std::process::exit(0))?;
        console.show(|| url.clone(), || json!({ "url": url }))?;
        if self.port.is_none()
            && listener.local_addr().is_ok_and(|own| own.port() != server::USUAL_PORT)
        {
            console.warn(&format!(
                "port {} is taken, perhaps by another `urlab serve`. A browser keeps games and drafts \
                 by port, so those from there are back once it is free",
                server::USUAL_PORT
            ));
        }
        console.note("The table is at that address. Ctrl-C closes it.");
        std::thread::scope(|scope| {
            // A text browser would hold this thread while it waits for the page.
            scope.spawn(|| {
                if !self.no_open && open::that(&url).is_err() {
                    console.warn("no browser could be started: open the address in one");
                }
            });
            server::run(listener, &url, app.budget(self.advice.budget))
                .map_err(|cause| Error::failure(format!("the server stopped: {cause}")))
        })
    }
}
