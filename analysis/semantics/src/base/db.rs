//! The database and its inputs.

use std::sync::Arc;

use carbon_syntax::{Dialect, Header, Outline, Source, parse_header};
use salsa::{Durability, Setter};

use crate::base::pool::Pool;

// A change revalidates only what depends on inputs of its own durability or a lower one.
/// Closed files, and what the whole program has in common.
const LASTING: Durability = Durability::HIGH;
/// An open file, but for the bodies that have been typed in.
const OPEN: Durability = Durability::MEDIUM;
const TYPED: Durability = Durability::LOW;

/// What the queries run on.
#[salsa::db]
pub trait Db: salsa::Database {
    /// Holds every name, entity, type and constant that the queries have made.
    fn pool(&self) -> &Pool;
}

/// A clone is a snapshot for one more thread. A write cancels the snapshots, and waits until all are dropped.
#[salsa::db]
#[derive(Clone, Default)]
pub struct Database {
    storage: salsa::Storage<Self>,
    pool: Arc<Pool>,
}

impl Database {
    /// A database that tells `observer` of each query that it runs.
    pub fn observed(observer: impl Fn(salsa::DatabaseKeyIndex) + Send + Sync + 'static) -> Database {
        let storage = salsa::Storage::new(Some(Box::new(move |event| {
            if let salsa::EventKind::WillExecute { database_key } = event.kind {
                observer(database_key);
            }
        })));
        Database { storage, pool: Arc::default() }
    }
}

#[salsa::db]
impl salsa::Database for Database {}

#[salsa::db]
impl Db for Database {
    fn pool(&self) -> &Pool {
        &self.pool
    }
}

/// What applies to all the files of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// The version of the language.
    pub dialect: Dialect,
    /// Files outside the `Core` package import its prelude without saying so.
    pub import_prelude: bool,
    /// The files are exactly one program, as for the compiler. Otherwise they are a workspace, which may hold several
    /// programs: an import takes the nearest of the files that declare its library.
    pub whole_program: bool,
    /// The files may declare the builtins that the official compiler lacks.
    pub extension_builtins: bool,
}

impl Options {
    /// As for `carbon compile`.
    pub const fn of_compiler(dialect: Dialect) -> Options {
        Options { dialect, import_prelude: true, whole_program: true, extension_builtins: false }
    }
}

/// Files that can import each other, those of their `Core` included.
#[salsa::input(debug)]
pub struct Program {
    /// In the order that decides between two that declare one library.
    #[returns(deref)]
    pub files: Vec<File>,
    /// As they were last set.
    #[returns(copy)]
    pub options: Options,
    #[default]
    pub(crate) cpp_reader: CppReader,
    /// What its C++ is read with, beside the disk and the flags of its project.
    #[default]
    pub cpp_overlay: carbon_cpp::Overlay,
}

#[derive(Clone, Default)]
pub struct CppReader(pub(crate) Option<Arc<dyn carbon_cpp::Reader>>);

impl std::fmt::Debug for CppReader {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("CppReader")
    }
}

impl Program {
    /// Makes one with no files.
    pub fn create(db: &dyn Db, options: Options) -> Program {
        Program::builder(Vec::new(), options).durability(LASTING).new(db)
    }

    /// Where a library is declared twice in a whole program, the earlier file wins.
    pub fn update_files(self, db: &mut dyn Db, files: Vec<File>) {
        if self.files(db) != files {
            self.set_files(db).to(files);
        }
    }

    /// Without one, all that comes from C++ is unknown. Call it again when its answers have changed.
    pub fn read_cpp_with(self, db: &mut dyn Db, reader: Arc<dyn carbon_cpp::Reader>) {
        self.set_cpp_reader(db).to(CppReader(Some(reader)));
    }

    /// Its C++ is read again only if this differs.
    pub fn update_cpp_overlay(self, db: &mut dyn Db, overlay: carbon_cpp::Overlay) {
        if *self.cpp_overlay(db) != overlay {
            self.set_cpp_overlay(db).to(overlay);
        }
    }

    /// Changes the options, unless they are the same.
    pub fn update_options(self, db: &mut dyn Db, options: Options) {
        if self.options(db) != options {
            self.set_options(db).to(options);
        }
    }
}

/// One Carbon file, or one part of a split test.
#[salsa::input]
pub struct File {
    /// The program that it belongs to.
    #[returns(copy)]
    pub program: Program,
    /// With `/` between folders. Libraries are found by their declarations, so this only has to have the right ending.
    #[returns(deref)]
    pub path: String,
    /// Its text, with what has been parsed of it.
    pub source: Source,
    /// An earlier version with the same outline. All but the `typed_bodies` is read from it, out of a keystroke's reach.
    pub(crate) settled: Source,
    /// The bodies in which an open file may differ from its `settled` version, by their indices.
    #[default]
    #[returns(deref)]
    pub(crate) typed_bodies: Vec<usize>,
    /// An input of its own, so that typing further down doesn't touch the import graph.
    pub(crate) header: Header,
    /// It is being edited. Other code then reads its declarations through small queries, which cost more at first and
    /// save work after each change.
    #[returns(copy)]
    pub is_open: bool,
    /// Only an editor still has it, so it provides no library.
    #[default]
    #[returns(copy)]
    pub is_deleted: bool,
}

impl std::fmt::Debug for File {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "File({:?})", salsa::plumbing::AsId::as_id(self))
    }
}

impl File {
    /// Makes a closed file. It takes part in the program once [`Program::update_files`] lists it.
    pub fn create(db: &dyn Db, program: Program, path: String, text: impl Into<Arc<str>>) -> File {
        let source = Source::new(text);
        let header = parse_header(source.text());
        File::of_source(db, program, path, source, header)
    }

    /// The same for a text that other files may share, with all that gets parsed of it.
    pub fn of_source(db: &dyn Db, program: Program, path: String, source: Source, header: Header) -> File {
        File::builder(program, path, source.clone(), source, header, false).durability(LASTING).new(db)
    }

    /// Makes a file like `original`, which is of another database. What has been parsed of it is shared, if it can be.
    pub fn copy(db: &dyn Db, program: Program, (from, original): (&dyn Db, File), text: Arc<str>) -> File {
        let source = original.source(from).with_text(text);
        let header = original.header(from).clone();
        let copy = File::builder(program, original.path(from).to_owned(), source.clone(), source, header, false);
        copy.is_deleted(original.is_deleted(from)).new(db)
    }

    /// Changes the text, unless it is the same.
    pub fn update_text(self, db: &mut dyn Db, text: impl Into<Arc<str>>) {
        let text = text.into();
        if *self.source(db).text() != text {
            let header = parse_header(&text);
            self.update_text_and_header(db, text, header);
        }
    }

    /// For a file whose header is not just what its text says, as when a placeholder stands for its library's name.
    pub fn update_text_and_header(self, db: &mut dyn Db, text: Arc<str>, header: Header) {
        if *self.header(db) != header {
            self.set_header(db).to(header);
        }
        if *self.source(db).text() != text {
            let source = self.source(db).with_text(text);
            let is_open = self.is_open(db);
            match source.edited_body().filter(|_| is_open) {
                Some(body) if self.typed_bodies(db).contains(&body) => {}
                Some(body) => {
                    let typed = [self.typed_bodies(db), &[body]].concat();
                    self.set_typed_bodies(db).to(typed);
                }
                None => self.settle(db, &source, is_open),
            }
            self.set_source(db).to(source);
        }
    }

    fn settle(self, db: &mut dyn Db, source: &Source, is_open: bool) {
        let (of_settled, of_typed) = if is_open { (OPEN, TYPED) } else { (LASTING, LASTING) };
        self.set_settled(db).with_durability(of_settled).to(source.clone());
        self.set_typed_bodies(db).with_durability(of_typed).to(Vec::new());
    }

    /// Says whether the file has left the disk.
    pub fn update_is_deleted(self, db: &mut dyn Db, is_deleted: bool) {
        if self.is_deleted(db) != is_deleted {
            self.set_is_deleted(db).to(is_deleted);
        }
    }

    /// Says whether an editor has the file.
    pub fn update_is_open(self, db: &mut dyn Db, is_open: bool) {
        if self.is_open(db) != is_open {
            let source = self.source(db).clone();
            self.settle(db, &source, is_open);
            self.set_source(db).with_durability(if is_open { TYPED } else { LASTING }).to(source);
            self.set_is_open(db).to(is_open);
        }
    }
}

/// An edit inside a body leaves this equal, which is what spares the declaration pass.
#[salsa::tracked]
pub(crate) fn outline(db: &dyn Db, file: File) -> Outline {
    file.settled(db).outline().clone()
}
