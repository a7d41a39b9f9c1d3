//! The details under a hover's first line.

use expect_test::{Expect, expect};
use serde_json::json;

use crate::client::Client;

const BUFFER: &str = "untitled:Untitled-1";
const CURSOR: &str = "<|>";

/// The plain text of the hover at each cursor.
fn hovers(fixture: &str) -> Vec<String> {
    let mut client = Client::with_params(json!({"capabilities": {}}));
    client.open(BUFFER, &fixture.replace(CURSOR, ""));
    let hover = |(at, _)| {
        let before = fixture[..at].replace(CURSOR, "");
        let (line, column) = (before.matches('\n').count(), before.rsplit('\n').next().unwrap().encode_utf16().count());
        let hover = client.at("textDocument/hover", BUFFER, line as u32, column as u32);
        hover["contents"]["value"].as_str().unwrap_or("no hover").to_owned()
    };
    fixture.match_indices(CURSOR).map(hover).collect()
}

#[track_caller]
fn check(fixture: &str, expected: Expect) {
    expected.assert_eq(&(hovers(fixture).join("\n----\n") + "\n"));
}

#[test]
fn a_long_function_has_the_hovers_of_a_short_one() {
    let with_lines = |count| {
        let lines = "total += (n & 7) * n;\n".repeat(count);
        hovers(&format!(
            "fn Zero(n: i32) -> i32 {{ var k: i32 = n; while (k > 0) {{ k -= 3; }} return k; }}
             fn Three(unused n: i32, k: i32) -> i32 {{ return k; }}
             fn F(n: i32) {{
               var total: i32 = n;
               {lines}
               let unused <|>free: i32 = total / 2 + Zero(9);
               let unused <|>masked: i32 = total & 15;
               let unused <|>ignored: i32 = Three(total, 3);
               let unused <|>absorbed: i32 = total & Zero(9);
               let k: i32 = Zero(9);
               if (n == k) {{ let unused <|>tested: i32 = n; }}
               if (n == 5) {{ let unused <|>pinned: i32 = n + Zero(9); }}
               for (i: i32 in Core.Range(5)) {{ if (i == 3) {{ total = i; }} }}
               let unused <|>replaced: i32 = total;
             }}"
        ))
    };
    let short = with_lines(1);
    let values = short.iter().map(|hover| hover.split_once(" = ")?.1.split(' ').next());
    assert_eq!(Vec::from_iter(values), [None, None, Some("3"), Some("0"), Some("0"), Some("5"), Some("3")]);
    assert_eq!(with_lines(1_500), short);
}

#[test]
fn an_integer_is_shown_in_three_bases_with_its_range() {
    check(
        "fn F(<|>n: u16) {
           let <|>a: i8 = -2;
           let <|>b: u128 = 1 << 100;
           let <|>c: Core.Int(5) = -1;
           1 <|><< 5000;
           let <|>d: Core.Int(8388608) = -1;
         }",
        expect![[r#"
            let n: u16

            range  0 to 65535
            ----
            let a: i8 = -2 (0xFE)

            binary  0b1111_1110
            range   -128 to 127
            ----
            let b: u128 = 1267650600228229401496703205376 (0x10000000000000000000000000)

            range  0 to 2^128 - 1
            ----
            let c: Core.Int(5) = -1 (0x1F)

            binary  0b1_1111
            range   -16 to 15
            ----
            Core.IntLiteral = 1412467032139426…9090917191909376 (1506 digits)

            impl     Core.IntLiteral as Core.LeftShiftWith(Core.IntLiteral)
            builtin  int.left_shift
            ----
            let d: i8388608 = -1 (-0x1)

            binary  -0b0001
            range   -2^8388607 to 2^8388607 - 1
        "#]],
    );
}

#[test]
fn a_float_shows_what_is_stored_and_how_far_that_is_from_the_literal() {
    check(
        "fn F() {
           0.1 <|>as f32;
           let <|>a: f64 = -(0.1 as f64);
           let b: f32 = <|>0.5;
           16_777_217 <|>as f32;
           (0.1 as f32) <|>+ (0.2 as f32);
         }",
        expect![[r#"
            f32 = 0.1

            exact    0.100000001490116119384765625
            error    +1.49e-9 (+0.2 ULP) from the literal
            bits     0x3DCCCCCD
            fields   sign 0, exponent 123 (2^-4), fraction 0x4CCCCD
            impl     Core.FloatLiteral as Core.As(f32)
            builtin  float.convert_checked
            ----
            let a: f64 = -0.1

            exact   -0.1000000000000000055511151231257827021181583404541015625
            error   -5.55e-18 (-0.4 ULP) from the literal
            bits    0xBFB999999999999A
            fields  sign 1, exponent 1019 (2^-4), fraction 0x999999999999A
            ----
            Core.FloatLiteral = 0.5

            becomes  f32 = 0.5
            exact    0.5
            error    none: the literal is stored exactly
            bits     0x3F000000
            fields   sign 0, exponent 126 (2^-1), fraction 0x0
            impl     Core.FloatLiteral as Core.ImplicitAs(f32)
            builtin  float.convert_checked
            ----
            f32 = 16777216.0

            exact    16777216.0
            error    -1.0 (-0.5 ULP) from the literal
            bits     0x4B800000
            fields   sign 0, exponent 151 (2^24), fraction 0x0
            impl     Core.IntLiteral as Core.As(f32)
            builtin  int.convert_float
            ----
            f32 = 0.3

            exact    0.300000011920928955078125
            bits     0x3E99999A
            fields   sign 0, exponent 125 (2^-2), fraction 0x19999A
            impl     f32 as Core.AddWith(f32)
            builtin  float.add
        "#]],
    );
}

#[test]
fn extreme_floats_stay_short() {
    check(
        "let <|>a: f64 = 5.0e-324;
         let <|>b: f32 = 1.0e-999999999999;
         let <|>c: f128 = 1.0e4000;
         fn F() { (1.0e300 as f64) <|>as f32; }",
        expect![[r#"
            let a: f64 = 5.0e-324

            exact   4.94065645841246544176568…506419718265533447265625e-324 (751 digits)
            error   -5.93e-326 (-0.012 ULP) from the literal
            bits    0x0000000000000001
            fields  sign 0, exponent 0 (subnormal, 2^-1022), fraction 0x1
            ----
            let b: f32 = 0.0

            exact   0.0
            error   -1.0e-999999999999: all of the literal
            bits    0x00000000
            fields  sign 0, exponent 0, fraction 0x0
            ----
            let c: f128 = 1.0e4000

            exact   1.00000000000000000000000…966422239328555738595328e4000 (4001 digits)
            error   +4.48e3965 (+0.381 ULP) from the literal
            bits    0x73E6A3750647FCAB18C21AB905450CC3
            fields  sign 0, exponent 29670 (2^13287), fraction 0xA3750647FCAB18C21AB905450CC3
            ----
            f32 = inf

            bits     0x7F800000
            fields   sign 0, exponent 255, fraction 0x0
            impl     f64 as Core.As(f32)
            builtin  float.convert
        "#]],
    );
}

#[test]
fn characters_and_strings_show_their_encoding() {
    check(
        r#"fn F() { <|>'é'; let <|>c: char = 'a'; <|>"naïve\n"; <|>"\xFF"; }"#,
        expect![[r#"
        Core.CharLiteral = 'é'

        code point  U+00E9
        UTF-8       0xC3 0xA9
        ----
        let c: char = 'a' (0x61)

        binary  0b0110_0001
        range   0 to 255
        ----
        str = "naïve\n"

        length  7 bytes, 6 code points
        ----
        str = "\xFF"

        length  1 byte, not valid UTF-8
    "#]],
    );
}

#[test]
fn aggregates_name_their_fields_and_are_shortened() {
    let numbers: Vec<_> = (1000..1200).map(|number| number.to_string()).collect();
    let fixture = format!(
        "base class Point {{ var x: i32; var y: i32; }}
         class Label {{ extend base: Point; var letter: char; }}
         choice Color {{ Red, Green }}
         fn F() {{
           let <|>label: Label = {{.base = {{.x = 1, .y = 2}}, .letter = 'q'}};
           let <|>mixed: ({{.on: bool}}, (f32,), Color) = ({{.on = true}}, (1.5,), Color.Green);
           let <|>many: array(i32, 200) = ({});
         }}",
        numbers.join(", ")
    );
    check(
        &fixture,
        expect![[r#"
            let label: Label = {.base = {.x = 1, .y = 2}, .letter = 'q'}
            ----
            let mixed: ({.on: bool}, (f32,), Color) = ({.on = true}, (1.5,), Color.Green)
            ----
            let many: array(i32, 200) = (1000, 1001, 1002, 1003, 1004, 1005, 1006, 1007, 1008, 1009, 1010, 1011, 1012, 1013, 1014, 1015, 1016, 1017, 1018, 1019, 1020, 1021, 1022, 1023, 1024, 1025, 1026, 1027, 1028, 1029, 1030, 1031, 1032, 1033, 1034, 1035, 1036, 1037, 1038, 1039, … 160 more)
        "#]],
    );
}

#[test]
fn a_type_shows_its_layout() {
    check(
        "class <|>Record { var flag: bool; var <|>count: i64; var tail: <|>i16; }
         base class <|>Shape { virtual fn Area(self) {} var id: u8; }
         class <|>Square { extend base: Shape; var side: i32; }
         class Box(T:! type) { var item: T; }
         var a: <|>(i8, i32);
         var b: <|>array(Record, 3);
         var c: <|>Box(f64);",
        expect![[r#"
            class Record

            layout     size 18, alignment 8, stride 24 (bytes, on riscv64)
            offset 0   .flag: bool (1 byte)
            offset 1   padding (7 bytes)
            offset 8   .count: i64 (8 bytes)
            offset 16  .tail: i16 (2 bytes)
            offset 18  tail padding (6 bytes)
            ----
            var Record.count: i64

            range   -9223372036854775808 to 9223372036854775807
            layout  offset 8, size 8 (bytes, on riscv64)
            ----
            type = i16

            range   -32768 to 32767
            layout  size 2, alignment 2, stride 2 (bytes, on riscv64)
            ----
            base class Shape

            layout    size 9, alignment 8, stride 16 (bytes, on riscv64)
            offset 0  vtable pointer (8 bytes)
            offset 8  .id: u8 (1 byte)
            offset 9  tail padding (7 bytes)
            ----
            class Square

            layout     size 16, alignment 8, stride 16 (bytes, on riscv64)
            offset 0   .base: Shape (9 bytes)
            offset 9   padding (3 bytes)
            offset 12  .side: i32 (4 bytes)
            ----
            (type, type) = (i8, i32)

            layout    size 8, alignment 4, stride 8 (bytes, on riscv64)
            offset 0  .0: i8 (1 byte)
            offset 1  padding (3 bytes)
            offset 4  .1: i32 (4 bytes)
            ----
            type = array(Record, 3)

            layout    size 72, alignment 8, stride 72 (bytes, on riscv64)
            elements  3 of Record, 24 bytes apart
            ----
            class Box(T:! type)

            result    Box(f64)
            layout    size 8, alignment 8, stride 8 (bytes, on riscv64)
            offset 0  .item: f64 (8 bytes)
        "#]],
    );
}

#[test]
fn a_type_without_a_layout_says_why() {
    check(
        "alias A = <|>array(i64, 1_000_000_000_000);
         alias B = <|>array(array(i64, 4_000_000_000), 4_000_000_000);
         class <|>Later;
         fn F[T:! <|>type](p: T<|>*) {}",
        expect![[r#"
            type = array(i64, 1000000000000)

            layout    size 8000000000000, alignment 8, stride 8000000000000 (bytes, on riscv64)
            elements  1000000000000 of i64, 8 bytes apart
            ----
            type = array(array(i64, 4000000000), 4000000000)

            no layout  `array(array(i64, 4000000000), 4000000000)` is too large for the target's memory
            ----
            class Later

            no layout  `Later` is incomplete
            ----
            type = type
            ----
            type = T*
        "#]],
    );
}

#[test]
fn operators_and_conversions_name_their_impl_and_builtin() {
    check(
        "class V { impl as Core.Negate where .Result = V { fn Op(self) -> V { return {}; } } }
         fn F(a: f64, v: V, small: f32) -> f64 {
           a <|>/ a;
           <|>-v;
           small <|>as f16;
           return <|>small;
         }",
        expect![[r#"
            f64

            impl     f64 as Core.DivWith(f64)
            builtin  float.div
            ----
            V = {}

            impl  V as Core.Negate
            ----
            f16

            impl     f32 as Core.As(f16)
            builtin  float.convert
            ----
            let small: f32

            becomes  f64
            impl     f32 as Core.ImplicitAs(f64)
            builtin  float.convert
        "#]],
    );
}

#[test]
fn a_builtin_name_shows_the_registry_entry() {
    let found = hovers("fn Div(a: i32, b: i32) -> i32 = \"int.<|>sdiv\";");
    let entry = carbon_builtins::find("int.sdiv").unwrap().get().describe();
    assert_eq!(found, [format!("\"int.sdiv\"\n\n{}", entry.trim_end())]);
}

#[test]
fn a_call_shows_its_result() {
    check(
        "// Counts rabbits.
         fn Fib(n: i32) -> i32 { return if n < 2 then n else Fib(n - 1) + Fib(n - 2); }
         fn F() -> i32 { return <|>Fib<|>(20); }",
        expect![[r#"
            fn Fib(n: i32) -> i32

            Counts rabbits.

            result  6765 (0x1A6D)
            ----
            i32 = 6765 (0x1A6D)

            binary  0b0001_1010_0110_1101
            range   -2147483648 to 2147483647
        "#]],
    );
}

#[test]
fn a_generic_shows_each_specific_in_use() {
    check(
        "fn Double(N:! i32) -> i32 { return N <|>* 2; }
         fn Same[T:! Core.Copy](x: T) -> T { return <|>x; }
         fn F() { Double(3); Double(50); Same(true); Same(1.5 as f32); }",
        expect![[r#"
            i32

            range     -2147483648 to 2147483646
            bits      0b????_????_????_????_????_????_????_???0
            overflow  not ruled out, but no input was found that causes one
            impl      i32 as Core.MulWith(Core.IntLiteral)
            builtin   int.smul
            in        Double(3): i32 = 6 (0x6)
            in        Double(50): i32 = 100 (0x64)
            ----
            let x: T

            in  Same(bool): bool
            in  Same(f32): f32
        "#]],
    );
}

#[test]
fn an_evaluation_that_stops_says_why_unless_an_input_is_unknown() {
    check(
        "fn Div(a: i32, b: i32) -> bool { return a / b > 0; }
         fn Outer(a: i32) -> bool { return Div(a, 0); }
         fn Forever(n: i32) -> bool { return Forever(n); }
         fn F() { Outer<|>(1); }
         fn G() { Forever<|>(1); }
         fn H(unknown: i32) { Outer<|>(unknown); }",
        expect![[r#"
            bool

            no value  1 is divided by zero
            calls     Outer → Div
            ----
            bool

            no value  calls nest more than 10000 deep
            calls     Forever (×10001)
            ----
            bool
        "#]],
    );
}

#[test]
fn a_string_cannot_leave_the_fence_of_the_details() {
    let mut client = Client::without_workspace();
    client.open(BUFFER, "fn Fence() -> str { return \"```[x](command:run)\"; }\nfn F() { Fence(); }");
    let hover = client.at("textDocument/hover", BUFFER, 1, 9);
    assert_eq!(
        hover["contents"]["value"],
        "```carbon\nfn Fence() -> str\n```\n\n````text\nresult  \"```[x](command:run)\"\n````"
    );
}

#[test]
fn an_integer_has_the_range_and_the_bits_that_are_proved_at_its_place() {
    check(
        "fn Clamp(x: i32, low: i32, high: i32) -> i32 { return if x < low then low else if x > high then high else x; }
         fn F(w: u16, n: i32) {
           let <|>field: u16 = ((w >> 8) & 0x3F) << 1;
           if (n >= -5 and n < 10) { let _: i32 = <|>n; }
           let <|>level: i32 = Clamp(n, 1, 100);
           for (i: i32 in Core.Range(8)) { let _: i32 = <|>i; }
         }",
        expect![[r#"
            let field: u16

            range  0 to 126
            bits   0b0000_0000_0???_???0
            ----
            let n: i32

            range  -5 to 9
            ----
            let level: i32

            range  1 to 100
            bits   0b0000_0000_0000_0000_0000_0000_0???_????
            ----
            let i: i32

            range  0 to 7
            bits   0b0000_0000_0000_0000_0000_0000_0000_0???
        "#]],
    );
}

#[test]
fn an_operator_says_whether_it_can_overflow() {
    check(
        "fn F(a: i8, b: i8, c: u8) {
           let _: i8 = (a & 7) <|>* (b & 15);
           let _: i8 = a <|>+ b;
           let _: u8 = c <|>- 1;
           let _: i8 = a <|>- a;
         }",
        expect![[r#"
            i8

            range     0 to 105
            bits      0b0???_????
            overflow  can't overflow
            impl      i8 as Core.MulWith(i8)
            builtin   int.smul
            ----
            i8

            range     -128 to 127
            overflow  overflows at 127 + 1
            impl      i8 as Core.AddWith(i8)
            builtin   int.sadd
            ----
            u8

            range     0 to 255
            overflow  wraps around at 0 - 1
            impl      u8 as Core.SubWith(Core.IntLiteral)
            builtin   int.usub
            ----
            i8

            range     -128 to 127
            overflow  not ruled out, but no input was found that causes one
            impl      i8 as Core.SubWith(i8)
            builtin   int.ssub
        "#]],
    );
}

#[test]
fn a_float_has_the_exact_result_and_its_error_so_far() {
    check(
        "fn F() {
           let tenth: f32 = 0.1;
           var sum: f32 = 0.0;
           for (_: i32 in Core.Range(100)) { sum += tenth; }
           let <|>total: f32 = sum;
           let <|>third: f32 = (1.0 as f32) / (3.0 as f32);
           let <|>half: f32 = (1.0 as f32) / (2.0 as f32);
         }",
        expect![[r#"
            let total: f32 = 10.000002

            exact      10.0000019073486328125
            bits       0x41200002
            fields     sign 0, exponent 130 (2^3), fraction 0x200002
            unrounded  10.0
            error      +1.91e-6 (+2.0 ULP) so far
            ----
            let third: f32 = 0.33333334

            exact      0.3333333432674407958984375
            bits       0x3EAAAAAB
            fields     sign 0, exponent 125 (2^-2), fraction 0x2AAAAB
            unrounded  about 0.3333333333333333333333333
            error      +9.93e-9 (+0.333 ULP) so far
            ----
            let half: f32 = 0.5

            exact   0.5
            bits    0x3F000000
            fields  sign 0, exponent 126 (2^-1), fraction 0x0
            error   none: nothing has been lost to rounding
        "#]],
    );
}

#[test]
fn a_comment_is_documentation_in_which_nothing_acts() {
    let mut client = Client::without_workspace();
    let comment = "// Adds `a*b`: see [x](command:y), <b>z</b> or https://a.example.\n//\n// # Not *this*\n// - `odd\n";
    client.open(BUFFER, &format!("{comment}fn F();\n"));
    let hover = client.at("textDocument/hover", BUFFER, 4, 3);
    let expected = "```carbon\nfn F()\n```\n\n\
        Adds `a*b`: see \\[x\\](command\\:y), \\<b\\>z\\</b\\> or https\\://a.example.\n\n\
        \\# Not \\*this\\*  \n\\- \\`odd";
    assert_eq!(hover["contents"]["value"], expected);
}

#[test]
fn a_choice_shows_its_alternatives() {
    let [hover] = &hovers("choice <|>Color { Red, Green }")[..] else { panic!("there is one cursor") };
    assert!(hover.starts_with("choice Color {\n  Red,\n  Green,\n}\n") && !hover.contains("tag"), "{hover}");
}
