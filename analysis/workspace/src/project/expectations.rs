//! The diagnostics that a test's `CHECK:STDERR` lines announce.

use std::collections::HashMap;

use carbon_syntax::TextRange;

/// What follows `CHECK:STDERR:` on one line of the document.
pub struct Said<'a> {
    pub line: usize,
    pub text: &'a str,
    pub range: TextRange,
}

/// One error or warning of the compiler's.
pub struct Expectation {
    pub code: String,
    /// The text that ends with the code.
    pub range: TextRange,
}

/// A part's name, a line of the document or none for the part as a whole, and a code.
type Place = (String, Option<usize>, String);

#[derive(Default)]
pub struct Expectations {
    pub all: Vec<Expectation>,
    numbers: HashMap<Place, Vec<usize>>,
}

impl Expectations {
    pub fn read(output: &[Said<'_>]) -> Expectations {
        let mut expectations = Expectations::default();
        output.split(|said| said.text.is_empty()).for_each(|block| expectations.add(block));
        expectations
    }

    /// A block of the compiler's output is one diagnostic, which we may report at any of the places that it names.
    fn add(&mut self, block: &[Said<'_>]) {
        // Nightly draws a box, with the place in its first line and the code on the last line of the message.
        let starts_message = |said: &Said<'_>| said.text.contains("error: ") || said.text.contains("warning: ");
        let mut message = block.iter().skip_while(|said| !starts_message(said));
        let Some((code, range)) = message.find_map(|said| Some((code_in(said.text)?, said.range))) else { return };
        for said in block {
            let place = said.text.split_once("─┤ ").map_or(said.text, |(_, place)| place);
            let Some((name, rest)) = place.split_once(':') else { continue };
            let distance = rest.strip_prefix("[[@LINE").and_then(|rest| rest.split_once("]]")?.0.parse().ok());
            let line = distance.and_then(|distance| said.line.checked_add_signed(distance));
            let place = (name.trim_start_matches("./").to_owned(), line, code.to_owned());
            self.numbers.entry(place).or_default().push(self.all.len());
        }
        self.all.push(Expectation { code: code.to_owned(), range });
    }

    /// The numbers of those that have the code, and name that line of the part or the part as a whole.
    pub fn matching(&self, part: &str, line: Option<usize>, code: &str) -> impl Iterator<Item = usize> {
        let numbers = |line| self.numbers.get(&(part.to_owned(), line, code.to_owned()));
        [numbers(line), numbers(None)].into_iter().flatten().flatten().copied()
    }
}

/// Reads `... [Code]`.
fn code_in(said: &str) -> Option<&str> {
    let (_, code) = said.strip_suffix(']')?.rsplit_once('[')?;
    code.chars().all(|character| character.is_ascii_alphanumeric()).then_some(code)
}
