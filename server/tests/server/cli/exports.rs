//! Names that many libraries pass on with `export import`.

use crate::support::Folder;

/// Each of `l0` to `l{last}` passes on the one before it, and declares `count` classes such as `C3x0`.
fn chain(last: usize, count: usize) -> Folder {
    let folder = Folder::with(&[]);
    for link in 0..=last {
        let import = link.checked_sub(1).map(|before| format!("export import library \"l{before}\";\n"));
        let classes: String = (0..count).map(|number| format!("class C{link}x{number} {{}}\n")).collect();
        folder.write(
            &format!("l{link}.carbon"),
            format!("library \"l{link}\";\n{}{classes}", import.unwrap_or_default()),
        );
    }
    folder
}

#[test]
fn a_link_of_a_chain_brings_the_names_up_to_its_own() {
    let folder = chain(40, 1);
    let uses: String = (0..=40).map(|link| format!("alias A{link} = C{link}x0;\n")).collect();
    folder.write("main.carbon", format!("import library \"l38\";\n{uses}"));
    assert_eq!(folder.check(&["main.carbon"]), ["main.carbon:41 NameNotFound", "main.carbon:42 NameNotFound"]);
}

#[test]
fn a_passed_on_name_clashes_in_any_order() {
    let folder = chain(20, 2);
    folder.write("other.carbon", "library \"other\";\nclass C3x1 {}\n");
    for [first, second] in [["l20", "other"], ["other", "l20"]] {
        folder.write(
            "main.carbon",
            format!("import library \"{first}\";\nimport library \"{second}\";\nalias A = C3x1;\n"),
        );
        assert_eq!(folder.check(&["main.carbon"]), ["main.carbon:1 NameDeclDuplicate"]);
    }
    folder.write("main.carbon", "import library \"l20\";\nfn C3x1() {}\n");
    assert_eq!(folder.check(&["main.carbon"]), ["main.carbon:2 NameDeclDuplicate"]);
}

#[test]
fn a_plain_import_reaches_the_impl_file_and_no_importer() {
    let folder = chain(20, 2);
    folder.write("api.carbon", "library \"api\";\nimport library \"l20\";\nexport C5x0;\n");
    folder.write("api.impl.carbon", "impl library \"api\";\nalias A = C3x1;\n");
    folder.write("main.carbon", "import library \"api\";\nalias A = C5x0;\nalias B = C3x1;\n");
    assert_eq!(folder.check(&[]), ["./main.carbon:3 NameNotFound"]);
}

#[test]
fn an_import_of_thousands_of_names_can_be_unused() {
    let folder = chain(20, 100);
    folder.write("idle.carbon", "library \"idle\";\nimport library \"l20\";\nclass Own {}\n");
    folder.write("main.carbon", "import library \"l20\";\nalias A = C0x99;\n");
    assert_eq!(folder.check(&[]), ["./idle.carbon:2 unused-import"]);
}

#[test]
fn a_clash_is_one_error_whichever_import_is_larger() {
    for extra in ["", "class D {} class E {}"] {
        let folder = Folder::with(&[
            ("a.carbon", &format!("library \"a\"; class C {{}} {extra}")),
            ("b.carbon", "library \"b\"; class C {} class F {}"),
            ("c.carbon", "library \"c\"; import library \"a\"; export import library \"b\"; alias A = C;"),
            ("main.carbon", "import library \"c\"; alias B = C;"),
        ]);
        assert_eq!(folder.check(&[]), ["./c.carbon:1 NameDeclDuplicate"]);
    }
}

#[test]
fn after_a_clash_a_large_library_passes_on_what_a_small_one_does() {
    for padding in [0, 130] {
        let library = |name: &str, more: usize| {
            let names: String = (0..padding * more).map(|n| format!("class {name}{n} {{}}\n")).collect();
            format!("library \"{name}\";\nclass C {{}}\n{names}")
        };
        let folder = Folder::with(&[
            ("a.carbon", &library("a", 1)),
            ("b.carbon", &library("b", 2)),
            ("c.carbon", "library \"c\";\nexport import library \"b\";\n"),
            (
                "d.carbon",
                "library \"d\";\nimport library \"b\";\nexport import library \"a\";\nexport import library \"c\";\n",
            ),
            ("m.carbon", "import library \"d\";\nimport library \"a\";\n"),
        ]);
        assert_eq!(
            folder.check(&["--allow=unused-import"]),
            ["./d.carbon:2 NameDeclDuplicate", "./m.carbon:1 NameDeclDuplicate"]
        );
    }
}

#[test]
fn a_name_that_two_imports_bring_counts_once_for_suggestions() {
    let folder = chain(1, 2000);
    folder.write("main.carbon", "import library \"l0\";\nimport library \"l1\";\nalias A = C1x1999z;\n");
    assert!(folder.run(&["check", "main.carbon"]).stdout.contains("did you mean `C1x1999`"));
}

#[test]
fn an_owner_must_declare_what_reaches_it_through_another_library() {
    let folder = Folder::with(&[
        ("user.carbon", "library \"user\"; extern library \"owner\" fn F();"),
        ("between.carbon", "library \"between\"; export import library \"user\";"),
    ]);
    for imports in ["import library \"between\";", "import library \"between\"; import library \"user\";"] {
        folder.write("owner.carbon", format!("library \"owner\"; {imports} alias G = F;"));
        assert_eq!(folder.check(&[]), ["./owner.carbon:1 MissingOwningDeclarationInApi"]);
    }
    folder.write("owner.carbon", "library \"owner\";");
    folder.write("owner.impl.carbon", "impl library \"owner\"; import library \"user\"; alias G = F;");
    assert_eq!(folder.check(&[]), ["./owner.impl.carbon:1 MissingOwningDeclarationInApi"]);
    folder.write("owner.carbon", "library \"owner\"; import library \"user\"; extern fn F();");
    assert_eq!(folder.check(&[]), [""; 0]);
}

#[test]
fn no_owner_is_asked_for_a_function_that_is_exported_by_name_or_already_owned() {
    let folder = Folder::with(&[
        (
            "user.carbon",
            "library \"user\"; extern library \"owner\" fn F(); extern library \"owner\" fn G(); extern fn G() {}",
        ),
        ("between.carbon", "library \"between\"; import library \"user\"; export F;"),
        ("owner.carbon", "library \"owner\"; import library \"between\"; import library \"user\"; alias H = F;"),
    ]);
    assert_eq!(folder.check(&[]), [""; 0]);
}
