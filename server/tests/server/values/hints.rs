use expect_test::{Expect, expect};
use serde_json::{Value, json};

use crate::client::{Client, range};

const BUFFER: &str = "untitled:Untitled-1";
const ONE_OF_EACH: &str = "fn Twice(n: i64) -> i64 { return n * 2; }\nlet a: i64 = Twice(3 as i32);\n";

fn hints(client: &mut Client, range: Value) -> Vec<Value> {
    let mut reply = client.request("textDocument/inlayHint", json!({"textDocument": {"uri": BUFFER}, "range": range}));
    serde_json::from_value(reply["result"].take()).unwrap_or_else(|_| panic!("{reply}"))
}

fn labels(client: &mut Client, range: Value) -> Vec<String> {
    hints(client, range).iter().map(|hint| hint["label"].as_str().unwrap().to_owned()).collect()
}

fn everything() -> Value {
    range((0, 0), (999, 0))
}

/// Draws each hint of an ASCII text in its place, between `«` and `»`.
#[track_caller]
fn check(text: &str, expected: Expect) {
    let mut client = Client::without_workspace();
    client.open(BUFFER, text);
    let mut lines: Vec<_> = text.lines().map(str::to_owned).collect();
    for hint in hints(&mut client, everything()).iter().rev() {
        let [line, column] = ["line", "character"].map(|key| hint["position"][key].as_u64().unwrap() as usize);
        lines[line].insert_str(column, &format!("«{}»", hint["label"].as_str().unwrap()));
    }
    expected.assert_eq(&lines.iter().map(|line| format!("{}\n", line.trim())).collect::<String>());
}

#[test]
fn an_initializer_shows_its_value_unless_it_spells_it() {
    check(
        "class Point { var x: i32; var y: i32; }
         let Limit: i32 = 1 << 10;
         fn F(unknown: i32) {
           let a: i32 = -6;
           var b: i32 = a * 7;
           b += 1;
           let c: i32 = b;
           let d: i32 = unknown + 1;
           let e: u8 = 2_00 as u8;
           let f: u8 = (300 as i32) as u8;
           let p: Point = {.x = a, .y = Limit};
           let (g: i32, h: bool) = (a, a < 0);
           let many: array(i32, 12) = (a, a, a, a, a, a, a, a, a, a, a, a);
         }",
        expect![[r#"
            class Point { var x: i32; var y: i32; }
            let Limit: i32 = 1 << 10«= 1024»;
            fn F(unknown: i32) {
            let a: i32 = -6;
            var b: i32 = a * 7«= -42»;
            b += 1;
            let c: i32 = b«= -41»;
            let d: i32 = unknown + 1;
            let e: u8 = 2_00 as u8;
            let f: u8 = (300 as i32) as u8«= 44»;
            let p: Point = {.x = a, .y = Limit}«= {.x = -6, .y = 1024}»;
            let (g: i32, h: bool) = (a, a < 0);
            let many: array(i32, 12) = (a, a, a, a, a, a, a, a, a, a, a, a)«= (-6, -6, -6, -6, -6, -6, -6, -6, … 4 more)»;
            }
        "#]],
    );
}

#[test]
fn conversions_that_widen_or_round_are_shown() {
    check(
        "fn F(small: i8, single: f32) {
           let a: i64 = small;
           let b: f64 = (single);
           let c: f32 = small;
           let d: i8 = small;
           let e: i64 = small as i64;
           let f: f32 = 0.1;
           let g: f64 = 0.1;
           let h: f32 = 0.5;
           let i: i64 = 5;
         }",
        expect![[r#"
            fn F(small: i8, single: f32) {
            let a: i64 = small«as i64»;
            let b: f64 = (single«as f64»);
            let c: f32 = small«as f32»;
            let d: i8 = small;
            let e: i64 = small as i64;
            let f: f32 = 0.1«as f32 ≈ 0.100000001»;
            let g: f64 = 0.1«as f64 ≈ 0.10000000000000001»;
            let h: f32 = 0.5;
            let i: i64 = 5;
            }
        "#]],
    );
}

#[test]
fn arguments_are_named_unless_they_say_it() {
    check(
        "class Box { var width: i32; fn Grow(self, by: i32); }
         fn Draw(width: i32, (x: i32, y: i32), _: i32, ref count: i32);
         alias Paint = Draw;
         fn F(box: Box, max_width: i32) {
           var count: i32;
           var total: i32;
           Draw(1, (2, 3), 4, ref total);
           Draw(box.width, (2, 3), 4, ref count);
           Paint(max_width, (2, 3), 4, ref total);
           box.Grow(5);
           Box.Grow(box, 5);
           box.Grow(;
         }",
        expect![[r#"
            class Box { var width: i32; fn Grow(self, by: i32); }
            fn Draw(width: i32, (x: i32, y: i32), _: i32, ref count: i32);
            alias Paint = Draw;
            fn F(box: Box, max_width: i32) {
            var count: i32;
            var total: i32;
            Draw(«width:»1, (2, 3), 4, «count:»ref total);
            Draw(box.width, (2, 3), 4, ref count);
            Paint(max_width, (2, 3), 4, «count:»ref total);
            box.Grow(«by:»5);
            Box.Grow(«self:»box, «by:»5);
            box.Grow(;
            }
        "#]],
    );
}

#[test]
fn only_the_hints_in_the_range_are_given() {
    let mut client = Client::without_workspace();
    client.open(BUFFER, "fn F() {\n  let a: i32 = 1 + 1;\n  let b: i32 =\n    a + 1;\n  let c: i32 = b + 1;\n}\n");
    assert_eq!(labels(&mut client, range((3, 0), (4, 0))), ["= 3"]);
    assert_eq!(labels(&mut client, range((4, 0), (3, 0))), ["= 3"]);
    assert_eq!(labels(&mut client, range((50, 0), (60, 0))), [""; 0]);
}

#[test]
fn a_conversion_is_hinted_however_the_code_is_spaced() {
    let mut client = Client::without_workspace();
    let functions = "fn A(x: i32) -> i64 { return x ; }\nfn B(x: i32) -> i64 { return x; }\n\
                     fn C(x: i32) -> i64 { return x as i64; }\n";
    client.open(BUFFER, functions);
    assert_eq!(labels(&mut client, everything()), ["as i64", "as i64"]);
}

#[test]
fn each_kind_can_be_turned_off() {
    let options = json!({"inlayHints": {"values": false}});
    let mut client = Client::with_params(json!({"capabilities": {}, "initializationOptions": options}));
    client.open(BUFFER, ONE_OF_EACH);
    assert_eq!(labels(&mut client, everything()), ["n:", "as i64"]);
    let mut labels_with = |settings| {
        client.notify("workspace/didChangeConfiguration", json!({"settings": settings}));
        labels(&mut client, everything())
    };
    assert_eq!(labels_with(json!({"inlayHints": {"conversions": false}})), ["n:", "= 6"]);
    assert_eq!(labels_with(json!({"inlayHints": {"parameterNames": false}})), ["as i64", "= 6"]);
    assert_eq!(labels_with(Value::Null), ["as i64", "= 6"]);
    assert_eq!(labels_with(json!({"inlayHints": {"values": "no"}})), ["as i64", "= 6"]);
    assert!(client.received.iter().any(|message| message["method"] == "window/showMessage"));
}
