//! `build`, and real debuggers on what it writes.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::json;

use super::code::folder_with;
use crate::client::Client;
use crate::support::{Folder, Run};

const SHAPES: &str = "library \"shapes\";
choice Colour { Red, Green, Blue }
base class Shape { var area: i64; var sides: u16; }
class Point {
  var x: i32;
  var y: f64;
  var next: Core.Optional(Point*);
  fn Shift(ref self, by: i32) -> i32 {
    self.x += by;
    return self.x;
  }
}
";
const MAIN: &str = "import Core library \"io\";
import library \"shapes\";
class Square { extend base: Shape; var turn: Core.Int(13); }
var calls: i32 = 7;
fn Run() {
  var point: Point = {.x = 3, .y = 1.5, .next = Core.Optional(Point*).None()};
  point.next = Core.Optional(Point*).Some(&point);
  let (name: str, colour: Colour) = (\"hello\", Colour.Green);
  var square: Square = {.base = {.area = 9, .sides = 4}, .turn = -3};
  var shapes: array(Shape, 2) = ({.area = 1, .sides = 2}, {.area = 3, .sides = 5});
  let pair: (i64, bool) = (-8, true);
  for (i: i32 in Core.Range(2)) {
    let step: i32 = i + 10;
    point.Shift(step);
  }
  let step: i32 = point.x * 2;
  Core.Print(step);
}
";
/// Each command of gdb, and what it must print.
const SESSION: [(&str, &str); 19] = [
    ("print step", "= 10\n"),
    ("print point.x", "= 3\n"),
    ("print point.next->y", "= 1.5\n"),
    ("print name", "\"hello\", size = 5}"),
    ("print colour", "= Green\n"),
    ("print square", "= {base = {area = 9, sides = 4}, turn = {value = -3}}"),
    ("print shapes[1].sides", "= 5\n"),
    ("print pair", "= {_0 = -8, _1 = true}"),
    ("print calls", "= 7\n"),
    ("whatis point.y", "type = f64"),
    ("step", "Point.Shift (self=..., by=10) at shapes.carbon:9"),
    ("next", "10\t    return self.x;"),
    ("print self.x", "= 13\n"),
    ("backtrace", "in Run () at main.carbon:14"),
    ("finish", "Value returned is"),
    ("delete", ""),
    ("break main.carbon:17", ""),
    ("continue", "17\t  Core.Print(step);"),
    ("info locals", "step = 48\npair ="),
];

fn program() -> Folder {
    folder_with(&[("main.carbon", MAIN), ("shapes.carbon", SHAPES), ("carbon-analyzer.toml", "")])
}

/// `start` has the commands that take the program from before its start to its first breakpoint.
fn gdb(program: &Path, start: &[&str]) -> Run {
    let mut gdb = Command::new("gdb-multiarch");
    gdb.args(["-batch", "-nx", "-iex", "set debuginfod enabled off"]).arg(program).stdin(Stdio::null());
    for command in ["set filename-display basename", "break main.carbon:14"]
        .iter()
        .chain(start)
        .chain(SESSION.iter().map(|it| &it.0))
    {
        gdb.args(["-ex", command]);
    }
    gdb.output().unwrap().into()
}

#[track_caller]
fn assert_session(run: &Run) {
    let mut rest = run.stdout.as_str();
    for (command, printed) in SESSION {
        rest = rest.split_once(printed).unwrap_or_else(|| panic!("`{command}` in {}{}", run.stdout, run.stderr)).1;
    }
}

#[test]
fn gdb_steps_through_the_source_on_the_host() {
    let folder = program();
    folder.run(&["build", "-g", "--output=my program", "main.carbon"]).success();
    assert_session(&gdb(&folder.path().join("my program"), &["run"]));
}

#[test]
fn gdb_steps_through_the_source_on_riscv64() {
    let folder = program();
    folder.run(&["build", "-g", "--target=riscv64", "main.carbon"]).success();
    let [program, socket] = ["main", "stub"].map(|name| folder.path().join(name));
    let mut qemu =
        Command::new("qemu-riscv64").arg("-g").arg(&socket).arg(&program).stdout(Stdio::null()).spawn().unwrap();
    // Until qemu listens, gdb is refused.
    let session = loop {
        assert!(qemu.try_wait().unwrap().is_none(), "qemu has ended");
        let session =
            socket.exists().then(|| gdb(&program, &[&format!("target remote {}", socket.display()), "continue"]));
        match session.filter(|it| !it.stderr.contains("Connection refused")) {
            Some(session) => break session,
            None => std::thread::sleep(Duration::from_millis(10)),
        }
    };
    qemu.kill().and_then(|()| qemu.wait()).unwrap();
    assert_session(&session);
}

#[test]
fn a_jump_without_a_value_takes_a_breakpoint() {
    let source = "fn Pair(n: i32) -> (i32, i32) {
  returned var pair: (i32, i32) = (n, 1);
  return var;
}
fn Run() {
  for (i: i32 in (0, 1) as array(i32, 2)) {
    if (Pair(i).0 == 0) {
      continue;
    }
    break;
  }
  return;
}
";
    let folder = folder_with(&[("a.carbon", source)]);
    for target in ["--target=host", "--target=riscv64"] {
        folder.run(&["build", "-g", target, "a.carbon"]).success();
        for line in [3, 8, 10, 12] {
            let mut gdb = Command::new("gdb-multiarch");
            gdb.args(["-batch", "-nx", "-ex", &format!("break a.carbon:{line}"), "a"]).current_dir(folder.path());
            let printed = Run::from(gdb.output().unwrap()).success();
            assert!(printed.ends_with(&format!("a.carbon, line {line}.\n")), "{target} {printed}");
        }
    }
}

/// lldb would run one that is marked as GNU's as soon as it connects to qemu.
#[test]
fn a_program_for_riscv_with_initializers_names_no_system() {
    const OS_ABI: usize = 7;
    let source = "fn Seven() -> i32 { return 7; }\nvar count: i32 = Seven();\nfn Run() -> i32 { return count; }\n";
    let folder = folder_with(&[("a.carbon", source)]);
    folder.run(&["build", "-g", "--target=riscv64", "a.carbon"]).success();
    assert_eq!(std::fs::read(folder.path().join("a")).unwrap()[OS_ABI], 0);
}

#[test]
fn lldb_shows_a_parameter_and_a_field() {
    let folder = program();
    folder.run(&["build", "-g", "main.carbon"]).success();
    let mut lldb = Command::new("lldb-22");
    lldb.args(["--batch", "--no-lldbinit", "main"]).current_dir(folder.path()).stdin(Stdio::null());
    for command in [
        "settings set target.disable-aslr false",
        "breakpoint set --name Point.Shift",
        "run",
        "next",
        "frame variable by self.x",
    ] {
        lldb.args(["--one-line", command]);
    }
    let printed = Run::from(lldb.output().unwrap()).success();
    assert!(printed.contains("shapes.carbon:10") && printed.contains("(i32) by = 10\n(i32) self.x = 13"), "{printed}");
}

#[test]
fn numbers_of_every_width_have_their_values_and_a_fault_stops_on_its_line() {
    let source = "import Cpp inline \"enum Level { Low, High };\";
fn Run() -> i32 {
  let (quad: f128, small: i8, huge: i256, odd: Core.Int(70), level: Cpp.Level) = (2.25, -5, -7, -2, Cpp.Level.High);
  var zero: i32 = 0;
  return 1 / zero;
}
";
    let folder = folder_with(&[("a.carbon", source)]);
    folder.run(&["build", "-g", "--checked", "a.carbon"]).success();
    let printed = |debugger: &str, arguments: &[&str]| {
        let mut command = Command::new(debugger);
        Run::from(command.args(arguments).current_dir(folder.path()).stdin(Stdio::null()).output().unwrap()).success()
    };
    let gdb = ["-batch", "-nx", "-iex", "set debuginfod enabled off", "-ex", "run", "-ex", "info locals", "a"];
    let no_aslr = "settings set target.disable-aslr false";
    let lldb = ["--batch", "--no-lldbinit", "-o", no_aslr, "-o", "run", "-k", "frame variable", "-k", "quit", "a"];
    for session in [printed("gdb-multiarch", &gdb), printed("lldb-22", &lldb)] {
        let values = ["quad = 2.25", "small = -5", "huge = -7", "low = 18446744073709551614, high = -1", "level = 1"];
        assert!(session.contains("a.carbon:5") && values.iter().all(|it| session.contains(it)), "{session}");
    }
}

#[test]
fn the_editors_build_for_a_debugger_has_the_same_session() {
    let folder = program();
    let (mut client, uri) = (Client::in_folder(&folder), folder.uri("main.carbon"));
    client.open(&uri, MAIN);
    let build = client
        .result("carbon-analyzer/build", json!({"textDocument": {"uri": uri}, "debugInfo": true, "checked": true}));
    assert_session(&gdb(Path::new(build["executable"].as_str().unwrap()), &["run"]));
}

#[test]
fn build_writes_what_run_would_run_and_overwrites_no_source() {
    let folder = program();
    for flags in [&[][..], &["-g", "-O2"], &["--checked", "-Oz"]] {
        assert_eq!(folder.run(&[&["build", "main.carbon"], flags].concat()).success(), "");
        assert_eq!(Run::from(Command::new(folder.path().join("main")).output().unwrap()).success(), "48\n");
    }
    folder.run(&["build", "main.carbon", "--output=shapes.carbon"]).assert_fails(2, "would overwrite");
    folder.run(&["build", "main.carbon", "--output=no/such/folder"]).assert_fails(2, "cannot write");
    folder.run(&["build", "main.carbon", "--target=wasm32"]).assert_fails(2, "cannot link a program for");
    folder.write("main.carbon", "fn Run() { Missing(); }");
    folder.run(&["build", "main.carbon", "--output=other"]).assert_fails(1, "NameNotFound");
    assert!(!folder.path().join("other").exists() && folder.read("shapes.carbon") == SHAPES);
}
