//! The bundled `Core` package, as Carbon source text.
//!
//! One source serves both dialects. It is spelled as in 2026-06, and its nightly form has `:` for each `:!`. Where
//! more differs, a line `//# 2026-06` or `//# nightly` begins text for that dialect alone, and `//# both` ends it.

#![warn(missing_docs)]

use std::sync::{Arc, LazyLock};

use carbon_syntax::Dialect;

macro_rules! sources {
    ($($path:literal $(from $source:literal)?,)*) => {
        &[$(($path, sources!(@text $($source)? $path))),*]
    };
    (@text $source:literal $($path:literal)?) => {
        include_str!(concat!("../carbon/", $source))
    };
}

const SHARED: &[(&str, &str)] = sources![
    "io.carbon",
    "prelude.carbon",
    "prelude/copy.carbon",
    "prelude/default.carbon",
    "prelude/destroy.carbon",
    "prelude/iterate.carbon",
    "prelude/iterate/interfaces.carbon",
    "prelude/operators.carbon",
    "prelude/operators/arithmetic.carbon",
    "prelude/operators/as.carbon",
    "prelude/operators/bitwise.carbon",
    "prelude/operators/comparison.carbon",
    "prelude/operators/deref.carbon",
    "prelude/operators/index.carbon",
    "prelude/types.carbon",
    "prelude/types/bool.carbon",
    "prelude/types/char.carbon",
    "prelude/types/char_literal.carbon",
    "prelude/types/cpp/int.carbon",
    "prelude/types/cpp/nullptr.carbon",
    "prelude/types/cpp/void.carbon",
    "prelude/types/float.carbon",
    "prelude/types/float_literal.carbon",
    "prelude/types/form.carbon",
    "prelude/types/int.carbon",
    "prelude/types/int_literal.carbon",
    "prelude/types/maybe_unformed.carbon",
    "prelude/types/optional.carbon",
    "prelude/types/string.carbon",
    "prelude/types/uint.carbon",
];

const ONLY_2026_06: &[(&str, &str)] = sources!["range.carbon" from "prelude/range.carbon",];

const ONLY_NIGHTLY: &[(&str, &str)] =
    sources!["prelude/range.carbon", "prelude/types/array.carbon", "prelude/types/slice.carbon", "range.carbon",];

/// The libraries over the extension builtins, which no official `Core` has.
const EXTENSIONS: &[(&str, &str)] = sources!["spirv.carbon",];

/// The files of the 2026-06 dialect.
pub static FILES: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| {
    files(Dialect::V2026_06).into_iter().map(|(path, text)| (path, &*text.to_string().leak())).collect()
});

/// Each file's path within the package, and its text. A library `name` is in `name.carbon`.
pub fn files(dialect: Dialect) -> Vec<(&'static str, Arc<str>)> {
    let own = match dialect {
        Dialect::V2026_06 => ONLY_2026_06,
        Dialect::Nightly => ONLY_NIGHTLY,
    };
    SHARED.iter().chain(own).map(|&(path, source)| (path, spell(source, dialect).into())).collect()
}

/// As [`files`], for those that are added to any `Core` if a program asks for the extension builtins.
pub fn extensions(dialect: Dialect) -> Vec<(&'static str, Arc<str>)> {
    EXTENSIONS.iter().map(|&(path, source)| (path, spell(source, dialect).into())).collect()
}

fn spell(source: &str, dialect: Dialect) -> String {
    let mut sections = split(source, "//# ");
    let shared = sections.next();
    let sections = sections.filter_map(|section| section.split_once('\n'));
    let own = sections.filter(|&(audience, _)| audience == "both" || audience == dialect.name());
    let text: String = shared.into_iter().chain(own.map(|(_, section)| section)).collect();
    match dialect {
        Dialect::V2026_06 => text,
        Dialect::Nightly => split(&text, ":!").collect::<Vec<_>>().join(":"),
    }
}

/// `str::split` would take a twentieth of a small program's whole check.
fn split<'a>(text: &'a str, separator: &'a str) -> impl Iterator<Item = &'a str> {
    let ends = memchr::memmem::find_iter(text.as_bytes(), separator).chain([text.len()]);
    ends.scan(0, |start, end| Some(&text[std::mem::replace(start, end + separator.len())..end]))
}
