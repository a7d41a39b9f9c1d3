use std::path::{Path, PathBuf};

use carbon_semantics::{Database, Diagnostic, File, Options, Program, diagnostics};
use carbon_syntax::Dialect;

pub const OPTIONS: Options = Options { extension_builtins: true, ..Options::of_compiler(Dialect::V2026_06) };

pub struct Workspace {
    pub db: Database,
    pub files: Vec<File>,
    pub core: Vec<File>,
}

impl Workspace {
    /// The bundled Core is added unless one of the files belongs to `Core`.
    pub fn new(mut db: Database, options: Options, texts: &[(String, String)]) -> Workspace {
        let program = Program::create(&db, options);
        let create = |path: &str, text: &str| File::create(&db, program, path.to_owned(), text);
        let files: Vec<_> = texts.iter().map(|(path, text)| create(path, text)).collect();
        let has_core = texts.iter().any(|(_, text)| text.lines().any(|line| line.starts_with("package Core")));
        let bundled = if has_core { Vec::new() } else { carbon_core::files(options.dialect) };
        let core: Vec<_> = bundled.iter().map(|(path, text)| create(path, text)).collect();
        program.update_files(&mut db, [&files[..], &core[..]].concat());
        Workspace { db, files, core }
    }

    pub fn in_dialect(dialect: Dialect, text: &str) -> Workspace {
        Workspace::new(
            Database::default(),
            Options { dialect, ..OPTIONS },
            &[("main.carbon".to_owned(), text.to_owned())],
        )
    }

    pub fn diagnostics(&self, file: File) -> &[Diagnostic] {
        diagnostics(&self.db, file)
    }

    pub fn codes(&self, file: File) -> Vec<&'static str> {
        self.diagnostics(file).iter().map(|diagnostic| diagnostic.kind.code).collect()
    }
}

/// The `.carbon` files below a folder of `testdata/`, with their texts. The paths are relative to `testdata/`.
pub fn testdata(folder: &str) -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../testdata");
    let mut pending = vec![root.join(folder)];
    let mut files = Vec::new();
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "carbon") {
            files.push((path.strip_prefix(&root).unwrap().to_owned(), std::fs::read_to_string(path).unwrap()));
        }
    }
    assert!(!files.is_empty(), "testdata/{folder} has no Carbon files");
    files.sort();
    files
}

/// Runs a test that may recurse as deeply as the checker's limits allow.
pub fn with_large_stack<T: Send + 'static>(test: impl FnOnce() -> T + Send + 'static) -> T {
    let thread = std::thread::Builder::new().stack_size(256 << 20).spawn(test).unwrap();
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
