//! Writing a question as C++, and finding its parts again in the parse.

use carbon_cpp::{Access, Answer, Query, Rejection, Source, Thunk, Unavailable};

use super::ffi::{Cursor, Diagnostic, TranslationUnit};
use super::head::TargetFacts;
use super::live::Live;
use super::problems::{Findings, is_about_carbons_size, place_of, plain_path};
use super::resident::Resident;
use crate::cpp::cache::digest;
use crate::cpp::text::{OWN_CODE, Text, marked};

const NAMESPACE: &str = "__carbon_question";
/// The names that `#line` gives to the types of a question, and to the question itself.
const TYPES: &str = "<types>";
const QUESTION: &str = "<question>";

/// Narrowing is an error only after overload resolution, and Carbon converts the arguments itself.
const WARNINGS_OFF: &str =
    "#pragma clang diagnostic ignored \"-Weverything\"\n#pragma clang diagnostic ignored \"-Wc++11-narrowing\"\n";

const MAX_NOTES: usize = 4;

/// Why a question ends early.
pub enum Stop {
    Failed(Unavailable),
    With(Box<Answer>),
}

impl Stop {
    fn with(answer: Answer) -> Stop {
        Stop::With(Box::new(answer))
    }
}

pub type Asked<T = Answer> = Result<T, Stop>;

impl From<Unavailable> for Stop {
    fn from(reason: Unavailable) -> Stop {
        Stop::Failed(reason)
    }
}

pub struct Asker<'a> {
    resident: &'a mut Resident,
    query: &'a Query,
    /// All that stands between the head and the question.
    before: String,
    /// The user's C++ has errors, which may be why something is not found.
    has_doubt: bool,
    may_ask_live_unit: bool,
}

/// The C++ of a question.
#[derive(Clone, Default)]
pub struct Probe {
    types: Vec<String>,
    lines: Vec<String>,
    hidden_macros: Vec<String>,
}

pub struct Parsed<'tu> {
    declarations: Vec<Cursor<'tu>>,
    /// What the question has caused, each with its line there.
    diagnostics: Vec<(u32, Diagnostic)>,
    pub target: TargetFacts,
}

impl Probe {
    /// Gives a name for a type. If the unit lacks the type, the answer is unknown.
    pub fn alias(&mut self, spelling: String) -> String {
        self.types.push(spelling);
        format!("__type{}", self.types.len() - 1)
    }

    /// The number that the next line will have.
    pub fn next_line(&self) -> u32 {
        self.lines.len() as u32 + 1
    }

    /// Adds a line, and gives its number.
    pub fn line(&mut self, code: impl Into<String>) -> u32 {
        self.lines.push(code.into());
        self.lines.len() as u32
    }

    /// Lets a name mean what is declared with it, in the lines that follow.
    pub fn hide_macro(&mut self, name: &str) {
        self.line(format!("#undef {name}"));
        self.hidden_macros.push(name.to_owned());
    }

    /// The namespace is left open.
    fn text(&self, namespace: &str) -> String {
        let types: String = self.types.iter().enumerate().map(|(n, ty)| format!("using __type{n} = {ty};\n")).collect();
        let (types, lines) = (marked(TYPES, 1, &types), marked(QUESTION, 1, &self.lines.join("\n")));
        format!("{WARNINGS_OFF}namespace {namespace} {{\nusing ::__carbon::Same;\n{types}{lines}")
    }

    /// Gives the name of the namespace that holds it, and its diagnostics. `None` if it would leave a trace, or has.
    fn add_to(&self, live: &mut Live) -> Option<(String, Vec<Diagnostic>)> {
        let namespace = format!("{NAMESPACE}{}", live.turn());
        let conditions: String = self.hidden_macros.iter().map(|name| format!(" && !defined {name}")).collect();
        let code = marked(OWN_CODE, 1, &format!("#if 1{conditions}\n{}}}\n#endif", self.text(&namespace)));
        let diagnostics = live.add(&code)?;
        // Clang would not report the error of an instantiation a second time, nor any error after a fatal one.
        if diagnostics.iter().any(|it| it.is_fatal || it.is_error && !is_in_probe(it)) {
            live.give_up();
        }
        live.unit()?.last_named(&namespace).map(|_| (namespace, diagnostics))
    }
}

impl<'a> Asker<'a> {
    pub fn new(resident: &'a mut Resident, query: &'a Query, may_ask_live_unit: bool) -> Self {
        let before = Text::new(&resident.job.request.fragments).before(query);
        Asker { has_doubt: resident.summary().findings.has_errors, resident, query, before, may_ask_live_unit }
    }

    fn live_unit(&mut self) -> Option<&mut Live> {
        self.resident.live.as_mut().filter(|_| self.may_ask_live_unit)
    }

    pub fn finish(self, answer: Asked) -> Result<Answer, Unavailable> {
        let answer = match answer {
            Ok(answer) => answer,
            Err(Stop::With(answer)) => *answer,
            Err(Stop::Failed(reason)) => return Err(reason),
        };
        let is_doubtful = self.has_doubt && matches!(answer, Answer::Nothing | Answer::Rejected(_));
        Ok(if is_doubtful { Answer::Unknown } else { answer })
    }

    pub fn parse(&mut self, probe: &Probe) -> Asked<Parsed<'_>> {
        let target = self.resident.summary().target;
        let (namespace, all) = match self.live_unit().and_then(|live| probe.add_to(live)) {
            Some((name, all)) => (self.resident.live.as_ref().and_then(|live| live.unit()?.last_named(&name)), all),
            None => {
                let unit = self.resident.parse(format!("{}{}}}\n", self.before, probe.text(NAMESPACE)))?;
                (unit.last_named(NAMESPACE), unit.diagnostics())
            }
        };
        let mut diagnostics = Vec::new();
        let mut private_types = Vec::new();
        for diagnostic in all {
            match line_in(&diagnostic, QUESTION) {
                Some(_) if private_types.contains(&diagnostic.message) => {}
                Some(line) => diagnostics.push((line, diagnostic)),
                None if !diagnostic.is_error => {}
                // A type is spelled by its canonical name, which may be private.
                None if access_in(&diagnostic).is_some() => private_types.push(diagnostic.message),
                None if line_in(&diagnostic, TYPES).is_some() => return Err(Stop::with(Answer::Unknown)),
                None => self.has_doubt = true,
            }
        }
        // Code that leaves a brace open has swallowed the question.
        let declarations = namespace.ok_or(Stop::with(Answer::Unknown))?.children();
        Ok(Parsed { declarations, diagnostics, target })
    }

    /// The first error in the templates that the probe instantiates.
    pub fn instantiate(&mut self, probe: &Probe) -> Asked<Option<Rejection>> {
        let unit: TranslationUnit =
            self.resident.parse_fully(format!("{}{}}}\n", self.before, probe.text(NAMESPACE)))?;
        let is_in_template =
            |it: &Diagnostic| it.is_error && it.location.presumed_file != QUESTION && line_in(it, QUESTION).is_some();
        Ok(unit.diagnostics().iter().find(|it| is_in_template(it)).map(rejection))
    }

    /// The first error that our own code, at file scope, causes in the user's or in a library's.
    pub fn error_after(&mut self, code: &str) -> Asked<Option<Rejection>> {
        if self.resident.summary().findings.has_errors {
            return Err(Stop::with(Answer::Unknown));
        }
        let code = format!("{WARNINGS_OFF}{}", marked(OWN_CODE, 1, code));
        // An error there may be that of an earlier question.
        if self.live_unit().is_some_and(|live| live.ends_well_with(&code)) {
            return Ok(None);
        }
        let unit = self.resident.parse_fully(format!("{}{code}", self.before))?;
        let counts =
            |it: &&Diagnostic| it.is_error && place_of(&it.location).is_some() && !is_about_carbons_size(&it.message);
        Ok(unit.diagnostics().iter().find(counts).map(rejection))
    }

    /// What instantiating a call has shown, if that was done with the same declarations in sight.
    pub fn verdict(&self, call: &Thunk) -> Option<&Option<Rejection>> {
        self.resident.verdicts.get(&digest(&(&self.before, call)))
    }

    pub fn remember_verdict(&mut self, call: &Thunk, error: Option<Rejection>) {
        self.resident.verdicts.insert(digest(&(&self.before, call)), error);
    }

    /// What could follow the probe's last line.
    pub fn complete(&mut self, probe: &Probe) -> Asked<Vec<super::ffi::Completion>> {
        Ok(self.resident.complete(format!("{}{}", self.before, probe.text(NAMESPACE).trim_end_matches('\n')))?)
    }

    /// The unit without a question.
    pub fn parse_unit(&mut self) -> Asked<&TranslationUnit> {
        Ok(self.resident.parse(self.before.clone())?)
    }

    pub fn text_of_header(&self, path: &str) -> Option<String> {
        let unsaved = self.resident.job.request.overlay.headers.get(path);
        unsaved.map(|text| text.to_string()).or_else(|| std::fs::read_to_string(path).ok())
    }

    pub fn target(&self) -> TargetFacts {
        self.resident.summary().target
    }

    pub fn header_of(&mut self, fragment: u32) -> Asked {
        let directive = self.resident.job.request.fragments.get(fragment as usize).cloned().unwrap_or_default();
        Ok(self.resident.included_by(directive)?.map_or(Answer::Nothing, |path| Answer::Header(plain_path(&path))))
    }

    pub fn problems(&mut self) -> Asked {
        let mut findings = self.resident.summary().findings.clone();
        let text = Text::new(&self.resident.job.request.fragments).tail(&self.query.context.0);
        findings.extend(Findings::of(&self.resident.parse_fully(text)?));
        Ok(Answer::Problems(findings.reported()))
    }
}

impl<'tu> Parsed<'tu> {
    /// The declaration that starts on a line.
    pub fn at(&self, line: u32) -> Option<Cursor<'tu>> {
        self.declarations.iter().copied().find(|it| {
            let start = it.start();
            start.presumed_file == QUESTION && start.presumed_line == line
        })
    }

    /// The same, where the answer is unknown without it.
    pub fn require(&self, line: u32) -> Asked<Cursor<'tu>> {
        self.at(line).ok_or(Stop::with(Answer::Unknown))
    }

    pub fn diagnostics(&self, line: u32) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(move |(own, _)| *own == line).map(|(_, diagnostic)| diagnostic)
    }

    /// The first error of a line that is not about access, which Carbon checks by its own rules.
    pub fn error(&self, line: u32) -> Option<Rejection> {
        self.diagnostics(line).find(|it| it.is_error && access_in(it).is_none()).map(rejection)
    }

    pub fn accept(&self, line: u32) -> Asked<()> {
        self.error(line).map_or(Ok(()), |error| Err(Stop::with(Answer::Rejected(error))))
    }

    /// What it takes to use all that a line names.
    pub fn access(&self, line: u32) -> Access {
        self.diagnostics(line).filter_map(access_in).max().unwrap_or_default()
    }
}

fn is_in_probe(diagnostic: &Diagnostic) -> bool {
    [QUESTION, TYPES].contains(&diagnostic.location.presumed_file.as_str())
}

/// The line of a part of the question that has the diagnostic, or has instantiated the template with it.
fn line_in(diagnostic: &Diagnostic, part: &str) -> Option<u32> {
    let mut locations = std::iter::once(diagnostic).chain(&diagnostic.notes).map(|it| &it.location);
    locations.find(|it| it.presumed_file == part).map(|it| it.presumed_line)
}

/// libclang has no numbers for its errors, so they are known by their words.
fn access_in(diagnostic: &Diagnostic) -> Option<Access> {
    let says = |access: &str| {
        let phrases = [format!("is a {access} member"), format!("calling a {access} "), format!("has {access} ")];
        phrases.iter().any(|phrase| diagnostic.message.contains(phrase))
    };
    [(Access::Private, "private"), (Access::Protected, "protected")]
        .into_iter()
        .find_map(|(access, word)| (is_in_probe(diagnostic) && says(word)).then_some(access))
}

fn rejection(diagnostic: &Diagnostic) -> Rejection {
    let note = |note: &Diagnostic| match place_of(&note.location)?.source {
        Source::Header(path) => {
            let name = path.rsplit('/').next().unwrap_or_default();
            Some(format!("{name}:{}: {}", note.location.line, plain(&note.message)))
        }
        Source::Fragment(_) => Some(plain(&note.message)),
    };
    // How Clang has come there, through includes and a library's inner templates, would crowd out the candidates.
    let is_telling = |note: &&Diagnostic| {
        let is_step = note.message.starts_with("in ") || note.message.starts_with("while ");
        !(note.message.starts_with("in file included from") || is_step && note.location.is_in_system_header)
    };
    let is_own = diagnostic.location.presumed_file == QUESTION;
    Rejection {
        message: plain(&diagnostic.message),
        notes: diagnostic.notes.iter().filter(is_telling).filter_map(note).take(MAX_NOTES).collect(),
        place: place_of(&diagnostic.location),
        lacks_candidate: is_own && !["ambiguous", "deleted"].iter().any(|word| diagnostic.message.contains(word)),
    }
}

/// A message without our names for types: `'__type0' (aka 'int')` becomes `'int'`.
fn plain(message: &str) -> String {
    let mut pieces = message.split(" (aka ");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let start = text[..text.len().saturating_sub(1)].rfind('\'').unwrap_or_default();
        match piece.split_once("')") {
            Some((meant, rest)) if ["__type", "Same<", "__carbon"].iter().any(|it| text[start..].contains(it)) => {
                text.replace_range(start.., &format!("{meant}'{rest}"));
            }
            _ => text += &format!(" (aka {piece}"),
        }
    }
    text
}
