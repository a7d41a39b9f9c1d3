//! Puts the names of the source in place of symbols.

use std::collections::{HashMap, HashSet};

use carbon_lir::{Module, Style};

pub struct Names<'a> {
    known: HashMap<&'a str, String>,
    /// The assembly may have symbols of C++, which are to be shown as names too.
    demangles: bool,
}

/// The name that a symbol of C++ stands for, without the tags that libc++ gives its functions.
pub fn demangled(symbol: &str) -> Option<String> {
    if !symbol.starts_with("_Z") {
        return None;
    }
    let parsed = cpp_demangle::Symbol::new(symbol).ok()?;
    let options = cpp_demangle::DemangleOptions::new().no_params().no_return_type();
    let name = parsed.demangle_with_options(&options).ok()?.replace("::__1::", "::");
    let mut pieces = name.split("[abi:");
    let first = pieces.next().unwrap_or_default();
    Some(std::iter::once(first).chain(pieces.map(|piece| piece.split_once(']').map_or(piece, |it| it.1))).collect())
}

fn is_bare(character: char) -> bool {
    character.is_ascii_alphanumeric() || "._$".contains(character)
}

impl<'a> Names<'a> {
    /// Empty for a style that keeps the symbols. Names that repeat are numbered.
    pub fn of(module: &'a Module, style: Style) -> Self {
        let modules = || std::iter::once(module).chain(&module.callees);
        let functions = modules().flat_map(|it| &it.functions).map(|it| (&it.symbol, &it.display_name));
        let globals = modules().flat_map(|it| &it.globals);
        let globals = globals.filter_map(|it| Some((&it.symbol, it.display_name.as_ref()?)));
        let mut seen = HashSet::new();
        let named = functions.chain(globals).filter(|&(symbol, _)| !style.mangled && seen.insert(symbol));
        let mut counts = HashMap::new();
        let unique = |(symbol, name): (&'a String, &'a String)| {
            let count = *counts.entry(name).and_modify(|count| *count += 1).or_insert(1);
            (symbol.as_str(), if count == 1 { name.clone() } else { format!("{name}.{count}") })
        };
        Names { known: named.map(unique).collect(), demangles: !style.mangled && !style.raw }
    }

    pub fn in_assembly(&self, line: &str) -> String {
        // Mach-O puts an underscore before each symbol.
        let known = |word: &str| self.known.get(word).or_else(|| self.known.get(word.strip_prefix('_')?)).cloned();
        replace_words(line, |_, word| known(word).or_else(|| self.demangles.then(|| demangled(word))?))
    }

    /// The result is still valid IR.
    pub fn in_ir(&self, line: &str) -> String {
        replace_words(line, |before, word| {
            if !before.ends_with('@') {
                return None;
            }
            let name = self.known.get(word)?;
            Some(if name.chars().all(is_bare) { name.clone() } else { quoted(name) })
        })
    }

    pub fn in_spirv(&self, line: &str) -> String {
        replace_words(line, |_, word| self.known.get(word).map(|name| quoted(name)))
    }
}

fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('\\', "\\5C").replace('"', "\\22"))
}

/// Offers each bare or quoted word to `replacement`, with all that comes before it.
pub fn replace_words(line: &str, replacement: impl Fn(&str, &str) -> Option<String>) -> String {
    let mut result = String::new();
    let mut rest = line;
    while let Some(start) = rest.find(|character| is_bare(character) || character == '"') {
        result += &rest[..start];
        rest = &rest[start..];
        let length = match rest.strip_prefix('"') {
            Some(inside) => inside.find('"').map_or(rest.len(), |end| end + 2),
            // In x86's syntax, `$` marks an immediate.
            None if rest.starts_with('$') => 1,
            None => rest.find(|character| !is_bare(character)).unwrap_or(rest.len()),
        };
        let (word, after) = rest.split_at(length);
        result += replacement(&result, word.trim_matches('"')).as_deref().unwrap_or(word);
        rest = after;
    }
    result + rest
}
