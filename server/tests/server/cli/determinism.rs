//! A file's findings depend neither on the threads nor on what else is checked.

use fastrand::Rng;
use serde_json::Value;

use crate::support::{Folder, Run, command_in};

const TYPES: [&str; 8] = ["i32", "i32*", "const i32", "u8", "bool", "(i32, bool)", "f32", "str"];

/// Code that is near the checker's limits, or whose messages list things in some order.
fn random_function(rng: &mut Rng, name: usize) -> String {
    let [one, other] = [(); 2].map(|()| rng.choice(TYPES).unwrap());
    match rng.u8(..5) {
        0 => {
            let depth = rng.choice([40, 150, 250, 350, 500]).unwrap();
            let steps = (1..=depth).map(|level| format!("alias T{name}x{level} = (T{name}x{},);\n", level - 1));
            let uses = format!("fn F{name}(p: T{name}x{depth}*) {{ var unused copy: T{name}x{depth} = *p; }}\n");
            format!("alias T{name}x0 = i32;\n{}{uses}", steps.collect::<String>())
        }
        1 => format!(
            "fn G{name}(unused T:! Core.ImplicitAs({one}) & Core.ImplicitAs({other})) {{}}\nfn F{name}() {{ G{name}({{}}); }}\n"
        ),
        2 => format!("fn F{name}(a: {one}, b: {other}) -> {one} {{ return a + b; }}\n"),
        3 => {
            let (open, close) = ("Core.Optional(".repeat(rng.usize(1..4)), ")");
            let ty = format!("{open}{one}{}", close.repeat(open.matches('(').count()));
            format!("fn F{name}(a: {other}) {{ let unused b: {ty} = a; }}\n")
        }
        _ => format!("fn F{name}(p: i32) -> i32 {{ var d: i32 = {}; d -= 1; return p / d; }}\n", rng.u8(..3)),
    }
}

fn findings(folder: &Folder, threads: &str) -> Vec<Value> {
    let mut command = command_in(folder.path(), &["check", "--format=json", "--language=2026-06"]);
    Run::from(command.env("RAYON_NUM_THREADS", threads).output().unwrap()).json()
}

#[test]
fn findings_are_the_same_alone_and_beside_others_on_any_threads() {
    for seed in 0..3 {
        let (mut rng, together, mut alone) = (Rng::with_seed(seed), Folder::with(&[]), Vec::new());
        for file in 0..9 {
            let text: String = (0..3).map(|name| random_function(&mut rng, name)).collect();
            let name = format!("file{file}.carbon");
            together.write(&name, &text);
            alone.extend(findings(&Folder::with(&[(&name, &text)]), "1"));
        }
        assert!(alone.len() > 9, "seed {seed}");
        assert_eq!(findings(&together, "1"), alone, "seed {seed}");
        assert_eq!(findings(&together, "8"), alone, "seed {seed}");
    }
}
