//! Laying out new code. Assists write it with no regard to indentation or width, and the formatter does the rest.

use carbon_syntax::respell::lost_comments;
use carbon_syntax::{Node, TextRange, TextSize, format};

use crate::edit::{Edit, applied, line_end, line_ending, whole_lines};

/// One edit that does what `edits` do, and formats the lines that they touch. `region` holds them all, and is made of
/// whole declarations. Their new lines may end in LF whatever the file's do. `None` if a comment would be lost.
pub(crate) fn formatted(text: &str, region: TextRange, mut edits: Vec<Edit>) -> Option<Edit> {
    let old = &text[region];
    edits.sort_by_key(|edit| (edit.range.start(), edit.range.end()));
    for edit in &mut edits {
        edit.range -= region.start();
        edit.text = edit.text.replace("\r\n", "\n").replace('\n', line_ending(text));
    }
    let edited = applied(old, &edits);

    let mut growth = 0_i64;
    let mut touched = Vec::new();
    for edit in &edits {
        let start = TextSize::new((i64::from(u32::from(edit.range.start())) + growth) as u32);
        let end = start + TextSize::of(&edit.text);
        touched.push(whole_lines(&edited, TextRange::new(start, end)));
        growth += edit.text.len() as i64 - i64::from(u32::from(edit.range.len()));
    }
    let is_wanted = |edit: &format::Edit| touched.iter().any(|lines| lines.intersect(edit.range).is_some());
    // What follows the region is not the formatter's to end.
    let is_inside = |edit: &format::Edit| usize::from(edit.range.end()) < edited.len();
    let spacing = format::edits(&edited).into_iter().filter(is_wanted).filter(is_inside);
    let spacing: Vec<_> = spacing
        .map(|edit| Edit::replace(edit.range, edit.text.replace("\r\n", "\n").replace('\n', line_ending(text))))
        .collect();
    let new = applied(&edited, &spacing);
    lost_comments(old, &new).is_empty().then(|| difference(region.start(), old, &new))
}

/// The edit of the lines in which `old`, which begins at `start`, differs from `new`.
fn difference(start: TextSize, old: &str, new: &str) -> Edit {
    let same = |(old, new): (&str, &str)| (old == new).then_some(old.len());
    let before: usize = old.split_inclusive('\n').zip(new.split_inclusive('\n')).map_while(same).sum();
    let (old, new) = (&old[before..], &new[before..]);
    let after: usize = old.split_inclusive('\n').rev().zip(new.split_inclusive('\n').rev()).map_while(same).sum();
    let range = TextRange::at(start + TextSize::new(before as u32), TextSize::of(&old[..old.len() - after]));
    Edit::replace(range, &new[..new.len() - after])
}

/// Takes out a statement, with its line if nothing else is on it.
pub(crate) fn removal(text: &str, statement: TextRange) -> Edit {
    let line = whole_lines(text, statement);
    if text[line].trim() != &text[statement] {
        return Edit::replace(statement, "");
    }
    let ending = if text[line.end().into()..].starts_with("\r\n") { "\r\n" } else { "\n" };
    Edit::replace(TextRange::new(line.start(), (line.end() + TextSize::of(ending)).min(TextSize::of(text))), "")
}

/// Puts a declaration after `member`, and after a comment on its last line.
pub(crate) fn insert_after(text: &str, member: Node<'_>, declaration: &str) -> Edit {
    let end = line_end(text, member.range().end());
    let has_comment = text[TextRange::new(member.range().end(), end)].trim_start().starts_with("//");
    Edit::insert(if has_comment { end } else { member.range().end() }, format!("\n\n{declaration}"))
}

/// The text of `range` with those of `edits` that are within it.
pub(crate) fn text_with(text: &str, range: TextRange, edits: &[Edit]) -> String {
    let within = edits.iter().filter(|edit| range.contains_range(edit.range));
    let moved: Vec<_> = within.map(|edit| Edit::replace(edit.range - range.start(), &edit.text)).collect();
    applied(&text[range], &moved)
}
