//! Names in the SemIR that a test expects. Nothing is indexed: a request reads the lines that spell its name.
//!
//! ```text
//! file {
//!   %F.decl: %F.type = fn_decl @F [concrete = constants.%F] {
//!     %n.loc4_6: %i32 = value_param call_param0
//! ```
//!
//! `%F.decl` is in the scope `file`, and `%n.loc4_6` in `@F`. From another scope they are `file.%F.decl` and
//! `@F.%n.loc4_6`. A type, such as `%i32`, is in `constants` without saying so.

use std::borrow::Cow;
use std::collections::HashSet;

use carbon_ide::{Fact, Hover};
use carbon_syntax::{TextRange, TextSize};

use super::output::{self, Line};
use super::{TestFile, offset};

const CONSTANTS: &str = "constants";

/// The one scope of all `@name`s.
const GLOBAL: &str = "";

/// One place where a name is spelled.
#[derive(Clone, Copy)]
pub struct Mention<'a> {
    /// With its sigil.
    pub range: TextRange,
    role: Role,
    scope: &'a str,
    /// It means a constant if there is one of its name, and only otherwise something in `scope`.
    is_type: bool,
    line: Line<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Definition,
    /// In the heading of a function or a generic. It defines the name unless an instruction does.
    Parameter,
    /// With its scope before it.
    QualifiedUse,
    Use,
}

/// An instruction, an entity or a label, as found from one of its mentions.
pub struct Name<'a> {
    test: TestFile<'a>,
    /// The file that the SemIR is of.
    part: &'a str,
    cursor: TextSize,
    at_cursor: Mention<'a>,
    /// `None` if the test leaves it out of its dump.
    pub definition: Option<Mention<'a>>,
    /// The definition is among them.
    pub mentions: Vec<Mention<'a>>,
}

impl<'a> Name<'a> {
    pub(super) fn at(test: TestFile<'a>, cursor: TextSize) -> Option<Name<'a>> {
        let line_start = test.text.get(..cursor.into())?.rfind('\n').map_or(0, |newline| newline + 1);
        let line_length = test.text[line_start..].find('\n').unwrap_or(test.text.len() - line_start);
        let line = output::lines(test.text, TextRange::at(offset(line_start), offset(line_length))).next()?;
        let range = mentions_in(line, GLOBAL).rfind(|mention| mention.range.contains_inclusive(cursor))?.range;
        let spelling = &test.text[range];

        let section = test.outputs().into_iter().find(|section| section.range.contains_inclusive(cursor))?;
        output::semir_heading(output::lines(test.text, section.heading).next()?.text)?;
        let lines = with_scopes(output::lines(test.text, section.range));
        let lines = lines.filter(|(line, _)| line.text.contains(spelling));
        let mut mentions: Vec<_> = lines.flat_map(|(line, scope)| mentions_in(line, scope)).collect();
        mentions.retain(|mention| test.text[mention.range] == *spelling);
        settle_scopes(&mut mentions);

        let at_cursor = *mentions.iter().find(|mention| mention.range == range)?;
        let scope = unified(at_cursor.scope);
        mentions.retain(|mention| unified(mention.scope) == scope);
        let with_role = |role| mentions.iter().copied().find(|mention| mention.role == role);
        let of_interface = || {
            let interface = Some(unified(spelling)).filter(|name| name != spelling && name.starts_with('@'))?;
            let lines = output::lines(test.text, section.range).filter(|line| line.text.contains(&*interface));
            let mut mentions = lines.flat_map(|line| mentions_in(line, GLOBAL));
            mentions.find(|mention| mention.role == Role::Definition && test.text[mention.range] == *interface)
        };
        let definition = with_role(Role::Definition).or_else(|| with_role(Role::Parameter)).or_else(of_interface);
        Some(Name { test, part: section.name, cursor, at_cursor, definition, mentions })
    }

    /// The source if the cursor is on a suffix such as `loc12_5`, and otherwise the definition.
    pub fn target(&self) -> Option<TextRange> {
        match self.source() {
            Some(source) if source.suffix.contains_inclusive(self.cursor) => Some(TextRange::empty(source.start)),
            _ => self.definition.map(|definition| definition.range),
        }
    }

    /// The line that defines it, and the line of Carbon that it comes from.
    pub fn hover(&self) -> Option<Hover> {
        let fact = |label: &str, text: &str| Fact { label: label.to_owned(), text: text.trim().to_owned() };
        let mut facts = Vec::new();
        if self.at_cursor.scope != GLOBAL {
            facts.push(fact("in", self.at_cursor.scope));
        }
        facts.extend(self.source().map(|source| fact("source", &self.test.text[source.line])));
        let code = self.definition?.line.text.trim().to_owned();
        Some(Hover { range: self.at_cursor.range, cpp: None, code, comment: Vec::new(), facts, documentation: None })
    }

    /// Reads `.loc12` or `.loc12_5`, whose line counts from the start of the part.
    fn source(&self) -> Option<Source> {
        let range = self.at_cursor.range;
        let spelling = &self.test.text[range];
        let (suffix, line, column) = spelling.rmatch_indices(".loc").find_map(|(dot, marker)| {
            let numbers = spelling[dot + marker.len()..].split('.').next()?;
            let (line, column) = numbers.split_once('_').map_or((numbers, None), |(line, it)| (line, Some(it)));
            let suffix = TextRange::new(offset(dot + 1), offset(dot + marker.len() + numbers.len()));
            Some((suffix + range.start(), line.parse().ok()?, column.map(str::parse).transpose().ok()?))
        })?;
        let part = self.test.layout.parts.iter().find(|part| part.name == self.part)?;
        let line = self.test.line_of(part.range.clone(), line)?;
        let first_word = line.end() - TextSize::of(self.test.text[line].trim_start());
        Some(Source { suffix, line, start: column.map_or(first_word, |column| self.test.at_column(line, column)) })
    }
}

/// Where a name's suffix leads.
struct Source {
    suffix: TextRange,
    line: TextRange,
    start: TextSize,
}

/// The members of the interface `@I` are written inside it, under `!with Self:`, but their scope is `@I.WithSelf`.
fn unified(scope: &str) -> Cow<'_, str> {
    const WITH_SELF: &str = ".WithSelf";
    if scope.contains(WITH_SELF) { scope.replace(WITH_SELF, "").into() } else { scope.into() }
}

/// Among the mentions of one spelling, moves to `constants` each that means a constant without saying so.
fn settle_scopes(mentions: &mut [Mention<'_>]) {
    let defines = |mention: &&Mention<'_>| matches!(mention.role, Role::Definition | Role::Parameter);
    let defining: HashSet<_> = mentions.iter().filter(defines).map(|it| unified(it.scope)).collect();
    if defining.contains(CONSTANTS) {
        for mention in mentions.iter_mut().filter(|mention| mention.role == Role::Use) {
            if mention.is_type || !defining.contains(&unified(mention.scope)) {
                mention.scope = CONSTANTS;
            }
        }
    }
}

/// Gives each line the scope of the names that it leaves unqualified.
fn with_scopes<'a>(lines: impl Iterator<Item = Line<'a>>) -> impl Iterator<Item = (Line<'a>, &'a str)> {
    let mut open: Vec<&str> = Vec::new();
    lines.map(move |line| {
        let text = line.text.trim_ascii_start();
        let closed = if text.starts_with('}') { open.pop() } else { None };
        let scope = closed.or(open.last().copied()).unwrap_or_else(|| heading_scope(text));
        if text.ends_with('{') {
            open.push(declared_entity(text).unwrap_or(scope));
        }
        (line, scope)
    })
}

/// `@F` for `generic fn @F(...) {`, and `file` for `file {`.
fn heading_scope(heading: &str) -> &str {
    match heading.find('@') {
        Some(at) => leading_name(&heading[at..]),
        None => heading.split(' ').next().unwrap_or_default(),
    }
}

/// `@F` for `%F.decl: %F.type = fn_decl @F {`, whose blocks belong to that entity.
fn declared_entity(text: &str) -> Option<&str> {
    const MARKER: &str = "_decl ";
    text.find("_decl @").map(|start| leading_name(&text[start + MARKER.len()..]))
}

/// The sigil that `text` starts with, and the name after it. A number's sign may be in that, as in `%int_-1`.
fn leading_name(text: &str) -> &str {
    let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.-+".contains(byte);
    text[..1 + text.bytes().skip(1).take_while(is_in_name).count()].trim_end_matches('.')
}

fn mentions_in<'a>(line: Line<'a>, scope: &'a str) -> impl DoubleEndedIterator<Item = Mention<'a>> {
    let text = line.text;
    let indent = text.len() - text.trim_ascii_start().len();
    let is_heading = indent == 0 && !text.starts_with(['!', '}']);
    let is_instruction = text[indent..].starts_with('%');
    let types_end = if is_instruction { text.find(" = ").unwrap_or(0) } else { 0 };
    let mut mentions: Vec<Mention<'a>> = Vec::new();
    let mut is_in_string = false;
    let mut bytes = text.bytes().enumerate();
    while let Some((start, byte)) = bytes.next() {
        match byte {
            b'\\' if is_in_string => _ = bytes.next(),
            b'"' => is_in_string = !is_in_string,
            b'%' | b'@' | b'!' if !is_in_string => {
                let name = leading_name(&text[start..]);
                if name.len() == 1 {
                    continue;
                }
                let before = &text[..start];
                let after = &text[start + name.len()..];
                let (role, scope) = if let Some(qualifier) = qualifier(before) {
                    (Role::QualifiedUse, qualifier)
                } else if byte == b'@' {
                    let defines = is_heading && mentions.is_empty() && !text.starts_with("specific ");
                    (if defines { Role::Definition } else { Role::QualifiedUse }, GLOBAL)
                } else if start == indent && (after.starts_with(':') || after.starts_with(" = ")) {
                    (Role::Definition, scope)
                } else if is_heading && after.starts_with(':') {
                    (Role::Parameter, scope)
                } else {
                    (Role::Use, scope)
                };
                let range = TextRange::at(line.text_start() + offset(start), TextSize::of(name));
                // `@F.%T (%T)` is a symbolic type, and then its constant.
                let follows_symbolic = before.ends_with(" (")
                    && mentions.last().is_some_and(|last| last.range.end() + TextSize::of(" (") == range.start());
                let is_type =
                    start < types_end || follows_symbolic || before.ends_with(": ") && !text.starts_with("impl ");
                mentions.push(Mention { range, role, scope, is_type, line });
            }
            _ => {}
        }
    }
    mentions.into_iter()
}

/// The scope that ends `before`, as `@F` does in `name_ref n, @F.`.
fn qualifier(before: &str) -> Option<&str> {
    let before = before.strip_suffix('.')?;
    before.rsplit([' ', '(', '[', '{', '<', ',']).next().filter(|scope| !scope.is_empty())
}
