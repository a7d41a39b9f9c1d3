//! Turns a translation unit into plain data, through libclang. It runs in the child process.

mod decls;
mod functions;
mod libraries;
mod macros;
mod places;
mod source;
mod types;

use std::collections::HashMap;

use carbon_cpp::{Decl, DeclId, DeclKind, Problem, Request, Scope, Unavailable, Unit};
use clang::diagnostic::Severity;
use clang::{Clang, Entity, Index, TranslationUnit};

use self::libraries::Part;
use self::places::Places;
use self::source::{BUILTIN_TYPES, Preamble, Source};
use super::flags::Invocation;

/// The compiler fills this namespace on demand with the file's Carbon declarations, which libclang has no means for.
const CARBON_NAMESPACE: &str = "Carbon";

struct Extractor<'tu> {
    unit: Unit,
    places: Places<'tu>,
    /// By canonical cursor.
    known: HashMap<Entity<'tu>, DeclId>,
    long_bits: u32,
    /// What the target puts before each symbol. Clang's symbols have it, and LLVM adds it again.
    symbol_prefix: &'static str,
}

/// The version of the libclang that would be used.
pub fn version() -> Result<String, Unavailable> {
    load().map(|_clang| clang::get_version())
}

fn load() -> Result<Clang, Unavailable> {
    Clang::new().map_err(|_| "libclang was not found; install `libclang-22-dev`, or set LIBCLANG_PATH".to_owned())
}

pub fn unit(request: &Request, invocation: Invocation) -> Result<Unit, Unavailable> {
    let clang = load()?;
    let index = Index::new(&clang, false, false);
    let mut source = Source::new(request, invocation.arguments);
    let parsed = source.choose_library(&index, &invocation.toolchain_library)?;

    let probes = macros::Probes::of(&parsed);
    let probed = probes.has_any().then(|| source.parse(&index, &probes.after(&source.text), &macros::ARGUMENTS));
    let probed = probed.transpose()?;
    let mut extractor = Extractor {
        unit: Unit::default(),
        places: Places::new(&parsed, &source, &request.fragments),
        known: HashMap::new(),
        long_bits: 0,
        symbol_prefix: if parsed.get_target().triple.contains("-apple-") { "_" } else { "" },
    };
    let preamble = Preamble::of(&parsed);
    extractor.add_problems(&parsed, &preamble)?;
    extractor.add_roots(&preamble);
    extractor.add_members(DeclId::GLOBAL, parsed.get_entity());
    probes.add_to(&mut extractor, probed.as_ref());
    let files = extractor.places.into_files();
    let caveats = [invocation.caveats, source.system.caveats(&files)].concat();
    Ok(Unit { files, caveats, ..extractor.unit })
}

impl<'tu> Extractor<'tu> {
    fn add_problems(&mut self, parsed: &'tu TranslationUnit<'tu>, preamble: &Preamble) -> Result<(), Unavailable> {
        let mut uses_carbon = false;
        for diagnostic in parsed.get_diagnostics().iter().filter(|it| it.get_severity() >= Severity::Warning) {
            let (message, is_error) = (diagnostic.get_text(), diagnostic.get_severity() >= Severity::Error);
            if let Some(header) = missing_header(&message)
                && let Some(excuse) =
                    Part::ALL.iter().filter(|&&it| preamble.lacks(it)).find_map(|it| it.excuse(header))
            {
                return Err(format!("`{header}` was not found, and for this target there is {excuse}"));
            }
            let location = diagnostic.get_location();
            let (place, fragment) = self.places.with_fragment(location);
            let is_in_preamble = place.is_none() && location.is_in_main_file();
            if is_in_preamble && !is_error {
                continue;
            }
            uses_carbon |= is_error && message.contains(&format!("'{CARBON_NAMESPACE}'"));
            self.unit.is_partial |= is_error;
            self.unit.problems.push(Problem { is_error, message, fragment, place });
        }
        if uses_carbon {
            self.unit.problems.retain(|problem| missing_header(&problem.message).is_some());
        }
        Ok(())
    }

    fn add_roots(&mut self, preamble: &Preamble<'tu>) {
        let [_, macros, builtins] =
            [(); 3].map(|()| self.add(Decl { kind: DeclKind::Scope(Box::default()), ..Decl::default() }));
        (self.unit.macros, self.unit.builtins) = (macros, builtins);
        self.long_bits = preamble.builtin_type("long").map_or(0, types::bits);
        self.unit.is_char_signed = preamble.builtin_type("char").is_some_and(|ty| ty.is_signed_integer());
        for spelling in BUILTIN_TYPES {
            let kind = DeclKind::TypeAlias(self.map_optional_type(preamble.builtin_type(spelling)));
            let name = spelling.replace(' ', "_");
            self.add_to(builtins, Decl { name, kind, text: spelling.to_owned(), ..Decl::default() });
        }
        for name in ["nullptr", CARBON_NAMESPACE] {
            self.add_to(builtins, Decl { name: name.to_owned(), text: name.to_owned(), ..Decl::default() });
        }
    }

    fn add(&mut self, decl: Decl) -> DeclId {
        self.unit.decls.push(decl);
        DeclId(self.unit.decls.len() as u32 - 1)
    }

    fn add_to(&mut self, scope: DeclId, decl: Decl) -> DeclId {
        let id = self.add(decl);
        self.register(scope, id);
        id
    }

    /// Has lookup in `scope` find a declaration.
    fn register(&mut self, scope: DeclId, id: DeclId) {
        let name = self.unit[id].name.clone();
        let same = self.scope_mut(scope).map(|scope| scope.members.entry(name).or_default());
        same.filter(|same| !same.contains(&id)).into_iter().for_each(|same| same.push(id));
    }

    fn scope_mut(&mut self, id: DeclId) -> Option<&mut Scope> {
        if let DeclKind::Scope(scope) = &mut self.unit.decls[id.0 as usize].kind { Some(scope) } else { None }
    }
}

fn name_of(entity: Entity) -> String {
    entity.get_name().unwrap_or_default()
}

fn missing_header(message: &str) -> Option<&str> {
    message.strip_prefix('\'')?.strip_suffix("' file not found")
}
