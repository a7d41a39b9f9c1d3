//! After any change on disk, the editor shows what a fresh `check` does.

#![cfg(unix)]

use std::fs;
use std::os::unix::fs::symlink;
use std::path::PathBuf;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::client::{Client, codes};
use crate::support::{Folder, number};

const LIBRARY: &str = "library \"lib\";\nfn One() -> i32 { return 1; }\n";
const OTHER_LIBRARY: &str = "library \"lib\";\nfn Two() -> i32 { return 2; }\n";
const IMPORTER: &str = "import library \"lib\";\nfn Run() -> i32 { return One(); }\n";
const CPP_USER: &str = "import Cpp library \"gen/a.h\";\nlet n: i32 = Cpp.N;\n";
const MAIN: &str = "work/app/main.carbon";

/// An editor on the folder `work`, with one open file. It reports no change, as none does for all paths.
struct Editor {
    folder: Folder,
    client: Client,
}

/// Runs `test` with a client that offers to watch files, and with one that doesn't.
fn in_both_editors(main: &str, files: &[(&str, &str)], test: impl Fn(&mut Editor) + Sync) {
    std::thread::scope(|scope| {
        for offers_to_watch in [false, true] {
            let test = &test;
            scope.spawn(move || test(&mut Editor::new(main, files, offers_to_watch)));
        }
    });
}

impl Editor {
    fn new(main: &str, files: &[(&str, &str)], offers_to_watch: bool) -> Editor {
        let folder = Folder::with(&[&[(MAIN, main), ("work/.git/HEAD", "")], files].concat());
        let capabilities = json!({"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": offers_to_watch}}});
        let mut client = Client::with_params(json!({"rootUri": folder.uri("work"), "capabilities": capabilities}));
        client.open(&folder.uri(MAIN), main);
        Editor { folder, client }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Makes or moves a link in one step.
    fn link(&self, name: &str, target: &str) {
        symlink(self.path(target), self.path("link"))
            .and_then(|()| fs::rename(self.path("link"), self.path(name)))
            .unwrap();
    }

    fn fresh_codes(&self) -> Vec<String> {
        let found = self.folder.run(&["check", "--format=json", MAIN]).json();
        found.iter().map(|item| item["code"].as_str().unwrap().to_owned()).collect()
    }

    #[track_caller]
    fn expect(&mut self, expected: &[&str]) {
        assert_eq!(self.fresh_codes(), expected);
        self.client.await_codes(&self.folder.uri(MAIN), expected);
    }

    #[track_caller]
    fn write(&mut self, name: &str, text: &str, expected: &[&str]) {
        self.folder.write(name, text);
        self.expect(expected);
    }

    #[track_caller]
    fn remove(&mut self, name: &str, expected: &[&str]) {
        fs::remove_file(self.path(name)).or_else(|_| fs::remove_dir_all(self.path(name))).unwrap();
        self.expect(expected);
    }

    fn compile_with(&self, flags: &str) -> String {
        json!([{"directory": self.path("work"), "file": "a.cpp", "command": format!("c++ {flags} a.cpp")}]).to_string()
    }
}

#[test]
fn flags_and_headers_appear_in_an_ignored_folder() {
    in_both_editors(CPP_USER, &[("work/.gitignore", "build/\n")], |editor| {
        editor.expect(&["CppInteropParseError"]);
        editor.folder.write("work/build/old/gen/a.h", "double N;\n");
        editor.write("work/build/compile_commands.json", &editor.compile_with("-Ibuild/old"), &["ConversionFailure"]);
        editor.write(
            "work/build/compile_commands.json",
            &editor.compile_with("-Ibuild/new"),
            &["CppInteropParseError"],
        );
        editor.write("work/build/new/gen/a.h", "int N;\n", &[]);
        editor.remove("work/build", &["CppInteropParseError"]);
    });
}

#[test]
fn a_new_header_shadows_another() {
    let config = ("work/carbon-analyzer.toml", "clang-args = ['-I../first', '-I../second']");
    let outer = "#if __has_include(<extra.h>)\nint Other;\n#else\n#include <deep/b.h>\n#endif\n";
    in_both_editors(CPP_USER, &[config, ("second/gen/a.h", outer), ("second/deep/b.h", "int N;\n")], |editor| {
        editor.expect(&[]);
        editor.write("first/deep/b.h", "double N;\n", &["ConversionFailure"]);
        editor.write("second/extra.h", "", &["MemberNameNotFoundInInstScope"]);
        editor.write("work/app/gen/a.h", "int N;\n", &[]);
        editor.folder.write("elsewhere/a.h", "double N;\n");
        editor.link("work/app/gen/a.h", "elsewhere/a.h");
        editor.expect(&["ConversionFailure"]);
        editor.write("elsewhere/a.h", "int N;\n", &[]);
    });
}

#[test]
fn a_header_appears_that_is_forced_or_named_by_a_macro() {
    let outer = "#define INNER \"inner.h\"\n#if __has_include(INNER)\n#include INNER\n#endif\n";
    in_both_editors(CPP_USER, &[("work/app/gen/a.h", outer)], |editor| {
        editor.expect(&["MemberNameNotFoundInInstScope"]);
        editor.write("work/app/gen/inner.h", "int N;\n", &[]);
        let directory = editor.folder.path().join("work/build");
        let entry = json!([{"directory": directory, "file": "../a.cpp", "command": "c++ -include cfg.h"}]);
        editor.write("work/build/compile_commands.json", &entry.to_string(), &["CppInteropDriverError"]);
        editor.write("work/build/cfg.h", "", &[]);
    });
}

#[test]
fn the_rules_of_a_linked_worktree_apply_as_they_change() {
    let files = [("work/libs/lib.carbon", LIBRARY), ("repository/worktrees/w/commondir", "../..\n")];
    in_both_editors(IMPORTER, &files, |editor| {
        fs::remove_dir_all(editor.path("work/.git")).unwrap();
        let link = format!("gitdir: {}\n", editor.folder.path().join("repository/worktrees/w").display());
        editor.write("work/.git", &link, &[]);
        editor.write("repository/info/exclude", "libs/\n", &["ImportNotFound"]);
        editor.write("repository/info/exclude", "other/\n", &[]);
    });
}

#[test]
fn ignore_files_apply_as_they_change() {
    in_both_editors(IMPORTER, &[("work/libs/deep/lib.carbon", LIBRARY)], |editor| {
        editor.expect(&[]);
        for name in ["work/.gitignore", "work/libs/.ignore", "work/.git/info/exclude", ".ignore"] {
            editor.write(name, "deep/\n", &["ImportNotFound"]);
            editor.write(name, "other/\n", &[]);
        }
        editor.write("work/libs/deep/.gitignore", "*.carbon\n", &["ImportNotFound"]);
        let library = editor.folder.uri("work/libs/deep/lib.carbon");
        editor.client.open(&library, LIBRARY);
        editor.client.await_codes(&editor.folder.uri(MAIN), &[]);
        editor.client.close(&library);
        editor.expect(&["ImportNotFound"]);
        editor.remove("work/libs/deep/.gitignore", &[]);
    });
}

#[test]
fn the_far_end_of_a_link_is_followed() {
    in_both_editors(IMPORTER, &[("far/b.txt", LIBRARY)], |editor| {
        editor.link("work/lib.carbon", "far/link");
        editor.link("far/link", "far/a.txt");
        editor.expect(&["ImportNotFound"]);
        editor.write("far/a.txt", LIBRARY, &[]);
        editor.write("far/a.txt", OTHER_LIBRARY, &["NameNotFound"]);
        editor.link("far/link", "far/b.txt");
        editor.expect(&[]);
        editor.remove("far", &["ImportNotFound"]);
    });
}

#[test]
fn the_root_is_deleted_and_made_again() {
    in_both_editors(IMPORTER, &[("work/lib.carbon", LIBRARY)], |editor| {
        editor.expect(&[]);
        for (library, expected) in [(OTHER_LIBRARY, &["NameNotFound"][..]), (LIBRARY, &[])] {
            fs::remove_dir_all(editor.path("work")).unwrap();
            editor.client.await_codes(&editor.folder.uri(MAIN), &["ImportNotFound"]);
            editor.folder.write(MAIN, IMPORTER);
            editor.folder.write("work/.git/HEAD", "");
            editor.write("work/lib.carbon", library, expected);
        }
    });
}

#[test]
fn the_root_the_core_and_what_a_test_includes_can_change() {
    in_both_editors(IMPORTER, &[("work/lib.carbon", LIBRARY)], |editor| {
        editor.expect(&[]);
        editor.write("work/app/.git/HEAD", "", &["ImportNotFound"]);
        editor.remove("work/app/.git", &[]);
    });
    in_both_editors("alias M = Core.Marker;\n", &[], |editor| {
        let (prelude, missing) =
            ("package Core library \"prelude\";\nclass Marker {}\n", ["MemberNameNotFoundInInstScope"]);
        editor.expect(&missing);
        editor.write("work/core/prelude.carbon", prelude, &[]);
        editor.remove("work/core", &missing);
        let of_toolchain = "work/carbon_toolchain-1/lib/carbon/core/prelude.carbon";
        editor.write(of_toolchain, prelude, &[]);
        editor.write(of_toolchain, "", &missing);
        editor.write(of_toolchain, prelude, &[]);
    });
    in_both_editors("// AUTOUPDATE\n// INCLUDE-FILE: shared/part.carbon\n", &[], |editor| {
        editor.expect(&["missing-include"]);
        editor.write("shared/part.carbon", LIBRARY, &[]);
    });
}

#[test]
fn an_editor_that_can_watch_is_asked_to_and_its_reports_hold_for_the_next_request() {
    let mut editor = Editor::new(IMPORTER, &[], true);
    let registration = editor.client.await_method("client/registerCapability")["registrations"][0].take();
    assert_eq!(registration["method"], "workspace/didChangeWatchedFiles");
    let mut report = |name: &str, kind: u8, write: &[(&str, &str)]| {
        write.iter().for_each(|(name, text)| editor.folder.write(name, text));
        let changes = json!([{"uri": editor.folder.uri(name), "type": kind}]);
        editor.client.notify("workspace/didChangeWatchedFiles", json!({"changes": changes}));
        let pulled =
            editor.client.result("textDocument/diagnostic", json!({"textDocument": {"uri": editor.folder.uri(MAIN)}}));
        codes(pulled["items"].as_array().unwrap()).join(" ")
    };
    assert_eq!(report("work/new", 1, &[("work/new/deep/lib.carbon", LIBRARY)]), "");
    assert_eq!(report("work/new/deep/lib.carbon", 2, &[("work/new/deep/lib.carbon", OTHER_LIBRARY)]), "NameNotFound");
    assert_eq!(report("work/.gitignore", 1, &[("work/.gitignore", "deep")]), "ImportNotFound");
}

#[test]
#[cfg(target_os = "linux")]
fn a_large_workspace_takes_few_watches_and_is_still_followed() {
    for (offers_to_watch, most) in [(false, 10), (true, 0)] {
        let mut editor = Editor::new("", &[], offers_to_watch);
        let fill = |name: &str| {
            (0..5000).for_each(|n| fs::create_dir_all(editor.path(&format!("{name}/{}/{n}", n % 50))).unwrap())
        };
        fill("outside");
        fs::rename(editor.path("outside"), editor.path("work/many")).unwrap();
        editor.folder.write(MAIN, IMPORTER);
        editor.client.change(&editor.folder.uri(MAIN), json!([{"text": IMPORTER}]));
        editor.write("work/many/0/0/lib.carbon", LIBRARY, &[]);
        editor.remove("work/many/0/0", &["ImportNotFound"]);
        editor.write("work/many/9/959/lib.carbon", OTHER_LIBRARY, &["NameNotFound"]);
        let descriptors = fs::read_dir(format!("/proc/{}/fdinfo", editor.client.process_id())).unwrap();
        let texts = descriptors.filter_map(|entry| fs::read_to_string(entry.ok()?.path()).ok());
        let watches: usize = texts.map(|text| text.matches("inotify wd:").count()).sum();
        assert!(watches <= most, "{watches}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_change_is_found_after_the_system_has_dropped_events() {
    let mut editor = Editor::new(IMPORTER, &[], false);
    editor.write("work/lib.carbon", LIBRARY, &[]);
    let server = editor.client.process_id().to_string();
    let signal = |name| {
        assert!(
            std::process::Command::new("sh")
                .args(["-c", &format!("kill -{name} {server}")])
                .status()
                .unwrap()
                .success()
        )
    };
    signal("STOP");
    let queue: usize = fs::read_to_string("/proc/sys/fs/inotify/max_queued_events").unwrap().trim().parse().unwrap();
    (0..queue.min(50_000)).for_each(|n| fs::write(editor.path(&format!("work/{}.o", n % 2)), "x").unwrap());
    editor.folder.write("work/lib.carbon", OTHER_LIBRARY);
    signal("CONT");
    editor.expect(&["NameNotFound"]);
}

#[test]
fn random_changes_leave_the_editor_with_the_files_that_the_command_line_finds() {
    const FOLDERS: [&str; 6] = ["a", "a/b", "a/b/c", "d", "d/b", ".hidden"];
    let mut random = Rng::with_seed(number("CARBON_SEED", 1));
    let imports: String = (0..4).map(|n| format!("import library \"{n}\";\n")).collect();
    let mut editor = Editor::new(&format!("{imports}fn F() {{ F0(); F1(); F2(); F3(); }}\n"), &[], false);
    for _ in 0..40 * number("CARBON_ROUNDS", 1) {
        for _ in 0..random.usize(1..4) {
            let [from, to] = [(); 2].map(|()| editor.path("work").join(random.choice(FOLDERS).unwrap()));
            let n = random.usize(..4);
            let file = from.join(format!("{n}.carbon"));
            let rule = random.choice(["b/", "c", "1.carbon", "*.carbon\n!2.carbon", "!.hidden", ""]).unwrap();
            let write = |path: PathBuf, text: &str| {
                fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, text))
            };
            // Many of these fail, because their paths don't exist.
            _ = match random.u8(..12) {
                0 => fs::remove_dir_all(from),
                1 => fs::remove_file(file),
                2 | 3 => fs::rename(from, to),
                4 => write(from.with_file_name(random.choice([".gitignore", ".ignore"]).unwrap()), rule),
                5 => symlink(to.join(format!("{n}.carbon")), file),
                _ => {
                    write(file, &format!("library \"{n}\";\nfn F{n}({});\n", if random.bool() { "" } else { "n: i32" }))
                }
            };
        }
        let fresh = editor.folder.run(&["check", "--format=json", MAIN]).json();
        let first_line = |it: &Value| it["message"].as_str().unwrap().lines().next().unwrap().to_owned();
        let uri = editor.folder.uri(MAIN);
        editor.client.diagnostics_when(&uri, |shown| shown.iter().map(first_line).eq(fresh.iter().map(first_line)));
    }
}
