//! Lines for the C preprocessor, which Carbon does not have.

use super::{Lexer, Scope, span, tables::is_word_byte};
use crate::{Respelling, SyntaxError, header::header_len, kinds::UnrecognizedCharacters};

impl Lexer<'_> {
    /// Takes and reports the rest of the line, if it is a directive such as `#include <cstdio>`.
    pub(super) fn preprocessor_directive(&mut self) -> bool {
        let start = self.position;
        if self.byte(start) != b'#' {
            return false;
        }
        let name_end = self.end_of_run(start + 1, is_word_byte);
        let mut end = start + self.text[start..self.end_of_line(start)].trim_end().len();
        let mut spelling = None;
        let advice = match &self.text[start + 1..name_end] {
            "include" => {
                if let Some((len, library)) = included_library(&self.text[name_end..end]) {
                    end = name_end + len;
                    spelling = Some(format!("import Cpp library {library};"));
                }
                let import = spelling.as_deref().unwrap_or("import Cpp library \"header.h\";");
                let place = if self.is_past_imports() { " at the top of the file" } else { "" };
                format!("write `{import}`{place}, and `Cpp.` before the header's names")
            }
            "define" => "write `let` for a constant, or `fn` for a function".to_owned(),
            "pragma" | "if" | "ifdef" | "ifndef" | "elif" | "else" | "endif" | "undef" => {
                "nothing is compiled conditionally, and a library needs no guard against a second import".to_owned()
            }
            _ => return false,
        };
        let range = span(start, end);
        let error = SyntaxError::new(UnrecognizedCharacters, range, format!("Carbon has no preprocessor; {advice}"));
        self.errors.push(match spelling {
            Some(spelling) if !self.is_past_imports() => error.fixed_by(Respelling::write(range, spelling)),
            _ => error,
        });
        self.position = end;
        true
    }

    /// The header is itself found by lexing a body's scope, so that must not ask for it.
    fn is_past_imports(&self) -> bool {
        self.scope == Scope::Body || header_len(self.text) <= self.position
    }
}

/// The length of the `<name>` or `"name"` that begins `operand`, blanks included, and the library's name in quotes.
fn included_library(operand: &str) -> Option<(usize, String)> {
    let header = operand.trim_start();
    let closer = match header.chars().next()? {
        '<' => '>',
        '"' => '"',
        _ => return None,
    };
    let name = header[1..].split_once(closer).map(|(name, _)| name).filter(|name| !name.contains(['"', '\\']))?;
    let library = if closer == '>' { format!("\"<{name}>\"") } else { format!("\"{name}\"") };
    Some((operand.len() - header.len() + name.len() + 2, library))
}
