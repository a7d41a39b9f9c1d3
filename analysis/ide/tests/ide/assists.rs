use carbon_ide::Action;
use carbon_semantics::diagnostics;
use carbon_syntax::Dialect;

use crate::fixture::Fixture;

fn offered(fixture: &Fixture, title: &str) -> Option<Action> {
    let Fixture { db, file, .. } = fixture;
    let fixes = diagnostics(db, *file).iter().flat_map(|it| carbon_ide::actions_for(db, *file, it));
    let all = carbon_ide::rewrites_at(db, *file, fixture.selection()).into_iter().chain(fixes);
    all.chain(carbon_ide::organize_imports(db, *file)).find(|action| action.title.starts_with(title))
}

/// The action whose title begins so must turn `before` into `after`.
#[track_caller]
fn check(title: &str, before: &str, after: &str) {
    let mut fixture = Fixture::new(before);
    let action = offered(&fixture, title).expect("the action should be offered");
    fixture.apply(action.file.unwrap_or(fixture.file), &action.edits);
    fixture.assert_texts(after);
}

#[track_caller]
fn check_not_offered(title: &str, source: &str) {
    let fixture = Fixture::new(source);
    assert_eq!(diagnostics(&fixture.db, fixture.file), []);
    assert_eq!(offered(&fixture, title), None);
}

#[test]
fn an_expression_becomes_a_variable() {
    check(
        "Extract variable",
        "fn F(a: i32) -> i32 {\n  // Twice.\n  return (<|>a + 1<|>) * 2;\n}",
        "fn F(a: i32) -> i32 {\n  // Twice.\n  let value: i32 = a + 1;\n  return value * 2;\n}",
    );
    check(
        "Extract variable",
        "fn F(value: u8) -> u8 { return value + <|>1<|>; }",
        "fn F(value: u8) -> u8 {\n  let value2: u8 = 1;\n  return value + value2;\n}",
    );
}

#[test]
fn an_expression_stays_where_it_may_not_run_or_runs_again() {
    for body in [
        "if (n != 0 and <|>9 / n<|> > 1) { n = 1; }",
        "while (<|>n - 1<|> > 0) { --n; }",
        "if (n == 0) { n = 1; } else if (<|>9 / n<|> > 1) { n = 2; }",
        "n = if n == 0 then n else <|>9 / n<|>;",
        "n = Bump(ref n) + <|>n * 2<|>;",
    ] {
        let source = format!("fn Bump(ref n: i32) -> i32 {{ ++n; return n; }}\nfn F(ref n: i32) {{ {body} }}");
        check_not_offered("Extract variable", &source);
    }
}

#[test]
fn statements_become_a_function_with_refs_generics_and_results() {
    check(
        "Extract function",
        r"
// Counts.
fn F[T:! Core.Copy & Core.Destroy](item: T, step: i32) -> (T, i32) {
  var count: i32 = 0;
  <|>// Once more.
  count += step;
  var copy: T = item;<|>
  return (copy, count);
}",
        r"
fn Extracted[T:! Core.Copy & Core.Destroy](ref count: i32, step: i32, item: T)
    -> T {
  // Once more.
  count += step;
  returned var copy: T = item;
  return var;
}

// Counts.
fn F[T:! Core.Copy & Core.Destroy](item: T, step: i32) -> (T, i32) {
  var count: i32 = 0;
  var copy: T = Extracted(ref count, step, item);
  return (copy, count);
}",
    );
}

#[test]
fn a_part_of_a_method_becomes_a_method() {
    check(
        "Extract function",
        "class C {\n  fn Grow(ref self) {\n    <|>++self.size;<|>\n  }\n  var size: i32;\n}",
        "class C {\n  fn Grow(ref self) {\n    self.Extracted();\n  }\n\n  private fn Extracted(ref self) {\n    ++self.size;\n  }\n  var size: i32;\n}",
    );
}

#[test]
fn a_jump_out_of_the_selection_is_not_extracted() {
    check_not_offered("Extract function", "fn F(n: i32) { while (true) { <|>if (n > 0) { break; }<|> } }");
    check_not_offered("Extract function", "fn F(ref n: i32) { <|>if (n > 0) { return; }<|> n = 1; }");
    check_not_offered("Extract function", "fn F() -> i32 { <|>var n: i32 = 1; let p: i32* = &n;<|> return *p; }");
}

#[test]
fn a_variable_is_inlined_with_its_type_and_parentheses() {
    check(
        "Inline `sum`",
        "fn F(a: i32) -> i32 {\n  let <|>sum: i32 = a + 1;\n  return sum + sum * 2;\n}",
        "fn F(a: i32) -> i32 {\n  return a + 1 + (a + 1) * 2;\n}",
    );
    check(
        "Inline `n`",
        "fn F(a: u8) -> u8 {\n  let n: u8 = 100;\n  return (a + n) ^ (n<|> + n);\n}",
        "fn F(a: u8) -> u8 {\n  return (a + 100) ^ ((100 as u8) + (100 as u8));\n}",
    );
}

#[test]
fn a_variable_stays_if_what_it_read_changes() {
    check_not_offered("Inline", "fn F(var n: i32) -> i32 { let <|>old: i32 = n; ++n; return old + n; }");
    check_not_offered("Inline", "fn F(p: i32*, q: i32*) -> i32 { let <|>old: i32 = *p; *q = 1; return old; }");
    check_not_offered("Inline", "fn F(var n: i32) { let <|>end: i32 = n + 9; while (n < end) { ++n; } }");
    check_not_offered("Inline", "fn G() -> i32;\nfn F() -> i32 { let <|>n: i32 = G(); return n * n; }");
}

#[test]
fn a_call_is_inlined() {
    check(
        "Inline the call",
        "fn Double(n: i32) -> i32 { return n + n; }\nfn F(a: i32) -> i32 { return 3 * <|>Double(a); }",
        "fn Double(n: i32) -> i32 { return n + n; }\nfn F(a: i32) -> i32 { return 3 * (a + a); }",
    );
    let add = "fn Add(ref to: i32, n: i32) {\n  // Squared.\n  let a: i32 = n * n;\n  to += a;\n}\n";
    check(
        "Inline the call",
        &format!("{add}fn F(var a: i32) {{\n  <|>Add(ref a, a + 1);\n}}"),
        &format!(
            "{add}fn F(var a: i32) {{\n  let n: i32 = a + 1;\n  // Squared.\n  let a2: i32 = n * n;\n  a += a2;\n}}"
        ),
    );
}

#[test]
fn a_call_that_may_reach_another_body_or_return_early_is_not_inlined() {
    check_not_offered(
        "Inline the call",
        "base class B { virtual fn N(unused self) -> i32 { return 1; } }\nfn F(b: B*) -> i32 { return b-><|>N(); }",
    );
    check_not_offered(
        "Inline the call",
        "fn Abs(n: i32) -> i32 { if (n < 0) { return -n; } return n; }\nfn F() -> i32 { return <|>Abs(1); }",
    );
}

#[test]
fn an_if_is_inverted_and_a_nan_still_takes_its_branch() {
    let function = |ty: &str, rest: &str| format!("fn F(a: {ty}, b: {ty}) -> {ty} {{\n  {rest}\n}}");
    let before = "<|>if (a < b) {\n    return a;\n  } else {\n    return b;\n  }";
    let after = "{\n    return b;\n  } else {\n    return a;\n  }";
    check("Invert", &function("i32", before), &function("i32", &format!("if (a >= b) {after}")));
    check("Invert", &function("f64", before), &function("f64", &format!("if (not (a < b)) {after}")));
}

#[test]
fn an_expression_is_replaced_by_its_value() {
    check(
        "Replace by its value",
        "fn F(a: i32) -> i32 {\n  let bits: i32 = 4;\n  return a * <|>(1 << bits)<|>;\n}",
        "fn F(a: i32) -> i32 {\n  let unused bits: i32 = 4;\n  return a * 16;\n}",
    );
    check_not_offered("Replace", "fn F(a: i32) -> i32 { return <|>a + 1<|>; }");
}

#[test]
fn auto_is_written_out() {
    for (source, ty) in [
        ("fn F(a: i16) -> i16 {\n  let b: <|>auto = (a, a);\n  return b.0;\n}", "(i16, i16)"),
        ("fn F(a: i16) -> <|>auto { return a; }", "i16"),
    ] {
        let mut fixture = Fixture::in_dialect(Dialect::Nightly, source);
        let action = offered(&fixture, "Write out").expect("the action should be offered");
        fixture.apply(fixture.file, &action.edits);
        fixture.assert_texts(&source.replace("auto", ty));
    }
}

#[test]
fn a_missing_function_or_method_is_generated() {
    check(
        "Generate the function",
        "fn F(ref total: i64) -> bool {\n  return <|>Fits(ref total, 2.5);\n}",
        "fn Fits(ref total: i64, value: f64) -> bool {\n  return false;\n}\n\nfn F(ref total: i64) -> bool {\n  return Fits(ref total, 2.5);\n}",
    );
    check(
        "Generate `Draw`",
        "class C {\n  var n: i32;\n}\nfn F(c: C) { c.<|>Draw(c.n); }",
        "class C {\n  var n: i32;\n\n  fn Draw(self, n: i32) {}\n}\nfn F(c: C) { c.Draw(c.n); }",
    );
}

#[test]
fn a_definition_goes_into_the_impl_file_if_there_is_one() {
    let api = "library \"a\";\nclass C {\n  private fn <|>Size(self) -> i32;\n}\n";
    let definition = "\nfn C.Size(self) -> i32 {\n  return 0;\n}\n";
    check("Generate the definition", api, &format!("{api}{definition}"));
    let both = format!("{api}// file: main.impl.carbon\nimpl library \"a\";\n");
    check("Generate the definition in main.impl.carbon", &both, &format!("{both}{definition}"));
}

#[test]
fn a_missing_impl_is_generated() {
    let function = "fn F(a: C, b: C) -> C { return a <|>+ b; }";
    check(
        "Generate `impl C as Core.AddWith(C)`",
        &format!("class C {{}}\n{function}"),
        &format!(
            "class C {{}}\nimpl C as Core.AddWith(C) where .Result = C {{\n  fn Op(self, other: C) -> C {{}}\n}}\n\n{function}"
        ),
    );
}

#[test]
fn imports_are_sorted_with_their_comments_and_the_needless_ones_go() {
    let libraries = "// file: a.carbon\nlibrary \"a\";\nfn A();\n// file: b.carbon\nlibrary \"b\";\nfn B();";
    let code = "fn Run() { A(); B(); Core.Print(1); }";
    check(
        "Organize",
        &format!(
            "<|>import library \"b\";\n// Why.\nimport library \"a\";\nimport Core library \"range\";\nimport Core library \"io\";\n{code}\n{libraries}"
        ),
        &format!(
            "import Core library \"io\";\n// Why.\nimport library \"a\";\nimport library \"b\";\n{code}\n{libraries}"
        ),
    );
}

#[test]
fn an_import_is_needed_for_an_impl_file_an_export_or_a_variable() {
    let unused = |source: &str| {
        let fixture = Fixture::new(&format!("library \"m\";\n{source}"));
        carbon_ide::unused_imports(&fixture.db, fixture.file).len()
    };
    let library = "// file: a.carbon\nlibrary \"a\";\nfn A();\n";
    assert_eq!(unused(&format!("import library \"a\";\n// A();\n{library}")), 1);
    assert_eq!(unused(&format!("export import library \"a\";\n{library}")), 0);
    assert_eq!(unused(&format!("import library \"a\";\n{library}var n: i32 = 1;")), 0);
    let user = "// file: main.impl.carbon\nimpl library \"m\";\nfn F() { A(); }";
    assert_eq!(unused(&format!("import library \"a\";\n{library}{user}")), 0);
}

#[test]
fn a_statement_is_formatted_when_its_semicolon_is_typed() {
    let mut fixture = Fixture::new("fn F(var a: i32) {\n  a  =  1;\na = F( a ,2 );<|>\n}");
    let edits = carbon_ide::format_typed(fixture.file.source(&fixture.db), fixture.cursor());
    fixture.apply(fixture.file, &edits);
    fixture.assert_texts("fn F(var a: i32) {\n  a  =  1;\n  a = F(a, 2);\n}");
}

#[test]
fn extracted_code_keeps_the_meaning_of_its_names() {
    let start = "fn Size() -> i32 { return 100; }\nnamespace N;\nfn N.Size() -> i32 { return 1; }\n";
    check(
        "Extract function",
        &format!("{start}fn N.F() -> i32 {{ return <|>Size() * 2<|>; }}"),
        &format!(
            "{start}fn Extracted() -> i32 {{\n  return N.Size() * 2;\n}}\n\nfn N.F() -> i32 {{ return Extracted(); }}"
        ),
    );
    // The new function would stand above `F`, with the very text that the body of `F` has now.
    check_not_offered("Extract function", "fn F(a: i32) {\n  <|>if (a > 0) { F(a - 1); }<|>\n}");
}

#[test]
fn a_pointer_that_escapes_through_ref_is_an_alias() {
    check_not_offered(
        "Inline `old`",
        "class C { var n: i32; fn Ptr(ref self) -> i32* { return &self.n; } }
fn F(var c: C) -> i32 { let p: i32* = c.Ptr(); let <|>old: i32 = c.n; *p = 5; return old; }",
    );
}

#[test]
fn a_literal_gets_no_as_where_it_converts_anyway() {
    check(
        "Inline `a`",
        "fn G(n: i32);\nfn F() -> i32 {\n  let <|>a: i32 = 3;\n  var b: i32 = a;\n  b = a;\n  G(a);\n  G(b);\n  return a;\n}",
        "fn G(n: i32);\nfn F() -> i32 {\n  var b: i32 = 3;\n  b = 3;\n  G(3);\n  G(b);\n  return 3;\n}",
    );
    let add = "fn Add(a: i32, b: i32) -> i32 { return a + b; }\n";
    check(
        "Inline the call",
        &format!("{add}fn F(x: i32) -> i32 {{ return <|>Add(x, 1); }}"),
        &format!("{add}fn F(x: i32) -> i32 {{ return x + 1; }}"),
    );
}

#[test]
fn no_literal_is_a_negative_zero() {
    check_not_offered("Replace", "fn F() -> f64 { let z: f64 = 0.0; return <|>-z<|>; }");
}

#[test]
fn a_generated_function_has_usual_types_and_stands_in_its_scope() {
    check(
        "Generate the function",
        "namespace N;\nfn F() -> bool { return N.<|>Count((1, 2.0)) > 2; }",
        "namespace N;\nfn N.Count(value: (i32, f64)) -> i32 {\n  return 0;\n}\n\nfn F() -> bool { return N.Count((1, 2.0)) > 2; }",
    );
    check(
        "Generate the function",
        "class C {\n  fn A(self) { <|>Help(self); }\n}",
        "class C {\n  fn A(self) { Help(self); }\n\n  fn Help(value: C) {}\n}",
    );
}

#[test]
fn an_import_is_needed_for_the_name_of_its_package_and_by_inline_cpp() {
    for source in [
        "import P;\nalias Q = P;\n// file: p.carbon\npackage P;\nfn A();",
        "import library \"a\";\nimport Cpp inline \"void G() { Carbon::A(); }\";\n// file: a.carbon\nlibrary \"a\";\nfn A();",
    ] {
        let fixture = Fixture::new(source);
        assert_eq!(carbon_ide::unused_imports(&fixture.db, fixture.file), []);
    }
}
