//! `compile_commands.json`.

use serde_json::{Value, json};

use super::{CONFIG, NOTHING, open};
use crate::support::Folder;

const DATABASE: &str = "build/compile_commands.json";
const MAIN: &str = "import Cpp library \"<n.h>\";\nvar a: array(i8, Cpp.N) = (1, 2);\n";

/// It is clean only with `-I../include -DSIZE=2`.
fn example() -> Folder {
    Folder::with(&[("src/main.carbon", MAIN), ("include/n.h", "#define N SIZE\n"), (CONFIG, "")])
}

fn entry(folder: &Folder, file: &str, command: &str) -> Value {
    json!({"directory": folder.path().join("build"), "file": file, "command": command})
}

fn check_with(folder: &Folder, entries: &[(&str, &str)]) -> Vec<String> {
    let entries: Vec<_> = entries.iter().map(|(file, command)| entry(folder, file, command)).collect();
    folder.write(DATABASE, json!(entries).to_string());
    folder.check(&["src"])
}

#[test]
fn the_nearest_cpp_file_is_taken_however_its_path_is_written() {
    let (folder, right) = (example(), "c++ -I../include -DSIZE=2");
    for (file, command) in [
        ("../tools/b.cpp", "c++ -DSIZE=3"),
        ("../src/../tools/b.cpp", "c++ -DSIZE=3"),
        ("../src/deeper/b.cpp", "c++ -DSIZE=3"),
        ("../src/start.S", "cc -D__ASSEMBLY__ -std=gnu11"),
        ("../src/b.c", "cc -std=c11"),
        ("../src/b.m", "cc -std=c11"),
        ("../src/b.cu", "nvcc"),
        ("../src/b.cpp", "cc -x c -std=c11"),
    ] {
        assert_eq!(check_with(&folder, &[(file, command), ("../src/a.cpp", right)]), NOTHING, "{file}");
    }
    for (file, compiler) in [("../src/a.c", "ccache g++"), ("./../src/a.inc", "cc -xc++"), ("../src/a.C", "cc")] {
        assert_eq!(check_with(&folder, &[(file, &right.replace("c++", compiler))]), NOTHING, "{file}");
    }
}

#[test]
fn each_spelling_of_a_flag_counts_and_those_of_other_compilers_do_no_harm() {
    let folder = example();
    folder.write("include/n.h", "#define N SIZE\nstatic void unused() {}\n#if UNDEFINED\n#endif\n");
    folder.write("build/size.h", "#define SIZE 2\n");
    folder.write("build/outer.rsp", "\u{FEFF}'-DSIZE=(1 + 1)'\r\n@inner.rsp -fplugin=p.so\r\n");
    folder.write("build/inner.rsp", "-I\n../include");
    for flags in [
        "--include-directory=../include --define-macro=SIZE=2 --std=c++20",
        "--include-directory ../include --define-macro SIZE=2 --std c++20",
        "--include-directory-after=../include --include size.h",
        "-I../include -Wp,-MD,deps.d,-DSIZE=2",
        "-I../include -Xclang -include-pch -Xclang size.pch -Xclang -include -Xclang size.h",
        "-I../include -imacros size.h -stdlib=libstdc++ -std=c11",
        "-I../include -DSIZE=2 -Werror -Wlogical-op -Wno-maybe-uninitialized -Werror=duplicated-cond -fconcepts",
        "-I../include -DSIZE=2 -Wframe-larger-than=1kB -isystem /usr/include -include cstdio",
        "@outer.rsp @CMakeFiles/a.cpp.o.modmap",
    ] {
        assert_eq!(
            check_with(&folder, &[("../src/a.cpp", &format!("g++ {flags} -c ../src/a.cpp"))]),
            NOTHING,
            "{flags}"
        );
    }
    assert!(!folder.path().join("build/deps.d").exists());
    let strict = "g++ -I../include -DSIZE=2 -Werror -Werror=undef -Wundef -Wreserved-identifier";
    assert_eq!(check_with(&folder, &[("../src/a.cpp", strict)]), ["src/main.carbon:1 CppInteropParseWarning"]);
}

#[test]
fn a_database_of_any_size_is_read_and_what_cannot_be_is_reported() {
    let (folder, right) = (example(), "c++ -I../include -DSIZE=2");
    let long = format!("c++ -o {}", "x".repeat(1 << 20));
    let mut entries = vec![("../tools/b.cpp", &*long); 33];
    entries.push(("../src/a.cpp", right));
    assert_eq!(check_with(&folder, &entries), NOTHING);

    const WARNING: &str = "src/main.carbon:1 cpp-approximate";
    folder.write("build/loop.rsp", "@loop.rsp @loop.rsp");
    for file in ["@gone.rsp", "@loop.rsp", "@."] {
        assert_eq!(check_with(&folder, &[("../src/a.cpp", &format!("{right} {file}"))]), [WARNING], "{file}");
    }
    folder.write(DATABASE, json!([{"file": 1}, entry(&folder, "../src/a.cpp", right)]).to_string());
    assert_eq!(folder.check(&["src"]), [WARNING]);
    folder.write(DATABASE, "[{");
    assert_eq!(folder.check(&["src"]), [WARNING, "src/main.carbon:1 CppInteropParseError"]);
}

#[test]
fn the_editor_follows_a_response_file() {
    let folder = example();
    folder.write("main.carbon", MAIN);
    folder.write("build/flags/a.rsp", "-I../include -DSIZE=2");
    folder.write(DATABASE, json!([entry(&folder, "../a.cpp", "c++ @flags/a.rsp")]).to_string());
    let (mut client, uri) = open(&folder);
    client.await_codes(&uri, &[]);
    folder.write("build/flags/a.rsp", "-DSIZE=2");
    let changes = json!({"changes": [{"uri": folder.uri("build/flags/a.rsp"), "type": 2}]});
    client.notify("workspace/didChangeWatchedFiles", changes);
    client.await_codes(&uri, &["CppInteropParseError"]);
}
