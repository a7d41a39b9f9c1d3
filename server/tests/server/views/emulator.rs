//! RISC-V programs under qemu.

use std::process::{Command, Stdio};

use serde_json::json;

use crate::client::Client;
use crate::support::{BINARY, Folder, Run, require_worker};

/// It has a loop to vectorize, a choice for `czero`, and floats.
const PROGRAM: &str = "import Core library \"io\";
fn Run() {
  let seed: i32 = Core.ReadChar();
  var table: array(i32, 200);
  var i: i32 = 0;
  while (i < 200) { table[i] = i * seed; ++i; }
  Core.Print(table[Core.ReadChar() + 100]);
  Core.Print(if Core.ReadChar() == 7 then seed * seed else 5);
  let (a: i32, b: i32) = (Core.ReadChar(), Core.ReadChar());
  Core.Print(if a < b then a * 3 else b * 7);
  Core.Print((((seed as f16) * (3.0 as f16)) as f32) unsafe as i32);
}
";
const PRINTED: &str = "-99\n5\n-7\n-3\n";

#[test]
fn qemu_gets_the_features_or_the_user_learns_which_it_lacks() {
    require_worker();
    let folder = Folder::with(&[("a.carbon", PROGRAM)]);
    let run = |flags: &[&str]| folder.run(&[&["run", "a.carbon", "-O3", "--target"], flags].concat());
    for flags in [
        ["riscv64", "--features=+v"],
        ["riscv32", "--features=+zve32x,+zvl512b"],
        ["riscv64", "--features=+zfh,+zba,+zicbom"],
        ["riscv32", "--features=-d,-f,+zfinx"],
    ] {
        assert_eq!(run(&flags).success(), PRINTED, "{flags:?}");
    }
    run(&["riscv64", "--features=+v,+zvl65536b"]).assert_fails(2, "lacks vectors as long");
    // Which of these it has depends on its version.
    for (cpu, features) in
        [("generic-rv64", "+m,+zicond"), ("sifive-p670", "+m"), ("sifive-u74", "+zcb,+xtheadcondmov")]
    {
        let run_with = |features: &str| run(&["riscv64", "--cpu", cpu, "--features", features]);
        let mut ran = run_with(features);
        if ran.status != 0 {
            ran.assert_fails(2, "this `qemu-riscv64` lacks `");
            let advice = ran.stderr.rsplit('`').nth(1).unwrap();
            ran = run_with(&format!("{features},{advice}"));
        }
        assert_eq!(ran.success(), PRINTED, "{cpu} {features}");
    }
}

#[test]
fn the_editors_build_has_the_arguments_for_qemu() {
    require_worker();
    let (mut client, uri) = (Client::without_workspace(), "untitled:a");
    client.open(uri, PROGRAM);
    let params = json!({"textDocument": {"uri": uri}, "target": "riscv64", "features": "+v", "optLevel": "3"});
    assert_eq!(client.build_and_run(params).success(), PRINTED);
}

#[test]
fn a_terminal_gets_each_line_at_once() {
    require_worker();
    let crash = "import Core library \"io\";\nfn Down() { Down(); }\nfn Run() { Core.Print(42); Down(); }\n";
    let folder = Folder::with(&[("a.carbon", crash)]);
    for target in ["riscv64", "riscv32"] {
        let mut terminal = Command::new("script");
        let line = format!("ulimit -c 0; '{BINARY}' run a.carbon -O0 --target={target}");
        terminal.args(["--quiet", "--command", &line, "/dev/null"]).current_dir(folder.path()).stdin(Stdio::null());
        let run = Run::from(terminal.output().unwrap());
        assert!(run.stdout.starts_with("42\r\n") && run.stdout.contains("SIGSEGV"), "{run:#?}");
    }
}
