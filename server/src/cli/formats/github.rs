//! The workflow commands of GitHub Actions.

use carbon_diagnostics::Severity;

use super::{Item, Region, repository_path};
use crate::cli::printable;

pub fn command(item: &Item) -> String {
    let command = match item.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Hint => "notice",
    };
    let Region { file, line, column, end_line, end_column, .. } = &item.place;
    let range = match line {
        0 => String::new(),
        // GitHub takes columns only within one line, and the last column belongs to the range.
        _ if line == end_line => format!(",line={line},col={column},endColumn={}", (end_column - 1).max(*column)),
        _ => format!(",line={line},endLine={end_line}"),
    };
    // The log shows only the message, so that names the place as well.
    let message = data(&format!("{}: {}", item.place.start(), item.full_message()));
    format!("::{command} title={},file={}{range}::{message}\n", item.kind.code, property(&repository_path(file)))
}

fn data(text: &str) -> String {
    printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A"))
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
