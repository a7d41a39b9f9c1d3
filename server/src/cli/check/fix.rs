//! `--fix`: applies the safe fixes in memory until none is left, and then writes each changed file once.

use std::collections::HashMap;

use anyhow::Result;
use carbon_semantics::Fix;
use carbon_workspace::project::{Document, Project, Verdict};

use super::tally::Tally;
use crate::cli::inputs::{Input, Inputs};
use crate::cli::{print, printable};
use crate::disk::{self, FileId};

/// One fix can uncover the next, but only fixes that undo each other would go on for this long.
const MAX_ROUNDS: usize = 50;

/// Bad bytes would be lost, and a test's expectations hold lines and columns.
pub fn may_rewrite(input: &Input, document: &Document) -> bool {
    document.is_ordinary() && input.first_bad_byte.is_none()
}

/// Only a user who names the dialect has a file moved to it.
pub fn withhold_if_misread(project: &Project, document: &Document, verdict: &mut Verdict) {
    let diagnostics = verdict.findings.iter_mut().map(|finding| &mut finding.diagnostic);
    let mut fixable = diagnostics.filter(|diagnostic| diagnostic.fix.is_some()).peekable();
    if fixable.peek().is_some() && document.is_ordinary() && project.may_misread(document.whole) {
        for diagnostic in fixable {
            diagnostic.fix = None;
            diagnostic.notes.push("`--fix` needs `--language` for this file, whose dialect is in doubt".to_owned());
        }
    }
}

/// Gives what `find` says of the files as they are in the end.
pub fn apply_all(
    inputs: &mut Inputs,
    tally: &mut Tally,
    find: impl Fn(&Inputs) -> Vec<Verdict>,
) -> Result<Vec<Verdict>> {
    let text_of = |inputs: &Inputs, document: &Document| document.whole.source(inputs.db()).text().clone();
    let originals: Vec<_> = inputs.documents().map(|(_, document)| text_of(inputs, &document)).collect();
    let mut counts = vec![0; originals.len()];
    let mut verdicts = find(inputs);
    for _ in 0..MAX_ROUNDS {
        let mut changes = Vec::new();
        for (((input, document), verdict), count) in inputs.documents().zip(&verdicts).zip(&mut counts) {
            let fixes: Vec<_> = verdict.findings.iter().filter_map(|it| it.diagnostic.fix.as_ref()).collect();
            if !fixes.is_empty() && may_rewrite(input, &document) {
                let (text, applied) = apply(&text_of(inputs, &document), fixes);
                *count += applied;
                changes.push((input.named.path.clone(), text.into()));
            }
        }
        if changes.is_empty() {
            break;
        }
        inputs.project.set_texts(changes);
        inputs.find_imports();
        verdicts = find(inputs);
    }

    // A file with several names is written once, and each of them is then reported with the text that it really has.
    let ids: Vec<_> = inputs.documents().map(|(input, _)| FileId::of(&input.named.name)).collect();
    let mut written = HashMap::new();
    let mut on_disk = Vec::new();
    for ((((input, document), old), count), id) in inputs.documents().zip(originals).zip(counts).zip(ids) {
        let new = text_of(inputs, &document);
        if input.named.is_stdin {
            anyhow::ensure!(input.first_bad_byte.is_none(), "stdin is not valid UTF-8, so it cannot be fixed");
            print(&new)?;
            tally.fixed += count;
        } else if new != old {
            let write = || match disk::rewrite(&input.named.name, &old, &new) {
                Ok(()) => {
                    tally.fixed += count;
                    new.clone()
                }
                Err(error) => {
                    eprintln!("error: {}", printable(&format!("{error:#}")));
                    tally.has_failed = true;
                    old
                }
            };
            let text = written.entry(id).or_insert_with(write);
            if *text != new {
                on_disk.push((input.named.path.clone(), text.clone()));
            }
        }
    }
    if !on_disk.is_empty() {
        inputs.project.set_texts(on_disk);
        verdicts = find(inputs);
    }
    Ok(verdicts)
}

/// The new text and the number of fixes in it. A fix that overlaps or touches an earlier one has to wait.
fn apply(text: &str, mut fixes: Vec<&Fix>) -> (String, usize) {
    fixes.sort_by_key(|fix| (fix.range.start(), fix.range.end()));
    let line_ending = carbon_syntax::format::line_ending(text);
    let mut fixed = String::with_capacity(text.len());
    let mut copied = 0;
    let mut applied = 0;
    for fix in fixes {
        let start = usize::from(fix.range.start());
        if applied == 0 || start > copied {
            fixed += &text[copied..start];
            fixed += &fix.replacement.replace("\r\n", "\n").replace('\n', line_ending);
            copied = fix.range.end().into();
            applied += 1;
        }
    }
    (fixed + &text[copied..], applied)
}
