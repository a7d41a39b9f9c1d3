//! What a word in a header names.

use carbon_cpp::{Answer, Place, Source};
use clang_sys::*;

use super::descriptions::describe;
use super::ffi::{Cursor, TranslationUnit};
use super::probe::{Asked, Asker, Probe};

/// A word in the text of a header.
#[derive(Clone, Copy)]
struct Word<'a> {
    path: &'a str,
    header: &'a str,
    start: usize,
}

impl Asker<'_> {
    pub fn declaration_at(&mut self, place: &Place) -> Asked {
        let Source::Header(path) = &place.source else { return Ok(Answer::Unknown) };
        let Some(header) = self.text_of_header(path) else { return Ok(Answer::Unknown) };
        let Some(word) = Word::at(path, &header, place.line, place.column) else { return Ok(Answer::Nothing) };
        let target = self.target();
        let unit = self.parse_unit()?;
        let cursor = word.cursor(unit);
        // libclang shows `using enum E;` as an enum that is none, with no way to `E`.
        if cursor.kind() == CXCursor_EnumDecl && !cursor.underlying_type().exists() {
            let scopes =
                std::iter::successors(Some(cursor.parent()), |it| Some(it.parent())).take_while(|it| it.exists());
            let scopes: Vec<_> = scopes.map(|scope| target.path_of(scope)).collect();
            return self.type_named(word.with_qualifiers(), &scopes);
        }
        let found = word.declaration(unit).or_else(|| word.template_parameter(unit));
        Ok(found.map_or(Answer::Nothing, |declaration| Answer::Declaration(describe(declaration))))
    }

    /// The class or enum with this name in the first of the scopes that has one.
    fn type_named(&mut self, name: &str, scopes: &[String]) -> Asked {
        let mut probe = Probe::default();
        let look_up = |scope: &String| {
            let path = if name.starts_with("::") { name.to_owned() } else { format!("{scope}::{name}") };
            probe.line(format!("using __named{} = {path};", probe.next_line()))
        };
        let lines: Vec<_> = scopes.iter().map(look_up).collect();
        let parsed = self.parse(&probe)?;
        let alias = lines.into_iter().filter(|&line| parsed.error(line).is_none()).find_map(|line| parsed.at(line));
        let found = alias.map(|it| it.aliased_type().canonical().declaration()).filter(|it| it.exists());
        Ok(found.map_or(Answer::Nothing, |declaration| Answer::Declaration(describe(declaration))))
    }
}

impl<'a> Word<'a> {
    /// The line and the column count from 1.
    fn at(path: &'a str, header: &'a str, line: u32, column: u32) -> Option<Word<'a>> {
        let before: usize = header.split_inclusive('\n').take(line.checked_sub(1)? as usize).map(str::len).sum();
        let start = before + column.checked_sub(1)? as usize;
        header.get(start..)?.starts_with(is_in_word).then_some(Word { path, header, start })
    }

    fn text(self) -> &'a str {
        self.header[self.start..].split(|it| !is_in_word(it)).next().unwrap_or_default()
    }

    fn with_qualifiers(self) -> &'a str {
        let start = self.header[..self.start].trim_end_matches(|it| is_in_word(it) || it == ':').len();
        &self.header[start..self.start + self.text().len()]
    }

    fn cursor(self, unit: &TranslationUnit) -> Cursor<'_> {
        let (line, last) = self.header[..self.start].split('\n').enumerate().last().unwrap_or_default();
        unit.cursor_at(self.path, line as u32 + 1, last.len() as u32 + 1)
    }

    /// Where libclang has no cursor for a word, it gives that of the code around it, which has another name.
    fn declaration(self, unit: &TranslationUnit) -> Option<Cursor<'_>> {
        let named = self.cursor(unit).referenced();
        let declaration = named.overloads().into_iter().next().unwrap_or(named);
        let name = declaration.name();
        let own = name.trim_start_matches('~').split(|it| !is_in_word(it)).next();
        (declaration.exists() && own == Some(self.text())).then_some(declaration)
    }

    /// libclang skips parts of concepts and of variable templates. Another mention in the declaration may tell.
    fn template_parameter(self, unit: &TranslationUnit) -> Option<Cursor<'_>> {
        let start = self.header[..self.start].rfind(';').unwrap_or_default();
        let end = self.header[self.start..].find(';').map_or(self.header.len(), |length| self.start + length);
        let mentions =
            self.header[start..end].match_indices(self.text()).map(|(at, _)| Word { start: start + at, ..self });
        let mut named = mentions.filter(|it| it.text() == self.text()).filter_map(|it| it.declaration(unit));
        named.find(|it| matches!(it.kind(), CXCursor_TemplateTypeParameter..=CXCursor_TemplateTemplateParameter))
    }
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}
