//! Where `Core` is found, and what `doctor` says of it.

use crate::support::{Folder, Run, command_in};

const UNPACKED: &str = "carbon_toolchain-0.0.0-0.nightly.2026.08.29/lib/carbon/core/prelude.carbon";

fn prelude(marker: &str) -> String {
    format!("package Core library \"prelude\";\nclass {marker}(T: type) {{}}\n")
}

/// A folder that is laid out like a toolchain.
#[cfg(unix)]
fn toolchain(prelude: &str) -> Folder {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::with(&[("lib/carbon/core/prelude.carbon", prelude), ("lib/carbon/carbon-busybox", "")]);
    let program = folder.path().join("lib/carbon/carbon-busybox");
    std::fs::set_permissions(&program, std::fs::Permissions::from_mode(0o755)).unwrap();
    symlink(program, folder.path().join("carbon")).unwrap();
    folder
}

fn run_with(toolchain: &Folder, folder: &Folder, arguments: &[&str]) -> Run {
    command_in(folder.path(), arguments).env("PATH", toolchain.path()).output().unwrap().into()
}

#[test]
#[cfg(unix)]
fn the_setting_comes_first_then_the_workspace_then_the_toolchain() {
    let (toolchain, folder) = (toolchain(&prelude("Installed")), Folder::with(&[(".git", "")]));
    let assert_uses = |marker: &str, origin: &str| {
        folder.write("src/a.carbon", format!("alias M = Core.{marker};\n"));
        run_with(&toolchain, &folder, &["check", "src"]).success();
        let report = run_with(&toolchain, &folder, &["doctor"]).success();
        assert!(report.contains(origin) && report.contains("nightly (auto)"), "{report}");
    };
    assert_uses("Installed", "lib/carbon/core (the toolchain's)");
    folder.write(UNPACKED, prelude("Unpacked"));
    assert_uses("Unpacked", "2026.08.29/lib/carbon/core (the toolchain's)");
    folder.write("core/prelude.carbon", prelude("Own"));
    assert_uses("Own", "core (the workspace's own)");
    folder.write("other/prelude.carbon", prelude("Chosen"));
    folder.write("carbon-analyzer.toml", "core = 'other'");
    assert_uses("Chosen", "other (set)");
}

#[test]
#[cfg(unix)]
fn what_is_new_in_a_toolchain_is_unknown_and_silent() {
    let news = "future class Novel {}\ninterface Marked {}\nimpl () as Marked unless (true) {}\n\
                fn Odd() { future syntax }\nfn Fresh() = \"no.such_builtin\";\n";
    let toolchain = toolchain(&(prelude("Newer") + news));
    let uses = "alias A = Core.Newer;\nalias B = Core.Novel;\nalias C = () as Core.Marked;\nfn F() { Core.Fresh(); }\n";
    let folder = Folder::with(&[("a.carbon", uses)]);
    let run = run_with(&toolchain, &folder, &["check"]);
    assert_eq!(run.stderr.trim(), "checked 1 file: 0 errors, 0 warnings");

    // What has nothing to do with the news is still checked.
    folder.write("a.carbon", "alias A = Core.Absent;\n");
    assert!(run_with(&toolchain, &folder, &["check"]).stdout.contains("Absent"));
}

#[test]
#[cfg(unix)]
fn what_is_new_in_a_toolchain_does_not_stop_a_run() {
    crate::support::require_worker();
    let toolchain = toolchain(&(prelude("Newer") + "fn Odd() { future syntax }\nfn Plain() {}\n"));
    let folder = Folder::with(&[("main.carbon", "fn Run() { Core.Plain(); }\n")]);
    let search_path = format!("{}:{}", toolchain.path().display(), std::env::var("PATH").unwrap());
    let output = command_in(folder.path(), &["run", "main.carbon"]).env("PATH", search_path).output().unwrap();
    Run::from(output).success();
}

/// Each damages one construct of the bundled `Core`, as a newer toolchain might.
#[test]
#[cfg(unix)]
fn nothing_false_follows_from_a_construct_that_is_too_new() {
    let program = "class Guard { var n: i32*; impl as Core.DestroyImpl { fn Op(ref self) { *self.n += 1; } } }
fn F(small: i32) -> i64 {
  var n: i32 = 0;
  if (true) { var unused guard: Guard = {.n = &n}; }
  let unused text: str = \"hi\";
  let wide: i64 = small;
  return wide / n;
}
";
    for (known, new) in [
        ("fn SelfDestruct", "inline fn SelfDestruct"),
        ("interface DestroyImpl", "sealed interface DestroyImpl"),
        ("export import library \"prelude/copy\"", "export eager import library \"prelude/copy\""),
        ("class String {", "class String { layout packed;"),
        ("\"int.make_type_signed\"", "\"int.signed_type\""),
    ] {
        let (toolchain, files) = (toolchain(""), carbon_core::files(carbon_syntax::Dialect::Nightly));
        assert!(files.iter().any(|(_, text)| text.contains(known)), "{known}");
        files
            .iter()
            .for_each(|(path, text)| toolchain.write(&format!("lib/carbon/core/{path}"), text.replace(known, new)));
        let run = run_with(&toolchain, &Folder::with(&[("a.carbon", program)]), &["check"]);
        assert_eq!(run.stderr.trim(), "checked 1 file: 0 errors, 0 warnings", "{new}: {}", run.stdout);
    }
}

#[test]
#[cfg(unix)]
fn a_toolchain_of_another_dialect_gives_way_with_one_notice() {
    let folder = Folder::with(&[("a.carbon", "let a: i32 = 1;\n"), ("b.carbon", "let b: i32 = 1;\n")]);
    let run = run_with(&toolchain(&prelude("Newer")), &folder, &["check", "--language=2026-06"]);
    run.assert_fails(0, "its dialect is nightly");
    assert_eq!(run.stderr.matches("the bundled `Core` is used").count(), 1);
}

#[test]
fn a_library_of_core_is_no_test_despite_a_marker() {
    let marked = format!("// AUTOUPDATE\n{}", prelude("Own"));
    let folder = Folder::with(&[(".git", ""), ("core/prelude.carbon", &marked), ("a.carbon", "alias M = Core.Own;\n")]);
    assert_eq!(folder.check(&[]), [""; 0]);
}

#[test]
fn a_folder_that_is_merely_called_core_is_not_taken() {
    let folder = Folder::with(&[("core/prelude.carbon", "library \"prelude\";\nlet a: i32 = 1;\n")]);
    folder.run(&["check"]).success();
}
