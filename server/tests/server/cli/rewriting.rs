//! `check --fix` and `fmt`, which write to users' files.

use std::fs;

use crate::support::Folder;

const UNUSED: &str = "fn  F(a: i32, b: i32) {}\n";
const FIXED: &str = "fn  F(unused a: i32, unused b: i32) {}\n";
const FORMATTED: &str = "fn F(a: i32, b: i32) {}\n";
const REWRITES: [(&[&str], &str); 2] = [(&["check", "--fix"], FIXED), (&["fmt"], FORMATTED)];

#[test]
fn fix_mends_what_it_can_and_reports_the_rest() {
    let faulty = "fn G() { missing; }\n";
    let folder = Folder::with(&[("a.carbon", &format!("{UNUSED}{faulty}"))]);
    folder.run(&["check"]).assert_fails(1, "1 error, 2 warnings; `--fix` can mend 2");
    let run = folder.run(&["check", "--fix", "--format=json"]);
    run.assert_fails(1, "1 error, 0 warnings; 2 fixed");
    assert_eq!(run.findings(), ["./a.carbon:2 NameNotFound"]);
    assert_eq!(folder.read("a.carbon"), format!("{FIXED}{faulty}"));
}

#[test]
fn what_is_allowed_is_not_fixed() {
    let folder = Folder::with(&[("a.carbon", UNUSED)]);
    folder.run(&["check", "--fix", "--allow=UnusedBinding"]).success();
    assert_eq!(folder.read("a.carbon"), UNUSED);
}

#[test]
fn stdin_is_rewritten_to_stdout() {
    for (command, expected) in REWRITES {
        let folder = Folder::with(&[("a.carbon", "")]);
        assert_eq!(
            folder.run_with_input(&[command, &["--stdin-filename=a.carbon"]].concat(), UNUSED).success(),
            expected
        );
        assert_eq!(folder.read("a.carbon"), "");
    }
}

#[test]
#[cfg(unix)]
fn permissions_links_and_line_endings_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    for (command, expected) in REWRITES {
        let folder = Folder::with(&[("real/a.txt", &UNUSED.replace('\n', "\r\n"))]);
        let (real, link) = (folder.path().join("real/a.txt"), folder.path().join("a.carbon"));
        fs::set_permissions(&real, fs::Permissions::from_mode(0o754)).unwrap();
        symlink(&real, &link).unwrap();
        folder.run(command).success();
        assert_eq!(folder.read("real/a.txt"), expected.replace('\n', "\r\n"));
        assert!(link.is_symlink() && real.metadata().unwrap().permissions().mode() & 0o777 == 0o754);
        assert_eq!(fs::read_dir(real.parent().unwrap()).unwrap().count(), 1);
    }
}

#[test]
#[cfg(unix)]
fn a_file_with_several_names_is_written_once_and_stays_one_file() {
    for (command, expected) in REWRITES {
        for is_symbolic in [true, false] {
            let folder = Folder::with(&[("b.carbon", UNUSED)]);
            let link = if is_symbolic { std::os::unix::fs::symlink } else { fs::hard_link::<&_, &_> };
            let [a, b, c] = ["a", "b", "c"].map(|name| folder.path().join(name).with_extension("carbon"));
            link(&b, &a).and_then(|()| link(&b, &c)).unwrap();
            folder.run(command).success();
            assert_eq!(["a.carbon", "b.carbon", "c.carbon"].map(|name| folder.read(name)), [expected; 3]);
            folder.write("b.carbon", "");
            assert_eq!(folder.read("a.carbon") + &folder.read("c.carbon"), "");
        }
    }
}

#[test]
#[cfg(unix)]
fn the_owner_and_the_extended_attributes_are_kept() {
    use std::os::unix::fs::{MetadataExt, chown};
    for (command, expected) in REWRITES {
        let folder = Folder::with(&[("a.carbon", UNUSED), ("b.carbon", UNUSED)]);
        let paths = ["a.carbon", "b.carbon"].map(|name| folder.path().join(name));
        // Only root may do the one, and not every file system can do the other.
        _ = (chown(&paths[0], Some(1234), Some(5678)), xattr::set(&paths[1], "user.origin", b"mine"));
        let properties = || {
            paths.each_ref().map(|path| {
                let metadata = path.metadata().unwrap();
                (metadata.uid(), metadata.gid(), metadata.mode(), xattr::get(path, "user.origin").ok())
            })
        };
        let before = properties();
        folder.run(command).success();
        assert_eq!([folder.read("a.carbon"), folder.read("b.carbon")], [expected; 2]);
        assert_eq!(properties(), before);
    }
}

#[test]
fn fmt_can_be_told_to_pass_over_named_files_that_are_excluded() {
    let excluded = ["generated/a.carbon", "ignored.carbon", "inner/old.carbon", "generated/inner/a.carbon"];
    let folder = Folder::with(&[
        ("carbon-analyzer.toml", "exclude = ['generated/']"),
        (".ignore", "ignored.carbon"),
        ("inner/carbon-analyzer.toml", "exclude = ['old.carbon']"),
        ("generated/inner/carbon-analyzer.toml", ""),
        ("inner/a.carbon", UNUSED),
    ]);
    excluded.iter().for_each(|name| folder.write(name, UNUSED));
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(excluded[0], folder.path().join("link.carbon")).unwrap();
        folder.run(&["fmt", "--force-exclude", "link.carbon"]).success();
    }
    let command = [&["fmt", "--force-exclude"][..], &excluded].concat();
    folder.run(&command).success();
    folder.run(&[&command[..], &["inner/a.carbon"]].concat()).success();
    assert_eq!(
        (excluded.map(|name| folder.read(name)), &*folder.read("inner/a.carbon")),
        ([UNUSED; 4].map(String::from), FORMATTED)
    );
    let from_stdin = |name| folder.run_with_input(&["fmt", "--force-exclude", "--stdin-filename", name], UNUSED).stdout;
    assert_eq!([from_stdin(excluded[0]), from_stdin("inner/a.carbon")], [UNUSED, FORMATTED]);
    folder.run(&["fmt", excluded[0]]).success();
    assert_eq!(folder.read(excluded[0]), FORMATTED);
}

#[test]
fn a_diff_shows_the_changes_and_writes_nothing() {
    let untidy = "class A;\nclass  B;";
    let folder = Folder::with(&[("a.carbon", untidy), ("tidy.carbon", "class C;\n")]);
    let run = folder.run(&["fmt", "--diff", "a.carbon", "tidy.carbon"]);
    run.assert_fails(1, "would change 1 of 2 files");
    let hunk = "@@ -1,2 +1,2 @@\n class A;\n-class  B;\n\\ No newline at end of file\n+class B;\n";
    assert_eq!(run.stdout, format!("--- a.carbon\n+++ a.carbon\n{hunk}"));
    assert_eq!(folder.read("a.carbon"), untidy);
    assert_eq!(folder.run(&["fmt", "--diff", "tidy.carbon"]).success(), "");
}

#[test]
fn a_read_only_file_is_reported_and_the_others_are_written() {
    for (command, expected) in REWRITES {
        let folder = Folder::with(&[("a.carbon", UNUSED), ("b.carbon", UNUSED)]);
        let mut permissions = folder.path().join("a.carbon").metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(folder.path().join("a.carbon"), permissions).unwrap();
        folder.run(command).assert_fails(2, "a.carbon`: it is read-only");
        assert_eq!([folder.read("a.carbon"), folder.read("b.carbon")], [UNUSED, expected]);
    }
}

#[test]
fn test_files_and_files_that_are_not_utf8_are_never_rewritten() {
    for start in [&b"// caf\xE9\n"[..], b"// AUTOUPDATE\n"] {
        let (folder, bytes) = (Folder::with(&[]), [start, UNUSED.as_bytes()].concat());
        folder.write("a.carbon", &bytes);
        assert!(!folder.run(&["check", "--fix"]).stderr.contains("fix"));
        assert!(folder.run(&["fmt"]).stderr.contains(" left "));
        assert_eq!(fs::read(folder.path().join("a.carbon")).unwrap(), bytes);
    }
}

#[test]
fn fmt_check_lists_files_and_writes_none() {
    let folder = Folder::with(&[("a.carbon", UNUSED), ("b.carbon", FORMATTED)]);
    let run = folder.run(&["fmt", "--check", "a.carbon", "b.carbon"]);
    assert_eq!((run.status, &*run.stdout, &*run.stderr), (1, "a.carbon\n", "would change 1 of 2 files\n"));
    assert_eq!(folder.read("a.carbon"), UNUSED);
    folder.run(&["fmt"]).success();
    assert_eq!(folder.run(&["fmt", "--check"]).success(), "");
}

#[test]
fn fmt_says_what_it_could_not_parse() {
    let folder = Folder::with(&[("a.carbon", &format!("{UNUSED}let  a: i32 = ;\n"))]);
    folder.run(&["fmt", "a.carbon"]).assert_fails(1, "a.carbon:2: what does not parse is left as it is");
    assert_eq!(folder.read("a.carbon"), format!("{FORMATTED}let  a: i32 = ;\n"));
}
