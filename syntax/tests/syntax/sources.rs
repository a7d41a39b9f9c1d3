use carbon_syntax::{Source, SyntaxKind, parse_header};

use crate::{FIXTURES, VALID_2026_06, VALID_NIGHTLY};

#[test]
fn only_self_contained_bodies_are_cut_out() {
    let kept = "eval fn E() { 1; } fn A() -> auto { 2; } fn L() { fn Inner() { 3; } }";
    let source = Source::new(format!("class C {{ fn M() {{ 4; }} }} {kept} fn F() {{ 5; }}"));
    assert_eq!(source.outline().node().to_string(), format!("class C {{ fn M() {{}} }} {kept} fn F() {{}}"));
    let placeholders = source.outline().node().descendants().filter(|node| node.kind() == SyntaxKind::BodyPlaceholder);
    for (index, placeholder) in placeholders.enumerate() {
        let body = &source.bodies()[index];
        assert_eq!(*body.text, *["{ 4; }", "{ 5; }"][index]);
        assert_eq!(source.body_at_outline_offset(placeholder.range().start()), Some(index));
        assert_eq!(source.body_at_file_offset(body.range.start()), Some(index));
        assert_eq!(source.body_at_file_offset(body.range.end()), None);
        assert_eq!(source.outline_range_to_file(placeholder.range()), body.range);
        assert_eq!(source.file_to_outline(body.range.end()), placeholder.range().end());
    }
}

#[test]
fn an_unbalanced_edit_in_a_body_leaves_the_outline_equal() {
    let source = Source::new(VALID_2026_06);
    for typed in ["{", "}", "(", "]", "\"", "if (a) {"] {
        let edited = source.with_text(VALID_2026_06.replace("--steps;", &format!("--steps; {typed}")));
        assert!(edited.outline() == source.outline(), "{typed}");
    }
}

/// Bodies are passed over only in a file whose outline has no mistake.
fn assert_is_split_as_with_all_tokens(source: &Source) {
    let (text, errors) = (source.text(), source.outline().errors());
    if errors.iter().all(|error| error.only_in.is_some()) {
        let lexed = Source::new(format!("{text}\n@"));
        assert_eq!(
            (source.bodies(), source.dialect_spellings()),
            (lexed.bodies(), lexed.dialect_spellings()),
            "{text}"
        );
        assert_eq!(errors, &lexed.outline().errors()[..lexed.outline().errors().len() - 1], "{text}");
    }
}

#[test]
fn an_edited_source_equals_a_fresh_one() {
    const TYPED: &[&str] = &[
        "",
        "x",
        " ",
        "\n",
        "\n  ",
        ";",
        "{",
        "}",
        "{}",
        "} {",
        "(",
        ")",
        "()",
        "[",
        "\"",
        "'",
        "'''",
        "'''\n",
        "#",
        "//",
        "// c\n",
        "\n//@dump-sem-ir-begin\n",
        " fn ",
        " impl ",
        " auto ",
        " generic n",
        ":!",
        ".",
        "é",
        "`",
        "$0",
        "/*",
        "\r",
        " // c\n",
        "\"}\"",
        "'{'",
        " struct S {} ",
        "\n// }\n",
    ];
    let mut random = fastrand::Rng::with_seed(3);
    let mut reused = 0;
    for round in 0..1200 {
        let mut source = Source::new(FIXTURES[round % 2]);
        for _ in 0..3 {
            let mut text = source.text().to_string();
            let place = random.choice(source.bodies()).filter(|_| random.u8(..8) > 0).map(|body| body.range.into());
            let start = text.floor_char_boundary(random.usize(place.unwrap_or(0..text.len())));
            let end = text.floor_char_boundary(start + random.usize(..3));
            text.replace_range(start..end, TYPED[random.usize(..TYPED.len())]);
            let edited = source.with_text(&*text);
            let fresh = Source::new(&*text);
            assert!(edited.outline() == fresh.outline(), "{text}");
            assert_eq!((edited.bodies(), edited.dialect_spellings()), (fresh.bodies(), fresh.dialect_spellings()));
            assert_is_split_as_with_all_tokens(&fresh);
            let mut pairs = source.bodies().iter().zip(edited.bodies());
            reused += usize::from(pairs.any(|(old, new)| std::ptr::eq(&*old.text, &*new.text)));
            source = edited;
        }
    }
    assert!(reused > 200, "{reused}");
}

#[test]
fn spellings_point_to_their_dialect() {
    let [june, nightly] = [VALID_2026_06, VALID_NIGHTLY].map(|text| Source::new(text).dialect_spellings());
    assert!(june.v2026_06 > 0 && june.nightly == 0, "{june:?}");
    assert!(nightly.v2026_06 == 0 && nightly.nightly > 0, "{nightly:?}");
}

#[test]
fn a_header_ends_at_the_first_other_declaration() {
    let header = parse_header(&format!("{VALID_2026_06}import Late;"));
    let packaging = header.packaging.unwrap();
    assert_eq!(&VALID_2026_06[packaging.range], "package Geometry library \"shapes\";");
    assert_eq!((packaging.is_impl, &*packaging.package.unwrap().name), (false, "Geometry"));
    let libraries: Vec<_> =
        header.imports.iter().map(|import| import.library.as_ref().map(|l| l.name.as_deref())).collect();
    assert_eq!(libraries, [Some(Some("points")), Some(None), Some(Some("<cmath>")), None]);
    assert!(header.imports[0].is_export && !header.imports[1].is_export);
    assert_eq!(header.imports[3].inline_code.as_deref(), Some("int Twice(int n) { return 2 * n; }\n"));
    assert!(parse_header("impl library \"a\";").packaging.unwrap().is_impl);
}
