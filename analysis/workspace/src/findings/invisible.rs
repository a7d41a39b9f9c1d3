//! Names the cause of trouble that comes from characters which an editor does not show.

use carbon_semantics::{Diagnostic, Fix};
use carbon_syntax::kinds::NoWhitespaceAfterCommentIntroducer;
use carbon_syntax::{Source, TextRange, TextSize};

use super::comments::is_in_comment;
use crate::kinds;

/// A comment ends only at LF, so in a file that is saved with CR endings the first one hides all that follows.
pub fn lone_cr_in_comment(source: &Source) -> Option<Diagnostic> {
    let text = &**source.text();
    let is_lone = |&at: &usize| !matches!(text.as_bytes().get(at + 1), None | Some(b'\r' | b'\n'));
    let at = TextSize::of(&text[..memchr::memchr_iter(b'\r', text.as_bytes()).find(is_lone)?]);
    let message = "a lone CR does not end a comment, so the lines after it are not checked; end lines with LF or CR LF";
    is_in_comment(source, at).then(|| kinds::diagnostic(kinds::CrInComment, TextRange::empty(at), message.to_owned()))
}

/// A `//` before CR LF or a no-break space looks just like a valid one.
pub fn blame_what_follows_slashes(text: &str, diagnostic: &mut Diagnostic) {
    if diagnostic.kind != NoWhitespaceAfterCommentIntroducer {
        return;
    }
    let Some(slashes) = diagnostic.range else { return };
    let rest = &text[slashes.end().into()..];
    let (title, range, message) = match rest.chars().next() {
        Some('\r') if rest.starts_with("\r\n") => {
            let message = "an empty comment ends in CR LF; add a space after `//`, or end lines with LF";
            ("Add a space after `//`", slashes, message.to_owned())
        }
        Some(space) if space.is_whitespace() && !space.is_ascii() => {
            let message = format!("`//` is followed by U+{:04X}, and must be followed by a plain space", space as u32);
            ("Use a plain space", TextRange::at(slashes.start(), slashes.len() + TextSize::of(space)), message)
        }
        _ => return,
    };
    diagnostic.fix = Some(Fix { title: title.to_owned(), range, replacement: "// ".to_owned() });
    diagnostic.message = message;
}
