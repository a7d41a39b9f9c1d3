//! Carbon as C++ sees it: the namespace `Carbon`.
//!
//! The compiler fills that on demand. libclang has no hook for it, so what some C++ can name is declared ahead of it.
//! Each declaration has a guard, because a question and several fragments may bring the same.

mod classes;
mod functions;

use std::hash::BuildHasher;

use carbon_cpp::{Class, Type};
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::Mentions;
use super::types::export;
use crate::base::cpp::Exports;
use crate::base::entity::{Member, VariableKind};
use crate::base::pool::{EntityId, EntityKind, Head, Pool, Val};
use crate::check::solver::Solver;

/// Those that Carbon allows as names.
const KEYWORDS: &str = "alignas alignof asm auto bitand bitor bool case catch char char16_t char32_t char8_t class \
    compl concept const const_cast consteval constexpr constinit decltype default delete do double dynamic_cast enum \
    explicit export extern float friend goto inline int long mutable namespace new noexcept not_eq nullptr operator \
    private protected public register reinterpret_cast requires short signed sizeof static static_assert static_cast \
    struct switch template this thread_local throw try typedef typeid typename typeof union unsigned using virtual \
    void volatile wchar_t xor";

/// A generic type can contain ever larger ones.
const MAX_DEPTH: u32 = 100;

pub(crate) struct Exporter<'s, 'a> {
    solver: &'s mut Solver<'a>,
    text: String,
    exports: Exports,
    /// The types whose definitions are written, or are being written.
    defined: FxHashSet<Val>,
    depth: u32,
}

impl<'s, 'a> Exporter<'s, 'a> {
    pub(crate) fn new(solver: &'s mut Solver<'a>) -> Self {
        Exporter { solver, text: String::new(), exports: Exports::default(), defined: FxHashSet::default(), depth: 0 }
    }

    /// The C++, and what it declares.
    pub(crate) fn finish(mut self) -> (String, Exports) {
        let mut next = 0;
        while let Some(&class) = self.exports.classes.get(next) {
            self.define(class);
            next += 1;
        }
        (self.text, self.exports)
    }

    /// Declares a class. It is defined at the end, unless something needs that sooner.
    pub(super) fn add_class(&mut self, class: Val) {
        if !self.exports.classes.contains(&class) {
            self.exports.classes.push(class);
            let path = path_of(self.solver.pool, class);
            self.text += &in_namespace(&path, |name| format!("struct {name};"));
        }
    }

    /// Declares what the file's package has of the words in some C++.
    pub(crate) fn add_names_in(&mut self, code: &str) {
        let mut words: Vec<_> =
            code.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|it| is_name(it)).collect();
        words.sort_unstable();
        words.dedup();
        let mut pending = vec![(self.solver.unit.root, vec!["Carbon".to_owned()])];
        while let Some((scope, outer)) = pending.pop() {
            for &word in &words {
                let Some(member) = self.solver.own_member(scope, self.solver.pool.name(word)) else { continue };
                let path = [&outer[..], &[word.to_owned()]].concat();
                match *self.solver.pool.head(member.value) {
                    Head::Namespace(inner) if inner == member.entity && !inner.is_cpp() => {
                        self.text += &in_namespace(&path, |name| format!("namespace {name} {{}}"));
                        pending.push((inner, path));
                    }
                    _ => self.add_member(member, &path),
                }
            }
        }
    }

    fn add_member(&mut self, member: Member, path: &[String]) {
        let pool = self.solver.pool;
        let declaration = match *pool.head(member.value) {
            Head::Function(function) if function != member.entity && !function.is_cpp() => {
                let own = path_of(pool, member.value);
                self.add_member(Member { entity: function, ..member }, &own);
                let is_declared = self.function(member.value, &own).is_some();
                is_declared.then(|| format!("constexpr auto& {} = ::{};", path[path.len() - 1], own.join("::")))
            }
            Head::Function(_) => self.function(member.value, path).map(|it| it.declaration),
            Head::Global(global) if !global.is_cpp() => {
                self.variable(global, member.ty, path).map(|it| format!("extern {it}"))
            }
            Head::Namespace(inner)
                if inner.is_cpp()
                    && let Some(scope) = crate::base::cpp::scope_of(pool, inner) =>
            {
                Some(format!("namespace {} = {};", path[path.len() - 1], scope.qualifier()))
            }
            // `alias Short = Geometry;`
            Head::Namespace(inner) if pool.key(inner).parent.is_some() && !inner.is_cpp() => {
                let own = path_of(pool, member.value);
                self.text += &in_namespace(&own, |name| format!("namespace {name} {{}}"));
                Some(format!("namespace {} = ::{};", path[path.len() - 1], own.join("::")))
            }
            _ if pool.is_type_of_types(member.ty) => self.spell(member.value).and_then(|ty| {
                let is_itself = ty.spelling() == format!("::{}", path.join("::"));
                (!is_itself).then(|| format!("using {} = {};", path[path.len() - 1], ty.spelling()))
            }),
            _ => None,
        };
        if let Some(declaration) = declaration {
            self.text += &guarded(&path.join("::"), &in_namespace(path, |_| declaration));
        }
    }

    /// Its declaration, after `extern` or `static`.
    fn variable(&mut self, global: EntityId, ty: Val, path: &[String]) -> Option<String> {
        self.solver.variable(global).filter(|variable| variable.kind == VariableKind::Storage)?;
        let (ty, symbol) = (self.spell(ty)?.spelling(), format!("__carbon_symbol_{}", hash(&path.join("::"))));
        self.exports.variables.push((symbol.clone(), global));
        Some(format!("{ty} {} __CARBON_IF_CODE(__asm__({symbol}));", path.last()?))
    }

    /// The C++ type for a Carbon type, whose classes are then declared.
    fn spell(&mut self, ty: Val) -> Option<Type> {
        let mut mentions = Mentions::default();
        if [Val::FLOAT_LITERAL, Val::CHAR_LITERAL].contains(&ty) {
            return None;
        }
        let written = export(self.solver, ty, &mut mentions)?;
        mentions.0.into_iter().for_each(|class| self.add_class(class));
        Some(written)
    }

    fn define(&mut self, ty: Val) {
        if self.depth < MAX_DEPTH && self.defined.insert(ty) {
            // What fails in its fields has been reported at its definition.
            let mark = self.solver.reports.mark();
            self.depth += 1;
            self.define_class(ty);
            self.depth -= 1;
            self.solver.reports.take_since(mark);
        }
    }
}

/// How C++ knows a Carbon class.
pub(super) fn exported_class(pool: &Pool, class: Val) -> Class {
    let path = path_of(pool, class);
    let name = path.last().cloned().unwrap_or_default();
    Class { spelling: format!("::{}", path.join("::")), name, shown: pool.show(class), is_enum: false }
}

/// The names that lead to a type, from `Carbon` on. One that is not directly in a namespace of the main package, or
/// that has arguments, gets a name of its own making, and is reached through an alias.
pub(super) fn path_of(pool: &Pool, ty: Val) -> Vec<String> {
    let entity = if pool.operands(ty).is_empty() { pool.head(ty).entity() } else { None };
    let mut scopes: Vec<_> = entity.into_iter().flat_map(|it| std::iter::once(it).chain(pool.ancestors(it))).collect();
    let package = scopes.pop().map(|package| pool.entity_name(package));
    let is_plain = |&scope: &EntityId| {
        let key = pool.key(scope);
        (Some(scope) == entity || key.kind == EntityKind::Namespace)
            && key.disambiguator == 0
            && is_name(pool.text(key.name))
    };
    let own: Vec<_> = match package {
        Some("Main") if scopes.iter().all(is_plain) => {
            scopes.iter().rev().map(|&it| pool.entity_name(it).to_owned()).collect()
        }
        _ => {
            let name = entity.map(|it| pool.entity_name(it)).filter(|name| is_name(name)).unwrap_or("Type");
            vec![format!("{name}_{}", hash(&pool.spell_out(ty)))]
        }
    };
    [vec!["Carbon".to_owned()], own].concat()
}

fn is_name(word: &str) -> bool {
    word.starts_with(|it: char| it.is_alphabetic() || it == '_') && !KEYWORDS.split(' ').any(|keyword| keyword == word)
}

/// It is the same in every run.
pub(super) fn hash(text: &str) -> String {
    format!("{:016x}", FxBuildHasher.hash_one(text))
}

/// A declaration of the last name of a path, inside the namespaces before it.
fn in_namespace(path: &[String], declare: impl FnOnce(&str) -> String) -> String {
    let Some((name, scopes)) = path.split_last() else { return String::new() };
    let opening: String = scopes.iter().map(|scope| format!("namespace {scope} {{ ")).collect();
    format!("{opening}{}{}\n", declare(name), " }".repeat(scopes.len()))
}

/// Code that counts only where it first stands.
fn guarded(key: &str, code: &str) -> String {
    let guard = format!("__carbon_has_{}", hash(key));
    format!("#ifndef {guard}\n#define {guard}\n{code}#endif\n")
}
