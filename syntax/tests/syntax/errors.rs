use carbon_syntax::{
    Dialect, KINDS, MAX_OPERATORS, Node, Source, SyntaxKind, TextRange, lex_errors, parse_body, parse_file,
};

use crate::{FIXTURES, MISTAKES, VALID_2026_06, VALID_NIGHTLY, located};

fn codes(text: &str, dialect: Dialect) -> Vec<&'static str> {
    located(text, parse_file(text).errors(), dialect).into_iter().map(|(_, code)| code).collect()
}

#[test]
fn each_example_gets_its_error() {
    for kind in KINDS {
        let example = match (kind.example, kind.code) {
            (Some(example), _) => example.to_owned(),
            (None, "TooManyDigits") => format!("let n: i32 = {};", "1".repeat(10_001)),
            (None, "nesting-too-deep") => format!("let n: i32 = {}1;", "1 + ".repeat(MAX_OPERATORS as usize)),
            (None, _) => {
                assert_eq!(lex_errors(&";".repeat((1 << 23) + 1))[0].kind, *kind);
                continue;
            }
        };
        let found = [Dialect::V2026_06, Dialect::Nightly].map(|dialect| codes(&example, dialect));
        assert!(found.contains(&vec![kind.code]), "{}: {found:?}", kind.code);
    }
}

#[test]
fn valid_code_is_valid_in_its_own_dialect_only() {
    assert_eq!(codes(VALID_2026_06, Dialect::V2026_06), [""; 0]);
    assert_eq!(codes(VALID_NIGHTLY, Dialect::Nightly), [""; 0]);
    assert!(!codes(VALID_2026_06, Dialect::Nightly).is_empty());
    assert!(!codes(VALID_NIGHTLY, Dialect::V2026_06).is_empty());
    assert!(!parse_file(VALID_2026_06).node().has_error() && !parse_file(VALID_NIGHTLY).node().has_error());
}

#[test]
fn each_mistake_gets_one_error_and_spares_its_neighbours() {
    let marked = MISTAKES.lines().enumerate();
    let expected: Vec<_> =
        marked.filter_map(|(n, line)| Some((n + 1, line.trim().strip_prefix("// error: ")?))).collect();
    let tree = parse_file(MISTAKES);
    assert_eq!(located(MISTAKES, tree.errors(), Dialect::Nightly), expected);
    assert_eq!(located(MISTAKES, &Source::new(MISTAKES).errors(), Dialect::Nightly), expected);
    assert_eq!(tree.file().decls().count(), expected.len());
    for token in tree.node().tokens().filter(|token| token.text() == "Intact") {
        let ancestors = tree.node().token_at(token.range().start()).unwrap().ancestors;
        assert!(matches!(ancestors[0].kind(), SyntaxKind::BindingPattern | SyntaxKind::NamePart), "{ancestors:?}");
    }
}

#[test]
fn a_surplus_closing_brace_does_not_end_its_function() {
    let text = "fn F() {\n  G(); }\n  H();\n}\nfn G() {}\n";
    assert_eq!(located(text, &Source::new(text).errors(), Dialect::Nightly), [(1, "UnmatchedClosing")]);
}

#[test]
fn a_byte_order_mark_is_named_and_skipped() {
    let tree = parse_file("\u{feff}// Shapes.\npackage Shapes;\n");
    assert!(matches!(tree.errors(), [error] if error.message.contains("byte-order mark")));
    assert!(!tree.node().has_error());
}

#[test]
fn long_chains_are_ordinary_code() {
    let sum = format!("let n: i32 = {}1;", "a * 2 + ".repeat(50_000));
    let branches = format!("fn F() {{ {} {{}} }}", "if (a) { G(); } else ".repeat(10_000));
    for text in [sum, branches] {
        assert_eq!(codes(&text, Dialect::Nightly), [""; 0]);
    }
}

#[test]
fn deep_nesting_is_one_error() {
    let nestings = [
        ("let n: i32 = ", "(", "1", ")", ";"),
        ("let n: i32 = ", "{.a = ", "1", "}", ";"),
        ("let n: i32 = ", "*", "p", "", ";"),
        ("let n: i32 = ", "", "p", ".a()", ";"),
        ("let n: i32 = ", "fn => ", "1", "", ";"),
        ("let ", "(", "n: i32", ",)", " = 1;"),
        ("", "class C { ", "", "}", ""),
        ("fn F() {", "if (a) {} else ", "{}", "", "}"),
        ("fn F() {", "while (a) { ", "", "}", "}"),
    ];
    for (before, open, middle, close, after) in nestings {
        let text = [before, &open.repeat(20_000), middle, &close.repeat(20_000), after].concat();
        assert_eq!(codes(&text, Dialect::Nightly), ["nesting-too-deep"], "{open}{close}");
    }
}

/// The text of a tree's tokens, none of which may be taken for whitespace.
fn spelled(node: Node<'_>) -> String {
    for token in node.tokens_with_trivia().filter(|token| token.kind() == SyntaxKind::Whitespace) {
        assert!(token.text().trim().is_empty(), "{token:?} in {node}");
    }
    node.tokens_with_trivia().map(|token| token.text()).collect()
}

fn check_lossless(text: &str) {
    let tree = parse_file(text);
    assert_eq!(spelled(tree.node()), text);
    assert!(!tree.node().has_error() || !tree.errors().is_empty(), "{text}");
    for node in tree.node().descendants() {
        let children = node.elements().map(|child| child.range()).reduce(TextRange::cover);
        assert!(children.map_or(node.range().is_empty(), |range| range == node.range()), "{node:?} in {text}");
    }
    let source = Source::new(text);
    let mut restored = spelled(source.outline().node());
    for body in source.bodies().iter().rev() {
        let at = usize::from(body.outline_offset);
        restored.replace_range(at..at + 2, &spelled(parse_body(&body.text).node()));
    }
    assert_eq!(restored, text);
    assert_eq!(source.errors().is_empty(), tree.errors().is_empty(), "{text}");
    assert_eq!(spelled(parse_body(text).node()), text);
}

#[test]
fn an_old_receiver_may_name_itself_in_its_type() {
    check_lossless("class C { fn F[addr self: self*](); fn G[me: me.T, U:! me]() { me.H(); } }");
}

#[test]
fn prefixes_and_deletions_parse_losslessly() {
    let mut random = fastrand::Rng::with_seed(1);
    for fixture in FIXTURES {
        let tokens: Vec<_> = parse_file(fixture).node().tokens().map(|token| token.range()).collect();
        for _ in 0..200 {
            check_lossless(&fixture[..random.usize(..fixture.len())]);
            let mut text = fixture.to_owned();
            for &range in tokens.iter().rev().filter(|_| random.usize(..tokens.len()) < 4) {
                text.replace_range(std::ops::Range::<usize>::from(range), "");
            }
            check_lossless(&text);
        }
    }
}

#[test]
fn habits_parse_losslessly_however_they_are_cut_and_joined() {
    let mut random = fastrand::Rng::with_seed(3);
    let cases = crate::habits::cases();
    for (code, ..) in &cases {
        for cut in 0..=code.len() {
            let other = &cases[random.usize(..cases.len())].0;
            check_lossless(&code[..cut]);
            check_lossless(&[&code[..cut], &other[random.usize(..other.len())..]].concat());
        }
    }
}

#[test]
fn token_soup_parses_losslessly() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut pieces: Vec<_> = FIXTURES.iter().flat_map(|fixture| fixture.split_inclusive([' ', '(', '.'])).collect();
    pieces.extend(["é", "\\", "'", "\"", "#", "'''\n", "\r", "\t", "\\u{", "\0", "//", "{", "}", "\n"].repeat(20));
    for _ in 0..3000 {
        check_lossless(&(0..random.usize(..24)).map(|_| pieces[random.usize(..pieces.len())]).collect::<String>());
    }
}
