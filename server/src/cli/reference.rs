//! `builtins` and `explain`: the reference texts that the registries hold.

use anyhow::{Error, Result, anyhow};
use carbon_diagnostics::{Kind, SUSPICIOUS, Standing, spelling};
use carbon_workspace::kinds;

use super::{SUCCESS, Status, print};

const DIAGNOSTICS_INTRODUCTION: &str = "# Diagnostics

<!-- Generated. To update: UPDATE_EXPECT=1 cargo test -p carbon-analyzer diagnostics_page -->

A code in `CamelCase` is the official compiler's name for the same problem, unless its entry says otherwise. A code in
`kebab-case` is carbon-analyzer's own. `carbon-analyzer explain CODE` prints one entry of this page, and
`carbon-analyzer explain` all of it.
";

pub fn builtins(name: Option<&str>) -> Result<Status> {
    let all = carbon_builtins::all().map(|id| id.get());
    let text = match name.map(|name| carbon_builtins::find(name).ok_or(name)) {
        None => all.map(|builtin| builtin.header() + "\n").collect(),
        Some(Ok(id)) => id.get().describe(),
        Some(Err(name)) => return Err(unknown("builtin", name, all.map(|builtin| builtin.name), "builtins")),
    };
    print(&text).map(|()| SUCCESS)
}

pub fn explain(code: Option<&str>) -> Result<Status> {
    let kinds = kinds::all();
    let text = match code.map(|code| kinds.iter().find(|kind| kind.code.eq_ignore_ascii_case(code)).ok_or(code)) {
        None => kinds.iter().fold(DIAGNOSTICS_INTRODUCTION.to_owned(), |page, kind| page + "\n" + &entry(kind)),
        Some(Ok(kind)) => entry(kind),
        Some(Err(name)) if name.eq_ignore_ascii_case(SUSPICIOUS) => {
            let group = kinds.iter().filter(|kind| kind.standing == Standing::Suspicious);
            group.map(|kind| entry(kind)).collect::<Vec<_>>().join("\n")
        }
        Some(Err(code)) => return Err(unknown("diagnostic", code, kinds.iter().map(|kind| kind.code), "explain")),
    };
    print(&text).map(|()| SUCCESS)
}

fn entry(kind: &Kind) -> String {
    let standing = match kind.standing {
        Standing::Default => "",
        Standing::Suspicious => {
            " It is in the group `suspicious`: a hint in editors, and off in `check` until it has a level."
        }
        Standing::OnRequest => " It is off until it has a level.",
    };
    let text =
        format!("## {}\n\nSeverity: {}.{standing}\n\n{}\n", kind.code, kind.severity.as_str(), kind.explanation());
    let Some(example) = kind.example else { return text };
    let visible = |character: char| match character {
        '\n' => character.to_string(),
        _ if character.is_control() => format!("<U+{:04X}>", u32::from(character)),
        _ => character.to_string(),
    };
    let example: String = example.trim_matches('\n').chars().map(visible).collect();
    format!("{text}\n```carbon\n{example}\n```\n")
}

fn unknown<'a>(noun: &str, name: &str, known: impl Iterator<Item = &'a str>, command: &str) -> Error {
    match spelling::near_miss_or_whole(name, known) {
        Some(nearest) => anyhow!("no {noun} is named `{name}`; did you mean `{nearest}`?"),
        None => anyhow!("no {noun} is named `{name}`; `carbon-analyzer {command}` lists them all"),
    }
}
