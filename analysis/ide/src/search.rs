//! Finding the references to a symbol. Only code that holds the symbol's name, in files that can reach it, is checked.

use carbon_semantics::inspect::{
    Reference, Role, Symbol, called_function, connected, dependents, implemented_by, reference_at, references_in,
    references_where,
};
use carbon_semantics::pool::{EntityId, EntityKind, View};
use carbon_semantics::{Database, Db, File, location_in, unit};
use carbon_syntax::{TextRange, TextSize};
use memchr::memmem;
use rustc_hash::FxHashMap;

use crate::tokens::{without_raw_prefix, word_at};

/// How the caller spreads work over its threads.
pub trait Threads {
    /// The results are in the files' order.
    fn map_files<T: Send>(&self, db: &Database, files: &[File], work: impl Fn(&Database, File) -> T + Sync) -> Vec<T>;
}

pub(crate) struct Search {
    origin: File,
    pub symbol: Symbol,
    pub name: String,
    /// The functions that implement or override `symbol` count as well.
    is_for_family: bool,
    /// Operators can stand for it, so its name says nothing of where it is used.
    has_operators: bool,
}

impl Search {
    /// For all that must share a name with `symbol`.
    pub(crate) fn for_family(db: &dyn Db, origin: File, symbol: Symbol) -> Search {
        let pool = db.pool();
        let name = match symbol {
            Symbol::Entity(entity) => pool.entity_name(entity),
            Symbol::Parameter { name, .. } | Symbol::StructField { name, .. } => pool.text(name),
            Symbol::Local { file, declaration } => without_raw_prefix(&file.source(db).text()[declaration]),
        };
        Search {
            origin,
            symbol: head_of_family(db, symbol),
            name: name.to_owned(),
            is_for_family: true,
            has_operators: false,
        }
    }

    /// For the uses of `symbol`. Those of a function of an impl are the calls that are known to reach it.
    pub(crate) fn for_uses(db: &dyn Db, origin: File, symbol: Symbol) -> Search {
        let family = Search::for_family(db, origin, symbol);
        match (symbol, family.symbol) {
            (Symbol::Entity(function), Symbol::Entity(head)) if is_in(db, function, EntityKind::Impl) => {
                let has_operators = head.is_in_core() && is_in(db, head, EntityKind::Interface);
                Search { symbol, is_for_family: false, has_operators, ..family }
            }
            _ => family,
        }
    }

    /// The files that can reach the symbol.
    pub(crate) fn files(&self, db: &dyn Db) -> Vec<File> {
        match self.symbol {
            Symbol::Local { file, .. } => vec![file],
            Symbol::Entity(entity) | Symbol::Parameter { owner: entity, .. } => match db.pool().key(entity).file {
                Some(file) => dependents(db, file),
                None => connected(db, self.origin),
            },
            Symbol::StructField { .. } => connected(db, self.origin),
        }
    }

    /// The references that have the symbol's name, whatever they refer to.
    pub(crate) fn namesakes_in(&self, db: &dyn Db, file: File) -> Vec<Reference> {
        let text = file.source(db).text();
        let offsets: Vec<_> =
            self.reach_in(db, file).into_iter().flat_map(|range| words_in(text, range, &self.name)).collect();
        references_where(db, file, &offsets)
    }

    /// The parts of the file that can name the symbol, in order.
    pub(crate) fn reach_in(&self, db: &dyn Db, file: File) -> Vec<TextRange> {
        let source = file.source(db);
        let whole = TextRange::up_to(TextSize::of(&**source.text()));
        match self.symbol {
            Symbol::Local { declaration, .. } => {
                vec![
                    source.body_at_file_offset(declaration.start()).map_or(whole, |index| source.bodies()[index].range),
                ]
            }
            Symbol::Parameter { owner, .. } => {
                let key = db.pool().key(owner);
                let is_home = key.file == Some(file) || key.file == unit(db, file).api;
                match key.kind {
                    EntityKind::Function
                        if words_in(source.text(), whole, db.pool().text(key.name)).next().is_some() =>
                    {
                        let parts = location_in(db, file, owner).map(|it| [Some(it.declaration), it.definition]);
                        let mut parts: Vec<_> = parts.into_iter().flatten().flatten().collect();
                        parts.dedup();
                        parts
                    }
                    EntityKind::Function => Vec::new(),
                    _ => Vec::from_iter(is_home.then_some(whole)),
                }
            }
            Symbol::Entity(_) | Symbol::StructField { .. } => vec![whole],
        }
    }

    pub(crate) fn select(&self, db: &dyn Db, mut references: Vec<Reference>) -> Vec<Reference> {
        let mut heads = FxHashMap::default();
        references.retain(|reference| match self.is_for_family {
            true => {
                *heads.entry(reference.symbol).or_insert_with(|| head_of_family(db, reference.symbol)) == self.symbol
            }
            false => resolved(db, reference) == self.symbol,
        });
        references
    }

    pub(crate) fn in_file(&self, db: &dyn Db, file: File) -> Vec<Reference> {
        let whole = TextRange::up_to(TextSize::of(&**file.source(db).text()));
        self.select(db, if self.has_operators { references_in(db, file, whole) } else { self.namesakes_in(db, file) })
    }

    pub(crate) fn everywhere(&self, db: &Database, threads: &impl Threads) -> Vec<(File, Vec<Reference>)> {
        let mut found = threads.map_files(db, &self.files(db), |db, file| (file, self.in_file(db, file)));
        found.retain(|(_, references)| !references.is_empty());
        found.sort_by_key(|&(file, _)| (file != self.origin, file.path(db)));
        found
    }
}

/// Where `word` stands as a whole word, comments and strings included.
pub(crate) fn words_in<'a>(text: &'a str, range: TextRange, word: &'a str) -> impl Iterator<Item = TextSize> + 'a {
    // An empty word would be found everywhere.
    let found = (!word.is_empty()).then(|| memmem::find_iter(text[range].as_bytes(), word)).into_iter().flatten();
    let around = found.map(move |at| word_at(text, range.start() + TextSize::new(at as u32)));
    around.filter(move |&around| without_raw_prefix(&text[around]) == word).map(TextRange::start)
}

pub(crate) fn is_in(db: &dyn Db, entity: EntityId, kind: EntityKind) -> bool {
    db.pool().key(entity).parent.is_some_and(|parent| db.pool().key(parent).kind == kind)
}

/// The function of an interface, or the first virtual function, that a function answers to. Else the symbol itself.
pub(crate) fn head_of_family(db: &dyn Db, symbol: Symbol) -> Symbol {
    match symbol {
        Symbol::Entity(entity) => Symbol::Entity(implemented_by(db, entity).unwrap_or(entity)),
        _ => symbol,
    }
}

/// What a reference comes down to: for a function of an interface, that of the impl that was chosen.
pub(crate) fn resolved(db: &dyn Db, reference: &Reference) -> Symbol {
    let is_indirect =
        |entity| db.pool().key(entity).kind == EntityKind::Thunk || is_in(db, entity, EntityKind::Interface);
    match reference.symbol {
        Symbol::Entity(entity) if is_indirect(entity) => callee(db, reference).map_or(reference.symbol, Symbol::Entity),
        symbol => symbol,
    }
}

/// The function that a name or operator stands for, through aliases and impls.
pub(crate) fn callee(db: &dyn Db, reference: &Reference) -> Option<EntityId> {
    match db.pool().view(reference.meaning.ty) {
        View::TypeOf { named } => called_function(db, named),
        _ => None,
    }
}

fn search_at(db: &dyn Db, file: File, offset: TextSize) -> Option<Search> {
    let reference = reference_at(db, file, offset)?;
    let symbol = if reference.role == Role::Implied { resolved(db, &reference) } else { reference.symbol };
    Some(Search::for_uses(db, file, symbol))
}

/// The references to the symbol at `offset`, by file.
pub fn references(db: &Database, threads: &impl Threads, file: File, offset: TextSize) -> Vec<(File, Vec<Reference>)> {
    search_at(db, file, offset).map_or_else(Vec::new, |search| search.everywhere(db, threads))
}

/// Those that spell its name, in the same file.
pub fn references_in_file(db: &dyn Db, file: File, offset: TextSize) -> Vec<Reference> {
    search_at(db, file, offset).map_or_else(Vec::new, |search| search.select(db, search.namesakes_in(db, file)))
}
