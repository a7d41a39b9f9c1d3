//! The imports that a file could do without.

use carbon_semantics::entity::{Entity, VariableKind};
use carbon_semantics::inspect::{entity_of, export_count, exported_names, exported_words, header_of, imports_of};
use carbon_semantics::{Db, File, Instantiator, impl_files, unit};
use carbon_syntax::{PackageRef, TextRange, TextSize};
use rustc_hash::FxHashMap;

use crate::search::words_in;
use crate::tokens::is_word_character;

/// A library with more names is asked about each word, and its names are not copied for each file.
const MAX_COPIED_NAMES: usize = 1000;

/// The ranges of the imports that bring no name that the file's code has, or that of its impl files. A namesake counts
/// as a use, so an import may be missed, but none is given that a name needs.
pub fn unused_imports(db: &dyn Db, file: File) -> Vec<TextRange> {
    // `Core` declares what the compiler looks up by itself.
    if unit(db, file).root.is_in_core() {
        return Vec::new();
    }
    let header = header_of(db, file);
    let mut candidates = Vec::new();
    let mut bringers: FxHashMap<&[u8], Vec<usize>> = FxHashMap::default();
    let mut large = Vec::new();
    for (range, library) in imports_of(db, file).filter_map(|import| import.range.zip(import.file)) {
        let Some(written) = header.imports.get(header.imports.partition_point(|it| it.range.end() < range.end()))
        else {
            continue;
        };
        let count = export_count(db, library);
        // A library without names is there for its impls, and one with variables may be for their initializers.
        if !written.is_export && count > 0 && !has_variables(db, library) && !is_prelude(db, library) {
            if count > MAX_COPIED_NAMES {
                large.push((candidates.len(), exported_words(db, library)));
            } else {
                let words = exported_names(db, library).map(|name| db.pool().text(name).as_bytes());
                words.for_each(|word| bringers.entry(word).or_default().push(candidates.len()));
            }
            candidates.push(Some(written));
        }
    }

    let mut initials = [!large.is_empty(); 256];
    bringers.keys().filter_map(|word| word.first()).for_each(|&byte| initials[usize::from(byte)] = true);
    let mut left = candidates.len();
    let mut strike_off = |text: &str| {
        for word in words_of_code(text, &initials) {
            if left == 0 {
                break;
            }
            let of_large = large.iter().filter(|(_, words)| words.contains(word)).map(|(index, _)| index);
            for &index in bringers.get(word).into_iter().flatten().chain(of_large) {
                left -= usize::from(candidates[index].take().is_some());
            }
        }
        left
    };
    let after_header = header.imports.last().map_or(TextSize::new(0), |import| import.range.end());
    let code = &file.source(db).text()[after_header.into()..];
    if strike_off(code) == 0 {
        return Vec::new();
    }
    let mut texts = vec![code];
    texts.extend(header.imports.iter().filter_map(|import| import.inline_code.as_deref()));
    texts.extend(impl_files(db, file).iter().map(|part| &**part.source(db).text()));
    for text in &texts[1..] {
        strike_off(text);
    }
    let is_named = |package: &PackageRef| texts.iter().any(|text| names_package_itself(text, &package.name));
    let unused = candidates.into_iter().flatten().filter(|import| !import.package.as_ref().is_some_and(is_named));
    unused.map(|import| import.range).collect()
}

/// As `alias Short = Geometry;` does.
fn names_package_itself(text: &str, package: &str) -> bool {
    let mut places = words_in(text, TextRange::up_to(TextSize::of(text)), package);
    places.any(|start| {
        text[usize::from(start) + package.len()..].starts_with(';') && !text[..start.into()].ends_with("import ")
    })
}

/// Those outside comment lines that begin with one of the `initials`.
fn words_of_code<'a>(text: &'a str, initials: &[bool; 256]) -> impl Iterator<Item = &'a [u8]> {
    let bytes = text.as_bytes();
    let is_in_word = |byte: &u8| is_word_character((*byte).into());
    let stops: [bool; 256] =
        std::array::from_fn(|byte| initials[byte] && is_in_word(&(byte as u8)) || byte == usize::from(b'/'));
    let mut end = 0;
    std::iter::from_fn(move || {
        loop {
            let start = end + bytes[end..].iter().position(|&byte| stops[usize::from(byte)])?;
            let (before, rest) = bytes.split_at(start);
            let len = rest.iter().take_while(|byte| is_in_word(byte)).count();
            end = start + len.max(1);
            if len > 0 && !before.last().is_some_and(is_in_word) {
                return Some(&rest[..len]);
            }
            let is_blank = |byte: &&u8| matches!(byte, b' ' | b'\t');
            if rest.starts_with(b"//") && before.iter().rfind(|byte| !is_blank(byte)).is_none_or(|&byte| byte == b'\n')
            {
                end = start + memchr::memchr(b'\n', rest).unwrap_or(rest.len());
            }
        }
    })
}

fn has_variables(db: &dyn Db, library: File) -> bool {
    let is_variable =
        |&global| matches!(entity_of(db, global), Some(Entity::Variable(it)) if it.kind == VariableKind::Storage);
    Instantiator::new(db, library).globals().iter().any(is_variable)
}

/// Operators and literals use it without a name.
fn is_prelude(db: &dyn Db, library: File) -> bool {
    let unit = unit(db, library);
    unit.root.is_in_core() && unit.library.name.is_some_and(|name| db.pool().text(name).starts_with("prelude"))
}
