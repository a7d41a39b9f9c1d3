//! The C++ that Clang is given for a file's fragments: a head that is precompiled, and a tail that is parsed each time.

use carbon_cpp::{PRELUDE, Query, Source};

use super::standard_headers::is_standard;

/// The names that `#line` gives to what is not the user's.
pub const OWN_CODE: &str = "<carbon-analyzer>";
pub const EXPORTS: &str = "<Carbon>";

pub struct Text<'a> {
    fragments: &'a [String],
    /// The tail starts in this fragment, at this byte.
    cut: (usize, usize),
}

impl<'a> Text<'a> {
    /// The head reaches to the last `#include`, but not into code that needs Carbon's declarations.
    pub fn new(fragments: &'a [String]) -> Self {
        let mut cut = (0, 0);
        for (index, fragment) in fragments.iter().enumerate() {
            let mut opening = 0;
            for line in fragment.split_inclusive('\n').take_while(|line| is_self_contained(line)) {
                opening += line.len();
                if is_include(line) {
                    cut = (index, opening);
                }
            }
            if fragment[opening..].contains("Carbon") {
                break;
            }
            if fragment[opening..].lines().any(is_include) {
                cut = (index, fragment.len());
            }
        }
        Text { fragments, cut }
    }

    fn head_parts(&self) -> impl Iterator<Item = &'a str> {
        let (last, length) = self.cut;
        let whole = self.fragments[..last].iter().map(String::as_str);
        whole.chain(self.fragments.get(last).map(|fragment| &fragment[..length]))
    }

    pub fn head(&self) -> String {
        let parts =
            self.head_parts().enumerate().map(|(index, code)| marked(&Source::name_of_fragment(index), 1, code));
        std::iter::once(marked(OWN_CODE, 1, PRELUDE)).chain(parts).collect()
    }

    /// Whether the head has no code of the user's, as far as its text shows.
    pub fn has_only_library_headers(&self) -> bool {
        self.head_parts().flat_map(str::lines).all(|line| is_self_contained(line) && !line.contains('"'))
    }

    /// Whether the head only includes headers of the standard library.
    pub fn has_only_standard_headers(&self) -> bool {
        let names_one = |line: &str| line.split(['<', '>']).nth(1).is_some_and(is_standard);
        let mut includes = self.head_parts().flat_map(str::lines).filter(|line| is_include(line));
        self.has_only_library_headers() && includes.all(names_one)
    }

    pub fn includes_any(&self) -> bool {
        self.head_parts().flat_map(str::lines).any(is_include)
    }

    pub fn has_tail(&self) -> bool {
        let (first, start) = self.cut;
        self.fragments
            .iter()
            .enumerate()
            .skip(first)
            .any(|(index, code)| !code[if index == first { start } else { 0 }..].trim().is_empty())
    }

    /// Each fragment that has an item in `exports`, after that item.
    pub fn tail(&self, exports: &[String]) -> String {
        let (first, start) = self.cut;
        let mut text = String::new();
        for (index, (code, exports)) in self.fragments.iter().zip(exports).enumerate() {
            text += &marked(EXPORTS, 1, exports);
            if index >= first {
                let (skipped, rest) = code.split_at(if index == first { start } else { 0 });
                text += &marked(&Source::name_of_fragment(index), 1 + skipped.matches('\n').count(), rest);
            }
        }
        text
    }

    /// All that stands between the head and a question.
    pub fn before(&self, query: &Query) -> String {
        self.tail(&query.context.0) + &marked(EXPORTS, 1, &query.exports)
    }
}

/// Code, with the place that Clang is to report for it.
pub fn marked(name: &str, line: usize, code: &str) -> String {
    format!("#line {line} \"{name}\"\n{code}\n\n")
}

fn directive(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix('#').map(str::trim_start)
}

fn is_include(line: &str) -> bool {
    directive(line).is_some_and(|directive| directive.starts_with("include"))
}

/// It leaves nothing open for the next line.
fn is_self_contained(line: &str) -> bool {
    let line = line.trim();
    let is_definition = directive(line).is_some_and(|directive| directive.starts_with("define"));
    let is_simple = line.is_empty() || line.starts_with("//") || is_include(line) || is_definition;
    is_simple && !line.ends_with('\\') && !line.contains("/*")
}

#[cfg(test)]
mod tests {
    use super::Text;

    fn cut(fragments: &[&str]) -> (usize, usize) {
        Text::new(&fragments.iter().map(|it| it.to_string()).collect::<Vec<_>>()).cut
    }

    #[test]
    fn the_head_ends_with_the_last_include_that_needs_nothing_of_carbon() {
        assert_eq!(cut(&["int n;"]), (0, 0));
        assert_eq!(cut(&["#include <a>", "#include <b>\nint n;"]), (1, 13));
        assert_eq!(cut(&["int n;", "#include <a>"]), (1, 12));
        assert_eq!(cut(&["#if A\n#include <a>\n#endif"]), (0, 25));
        assert_eq!(cut(&["#include <a>\nCarbon::C c;", "#include <b>"]), (0, 13));
    }
}
