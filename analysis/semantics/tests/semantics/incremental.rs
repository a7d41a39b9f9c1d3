//! Which queries an edit reruns, and that their results are those of a fresh database.

use std::sync::{Arc, Mutex};

use carbon_semantics::salsa::plumbing::FromId;
use carbon_semantics::salsa::{Database as _, DatabaseKeyIndex};
use carbon_semantics::{Database, File, Instantiator};

use crate::workspace::{OPTIONS, Workspace, testdata, with_large_stack};

const PROGRAM: &str = "\
class Counter {
  fn Get(self) -> i32 { return self.count; }
  var count: i32;
}

fn Double(n: i32) -> i32 { return n * 2; }

fn Quadruple(n: i32) -> i32 { return Double(Double(n)); }

fn Read(counter: Counter) -> i32 { return counter.Get() + 1; }
";

/// A workspace of one file, and the queries that it has run.
fn observed(text: &str) -> (Workspace, Arc<Mutex<Vec<DatabaseKeyIndex>>>) {
    let log = Arc::new(Mutex::new(Vec::new()));
    let observed = log.clone();
    let db = Database::observed(move |query| observed.lock().unwrap().push(query));
    (Workspace::new(db, OPTIONS, &[("main.carbon".to_owned(), text.to_owned())]), log)
}

#[test]
fn a_program_declares_only_the_impls_of_core_that_it_looks_up() {
    let runs = |text: &str| {
        let (workspace, log) = observed(text);
        assert_eq!(workspace.diagnostics(workspace.files[0]), []);
        let log = log.lock().unwrap();
        let names =
            Vec::from_iter(log.iter().map(|query| workspace.db.ingredient_debug_name(query.ingredient_index())));
        ["lazy_impl", "complete_declarations"].map(|wanted| names.iter().filter(|name| *name == wanted).count())
    };
    let [for_sum, complete] = runs("fn F(a: i32) -> i32 { return a + a; }");
    assert!((1..20).contains(&for_sum) && complete == 0, "{for_sum}, {complete}");
    assert!(runs("fn F(a: i32) -> i32 { return (a + a) ^ a; }")[0] > for_sum);
}

#[test]
fn a_program_checks_only_the_files_of_core_that_it_needs() {
    let checked = |text: &str| {
        let (workspace, log) = observed(text);
        let (db, file) = (&workspace.db, workspace.files[0]);
        assert_eq!(workspace.diagnostics(file), []);
        let log = log.lock().unwrap();
        let passes =
            log.iter().filter(|query| db.ingredient_debug_name(query.ingredient_index()) == "needed_declarations");
        let paths: Vec<_> = passes.map(|query| File::from_id(query.key_index()).path(db).to_owned()).collect();
        ["types/int", "types/uint", "types/float", "cpp/int"]
            .map(|name| paths.iter().any(|it| it.ends_with(&format!("{name}.carbon"))))
    };
    assert_eq!(checked(PROGRAM), [true, false, false, false]);
    assert_eq!(checked("fn F(a: array(i32, 2)) { for (unused n: i32 in a) {} }"), [true, false, false, false]);
    assert_eq!(checked("import Core library \"io\";\nfn F() { Core.Print(1); }"), [true, true, false, false]);
    assert_eq!(checked("fn F(a: Core.CppCompat.Long32);"), [true, true, false, true]);
}

/// How often the declaration pass and the check of a body run after `from` is replaced by `to`, and the codes then.
fn reruns(from: &str, to: &str) -> (usize, usize, Vec<&'static str>) {
    let (mut workspace, log) = observed(PROGRAM);
    let file = workspace.files[0];
    file.update_is_open(&mut workspace.db, true);
    assert_eq!(workspace.diagnostics(file), []);
    log.lock().unwrap().clear();

    assert!(PROGRAM.contains(from));
    file.update_text(&mut workspace.db, PROGRAM.replacen(from, to, 1));
    let codes = workspace.codes(file);
    let log = log.lock().unwrap();
    let runs = |name: &str| {
        log.iter().filter(|query| workspace.db.ingredient_debug_name(query.ingredient_index()) == name).count()
    };
    (runs("needed_declarations"), runs("check_body"), codes)
}

#[test]
fn an_edit_in_a_body_reruns_that_body_alone() {
    assert_eq!(reruns("n * 2", "n * 2 + missing"), (0, 1, vec!["NameNotFound"]));
    assert_eq!(reruns("self.count", "self.count + 100"), (0, 1, vec![]));
}

#[test]
fn a_changed_signature_reruns_its_function_and_the_callers() {
    assert_eq!(reruns("Double(n: i32) -> i32", "Double(n: i16) -> i16"), (1, 2, vec!["ConversionFailure"]));
}

#[test]
fn a_new_declaration_reruns_no_other_body() {
    assert_eq!(reruns("class Counter", "// A comment.\nfn First() {}\nclass Counter"), (1, 1, vec![]));
}

#[test]
fn an_initializer_is_checked_again_only_when_it_changes() {
    let rows: String = (0..400).map(|row| format!("(-{row}, {row}.5, \"{row}\"), ")).collect();
    let table = format!("array((i16, f32, str), 401) = ({rows}(7, 16777217.0, \"\"));");
    let text = format!("var first: i32 = 1;\nfn F(a: i32);\nvar a: {table}\nlet b: {table}\nvar last: i32 = first;\n");
    let (mut workspace, log) = observed(&text);
    let file = workspace.files[0];
    file.update_is_open(&mut workspace.db, true);
    assert_eq!(workspace.codes(file), ["excess-digits"; 2]);
    for (text, runs) in [
        (text.replace("F(a: i32)", "F(longer: i64)"), 0),
        (text.replace("= 1;", "= 1 + 2;"), 1),
        (text.clone(), 1),
        (text.replacen("(7, 1", "(70000, 1", 1), 1),
        (text.replacen("(7, 1", "(first, 1", 1), 1),
    ] {
        log.lock().unwrap().clear();
        file.update_text(&mut workspace.db, &*text);
        // A closed file takes no short cut.
        let (closed, _) = observed(&text);
        assert_eq!(portable(&workspace, file), portable(&closed, closed.files[0]));
        let [ir, closed_ir] = [&workspace, &closed].map(|it| {
            let debug = format!("{:?}", Instantiator::new(&it.db, it.files[0]).initializer().body());
            // Ids differ between databases.
            let parts = debug.split("Val(").flat_map(|part| part.split("EntityId("));
            parts.map(|part| part.trim_start_matches(char::is_numeric)).collect::<String>()
        });
        assert!(ir == closed_ir);
        let is_initializer = |query: &&DatabaseKeyIndex| {
            workspace.db.ingredient_debug_name(query.ingredient_index()) == "checked_initializer"
        };
        assert_eq!(log.lock().unwrap().iter().filter(is_initializer).count(), runs);
    }
}

#[test]
fn a_message_does_not_depend_on_what_was_checked_before() {
    let text = "class C {}\nfn F(unused T:! Core.Copy & Core.BitComplement) {}\nfn G() { F(C); }\n";
    let after = |earlier: &str| {
        let (mut workspace, _) = observed(&format!("alias A = Core.{earlier};"));
        let file = workspace.files[0];
        assert_eq!(workspace.diagnostics(file), []);
        file.update_text(&mut workspace.db, text);
        portable(&workspace, file)
    };
    assert_eq!(after("Copy"), after("BitComplement"));
}

#[test]
fn an_initializer_does_not_see_an_unreadable_declaration_below_it() {
    let (mut workspace, _) = observed("let a: i32 = later;\nlater += 1;\nlet b: i32 = later;\n");
    let file = workspace.files[0];
    assert_eq!(workspace.codes(file), ["NameNotFound", "UnrecognizedDecl"]);
    file.update_is_open(&mut workspace.db, true);
    assert_eq!(workspace.codes(file), ["NameNotFound", "UnrecognizedDecl"]);
}

#[test]
fn typing_reads_only_the_bodies_that_have_been_typed_in() {
    let (mut workspace, log) = observed(PROGRAM);
    let file = workspace.files[0];
    file.update_is_open(&mut workspace.db, true);
    assert_eq!(workspace.diagnostics(file), []);
    let mut text = PROGRAM.to_owned();
    for (from, to, bodies_read, codes) in [
        ("n * 2", "n * m", 1, &["NameNotFound"][..]),
        ("n * m", "n * 3", 1, &[]),
        ("+ 1", "+ k", 2, &["NameNotFound"]),
        ("+ k", "+ 2", 2, &[]),
    ] {
        log.lock().unwrap().clear();
        text = text.replace(from, to);
        file.update_text(&mut workspace.db, &*text);
        assert_eq!(workspace.codes(file), codes);
        let log = log.lock().unwrap();
        let is_read = |query: &&DatabaseKeyIndex| {
            workspace.db.ingredient_debug_name(query.ingredient_index()) == "open_body_input"
        };
        assert_eq!(log.iter().filter(is_read).count(), bodies_read, "{to}");
    }
}

/// The diagnostics with paths in place of files, so that those of two databases can be compared.
fn portable(workspace: &Workspace, file: File) -> Vec<String> {
    let show = |diagnostic: &carbon_semantics::Diagnostic| {
        let labels: Vec<_> =
            diagnostic.labels.iter().map(|it| (it.file.path(&workspace.db), it.range, &it.text)).collect();
        format!(
            "{} {:?} {} {:?} {labels:?}",
            diagnostic.kind.code, diagnostic.range, diagnostic.message, diagnostic.notes
        )
    };
    workspace.diagnostics(file).iter().map(show).collect()
}

fn edited(text: &str, random: &mut fastrand::Rng) -> String {
    const SNIPPETS: &[&str] =
        &["{", "}", "(", ";", " ", "x", "1", "i64", "\"", "// ", "\n", "private ", "fn F() {}\n", "class C;\n"];
    let mut lines: Vec<String> = text.split_inclusive('\n').map(str::to_owned).collect();
    let (at, other) = (random.usize(..lines.len()), random.usize(..lines.len()));
    let mut words: Vec<_> = lines[at].split_inclusive(|it: char| !it.is_alphanumeric()).collect();
    let word = random.usize(..words.len());
    match random.u8(..6) {
        0 if lines.len() > 1 => _ = lines.remove(at),
        1 => lines.insert(at, lines[other].clone()),
        2 => lines.swap(at, other),
        choice => {
            let others: Vec<_> = lines[other].split_inclusive(|it: char| !it.is_alphanumeric()).collect();
            match choice {
                3 => words[word] = " ",
                4 => words[word] = random.choice(others).unwrap(),
                _ => words.insert(word, random.choice(SNIPPETS).unwrap()),
            }
            lines[at] = words.concat();
        }
    }
    lines.concat()
}

/// `EDIT_ROUNDS` makes it run for longer.
#[test]
fn after_random_edits_the_diagnostics_are_those_of_a_fresh_database() {
    with_large_stack(|| {
        let rounds = std::env::var("EDIT_ROUNDS").map_or(15, |rounds| rounds.parse().unwrap());
        let files = testdata("programs");
        for (program, seed) in files.chunk_by(|a, b| a.0.parent() == b.0.parent()).zip(1..) {
            let name = |path: &std::path::Path| path.file_name().unwrap().display().to_string();
            let originals: Vec<_> = program.iter().map(|(path, text)| (name(path), text.clone())).collect();
            let (mut texts, mut random) = (originals.clone(), fastrand::Rng::with_seed(seed));
            let mut kept = Workspace::new(Database::default(), OPTIONS, &texts);
            assert!(
                // One of the programs is about the order of evaluation.
                kept.files.iter().all(|&file| kept.codes(file).iter().all(|&code| code == "order-dependent")),
                "{:?} is not clean",
                program[0].0
            );
            for round in 0..rounds {
                let index = random.usize(..texts.len());
                texts[index].1 =
                    if random.u8(..4) == 0 { originals[index].1.clone() } else { edited(&texts[index].1, &mut random) };
                kept.files[index].update_is_open(&mut kept.db, random.u8(..8) > 0);
                kept.files[index].update_text(&mut kept.db, texts[index].1.as_str());
                let fresh = Workspace::new(Database::default(), OPTIONS, &texts);
                for (&old, &new) in kept.files.iter().zip(&fresh.files) {
                    assert_eq!(
                        portable(&kept, old),
                        portable(&fresh, new),
                        "seed {seed}, round {round}:\n{}",
                        texts[index].1
                    );
                }
            }
        }
    });
}
