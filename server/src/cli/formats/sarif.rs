//! A SARIF 2.1.0 log.

use std::path::Path;

use carbon_diagnostics::{Kind, Severity};
use indexmap::IndexMap;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use tower_lsp_server::ls_types::Uri;

use super::{Item, Region, repository_path};

const SCHEMA: &str = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

const ESCAPED_IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

pub fn log(items: &[Item]) -> Value {
    let mut kinds: IndexMap<_, _> = items.iter().map(|item| (item.kind.code, item.kind)).collect();
    kinds.sort_keys();
    let driver = json!({
        "name": env!("CARGO_PKG_NAME"),
        "version": env!("CARGO_PKG_VERSION"),
        "rules": kinds.values().map(|kind| rule(kind)).collect::<Value>(),
    });
    let results: Value = items.iter().map(|item| result(item, kinds.get_index_of(item.kind.code))).collect();
    let mut run = json!({ "tool": { "driver": driver }, "columnKind": "unicodeCodePoints" });
    run["results"] = results;
    let mut log = json!({ "$schema": SCHEMA, "version": "2.1.0" });
    log["runs"] = Value::Array(vec![run]);
    log
}

fn rule(kind: &Kind) -> Value {
    let explanation = kind.explanation();
    let text = explanation.replace('\n', " ");
    json!({
        "id": kind.code,
        "shortDescription": { "text": text.split_inclusive(". ").next().map(str::trim_end) },
        "fullDescription": { "text": text },
        "help": { "text": text, "markdown": explanation },
        "defaultConfiguration": { "level": level(kind.severity) },
    })
}

fn level(severity: Severity) -> &'static str {
    if severity == Severity::Hint { "note" } else { severity.as_str() }
}

fn result(item: &Item, rule_index: Option<usize>) -> Value {
    let text = item.notes.iter().fold(item.message.clone(), |text, note| format!("{text}\nnote: {note}"));
    let related = item.labels.iter().enumerate().map(|(id, label)| {
        json!({ "id": id, "physicalLocation": location(&label.place), "message": message(&label.message) })
    });
    let fixes = item.fix.iter().map(|fix| {
        let replacement =
            json!({ "deletedRegion": deleted_region(&fix.place), "insertedContent": { "text": fix.replacement } });
        let change = json!({ "artifactLocation": artifact(&fix.place), "replacements": [replacement] });
        json!({ "description": message(&fix.title), "artifactChanges": [change] })
    });
    json!({
        "ruleId": item.kind.code,
        "ruleIndex": rule_index,
        "level": level(item.severity),
        "message": message(&text),
        "locations": [{ "physicalLocation": location(&item.place) }],
        "relatedLocations": related.collect::<Value>(),
        "fixes": fixes.collect::<Value>(),
    })
}

/// In a message, `[text](target)` would be a link and `{0}` a placeholder.
fn message(text: &str) -> Value {
    json!({ "text": text.replace('[', "\\[").replace(']', "\\]").replace('{', "{{").replace('}', "}}") })
}

fn location(place: &Region) -> Value {
    json!({ "artifactLocation": artifact(place), "region": region(place) })
}

fn artifact(place: &Region) -> Value {
    let path = repository_path(&place.file);
    let absolute = Path::new(&path).is_absolute().then(|| Uri::from_file_path(&path)).flatten();
    let relative = || utf8_percent_encode(&path, ESCAPED_IN_PATHS).to_string();
    json!({ "uri": absolute.map_or_else(relative, |uri| uri.as_str().to_owned()) })
}

/// A byte-order mark is no character of the text.
fn region(place: &Region) -> Value {
    let &Region { line, column, end_line, end_column, has_byte_order_mark, .. } = place;
    let [column, end_column] = [(line, column), (end_line, end_column)]
        .map(|(line, column)| column - usize::from(has_byte_order_mark && line == 1 && column > 1));
    match line {
        0 => json!({ "startLine": 1 }),
        _ => json!({ "startLine": line, "startColumn": column, "endLine": end_line, "endColumn": end_column }),
    }
}

/// Only bytes can name a byte-order mark.
fn deleted_region(place: &Region) -> Value {
    match place {
        Region { has_byte_order_mark: true, line: 1, column: 1, end_line: 1, end_column: 2, .. } => {
            json!({ "byteOffset": 0, "byteLength": '\u{FEFF}'.len_utf8() })
        }
        _ => region(place),
    }
}
