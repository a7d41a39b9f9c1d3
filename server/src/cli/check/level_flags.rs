//! `--allow`, `--warn`, `--deny` and `--deny-warnings`. Their order counts, which clap's derived parsers do not keep.

use carbon_workspace::levels::{Level, Levels, Warnings};
use clap::{Arg, ArgAction, ArgMatches, Command, Error};

const FLAGS: [(&str, char, Level, &str); 3] = [
    ("allow", 'A', Level::Allow, "Hide the warnings with these codes"),
    ("warn", 'W', Level::Warn, "Report these codes as warnings"),
    ("deny", 'D', Level::Deny, "Report these codes as errors"),
];

const DENY_WARNINGS: &str = "deny-warnings";

pub struct LevelFlags {
    /// In the order of the command line.
    levels: Vec<(Warnings, Level)>,
    denies_warnings: bool,
}

impl LevelFlags {
    pub fn over(&self, configured: &Levels) -> Levels {
        let mut levels = configured.clone();
        self.levels.iter().for_each(|&(kind, level)| levels.set(kind, level));
        levels.denies_warnings = self.denies_warnings;
        levels
    }
}

impl clap::Args for LevelFlags {
    fn augment_args(command: Command) -> Command {
        let flag = |(name, short, _, help)| {
            let arg = Arg::new(name).long(name).short(short).help(help).value_name("CODE").value_delimiter(',');
            arg.action(ArgAction::Append).value_parser(|code: &str| Warnings::named(code.trim()))
        };
        let deny_all = Arg::new(DENY_WARNINGS).long(DENY_WARNINGS).help("Report every warning as an error");
        command.next_help_heading("Warning levels").args(FLAGS.map(flag)).arg(deny_all.action(ArgAction::SetTrue))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for LevelFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        let mut given = Vec::new();
        for (name, _, level, _) in FLAGS {
            let kinds = matches.get_many::<Warnings>(name).into_iter().flatten();
            given.extend(matches.indices_of(name).into_iter().flatten().zip(kinds.map(|&kind| (kind, level))));
        }
        given.sort_by_key(|&(position, _)| position);
        let levels = given.into_iter().map(|(_, level)| level).collect();
        Ok(LevelFlags { levels, denies_warnings: matches.get_flag(DENY_WARNINGS) })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}
