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
