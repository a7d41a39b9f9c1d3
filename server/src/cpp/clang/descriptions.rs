//! What the editor shows of declarations, and which ones it offers.

use carbon_cpp::{Access, Answer, Candidate, CandidateKind, Class, Description, Scope};
use clang_sys::*;
use indexmap::IndexMap;

use super::ffi::{Completion, Cursor, Ty};
use super::names::{found_at, using_member};
use super::probe::{Asked, Asker, Probe};
use super::problems::place_of;

const MAX_TEXT_BYTES: usize = 1000;

pub fn describe(declaration: Cursor) -> Description {
    let is_function = is_function(declaration);
    let is_substituted = declaration.template().exists() || declaration.parent().template().exists();
    let parameters = parameters_of(declaration);
    let with_default = |text: String, index| text + &default_in_pattern(declaration, index).unwrap_or_default();
    let (text, parameters) = match declaration.kind() {
        CXCursor_FunctionTemplate => {
            let written: Vec<_> = parameters.into_iter().map(printed).collect();
            let complete = |(text, index): (&String, _)| match text.contains(" = ") {
                true => text.clone(),
                false => with_default(text.clone(), index),
            };
            let completed: Vec<_> = written.iter().zip(0..).map(complete).collect();
            let list = |parameters: &[String]| format!("{}({}", declaration.name(), parameters.join(", "));
            (printed(declaration).replacen(&list(&written), &list(&completed), 1), completed)
        }
        CXCursor_FieldDecl if is_substituted => (substituted(declaration.ty(), &declaration.name()), Vec::new()),
        _ if is_function && is_substituted => {
            let parameters: Vec<_> = parameters
                .iter()
                .zip(0..)
                .map(|(it, index)| with_default(substituted(it.ty(), &it.name()), index))
                .collect();
            let qualifier = if declaration.is_const_method() { " const" } else { "" };
            let rest = format!("{}({}){qualifier}", declaration.name(), parameters.join(", "));
            let has_result = matches!(declaration.kind(), CXCursor_FunctionDecl | CXCursor_CXXMethod);
            (if has_result { substituted(declaration.ty().result(), &rest) } else { rest }, parameters)
        }
        _ => (printed(declaration), parameters.into_iter().map(printed).collect()),
    };
    let definition = declaration.definition();
    let is_class = matches!(declaration.kind(), CXCursor_StructDecl | CXCursor_ClassDecl | CXCursor_ClassTemplate);
    let shown = if is_class && definition.exists() { definition } else { declaration };
    Description { text, parameters, comment: comment_of(declaration), place: place_of(&shown.location()) }
}

pub fn is_function(declaration: Cursor) -> bool {
    matches!(
        declaration.kind(),
        CXCursor_FunctionDecl
            | CXCursor_CXXMethod
            | CXCursor_Constructor
            | CXCursor_Destructor
            | CXCursor_ConversionFunction
            | CXCursor_FunctionTemplate
    )
}

fn substituted(ty: Ty, name: &str) -> String {
    let ty = ty.canonical().spelling();
    let gap = if ty.ends_with(['*', '&']) || name.is_empty() { "" } else { " " };
    format!("{ty}{gap}{name}")
}

fn parameters_of(function: Cursor) -> Vec<Cursor> {
    match function.kind() {
        CXCursor_FunctionTemplate => {
            function.children().into_iter().filter(|it| it.kind() == CXCursor_ParmDecl).collect()
        }
        _ => function.arguments(),
    }
}

/// Such as ` = 0`. Clang instantiates a default argument only for a call that uses it, so it is read from the template.
fn default_in_pattern(function: Cursor, index: usize) -> Option<String> {
    let pattern = std::iter::successors(Some(function), |it| Some(it.template()).filter(|it| it.exists())).last()?;
    let place = parameters_of(function).get(index)?.location();
    // A pack stands for any number of parameters, so they are matched by their places.
    let is_same = |it: &Cursor| (it.location().line, it.location().column) == (place.line, place.column);
    let written = parameters_of(pattern);
    let same = written.iter().copied().find(is_same).or(written.get(index).copied())?;
    printed(same).split_once(" = ").map(|(_, value)| format!(" = {value}"))
}

fn printed(declaration: Cursor) -> String {
    let text = declaration.printed();
    let text = text.trim_end().trim_end_matches('}').trim_end().trim_end_matches('{').trim_end();
    let is_cut = text.matches('{').count() > text.matches('}').count();
    text[..text.floor_char_boundary(MAX_TEXT_BYTES)].to_owned() + if is_cut { "}" } else { "" }
}

fn comment_of(declaration: Cursor) -> String {
    let strip =
        |line: &str| line.trim().trim_end_matches("*/").trim_start_matches(['/', '*', '!', '<']).trim().to_owned();
    declaration.comment().lines().map(strip).collect::<Vec<_>>().join("\n").trim().to_owned()
}

impl Asker<'_> {
    pub fn members(&mut self, scope: &Scope) -> Asked {
        let mut probe = Probe::default();
        let start = match scope {
            // Only there does Clang offer macros.
            Scope::Namespace(path) if path.is_empty() => String::new(),
            Scope::Namespace(path) => format!("{path}::"),
            Scope::Class(class) => probe.alias(class.spelling.clone()) + "::",
        };
        probe.line(format!("void __function() {{ {start}"));
        let mut found = IndexMap::new();
        for candidate in self.complete(&probe)?.into_iter().filter_map(candidate) {
            let known: &mut Candidate = found.entry(candidate.name.clone()).or_insert_with(|| candidate.clone());
            if candidate.access < known.access {
                *known = candidate;
            }
        }
        found.sort_keys();
        let mut candidates: Vec<_> = found.into_values().collect();
        if let Scope::Class(class) = scope {
            self.tell_methods(class, &mut candidates)?;
        }
        Ok(Answer::Members(candidates))
    }

    /// Completion doesn't say which functions are static, so they are looked up.
    fn tell_methods(&mut self, class: &Class, candidates: &mut [Candidate]) -> Asked<()> {
        let mut probe = Probe::default();
        let alias = probe.alias(class.spelling.clone());
        let mut functions = Vec::new();
        for candidate in candidates.iter_mut().filter(|it| it.kind == CandidateKind::Function) {
            probe.hide_macro(&candidate.name);
            functions.push((using_member(&mut probe, &alias, &candidate.name), candidate));
        }
        let parsed = self.parse(&probe)?;
        for (line, candidate) in functions {
            if candidate.name != class.name && found_at(&parsed, line).iter().any(|it| !it.is_static_method()) {
                candidate.kind = CandidateKind::Method;
            }
        }
        Ok(())
    }
}

fn candidate(completion: Completion) -> Option<Candidate> {
    let Completion { name, result, rest, comment, .. } = completion;
    let kind = match completion.kind {
        CXCursor_Namespace | CXCursor_NamespaceAlias => CandidateKind::Namespace,
        CXCursor_StructDecl..=CXCursor_EnumDecl
        | CXCursor_TypedefDecl
        | CXCursor_TypeAliasDecl
        | CXCursor_ClassTemplate
        | CXCursor_TypeAliasTemplateDecl => CandidateKind::Type,
        CXCursor_FunctionDecl | CXCursor_CXXMethod | CXCursor_FunctionTemplate => CandidateKind::Function,
        CXCursor_FieldDecl => CandidateKind::Field,
        CXCursor_VarDecl | CXCursor_EnumConstantDecl | CXCursor_UnexposedDecl | CXCursor_ConceptDecl => {
            CandidateKind::Object
        }
        CXCursor_MacroDefinition if rest.is_empty() => CandidateKind::Object,
        _ => return None,
    };
    let is_plain = name.starts_with(char::is_alphabetic) && name.chars().all(|it| it.is_alphanumeric() || it == '_');
    let text = format!("{result} {name}{}", rest.trim_end_matches("::")).trim().to_owned();
    is_plain.then(|| Candidate {
        name,
        kind,
        access: if completion.is_accessible { Access::Public } else { Access::Protected },
        description: Description { text, comment, ..Description::default() },
    })
}
