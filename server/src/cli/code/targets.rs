//! `targets`: what `--target`, `--cpu` and `--features` may name.

use anyhow::Result;
use carbon_lir::{Choice, Target};
use carbon_workspace::host::Llvm;
use carbon_workspace::views::target_choices;

use super::PATIENCE;
use crate::cli::{SUCCESS, Status, print};
use crate::worker::Worker;

#[derive(clap::Args)]
pub struct Arguments {
    /// The target whose CPUs and features are wanted
    target: Option<String>,
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let text = match arguments.target {
        None => table("Targets", &target_choices()),
        Some(name) => {
            let target: Target = name.parse()?;
            let own =
                target.architecture().own_features().iter().map(|(name, description)| Choice::new(name, description));
            let catalog = Worker::new(PATIENCE).catalog(target.clone())?;
            let features: Vec<_> = own.chain(catalog.features).collect();
            [table("CPUs", &catalog.cpus), table("Features", &features)].join("\n")
        }
    };
    print(&text).map(|()| SUCCESS)
}

fn table(heading: &str, choices: &[Choice]) -> String {
    let width = choices.iter().map(|it| it.name.len()).max().unwrap_or_default();
    let row = |it: &Choice| format!("  {:width$}  {}", it.name, it.description).trim_end().to_owned() + "\n";
    format!("{heading}:\n{}", choices.iter().map(row).collect::<String>())
}
