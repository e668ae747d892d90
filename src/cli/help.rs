//! The program's own help, with its commands grouped by job. clap can only list them as one.

use clap::Command;

/// What a newcomer types first, with what it gives.
const FIRST_STEPS: [(&str, &str); 5] = [
    ("serve", "Play, and change the rules, in a browser"),
    ("show finkel", "Read the usual rules"),
    ("compare finkel+pieces=2 finkel+pieces=3", "See what a change does"),
    ("explain rapids+pieces=2", "Learn why, and whether it is broken"),
    ("share rapids --out rapids.html", "Write a page that anyone can play"),
];

const JOBS: [(&str, &[&str]); 7] = [
    ("Look at rules", &["variants", "show", "moves"]),
    ("Ask what a rule does", &["explain", "compare", "sweep", "design", "solve", "analyze"]),
    ("Show the results", &["plot", "print", "publish"]),
    ("Play", &["serve", "share", "play", "replay", "review"]),
    (
        "Build and test bots",
        &["strategies", "tournament", "match", "fit", "tune", "train", "check-bot"],
    ),
    ("Run on a cluster", &["submit", "merge"]),
    ("Set up", &["cache", "schema", "completions"]),
];

/// `program` with a help that has a heading for each job.
pub fn grouped(program: Command) -> Command {
    let header = program.get_styles().get_header();
    let listing: String = JOBS
        .iter()
        .map(|(job, names)| {
            format!("{header}{job}:{header:#}\n{}\n", listed(&program, names).ansi())
        })
        .collect();
    let width = FIRST_STEPS.iter().map(|(words, _)| words.len()).max().unwrap_or(0);
    let first_steps =
        FIRST_STEPS.map(|(words, gives)| format!("  urlab {words:width$}  {gives}\n")).concat();
    let template = format!(
        "{{about-with-newline}}\n{header}Start with:{header:#}\n{first_steps}\n{{usage-heading}} {{usage}}\n\n{listing}{header}Options:{header:#}\n{{options}}{{after-help}}"
    );
    program.help_template(template)
}

/// These commands, aligned and wrapped by clap.
fn listed(program: &Command, names: &[&str]) -> clap::builder::StyledStr {
    let commands = names.iter().filter_map(|name| program.find_subcommand(name));
    let in_order =
        commands.enumerate().map(|(place, command)| command.clone().display_order(place));
    let group = Command::new("group").disable_help_subcommand(true).subcommands(in_order);
    group.help_template("{subcommands}").render_help()
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_command_is_under_one_job() {
        let program = crate::cli::Cli::command();
        let mut known: Vec<&str> = program.get_subcommands().map(Command::get_name).collect();
        let mut grouped = JOBS.map(|(_, names)| names).concat();
        known.sort_unstable();
        grouped.sort_unstable();
        assert_eq!(grouped, known);
    }
}
