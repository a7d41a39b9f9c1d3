use crate::fixture::Fixture;

/// `expected` is the signature, with the parameter of the argument at the cursor in `«»`.
#[track_caller]
fn check_signature(source: &str, expected: Option<&str>) {
    let fixture = Fixture::new(source);
    let shown = carbon_ide::signature_help(&fixture.db, fixture.file, fixture.cursor()).pop().map(|mut help| {
        if let Some(active) = help.parameters.get(help.active) {
            help.label.insert(active.end, '»');
            help.label.insert(active.start, '«');
        }
        help.label
    });
    assert_eq!(shown.as_deref(), expected);
}

#[test]
fn the_active_parameter_follows_the_commas() {
    check_signature("fn Move(x: i32, y: i32);\nfn Run() { Move(1, <|>); }", Some("fn Move(x: i32, «y: i32»)"));
}

#[test]
fn the_innermost_call_counts() {
    check_signature(
        "fn Move(x: i32, y: i32);\nfn Half(n: i32) -> i32;\nfn Run() { Move(1, Half(<|>)); }",
        Some("fn Half(«n: i32») -> i32"),
    );
}

#[test]
fn no_argument_is_written_for_self() {
    check_signature(
        "class Pen { fn Draw(self, length: i32); }\nfn Use(pen: Pen) { pen.Draw(<|>); }",
        Some("fn Draw(self, «length: i32»)"),
    );
}

#[test]
fn there_is_none_outside_a_call() {
    check_signature("fn Stop();\nfn Run() { Stop(); <|> }", None);
}
