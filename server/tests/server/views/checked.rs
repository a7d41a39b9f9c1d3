//! Programs that report their faults and crashes.

use std::process::Command;

use serde_json::json;

use super::code::folder_with;
use super::editor::{BUFFER, client_with};
use crate::client::Client;
use crate::support::{Folder, Run};

/// Each statement is on a line of its own, and runs if the input is its letter. There `one` is 1.
const FAULTS: [(&str, &str); 18] = [
    (
        "Core.Print(big + one);",
        "error[signed-overflow]: `2147483647 + 1` is 2147483648, which overflows `i32`, whose greatest value is 2147483647",
    ),
    (
        "least -= one;",
        "error[signed-overflow]: `-2147483648 - 1` is -2147483649, which overflows `i32`, whose least value is -2147483648",
    ),
    ("++big;", "error[signed-overflow]: `2147483647 + 1` is 2147483648"),
    ("Core.Print(-least);", "error[signed-overflow]: `-(-2147483648)` is 2147483648"),
    ("Core.Print(least / -one);", "error[signed-overflow]: `-2147483648 / -1` is 2147483648"),
    ("Core.Print(least % -one);", "error[signed-overflow]: `-2147483648 % -1` overflows `i32`"),
    (
        "Core.Print((((big as i128) << 96) * 3) as i32);",
        "` is 510423550143723207652268898367020466176, which overflows `i128`",
    ),
    ("Core.Print(7 / (one - 1));", "error[division-by-zero]: 7 is divided by zero"),
    (
        "Core.Print(((big as u32) % ((one - 1) as u32)) as i32);",
        "error[division-by-zero]: 2147483647 is divided by zero",
    ),
    (
        "big <<= one * 32;",
        "error[shift-out-of-range]: shift distance 32 is out of range for `i32`, which allows 0 to 31",
    ),
    ("Core.Print(big >> -one);", "error[shift-out-of-range]: shift distance -1 is out of range"),
    (
        "table[one + 2] = 0;",
        "error[index-out-of-bounds]: index 3 is out of bounds for `array(i32, 3)`, whose last index is 2",
    ),
    ("Core.Print(table[-one]);", "error[index-out-of-bounds]: index -1 is out of bounds"),
    ("var none: array((), 1) = ((),); none[one] = ();", "error[index-out-of-bounds]: index 1 is out of bounds"),
    ("Core.PrintChar(\"\"[one]);", "error[index-out-of-bounds]: index 1 is out of bounds for `str`, which is empty"),
    (
        "let all: slice(i32) = &table; Core.Print(all[(one * 3) as u64]);",
        "error[index-out-of-bounds]: index 3 is out of bounds for `Core.Slice(i32)`",
    ),
    (
        "for (i: i32 in Core.InclusiveRange(Twice(one), big)) { Core.Print(i); }",
        "error[signed-overflow]: `2147483647 + 1`",
    ),
    (
        "Core.Print(Twice(one) + *Wild());",
        "error[crash]: in `Faults`, a pointer is bad or the stack has overflowed (SIGSEGV)",
    ),
];
const START: &str = "import Core library \"io\";
fn Twice(n: i32) -> i32 { return 2 * n; }
fn Wild() -> i32* { var low: u64 = (Core.ReadChar() + 9) as u64; return *(&low unsafe as i32**); }
fn Down(depth: i32) -> i32 { return Down(depth) + Core.ReadChar(); }
fn Faults(letter: i32, one: i32, var big: i32, var least: i32) {
  var table: array(i32, 3) = (1, 2, 3);
";
const END: &str = "  if (letter == 122) { Down(0); }
}
fn Run() {
  let one: i32 = Core.ReadChar() - 48;
  Core.Print(one);
  Faults(Core.ReadChar(), one, 2147483646 + one, -2147483647 - one);
}
";

fn program() -> String {
    let lines = FAULTS
        .iter()
        .zip(b'a'..)
        .map(|((statement, _), letter)| format!("  if (letter == {letter}) {{ {statement} }}\n"));
    format!("{START}{}{END}", lines.collect::<String>())
}

fn with_input(command: &mut Command, folder: &Folder, input: &str) -> Run {
    folder.write("input", input);
    command.stdin(std::fs::File::open(folder.path().join("input")).unwrap()).output().unwrap().into()
}

#[test]
fn each_fault_is_reported_with_its_line_and_its_operands() {
    let folder = folder_with(&[("a.carbon", &program())]);
    for (emulator, flags) in [
        (None, ["--target=host", "-O2"]),
        (Some("qemu-riscv64"), ["--target=riscv64", "-O0"]),
        (Some("qemu-riscv32"), ["--target=riscv32", "-O2"]),
    ] {
        folder.run(&[&["build", "--checked", "--language=nightly", "a.carbon"], &flags[..]].concat()).success();
        let program = folder.path().join("a");
        let run = |letter: u8| {
            let mut command = emulator.map_or_else(|| Command::new(&program), Command::new);
            with_input(command.args(emulator.map(|_| &program)), &folder, &format!("1{}", letter as char))
        };
        for (index, (_, report)) in FAULTS.iter().enumerate() {
            let ran = run(b'a' + index as u8);
            ran.assert_fails(if report.contains("crash") { 139 } else { 134 }, report);
            let place = format!("a.carbon:{}:", START.lines().count() + index + 1);
            assert!(
                ran.stderr.starts_with(&place) && ran.stderr.lines().count() == 1 && ran.stdout == "1\n",
                "{flags:?} {ran:#?}"
            );
        }
        run(b'z').assert_fails(139, "error[crash]: in `Down`, a pointer is bad or the stack has overflowed");
        assert_eq!(run(b'.').success(), "1\n");
    }
}

#[test]
fn a_fault_has_the_words_of_the_warning() {
    let source =
        "fn Run() -> i32 {\n  var a: array(i32, 2) = (2000000000, 0);\n  let last: i32 = 2;\n  return BODY;\n}\n";
    for body in ["a[0] + a[0]", "a[last]", "a[1] << (last * 20)"] {
        let folder = folder_with(&[("a.carbon", &source.replace("BODY", body))]);
        let findings = folder.run(&["check", "--format=json"]).json();
        let warning = findings.iter().find(|it| it["line"] == 4).unwrap_or_else(|| panic!("{findings:?}"));
        let [code, message] = ["code", "message"].map(|key| warning[key].as_str().unwrap());
        folder
            .run(&["run", "--checked", "a.carbon"])
            .assert_fails(134, &format!("a.carbon:4:10: error[{code}]: {message}\n"));
    }
}

#[test]
fn unsigned_arithmetic_wraps_and_an_unchecked_crash_points_to_the_flag() {
    let source = "fn Wrap(a: i32, b: i32) -> i32 = \"int.uadd\";
fn Run() -> i32 { var n: u8 = 255; n += 3; var big: i32 = 2147483647; return (n as i32) + (Wrap(big, big) + 5); }\n";
    let crash = "import Core library \"io\";\nfn Run() -> i32 { return Core.ReadChar() + Run(); }\n";
    let folder = folder_with(&[("a.carbon", source), ("b.carbon", crash)]);
    assert_eq!(folder.run(&["run", "--checked", "a.carbon"]).status, 5);
    folder.run(&["run", "-O0", "b.carbon"]).assert_fails(139, "`--checked` says where");
}

#[test]
fn a_pointer_that_the_optimizer_knows_to_be_null_still_crashes() {
    let source = "fn Run() -> i32 {\n  return *Core.Optional(i32*).None().Get();\n}\n";
    let run = folder_with(&[("a.carbon", source)]).run(&["run", "--checked", "a.carbon"]);
    run.assert_fails(139, "a.carbon:2:10: error[crash]: in `Run`");
}

#[test]
fn the_editors_build_is_checked_and_names_its_sources() {
    let main = "import library \"lib\";\nfn Run() -> i32 { return Share(0); }\n";
    let library = "library \"lib\";\n\nfn Share(parts: i32) -> i32 { return 12 / parts; }\n";
    let folder = folder_with(&[("main.carbon", main), ("my lib/lib.carbon", library), ("carbon-analyzer.toml", "")]);
    let (mut client, uri) = (Client::in_folder(&folder), folder.uri("main.carbon"));
    client.open(&uri, main);
    let params = json!({"textDocument": {"uri": uri}, "checked": true});
    client
        .build_and_run(params.clone())
        .assert_fails(134, "my lib/lib.carbon:3:38: error[division-by-zero]: 12 is divided by zero");
    let sources = json!({"main.carbon": uri, "my lib/lib.carbon": folder.uri("my%20lib/lib.carbon")});
    assert_eq!(client.result("carbon-analyzer/build", params)["sources"], sources);

    let mut client = client_with("fn Run() -> i32 { var zero: i32 = 0; return 1 / zero; }\n");
    let params = json!({"textDocument": {"uri": BUFFER}, "checked": true});
    let report = client.build_and_run(params.clone()).stderr;
    let name = report.split_once(":1:45: error[").unwrap_or_else(|| panic!("{report}")).0;
    assert_eq!(client.result("carbon-analyzer/build", params)["sources"][name], BUFFER);
}
