//! The main file of a translation unit, and how it is parsed.

use std::path::{Path, PathBuf};

use carbon_cpp::{Request, Unavailable};
use clang::diagnostic::Severity;
use clang::{Entity, Index, TranslationUnit, Unsaved};

use super::libraries::{self, Part, System};
use super::name_of;

/// The official compiler's dialect.
const FIRST_ARGUMENTS: [&str; 3] = ["-xc++", "-std=gnu++17", "-ferror-limit=100"];

/// The namespace of the preamble, which asks Clang about the target and the libraries.
pub const PREAMBLE: &str = "__carbon_preamble";

pub const BUILTIN_TYPES: [&str; 14] = [
    "signed char",
    "short",
    "int",
    "long",
    "long long",
    "unsigned char",
    "unsigned short",
    "unsigned int",
    "unsigned long",
    "unsigned long long",
    "float",
    "double",
    "long double",
    "void",
];

pub struct Source {
    pub path: PathBuf,
    /// The preamble, and then the request's fragments.
    pub text: String,
    pub first_fragment_line: u32,
    pub system: System,
    /// The arguments that choose the C++ library.
    library: Vec<String>,
    arguments: Vec<String>,
}

impl Source {
    pub fn new(request: &Request, arguments: Vec<String>) -> Source {
        let alias = |ty: &&str| format!("typedef {ty} {};", alias_of(ty));
        let marker =
            |part: &Part| format!("#if !__has_include(<{}>)\nvoid {}();\n#endif\n", part.header(), lack_of(*part));
        let aliases: String = BUILTIN_TYPES.iter().chain(&["char"]).map(alias).collect();
        let preamble =
            format!("namespace {PREAMBLE} {{ {aliases}\n{}}}\n", Part::ALL.iter().map(marker).collect::<String>());
        Source {
            path: Path::new(&request.folder).join("<inline C++>"),
            first_fragment_line: preamble.lines().count() as u32 + 1,
            text: request.fragments.iter().fold(preamble, |text, fragment| text + fragment + "\n"),
            system: System::of(&arguments),
            library: Vec::new(),
            arguments,
        }
    }

    /// Parses with the best C++ library that there is, and keeps to that one.
    pub fn choose_library<'i>(
        &mut self,
        index: &'i Index,
        toolchain_library: &[PathBuf],
    ) -> Result<TranslationUnit<'i>, Unavailable> {
        let (system_libcxx, gnu_library) = (self.system.libcxx(), self.system.gnu_library());
        let mut parse_with = |library| {
            self.library = library;
            self.parse(index, &self.text, &[])
        };
        if !toolchain_library.is_empty() {
            let parsed = parse_with(libraries::in_folders(toolchain_library))?;
            // It may be too new for libclang, which the system's is not.
            if !has_errors_in(&parsed, toolchain_library) {
                return Ok(parsed);
            }
        }
        let parsed = parse_with(system_libcxx)?;
        if !Preamble::of(&parsed).lacks(Part::Libcxx) {
            return Ok(parsed);
        }
        parse_with(gnu_library)
    }

    pub fn parse<'i>(&self, index: &'i Index, text: &str, last: &[&str]) -> Result<TranslationUnit<'i>, Unavailable> {
        let (system, mut files) = (self.system.arguments(), self.system.patches());
        let middle = self.library.iter().chain(&self.arguments).chain(&system).map(String::as_str);
        let arguments: Vec<_> = FIRST_ARGUMENTS.into_iter().chain(middle).chain(last.iter().copied()).collect();
        // libclang takes C strings.
        files.push(Unsaved::new(&self.path, text.replace('\0', " ")));
        let mut parser = index.parser(&self.path);
        parser.arguments(&arguments.iter().map(|it| it.replace('\0', " ")).collect::<Vec<_>>()).unsaved(&files);
        parser.detailed_preprocessing_record(true).include_attributed_types(true).keep_going(true);
        parser.parse().map_err(|error| format!("libclang failed on it, or on its arguments: {error}"))
    }
}

fn has_errors_in(parsed: &TranslationUnit, folders: &[PathBuf]) -> bool {
    let errors = parsed.get_diagnostics().into_iter().filter(|it| it.get_severity() >= Severity::Error);
    let mut files = errors.filter_map(|error| error.get_location().get_expansion_location().file);
    files.any(|file| folders.iter().any(|folder| file.get_path().starts_with(folder)))
}

/// What Clang has made of the preamble.
pub struct Preamble<'tu>(Vec<Entity<'tu>>);

impl<'tu> Preamble<'tu> {
    pub fn of(parsed: &'tu TranslationUnit<'tu>) -> Self {
        let is_preamble = |it: &Entity| it.get_kind() == clang::EntityKind::Namespace && name_of(*it) == PREAMBLE;
        Preamble(
            parsed
                .get_entity()
                .get_children()
                .iter()
                .filter(|it| is_preamble(it))
                .flat_map(Entity::get_children)
                .collect(),
        )
    }

    /// `char`, or one of [`BUILTIN_TYPES`].
    pub fn builtin_type(&self, spelling: &str) -> Option<clang::Type<'tu>> {
        self.find(&alias_of(spelling))?.get_typedef_underlying_type()
    }

    pub fn lacks(&self, part: Part) -> bool {
        self.find(&lack_of(part)).is_some()
    }

    fn find(&self, name: &str) -> Option<Entity<'tu>> {
        self.0.iter().copied().find(|&it| name_of(it) == name)
    }
}

fn alias_of(ty: &str) -> String {
    format!("{}_", ty.replace(' ', "_"))
}

fn lack_of(part: Part) -> String {
    format!("lacks_part_{}", part as usize)
}
