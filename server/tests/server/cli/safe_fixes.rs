//! What `check --fix` writes keeps the meaning, the intent and every comment.

use std::fs;

use fastrand::Rng;

use crate::support::{Folder, demo, number, require_worker};

#[track_caller]
fn check(before: &str, after: &str) {
    let folder = Folder::with(&[("a.carbon", before)]);
    folder.run(&["check", "--fix"]);
    assert_eq!(folder.read("a.carbon"), after);
}

#[track_caller]
fn check_unchanged(text: &str) {
    check(text, text);
}

#[test]
fn a_name_of_the_users_own_is_not_taken_for_an_old_one() {
    check("fn F(s: String, generic T: Type);\n", "fn F(s: str, generic T: type);\n");
    for text in [
        "fn F(s: String);\nclass String {}\n",
        "class A { var t: Type*; }\nchoice Type { One }\n",
        "class A { fn F(s: String); class String {} }\n",
        "namespace N;\nclass N.String {}\nfn F(s: String);\n",
        "fn F() { String; let unused String: i32 = 1; }\n",
        "import Missing;\nfn F(s: String);\n",
        "import Cpp inline \"enum Type { One };\";\nfn F(t: Type);\n",
    ] {
        check_unchanged(text);
    }
    let user = "fn F(s: String);\n";
    for (import, packaging) in [("", "library \"text\";"), ("import Text;\n", "package Text;"), ("", "package Text;")] {
        let (main, library) = (format!("{import}{user}"), format!("{packaging}\nclass String {{}}\n"));
        let folder = Folder::with(&[("a.carbon", &main), ("text.carbon", &library)]);
        assert_eq!(folder.check(&["--fix", "a.carbon"]).len(), 1);
        assert_eq!(folder.read("a.carbon"), main);
    }
    check_unchanged("let b: bool = bool();\n");
}

#[test]
fn a_binding_is_not_marked_unused_because_of_a_typo() {
    check_unchanged("fn F(count: i32) -> i32 { return cuont; }\n");
}

#[test]
fn only_the_uses_of_an_old_receiver_change() {
    let class = |method: &str| format!("class C {{\n  var n: i32;\n  {method}\n}}\n");
    for (before, after) in [
        (
            "fn F[me: Self]() -> i32 { if (me.n > 0) { let me: i32 = 1; return me; } return me.n; }",
            "fn F(self) -> i32 { if (self.n > 0) { let me: i32 = 1; return me; } return self.n; }",
        ),
        (
            "fn F[addr me: Self*](p: C*) { me->n = 1; var (me: C*, m: i32) = (p, 2); me->n = m; }",
            "fn F(ref self, p: C*) { self.n = 1; var (me: C*, m: i32) = (p, 2); me->n = m; }",
        ),
        ("fn F[addr self: Self*]() -> i32 { return(*self).n; }", "fn F(ref self) -> i32 { return(self).n; }"),
    ] {
        check(&class(before), &class(after));
    }
    check_unchanged(&class("fn F[me: Self](a: array(i32, 2)) { me.n; for (me: i32 in a) { me; } }"));
}

#[test]
fn a_fix_does_not_go_ahead_of_code_that_could_not_be_read() {
    check_unchanged("class C { fn F[me: Self]() { me; let = me; } }\n");
    check_unchanged("fn F(n: i32) {\n  // Hides the next line.\r  n;\n}\n");
    check_unchanged("fn F(n: i32, m: i32) { match (n) { default => { m; } } }\n");
}

#[test]
fn comments_move_with_the_receiver_or_stay_with_their_parameter() {
    check(
        "class C { fn F[\n  // Mine.\n  self: Self](n: i32); }\n",
        "class C { fn F(\n    // Mine.\n    self, n: i32); }\n",
    );
    check(
        "class C { fn F[self: Self,\n  // Any.\n  T: type](\n  // One.\n  x: T); }\n",
        "class C { fn F[\n  // Any.\n  T: type](self,\n  // One.\n  x: T); }\n",
    );
    check_unchanged("alias A = Core.IntLiteral(\n  // Why.\n);\n");
}

#[test]
fn a_file_is_moved_to_another_dialect_only_on_request() {
    let june = "class A(T:! type);\n";
    for nightly in ["class B(T: type);\n", "class B(T: type, U: type);\n"] {
        let folder = Folder::with(&[("june.carbon", june), ("nightly.carbon", nightly)]);
        let run = folder.run(&["check", "--fix"]);
        assert!(
            run.status == 1 && run.stdout.contains("needs `--language`") && !run.stderr.contains("mend"),
            "{run:#?}"
        );
        assert_eq!(folder.read("june.carbon"), june);
        folder.run(&["check", "--fix", "--language=nightly"]).success();
        assert_eq!(folder.read("june.carbon"), "class A(T: type);\n");
    }
    check_unchanged("class A(T:! type); // Which?\n");
    check("class A(T:! type, U: type, V: type);\n", "class A(T: type, U: type, V: type);\n");
    let names_a_keyword = "fn F() -> i32 { let runtime: i32 = 1; return runtime; }\n";
    assert_eq!(Folder::with(&[("a.carbon", names_a_keyword)]).check(&[]), [""; 0]);
}

#[test]
fn a_number_is_never_rewritten_and_its_warning_is_true() {
    let text = "alias Real = f32;\nlet pi: Real = 3.14159265358979;\nlet tiny: f32 = 1.0e-50;\n\
        let large: f16 = 65519.0;\nlet odd: f32 = 16_777_217 as f32;\nlet faint: f32 = 1.2345678e-40;\n\
        fn F() -> f16 { let most: f16 = 65504.0; return most + most; }\n";
    check_unchanged(text);
    let items = Folder::with(&[("a.carbon", text)]).run(&["check", "--format=json", "--warn=excess-digits"]).json();
    assert!(items.iter().all(|item| item["fix"].is_null()));
    let endings = [
        "it holds 3.1415927410125732421875",
        "becomes zero",
        "it holds 65504.0",
        "becomes 16777216",
        "it holds about 1.23457197",
        "`65504.0 + 65504.0` is infinity",
    ];
    assert_eq!(items.len(), endings.len(), "{items:#?}");
    for (item, ending) in items.iter().zip(endings) {
        assert!(item["message"].as_str().unwrap().contains(ending), "{item}");
    }
}

/// Today's spellings, each with one that `--fix` turns back into it.
const OLDER: [(&str, &str); 9] = [
    ("(self)", "[self: Self]()"),
    ("(self, ", "[ self: Self ]( "),
    ("(ref self)", "[ref self: Self] ()"),
    ("(ref self, ", "[ ref self: Self]("),
    ("override fn", "impl fn"),
    (": str", ": String"),
    (":! type", ":! Type"),
    (".Self impls ", ".Self is "),
    ("var unused ", "var "),
];

fn aged(text: &str, random: &mut Rng) -> String {
    // A declaration and its definition must stay alike, so a spelling changes in all of a file or in none of it.
    let chosen: Vec<_> = OLDER.into_iter().filter(|_| random.bool()).collect();
    let age = |line: &str| {
        let (head, rest) = line.split_at(line.find('{').unwrap_or(line.len()));
        let is_plain_signature = head.contains("fn ") && !head.contains("](");
        let applicable = chosen.iter().filter(|(today, _)| is_plain_signature || !today.starts_with('('));
        applicable.fold(head.to_owned(), |head, (today, old)| head.replacen(today, old, 1)) + rest
    };
    text.split_inclusive('\n').map(age).collect()
}

/// Puts numbered comments in the place of some spaces, on lines of their own or after code.
fn commented(text: &str, random: &mut Rng) -> String {
    let (mut result, mut in_block_string) = (String::new(), false);
    for line in text.split_inclusive('\n') {
        in_block_string ^= line.contains("'''");
        let mut is_code = !in_block_string;
        for word in line.split_inclusive(' ') {
            is_code &= !word.contains(['"', '\'']) && !word.contains("//");
            result += word;
            if is_code && word.len() > 1 && word.ends_with(' ') && random.u8(..4) == 0 {
                result += &format!("{}// Note {}.\n", if random.bool() { "\n" } else { "" }, result.len());
            }
        }
    }
    result
}

fn sorted_comments(text: &str) -> Vec<&str> {
    let mut comments: Vec<_> = text.lines().filter_map(|line| Some(line.split_once("//")?.1)).collect();
    comments.sort_unstable();
    comments
}

#[derive(Clone)]
struct Program {
    /// Each name with its text.
    files: Vec<(String, String)>,
    input: String,
    expected: String,
}

fn programs() -> Vec<Program> {
    let testdata = demo().with_file_name("");
    let read = |path| fs::read_to_string(path).unwrap_or_default();
    let paths = |folder| {
        let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
        paths.sort();
        paths
    };
    let program = |folder: std::path::PathBuf| {
        let sources = paths(folder.clone()).into_iter().filter(|it| it.extension().is_some_and(|it| it == "carbon"));
        let files = sources.map(|path| (path.file_name().unwrap().to_str().unwrap().to_owned(), read(path)));
        Program {
            files: files.collect(),
            input: read(folder.join("input.txt")),
            expected: read(folder.join("expected.txt")),
        }
    };
    let of_old_spellings =
        ["before.carbon", "main.carbon"].map(|it| (it.into(), read(testdata.join("old_spellings").join(it))));
    let of_old_spellings =
        Program { files: of_old_spellings.into(), input: String::new(), expected: "24\n".to_owned() };
    paths(testdata.join("programs")).into_iter().map(program).chain(vec![of_old_spellings; 6]).collect()
}

#[test]
fn random_old_programs_keep_their_comments_and_their_output() {
    require_worker();
    let (mut random, programs) = (Rng::with_seed(number("CARBON_SEED", 1)), programs());
    for Program { files, input, expected } in (0..number("CARBON_ROUNDS", 1)).flat_map(|_| &programs) {
        let ending = if random.bool() { "\n" } else { "\r\n" };
        let mut rewrite =
            |text| commented(&aged(text, &mut random), &mut random).replace("//\n", "// \n").replace('\n', ending);
        let files: Vec<_> = files.iter().map(|(name, text)| (name.as_str(), rewrite(text))).collect();
        let folder = Folder::with(&Vec::from_iter(files.iter().map(|(name, text)| (*name, text.as_str()))));
        let run = folder.run(&["check", "--fix", "--language=nightly"]);
        assert_eq!(run.status, 0, "{}", run.stdout);
        for (name, before) in &files {
            let after = folder.read(name);
            assert_eq!(sorted_comments(&after), sorted_comments(before), "{after}");
            assert_eq!(after.matches(ending).count(), after.matches('\n').count(), "{after:?}");
        }
        let printed = folder.run_with_input(&["run", "--language=nightly", "-O0", "main.carbon"], input).success();
        assert_eq!(printed, *expected, "{files:#?}");
    }
}
