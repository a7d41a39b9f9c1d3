//! Findings for programs to read. Each format escapes paths and messages by its own rules.

mod github;
mod gitlab;
mod junit;
mod sarif;

use std::path::{Component, Path};

use anyhow::Result;
use carbon_diagnostics::{Kind, Severity};
use carbon_semantics::File;
use carbon_workspace::findings::Finding;
use serde::{Serialize, Serializer};

use super::inputs::Inputs;
use super::named::from_current_folder;
use super::{printable, report};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Annotated source
    Text,
    /// A line each: `FILE:LINE:COLUMN: SEVERITY[CODE]: MESSAGE`
    Concise,
    /// One array
    Json,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// Annotations for GitHub Actions
    Github,
    /// A GitLab code quality report
    Gitlab,
    /// A JUnit report, with a suite for each file
    Junit,
}

impl Format {
    pub fn is_for_people(self) -> bool {
        matches!(self, Format::Text | Format::Concise)
    }

    /// The whole report on `files`. Annotated text needs more than items hold, so it is given concisely.
    pub fn write(self, files: &[String], items: &[Item]) -> Result<String> {
        match self {
            Format::Text | Format::Concise => Ok(items.iter().map(|item| item.concise() + "\n").collect()),
            Format::Json => json(&items),
            Format::Sarif => json(&sarif::log(items)),
            Format::Github => Ok(items.iter().map(github::command).collect()),
            Format::Gitlab => json(&gitlab::issues(items)),
            Format::Junit => junit::report(files, items),
        }
    }
}

pub fn json(value: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string_pretty(value)? + "\n")
}

/// Lines and columns count from 1, and columns count code points. All zeros stand for a whole file.
#[derive(Serialize)]
pub struct Region {
    pub file: String,
    pub line: usize,
    pub column: usize,
    pub end_line: usize,
    pub end_column: usize,
    /// The file starts with a byte-order mark, which the columns of its first line count.
    #[serde(skip)]
    pub has_byte_order_mark: bool,
}

/// A finding, shaped as the JSON format has it.
#[derive(Serialize)]
pub struct Item {
    #[serde(flatten)]
    place: Region,
    #[serde(serialize_with = "severity_name")]
    severity: Severity,
    #[serde(rename = "code", serialize_with = "code")]
    kind: &'static Kind,
    message: String,
    labels: Vec<Label>,
    notes: Vec<String>,
    fix: Option<Fix>,
}

#[derive(Serialize)]
struct Label {
    #[serde(flatten)]
    place: Region,
    message: String,
}

#[derive(Serialize)]
struct Fix {
    #[serde(flatten)]
    place: Region,
    title: String,
    replacement: String,
}

fn severity_name<S: Serializer>(severity: &Severity, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(severity.as_str())
}

fn code<S: Serializer>(kind: &&Kind, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(kind.code)
}

pub fn items(inputs: &Inputs, found: &[(File, Finding)]) -> Vec<Item> {
    let listings = report::listings(inputs, found);
    let item = |(file, Finding { diagnostic, severity }): &(File, Finding)| Item {
        place: listings[file].place(diagnostic.range),
        severity: *severity,
        kind: diagnostic.kind,
        message: diagnostic.message.clone(),
        labels: (diagnostic.labels.iter())
            .map(|label| Label { place: listings[&label.file].place(Some(label.range)), message: label.text.clone() })
            .collect(),
        notes: diagnostic.notes.clone(),
        fix: diagnostic.fix.as_ref().map(|fix| Fix {
            place: listings[file].place(Some(fix.range)),
            title: fix.title.clone(),
            replacement: fix.replacement.clone(),
        }),
    };
    found.iter().map(item).collect()
}

impl Region {
    /// For a whole file, its start.
    fn start(&self) -> String {
        format!("{}:{}:{}", printable(&self.file), self.line.max(1), self.column.max(1))
    }
}

impl Item {
    fn concise(&self) -> String {
        printable(&format!("{}: {}[{}]: {}", self.place.start(), self.severity.as_str(), self.kind.code, self.message))
    }

    /// The message, and a line for each label and note.
    fn full_message(&self) -> String {
        let labels = self.labels.iter().map(|label| format!("\n{}: {}", label.place.start(), label.message));
        let notes = self.notes.iter().map(|note| format!("\nnote: {note}"));
        labels.chain(notes).fold(self.message.clone(), |text, line| text + &line)
    }
}

/// As a code host knows a file if the command runs in the repository's root: relative, with `/` and without `./`.
fn repository_path(name: &str) -> String {
    let parts = from_current_folder(Path::new(name)).components().filter(|part| *part != Component::CurDir);
    let path: std::path::PathBuf = parts.collect();
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
