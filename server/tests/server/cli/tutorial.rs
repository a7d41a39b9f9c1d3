//! Follows `docs/guide/tutorial.md` as a reader would.

use crate::support::{Folder, require_worker};

const FILE: &str = "main.carbon";

/// Applies a `diff` block, whose lines must be in the file.
fn edit(folder: &Folder, diff: &str) {
    let without = |sign: char| -> String {
        diff.lines().filter(|line| !line.starts_with(sign)).flat_map(|line| [&line[1..], "\n"]).collect()
    };
    let text = folder.read(FILE);
    assert!(text.contains(&without('+')), "this does not apply:\n{diff}");
    folder.write(FILE, text.replacen(&without('+'), &without('-'), 1));
}

/// The commands of a `console` block, each with what it prints now.
fn transcript(folder: &Folder, console: &str) -> String {
    let mut transcript = String::new();
    for command in console.lines().filter_map(|line| line.strip_prefix("$ carbon-analyzer ")) {
        let arguments: Vec<_> = command.split(' ').map(|argument| argument.trim_matches('\'')).collect();
        let run = folder.run(&arguments);
        transcript += &format!("$ carbon-analyzer {command}\n{}{}", run.stdout, run.stderr);
    }
    transcript
}

#[test]
fn each_command_of_the_tutorial_prints_what_the_page_shows() {
    require_worker();
    let page = expect_test::expect_file![concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/guide/tutorial.md")];
    let folder = Folder::with(&[]);
    let follow = |piece: &str| {
        match piece.split_once('\n') {
            Some(("carbon", source)) => folder.write(FILE, source),
            Some(("diff", diff)) => edit(&folder, diff),
            Some(("console", console)) => return format!("console\n{}", transcript(&folder, console)),
            _ => {}
        }
        piece.to_owned()
    };
    let pieces: Vec<_> = page.data().split("```").map(follow).collect();
    page.assert_eq(&pieces.join("```"));
}
