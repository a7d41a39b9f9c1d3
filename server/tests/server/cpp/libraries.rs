//! The dialect and the standard library that C++ is read with.

use super::NOTHING;
use crate::support::{Folder, Run, command_in};

/// The only C++ library below `usr/include` is one that looks like GCC's.
fn sysroot_with_libstdcxx() -> Folder {
    let gcc = format!("usr/lib/gcc/{}-linux-gnu/12/crtbegin.o", std::env::consts::ARCH);
    Folder::with(&[
        (&gcc, ""),
        ("usr/include/assert.h", ""),
        ("usr/include/c++/12/bits/c++config.h", ""),
        ("usr/include/c++/12/cstddef", "#include <bits/c++config.h>\nconst int kLength = 2;\n"),
    ])
}

#[test]
fn the_dialect_is_gnu_and_the_library_is_libcxx() {
    let text = "import Cpp library \"<cmath>\";\nimport Cpp library \"gnu.h\";\n\
                fn Root(a: f32) -> f32 { return Cpp.sqrt(a); }\nfn Twice() -> i32 { return Cpp.twice(1); }\n";
    let header = "#ifndef _LIBCPP_VERSION\n#error\n#endif\ntypeof(1) twice(typeof(2) n);\n";
    assert_eq!(Folder::with(&[("a.carbon", text), ("gnu.h", header)]).check(&["a.carbon"]), NOTHING);
}

#[test]
fn a_toolchains_library_wins_unless_libclang_cannot_read_it() {
    let library = "carbon_toolchain-1/lib/carbon/runtimes";
    let folder = Folder::with(&[
        ("a.carbon", "import Cpp library \"<cstddef>\";\nvar a: array(i8, Cpp.kFromAbi) = (1, 2);\n"),
        ("carbon_toolchain-1/lib/carbon/core/prelude.carbon", "package Core library \"prelude\";\n"),
        (&format!("{library}/libcxx/include/__config"), ""),
        (&format!("{library}/libcxx/include/cstddef"), "#include <cxxabi.h>\n"),
        (&format!("{library}/libcxxabi/include/cxxabi.h"), "#define kFromAbi 2\n"),
        (super::CONFIG, "core = \"bundled\"\n"),
    ]);
    assert_eq!(folder.check(&["a.carbon"]), NOTHING);
    assert!(folder.run(&["doctor"]).success().contains(&format!("{library}/libcxx/include\n")));
    folder.write(&format!("{library}/libcxx/include/cstddef"), "__builtin_of_next_year size_t;\n");
    folder.write("a.carbon", "import Cpp library \"<cstddef>\";\nlet size: Cpp.std.size_t = true;\n");
    assert_eq!(folder.check(&["a.carbon"]), ["a.carbon:2 ConversionFailure"]);
}

#[test]
fn another_library_is_used_with_a_warning_and_none_fails_the_check() {
    let folder = sysroot_with_libstdcxx();
    let sysroot = format!("--clang-arg=--sysroot={}", folder.path().display());
    folder.write("a.carbon", "import Cpp library \"<cstddef>\";\nlet n: bool = Cpp.kLength;\n");
    assert_eq!(folder.check(&["a.carbon", &sysroot]), ["a.carbon:1 cpp-approximate", "a.carbon:2 ConversionFailure"]);
    folder.write("a.carbon", "import Cpp inline \"int n;\";\n");
    assert_eq!(folder.check(&["a.carbon", &sysroot]), NOTHING);

    std::fs::remove_dir_all(folder.path().join("usr/include/c++")).unwrap();
    folder.write("a.carbon", "import Cpp library \"<unordered_set>\";\n");
    assert_eq!(folder.check(&["a.carbon", &sysroot]), ["a.carbon:1 cpp-unavailable"]);
    folder.write("a.carbon", "import Cpp library \"nope.h\";\n");
    assert_eq!(folder.check(&["a.carbon", &sysroot]), ["a.carbon:1 CppInteropParseError"]);
}

#[test]
fn without_libclang_a_check_fails_unless_that_is_allowed() {
    let folder = Folder::with(&[("a.carbon", "import Cpp library \"nope.h\";\nfn Run() { Cpp.f(); }\n")]);
    let run = |arguments: &[&str]| {
        Run::from(command_in(folder.path(), arguments).env("LIBCLANG_PATH", folder.path()).output().unwrap())
    };
    let checked = run(&["check"]);
    assert!(checked.status == 2 && checked.stdout.contains("libclang 20 or newer was not found"), "{checked:#?}");
    assert_eq!(run(&["check", "--allow=cpp-unavailable"]).success(), "");
    run(&["run", "a.carbon"]).assert_fails(2, "libclang 20 or newer was not found");
    run(&["asm", "a.carbon", "--function=Run"]).assert_fails(2, "libclang 20 or newer was not found");
}
