//! Input at and past the limits of `docs/reference/limits.md`, and mistakes that other tools have made.

use std::process::Command;

use crate::support::{BINARY, Folder, Run, require_worker};

const MEMORY_CAP_KIB: u32 = 2 << 20;

/// The codes that `check` gives under a cap on memory, without repeats.
fn codes(text: &str) -> Vec<String> {
    let folder = Folder::with(&[("a.carbon", text)]);
    let mut command = Command::new("sh");
    command.args(["-c", &format!("ulimit -d {MEMORY_CAP_KIB} && exec \"$0\" check --format=json a.carbon"), BINARY]);
    let run = Run::from(command.current_dir(folder.path()).env("RAYON_NUM_THREADS", "2").output().unwrap());
    let mut codes: Vec<_> = run.json().iter().map(|item| item["code"].as_str().unwrap().to_owned()).collect();
    codes.dedup();
    codes
}

fn function(body: &str) -> String {
    format!("fn F(a: i32) -> i32 {{\n{body}\n}}\n")
}

fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

#[test]
fn long_flat_code_is_ordinary_input() {
    let jumps_past_an_object = |n| {
        format!("var unused v{n}: P = {{.n = {n}}}; if (a == {n}) {{ {}; }}", ["break", "continue", "return a"][n % 3])
    };
    for text in [
        function(&format!("return a{};", " + a".repeat(10_000))),
        function(&(numbered(5_000, |n| format!("if (a == {n}) {{ return {n}; }} else ")) + "{ return 0; }")),
        function(&format!("var x: i32 = 0; {} {} return x;", "while (x < a) { ++x;".repeat(100), "}".repeat(100))),
        function("var cells: array(i64, 1_000_000_000); cells[a] = 1; return a;"),
        format!("var table: array(i32, 15_000) = ({});", numbered(15_000, |n| format!("{n},"))),
        numbered(24_000, |n| format!("fn F{n}() {{}}\n")),
        format!(
            "class P {{ var n: i32; impl as Core.DestroyImpl {{ fn Op(ref self) {{ self.n = 0; }} }} }}\n{}",
            function(&format!("while (true) {{ {} }} return a;", numbered(1_000, jumps_past_an_object)))
        ),
    ] {
        assert_eq!(codes(&text), [""; 0], "{}", &text[..60]);
    }
}

#[test]
fn past_a_limit_there_is_one_kind_of_error() {
    let doubled = numbered(60, |n| format!("alias T{} = (T{n}, T{n});\n", n + 1));
    let derived = numbered(500, |n| format!("base class C{} {{ extend base: C{n}; }}\n", n + 1));
    for (text, code) in [
        (function(&format!("return {}a{};", "(".repeat(100_000), ")".repeat(100_000))), "nesting-too-deep"),
        (function(&format!("{}{} return a;", "if (true) {".repeat(50_000), "}".repeat(50_000))), "nesting-too-deep"),
        (function(&format!("return a{};", " + a".repeat(100_001))), "nesting-too-deep"),
        (format!("let x: i32 = {};", "9".repeat(1_000_000)), "TooManyDigits"),
        (";".repeat((1 << 23) + 1), "TooManyTokens"),
        (function(&";".repeat(1 << 23)), "TooManyTokens"),
        ("let x: f64 = 1.0e1000000000000;".to_owned(), "FloatLiteralTooLargeForType"),
        ("var x: array(i32, 39999999999999999993);".to_owned(), "ArrayBoundTooLarge"),
        ("eval fn L() -> i32 { while (true) {} return 1; } var x: array(i8, L());".to_owned(), "evaluation-limit"),
        ("eval fn L(n: i32) -> i32 { return L(n + 1); } var x: array(i8, L(0));".to_owned(), "nesting-limit"),
        ("fn G(generic T: type) { G((T, T)); G(T*); } fn F() { G(i32); }".to_owned(), "nesting-limit"),
        (format!("alias T0 = i32;\n{doubled}fn F(x: T60) -> T60 {{ return x; }}"), "nesting-limit"),
        (
            format!("alias T0 = i32;\n{}fn F(x: T60) -> T60 {{ return x; }}", doubled.replace(");", ") as type;")),
            "nesting-limit",
        ),
        (format!("base class C0 {{ var x: i32; }}\n{derived}fn F(c: C500) -> i32 {{ return c.x; }}"), "nesting-limit"),
    ] {
        assert_eq!(codes(&text), [code], "{}", &text[..text.len().min(60)]);
    }
}

#[test]
fn widths_signs_and_literals_follow_the_language() {
    let folder = Folder::with(&[("a.carbon", "var x: i12;\nvar y: Core.Int(12);\nfn F() {\n  return ();\n}\n")]);
    let found = folder.run(&["check", "--format=json"]).json();
    assert_eq!((found.len(), &found[0]["code"]), (2, &"IntWidthNotMultipleOf8".into()));
    assert!(found[0].to_string().contains("Core.Int(12)"), "{}", found[0]);
    assert_eq!([&found[1]["line"], &found[1]["end_line"]], [4, 4]);

    for (expression, value) in [
        ("(0.0 - 1.0) as f64", "-1.0: f64"),
        ("(4000000000 as u32) / 3", "1333333333: u32"),
        ("(4000000000 as u32) % 3", "1: u32"),
        ("-(1 as u32)", "4294967295: u32"),
    ] {
        assert_eq!(folder.run(&["eval", expression]).success().trim(), value);
    }
    folder.run(&["eval", "-(-2147483648 as i32)"]).assert_fails(1, "CompileTimeIntegerNegateOverflow");
    folder.run(&["eval", "--language=2026-06", "-1.0"]).assert_fails(1, "MissingImplInMemberAccess");
}

#[test]
fn code_that_crashes_the_compilers_lowering_has_ir() {
    require_worker();
    let text = "fn Constant() -> i32 { let x: const i32 = 2; return x; }\n\
                fn Thirds(a: u32) -> u32 { return a / 3 + (a % 3); }\n\
                fn Zero[N: Core.IntLiteral](a: Core.Int(N)) -> Core.Int(N) { var z: Core.Int(N) = 0; return a + z; }\n\
                fn Use(a: i32) -> i32 { return Zero(a); }\n";
    let folder = Folder::with(&[("a.carbon", text)]);
    for (function, level, wanted) in [
        ("Constant", "-O1", "ret i32 2"),
        ("Thirds", "-O0", "udiv"),
        ("Thirds", "-O0", "urem"),
        ("Zero", "-O0", "Zero(32)"),
    ] {
        assert!(
            folder.run(&["ir", "a.carbon", "--function", function, level]).success().contains(wanted),
            "{function}"
        );
    }
}

#[test]
fn an_error_far_along_a_line_keeps_its_column() {
    let before = format!("fn F() {{ {}", "F(); ".repeat(400));
    let run = Folder::with(&[("a.carbon", &format!("{before}missing; {}}}", "F(); ".repeat(400)))])
        .run(&["check", "a.carbon"]);
    assert!(run.stdout.contains(&format!("--> a.carbon:1:{}\n", before.len() + 1)), "{}", run.stdout);
    assert!(run.stdout.contains("F(); missing; F();") && !run.stdout.contains(":::"), "{}", run.stdout);
}

/// Only the names of large libraries are shared between files, and not copied.
#[test]
fn large_libraries_clash_and_are_passed_on_as_small_ones_are() {
    const LIBRARIES: usize = 7;
    let mut clashes = 0;
    for seed in 0..40 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut library = |number: usize| {
            let imports = (0..number).filter_map(|other| match random.u8(..4) {
                0 => Some(format!("export import library \"l{other}\";\n")),
                1 | 2 => Some(format!("import library \"l{other}\";\n")),
                _ => None,
            });
            let imports: String = imports.collect();
            let [declared, exported, used] = [(); 3].map(|()| random.usize(..6));
            format!(
                "library \"l{number}\";\n{imports}class C{declared} {{}}\nexport C{exported};\nfn F{number}(_: C{used}*);\n"
            )
        };
        let libraries: Vec<_> = (0..LIBRARIES).map(&mut library).collect();
        let [small, large] = [0, 150].map(|padding| {
            let folder =
                Folder::with(&[("l6.impl.carbon", "impl library \"l6\";\nimport library \"l3\";\nvar v: C1*;\n")]);
            for (number, text) in libraries.iter().enumerate() {
                let padding = numbered(padding, |n| format!("class Padding{number}x{n} {{}}\n"));
                folder.write(&format!("l{number}.carbon"), text.clone() + &padding);
            }
            folder.check(&["--allow=unused-import"])
        });
        assert_eq!(small, large, "seed {seed}");
        clashes += small.iter().filter(|finding| finding.contains("NameDeclDuplicate")).count();
    }
    assert!(clashes > 10, "{clashes}");
}

/// The later jumps share the code that destroys.
#[test]
fn each_of_many_jumps_destroys_its_objects_and_keeps_its_result() {
    require_worker();
    let function = |name: &str, result: &str, start: &str, exit: &str| {
        let pair =
            |n| format!("var unused v{n}: Part = {{.number = {n}, .trace = trace}};\nif (stop == {n}) {{ {exit} }}\n");
        format!("fn {name}(stop: i32, trace: i32*){result} {{\n{start}\n{}{exit}\n}}\n", numbered(50, pair))
    };
    let text = [
        "import Core library \"io\";
         class Part {
           var number: i32;
           var trace: i32*;
           impl as Core.DestroyImpl { fn Op(ref self) { *self.trace = (*self.trace * 3 + self.number) % 1000003; } }
         }
         class Bump { var target: i32*; impl as Core.DestroyImpl { fn Op(ref self) { *self.target += 1; } } }\n",
        &function("Number", " -> i32", "", "return stop * 2;"),
        &function("Pair", " -> (i32, i32)", "", "return (0, stop * 3);"),
        &function("Nothing", "", "", "return;"),
        &function(
            "Named",
            " -> i32",
            "returned var r: i32 = stop; var unused b: Bump = {.target = &r};",
            "return var;",
        ),
        &(function("Breaks", "", "var unused outer: Bump = {.target = trace}; while (true) {", "break;") + "}\n"),
        &(function("Rounds", "", "var n: i32 = 0; while (n < 1) { ++n;", "continue;") + "}\n"),
        "fn All(stop: i32) -> i32 {
           var trace: i32 = 0;
           Breaks(stop, &trace);
           trace -= 1;
           Rounds(stop, &trace);
           Nothing(stop, &trace);
           let results: i32 = Number(stop, &trace) + Pair(stop, &trace).1 + Named(stop, &trace);
           return trace * 1000 + results;
         }
         fn Run() { Core.Print(All(3)); Core.Print(All(40)); Core.Print(All(45)); }\n",
    ];
    let expected = |stop: i32| {
        let destroyed = (0..6).flat_map(|_| (0..=stop).rev());
        destroyed.fold(0, |trace, number| (trace * 3 + number) % 1_000_003) * 1000 + 6 * stop + 1
    };
    let folder = Folder::with(&[("a.carbon", &text.concat())]);
    let printed = folder.run(&["run", "--language=nightly", "a.carbon"]).success();
    assert_eq!(printed, format!("{}\n{}\n{}\n", expected(3), expected(40), expected(45)));
    let evaluated = folder.run(&["eval", "--language=nightly", "--in=a.carbon", "All(45)"]).success();
    assert_eq!(evaluated, format!("{}: i32\n", expected(45)));
}
