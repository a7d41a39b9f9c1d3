//! Carbon source with marks, loaded into a database with the bundled Core. The dialect is 2026-06 by default.
//!
//! - `<|>` is the cursor. Two of them enclose a selection.
//! - `// ^^^ label` marks the text above the carets, as it stands once the cursors are gone. The label is optional.
//! - `// file: name.carbon` starts another file.

use carbon_ide::{Edit, Threads};
use carbon_semantics::{Database, File, Options, Program};
use carbon_syntax::{Dialect, TextRange, TextSize};

const CURSOR: &str = "<|>";

pub struct Fixture {
    pub db: Database,
    pub files: Vec<File>,
    /// The file with the cursor, or else the first.
    pub file: File,
    cursors: Vec<TextSize>,
    marks: Vec<(File, TextRange, String)>,
}

/// One file, with its marks taken out.
#[derive(Default)]
struct Part {
    path: String,
    text: String,
    cursors: Vec<TextSize>,
    marks: Vec<(TextRange, String)>,
}

fn parts(source: &str) -> Vec<Part> {
    let mut parts = vec![Part { path: "main.carbon".to_owned(), ..Part::default() }];
    let mut line_start = TextSize::new(0);
    for line in source.trim_start_matches('\n').lines() {
        let part = parts.last_mut().unwrap();
        if let Some(path) = line.strip_prefix("// file: ") {
            parts.push(Part { path: path.to_owned(), ..Part::default() });
        } else if let Some(carets) = line.trim_start().strip_prefix("//").map(str::trim_start)
            && carets.starts_with('^')
        {
            let label = carets.trim_start_matches('^');
            let range =
                TextRange::new(TextSize::of(line) - TextSize::of(carets), TextSize::of(line) - TextSize::of(label));
            part.marks.push((range + line_start, label.trim().to_owned()));
        } else {
            line_start = TextSize::of(&part.text);
            for (index, piece) in line.split(CURSOR).enumerate() {
                if index > 0 {
                    part.cursors.push(TextSize::of(&part.text));
                }
                part.text.push_str(piece);
            }
            part.text.push('\n');
        }
    }
    parts.retain(|part| !part.text.is_empty());
    parts
}

impl Fixture {
    pub fn new(source: &str) -> Fixture {
        Fixture::in_dialect(Dialect::V2026_06, source)
    }

    pub fn in_dialect(dialect: Dialect, source: &str) -> Fixture {
        let mut db = Database::default();
        let program = Program::create(&db, Options::of_compiler(dialect));
        let parts = parts(source);
        let create = |path: &str, text: &str| File::create(&db, program, path.to_owned(), text);
        let files: Vec<_> = parts.iter().map(|part| create(&part.path, &part.text)).collect();
        let mut all = files.clone();
        all.extend(carbon_core::files(dialect).iter().map(|(path, text)| create(path, text)));
        program.update_files(&mut db, all);

        let mut fixture = Fixture { db, file: files[0], files: files.clone(), cursors: Vec::new(), marks: Vec::new() };
        for (part, file) in parts.into_iter().zip(files) {
            fixture.marks.extend(part.marks.into_iter().map(|(range, label)| (file, range, label)));
            if !part.cursors.is_empty() {
                fixture.file = file;
                fixture.cursors = part.cursors;
            }
        }
        fixture
    }

    pub fn cursor(&self) -> TextSize {
        *self.cursors.first().expect("the fixture has no cursor")
    }

    pub fn selection(&self) -> TextRange {
        TextRange::new(self.cursor(), self.cursors[self.cursors.len() - 1])
    }

    pub fn text(&self, file: File) -> &str {
        file.source(&self.db).text()
    }

    /// All of [`Fixture::file`].
    pub fn whole(&self) -> TextRange {
        TextRange::up_to(TextSize::of(self.text(self.file)))
    }

    /// Fails unless what was found is just what the carets mark, with the same labels, in any order.
    #[track_caller]
    pub fn assert_marked(&self, found: impl IntoIterator<Item = (File, TextRange, String)>) {
        assert_eq!(self.describe(found), self.describe(self.marks.clone()), "found on the left, marked on the right");
    }

    fn describe(&self, marks: impl IntoIterator<Item = (File, TextRange, String)>) -> Vec<String> {
        let describe = |(file, range, label): (File, TextRange, String)| {
            let before = &self.text(file)[..range.start().into()];
            let line = 1 + before.matches('\n').count();
            let column = before.len() - before.rfind('\n').map_or(0, |newline| newline + 1) + 1;
            format!("{}:{line}:{column} `{}` {label}", file.path(&self.db), &self.text(file)[range])
        };
        let mut lines: Vec<_> = marks.into_iter().map(describe).collect();
        lines.sort();
        lines
    }

    pub fn apply(&mut self, file: File, edits: &[Edit]) {
        let mut text = self.text(file).to_owned();
        let mut edits: Vec<_> = edits.iter().collect();
        edits.sort_by_key(|edit| edit.range.start());
        for edit in edits.into_iter().rev() {
            text.replace_range(std::ops::Range::<usize>::from(edit.range), &edit.text);
        }
        file.update_text(&mut self.db, text);
    }

    /// Fails unless the files now hold what those of `expected` do.
    #[track_caller]
    pub fn assert_texts(&self, expected: &str) {
        let texts: Vec<_> = self.files.iter().map(|&file| self.text(file)).collect();
        let expected: Vec<_> = parts(expected).into_iter().map(|part| part.text).collect();
        assert_eq!(texts, expected);
    }
}

pub struct OneThread;

impl Threads for OneThread {
    fn map_files<T: Send>(&self, db: &Database, files: &[File], work: impl Fn(&Database, File) -> T + Sync) -> Vec<T> {
        files.iter().map(|&file| work(db, file)).collect()
    }
}
