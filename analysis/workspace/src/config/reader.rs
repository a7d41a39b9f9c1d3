//! Walks the file's entries, and knows on which line it is.

use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use carbon_diagnostics::spelling;
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::keys::KEYS;
use super::{Config, Remark};
use crate::files::{CONFIG_NAME, Contents};
use crate::host::Host;
use crate::words::Word;

#[derive(PartialEq)]
pub enum Purpose {
    Use,
    /// Only errors count, so warnings that take work are left out.
    Verdict,
}

pub struct Reader<'a> {
    pub host: &'a dyn Host,
    pub root: &'a Path,
    pub purpose: Purpose,
    pub config: Config,
    text: &'a str,
    /// What is being read, and so where an error lies.
    place: Range<usize>,
}

impl Reader<'_> {
    pub fn read(host: &dyn Host, root: &Path, contents: &Contents, purpose: Purpose, config: Config) -> Config {
        let mut reader = Reader { host, root, purpose, config, text: &contents.text, place: 0..0 };
        if let Some(offset) = contents.first_bad_byte {
            reader.place = offset.into()..offset.into();
            reader.warn("the file is not valid UTF-8; save it in that encoding");
        }
        reader.file();
        reader.config
    }

    fn file(&mut self) {
        let (table, errors) = DeTable::parse_recoverable(self.text);
        // Later errors often follow from the first.
        if let Some(error) = errors.first() {
            self.place = error.span().unwrap_or_default();
            self.refuse(&anyhow!("invalid TOML: {}", error.message()));
        }
        let mut entries: Vec<_> = table.get_ref().iter().collect();
        entries.sort_by_key(|(key, _)| (key.get_ref() != "version", key.span().start));
        for (name, value) in entries {
            let name = self.enter(name);
            let key = KEYS.iter().find(|key| key.name == name);
            let key = key.ok_or_else(|| unknown_key(name, KEYS.iter().map(|key| key.name)));
            let read = key.and_then(|key| (key.read)(self, value.get_ref()).with_context(|| format!("in `{name}`")));
            if let Err(error) = read {
                self.refuse(&error);
                // A later format's other keys would only be misjudged.
                if name == "version" {
                    return;
                }
            }
        }
    }

    /// Notes that the current entry does not apply. A line gets one mistake.
    pub fn refuse(&mut self, error: &anyhow::Error) {
        let mistake = self.located(&format!("{error:#}"));
        if self.config.mistakes.iter().all(|earlier| earlier.line != mistake.line) {
            self.config.mistakes.push(mistake);
        }
    }

    /// From now on, errors and warnings are about the line of `item`.
    pub fn enter<'v, T>(&mut self, item: &'v Spanned<T>) -> &'v T {
        self.place = item.span();
        item.get_ref()
    }

    pub fn warn(&mut self, message: &str) {
        self.config.warnings.push(self.located(message));
    }

    pub fn located(&self, message: &str) -> Remark {
        let line = self.text.bytes().take(self.place.start).filter(|&byte| byte == b'\n').count() + 1;
        Remark { path: self.root.join(CONFIG_NAME), line: line as u32, message: message.to_owned() }
    }
}

/// A table inside a key's value. Each look-up moves the reader to the line in question.
pub struct Table<'v, 'i> {
    entries: &'v DeTable<'i>,
    header: Range<usize>,
}

impl<'v, 'i> Table<'v, 'i> {
    /// The reader must be at the table's key.
    pub fn of(reader: &Reader, value: &'v DeValue<'i>) -> Result<Self> {
        let entries =
            value.as_table().with_context(|| format!("expected a table, but this is of type {}", value.type_str()))?;
        Ok(Table { entries, header: reader.place.clone() })
    }

    /// In the order of the file.
    pub fn entries(&self) -> Vec<(&'v Spanned<DeString<'i>>, &'v Spanned<DeValue<'i>>)> {
        let mut entries: Vec<_> = self.entries.iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        entries
    }

    pub fn allow_only(&self, reader: &mut Reader, known: &[&str]) -> Result<()> {
        match self.entries().into_iter().find(|(key, _)| !known.contains(&&**key.get_ref())) {
            Some((key, _)) => Err(unknown_key(reader.enter(key).as_ref(), known.iter().copied())),
            None => Ok(()),
        }
    }

    pub fn get(&self, reader: &mut Reader, name: &str) -> Option<&'v DeValue<'i>> {
        let found = self.entries.iter().find(|(key, _)| key.get_ref() == name);
        reader.place = found.map_or(self.header.clone(), |(key, _)| key.span());
        found.map(|(_, value)| value.get_ref())
    }

    pub fn require(&self, reader: &mut Reader, name: &str) -> Result<&'v DeValue<'i>> {
        self.get(reader, name).with_context(|| format!("the key `{name}` is missing"))
    }
}

pub fn unknown_key<'a>(name: &str, known: impl IntoIterator<Item = &'a str> + Clone) -> anyhow::Error {
    let nearest = spelling::nearest_first(name, known.clone()).into_iter().next().unwrap_or_default();
    anyhow!("unknown key `{}`; the nearest is `{nearest}`, out of {}", name.escape_debug(), quoted(known))
}

pub fn string<'v>(value: &'v DeValue) -> Result<&'v str> {
    value.as_str().with_context(|| format!("expected a string in quotes, but the value's type is {}", value.type_str()))
}

pub fn boolean(value: &DeValue) -> Result<bool> {
    value.as_bool().context("expected `true` or `false`, without quotes")
}

pub fn one_of<T: Word>(value: &DeValue) -> Result<T> {
    let word = string(value)?;
    T::from_word(word).with_context(|| format!("`{}` is none of {}", word.escape_debug(), quoted(T::words())))
}

fn quoted<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    words.into_iter().map(|word| format!("`{word}`")).collect::<Vec<_>>().join(", ")
}
