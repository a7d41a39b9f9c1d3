//! The formats of `check`. `scripts/test-integrations` also gives them to other programs to validate.

use expect_test::expect;
use serde_json::{Value, json};

use crate::support::{Folder, command_in};

const FORMATS: [&str; 7] = ["text", "concise", "json", "sarif", "github", "gitlab", "junit"];
const CLASH: &str = "class A {}\nfn A() {}\nfn F(n: i32) {}\n";

fn report(folder: &Folder, format: &str) -> String {
    let run = folder.run(&["check", "--format", format]);
    assert_eq!(run.status, 1, "{run:#?}");
    run.stdout
}

fn parsed(folder: &Folder, format: &str) -> Value {
    serde_json::from_str(&report(folder, format)).unwrap()
}

#[test]
fn the_line_formats_and_junit() {
    let folder = Folder::with(&[("a.carbon", CLASH), ("b.carbon", ""), ("c.impl.carbon", "")]);
    expect![[r#"
        ./a.carbon:2:4: error[NameDeclDuplicate]: `A` is already declared in this scope
        ./a.carbon:3:6: warning[UnusedBinding]: `n` is never used
        ./c.impl.carbon:1:1: error[IncorrectExtension]: the name of an API file must end in plain `.carbon`

        ::error title=NameDeclDuplicate,file=a.carbon,line=2,col=4,endColumn=4::./a.carbon:2:4: `A` is already declared in this scope%0A./a.carbon:1:7: the first declaration
        ::warning title=UnusedBinding,file=a.carbon,line=3,col=6,endColumn=6::./a.carbon:3:6: `n` is never used%0Anote: mark it `unused` if that is meant
        ::error title=IncorrectExtension,file=c.impl.carbon::./c.impl.carbon:1:1: the name of an API file must end in plain `.carbon`

        <?xml version="1.0" encoding="UTF-8"?>
        <testsuites name="carbon-analyzer" tests="4" failures="3">
          <testsuite name="./a.carbon" tests="2" failures="2">
            <testcase name="NameDeclDuplicate at 2:4" classname="./a.carbon" file="./a.carbon" line="2">
              <failure type="error" message="`A` is already declared in this scope">./a.carbon:2:4: `A` is already declared in this scope
        ./a.carbon:1:7: the first declaration</failure>
            </testcase>
            <testcase name="UnusedBinding at 3:6" classname="./a.carbon" file="./a.carbon" line="3">
              <failure type="warning" message="`n` is never used">./a.carbon:3:6: `n` is never used
        note: mark it `unused` if that is meant</failure>
            </testcase>
          </testsuite>
          <testsuite name="./b.carbon" tests="1" failures="0">
            <testcase name="check" classname="./b.carbon"/>
          </testsuite>
          <testsuite name="./c.impl.carbon" tests="1" failures="1">
            <testcase name="IncorrectExtension at 1:1" classname="./c.impl.carbon" file="./c.impl.carbon" line="1">
              <failure type="error" message="the name of an API file must end in plain `.carbon`">./c.impl.carbon:1:1: the name of an API file must end in plain `.carbon`</failure>
            </testcase>
          </testsuite>
        </testsuites>
    "#]].assert_eq(&["concise", "github", "junit"].map(|format| report(&folder, format)).join("\n"));
}

#[test]
fn sarif_has_rules_places_and_fixes() {
    let log = parsed(&Folder::with(&[("my é/a#.carbon", CLASH)]), "sarif");
    let (run, results) = (&log["runs"][0], &log["runs"][0]["results"]);
    let place = json!({
        "artifactLocation": { "uri": "my%20%C3%A9/a%23.carbon" },
        "region": { "startLine": 3, "startColumn": 6, "endLine": 3, "endColumn": 7 },
    });
    assert_eq!((&results[1]["level"], &results[1]["locations"][0]["physicalLocation"]), (&json!("warning"), &place));
    assert_eq!(
        run["tool"]["driver"]["rules"][results[1]["ruleIndex"].as_u64().unwrap() as usize]["id"],
        "UnusedBinding"
    );
    assert!(results[1]["fixes"][0].to_string().contains("unused "));
    assert_eq!(results[0]["relatedLocations"][0]["physicalLocation"]["region"]["startLine"], 1);
}

#[test]
fn sarif_columns_do_not_count_a_byte_order_mark() {
    let log = parsed(&Folder::with(&[("a.carbon", "\u{FEFF}alias A = missing;\nalias B = missing;\n")]), "sarif");
    let results = log["runs"][0]["results"].as_array().unwrap();
    let column = |result: &Value| result["locations"][0]["physicalLocation"]["region"]["startColumn"].clone();
    assert_eq!(results.iter().map(column).collect::<Value>(), json!([1, 11, 11]));
    let removal = &results[0]["fixes"][0]["artifactChanges"][0]["replacements"][0];
    assert_eq!(removal["deletedRegion"], json!({ "byteOffset": 0, "byteLength": 3 }));
}

#[test]
fn gitlab_fingerprints_are_distinct_and_survive_a_move() {
    let text = "fn F(n: i32) {}\nfn G(n: i32) {}\nfn H() { missing; }\n";
    let [before, after] =
        ["", "\n\n"].map(|it| parsed(&Folder::with(&[("a.carbon", &format!("{it}{text}"))]), "gitlab"));
    assert_eq!(after[0]["location"], json!({ "path": "a.carbon", "lines": { "begin": 3, "end": 3 } }));
    assert_eq!((&after[0]["severity"], &after[2]["severity"]), (&json!("minor"), &json!("major")));
    assert_ne!(before[0]["fingerprint"], before[1]["fingerprint"]);
    assert!((0..3).all(|index| before[index]["fingerprint"] == after[index]["fingerprint"]));
}

#[test]
#[cfg(unix)]
fn paths_and_source_text_stay_text() {
    let name = "a,%0A\n::error::<b>&\"\x1B[2J.carbon";
    let folder = Folder::with(&[(name, "import library \"[x](y) {0} </failure> \\n::warning::\\u{1B}\";\n")]);
    let reports = FORMATS.map(|format| report(&folder, format));
    let [text, concise, _, _, github, _, junit] = &reports;
    assert!(reports.iter().all(|report| !report.contains('\x1B') && !report.contains("\n::")), "{reports:#?}");
    assert!(text.contains("a,%0A\\n::error::") && concise.lines().count() == 1);
    assert!(github.contains(",file=a%2C%250A%0A%3A%3Aerror%3A%3A<b>"), "{github}");
    assert!(junit.contains("&lt;b&gt;&amp;&quot;") && junit.matches("</failure>").count() == 1, "{junit}");
    assert_eq!(parsed(&folder, "gitlab")[0]["location"]["path"], name);
    let message = &parsed(&folder, "sarif")["runs"][0]["results"][0]["message"]["text"];
    assert!(message.as_str().unwrap().contains("\\[x\\](y) {{0}}"), "{message}");
}

#[test]
fn every_report_is_the_same_on_any_number_of_threads() {
    let folder = Folder::with(&[]);
    for index in 0..30 {
        let import = if index == 0 { String::new() } else { format!("import library \"{}\";\n", index / 2) };
        folder.write(&format!("{}/{index}.carbon", index % 4), format!("library \"{index}\";\n{import}{CLASH}"));
    }
    for format in FORMATS {
        let [one, many] = ["1", "8"].map(|threads| {
            let mut command = command_in(folder.path(), &["check", "--format", format]);
            command.env("RAYON_NUM_THREADS", threads).output().unwrap().stdout
        });
        assert!(one.len() > 1000 && one == many, "{format}");
    }
}
