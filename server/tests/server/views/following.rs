//! A view that follows the cursor is current, or says that it is not.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::client::{Client, position};
use crate::support::{Folder, number, require_worker};

const MAIN: &str = "import library \"lib\";

fn First(a: u64, b: u64) -> u64 {
  return Mix(a, b) + 11;
}

fn Second(a: u64) -> u64 {
  return a * 22;
}
";
const LIBRARY: &str = "library \"lib\";\nfn Mix(a: u64, b: u64) -> u64 { return (a & ^b) ^ 33; }\n";
const CONFIGURATION: &str = "carbon-analyzer.toml";

/// Does what the plugins do: it asks when the cursor has moved or the server has told of a change, and at no other time.
struct Plugin {
    client: Client,
    folder: Folder,
    cursor: (&'static str, u32),
    options: Value,
    answer: Value,
    /// How many of the client's messages have been looked at.
    seen: usize,
}

impl Plugin {
    fn new(files: &[(&str, &str)], line: u32) -> Plugin {
        require_worker();
        let folder = Folder::with(&[&[(CONFIGURATION, "")], files].concat());
        let mut client = Client::in_folder(&folder);
        client.open(&folder.uri("main.carbon"), &folder.read("main.carbon"));
        let cursor = ("main.carbon", line);
        let mut plugin = Plugin { client, folder, cursor, options: json!({}), answer: Value::Null, seen: 0 };
        plugin.ask();
        plugin
    }

    fn ask(&mut self) {
        let mut params = self.options.clone();
        params["textDocument"] = json!({"uri": self.folder.uri(self.cursor.0)});
        params["position"] = position(self.cursor.1, 2);
        params["shown"] = self.answer["subject"].clone();
        self.answer = self.client.result("carbon-analyzer/follow", params);
    }

    fn move_to(&mut self, file: &'static str, line: u32) {
        self.cursor = (file, line);
        self.ask();
    }

    /// Acts on all that the server has to say about the changes so far.
    fn settle(&mut self) {
        loop {
            // The answer to any request comes after the changes before it have been announced.
            self.client
                .result("textDocument/foldingRange", json!({"textDocument": {"uri": self.folder.uri("main.carbon")}}));
            let news = &self.client.received[std::mem::replace(&mut self.seen, self.client.received.len())..];
            if !news.iter().any(|message| message["method"] == "carbon-analyzer/changed") {
                return;
            }
            self.ask();
        }
    }

    fn retype(&mut self, text: &str) {
        self.client.change(&self.folder.uri("main.carbon"), json!([{"text": text}]));
        self.settle();
    }

    fn write(&mut self, name: &str, text: &str) {
        self.folder.write(name, text);
        let changes = json!([{"uri": self.folder.uri(name), "type": 2}]);
        self.client.notify("workspace/didChangeWatchedFiles", json!({"changes": changes}));
        self.settle();
    }

    #[track_caller]
    fn assert_shows(&self, title: &str, code: &str) {
        let has = |value: &Value, part| value.as_str().is_some_and(|text| text.contains(part));
        assert!(has(&self.answer["title"], title) && has(&self.answer["code"]["text"], code), "{}", self.answer);
    }

    #[track_caller]
    fn assert_says(&self, state: &str, reason: &str) {
        let has_reason = self.answer["message"].as_str().is_some_and(|message| message.contains(reason));
        assert!(self.answer["state"] == state && has_reason, "{}", self.answer);
    }
}

fn on_first() -> Plugin {
    Plugin::new(&[("main.carbon", MAIN), ("lib.carbon", LIBRARY)], 3)
}

#[test]
fn a_function_that_is_broken_or_gone_is_out_of_date_until_it_is_back() {
    let mut plugin = on_first();
    let first = &MAIN[MAIN.find("fn First").unwrap()..MAIN.find("fn Second").unwrap()];
    for (old, new, reason) in [
        ("-> u64 {\n  return Mix", "-> u64\n  return Mix", "main.carbon no longer defines `First`, and has an error"),
        ("11;\n}", "12;\n", "`First` has an error"),
        (first, "\n\n\n\n", "main.carbon no longer defines `First`"),
        ("11", "", "`First` has an error: expected an expression"),
    ] {
        plugin.retype(&MAIN.replace(old, new));
        plugin.assert_says("outdated", reason);
        plugin.retype(MAIN);
        plugin.assert_shows("First · main.carbon · riscv64 -O2 · ", "11");
    }
}

#[test]
fn another_function_with_an_error_does_not_keep_the_old_code() {
    let mut plugin = on_first();
    plugin.retype(&MAIN.replace("22", "missing"));
    plugin.move_to("main.carbon", 7);
    plugin.assert_says("empty", "`Second` has an error");
}

#[test]
fn away_from_its_function_a_view_still_follows_options_callees_and_the_configuration() {
    let mut plugin = on_first();
    plugin.client.open(&plugin.folder.uri("other.carbon"), "\n");
    plugin.move_to("other.carbon", 0);
    plugin.assert_shows("First · main.carbon", "33");
    plugin.write("lib.carbon", &LIBRARY.replace("33", "44"));
    plugin.assert_shows("First", "44");
    plugin.write(CONFIGURATION, "features = '+zbb'");
    plugin.assert_shows("+zbb", "andn");
    plugin.client.notify("workspace/didChangeConfiguration", json!({"settings": {"codeViews": {"target": "aarch64"}}}));
    plugin.settle();
    plugin.assert_shows("aarch64", "bic");
    plugin.client.close(&plugin.folder.uri("main.carbon"));
    plugin.write("main.carbon", &MAIN.replace("11", "55"));
    plugin.assert_shows("First · main.carbon", "55");
}

#[test]
fn a_view_follows_a_header_on_disk() {
    let main = "import Cpp library \"limit.h\";\nfn Limit() -> i32 {\n  return Cpp.LIMIT;\n}\n";
    let mut plugin = Plugin::new(&[("main.carbon", main), ("limit.h", "#define LIMIT 123\n")], 2);
    plugin.assert_shows("Limit", "123");
    plugin.write("limit.h", "#define LIMIT 1456\n");
    plugin.assert_shows("Limit", "1456");
}

#[test]
fn a_picked_specific_outlasts_an_earlier_call() {
    let text = "fn Id[T: Core.Copy](a: T) -> T {\n  return a;\n}\nfn F() { Id(1 as i16); Id(1 as i64); }\n";
    let mut plugin = Plugin::new(&[("main.carbon", text)], 1);
    assert_eq!(plugin.answer["subject"]["isGeneric"], true);
    plugin.options = json!({"specifics": {plugin.answer["subject"]["id"].as_str().unwrap(): "i64"}});
    plugin.retype(&text.replace("{ Id(", "{ Id(1 as i8); Id("));
    plugin.assert_shows("Id(i64)", "ret");
}

#[test]
fn a_level_is_compared_with_plain_ir_in_the_optimized_ir() {
    let mut plugin = on_first();
    plugin.options = json!({"view": "llvm-ir", "against": {"optLevel": "3"}});
    plugin.ask();
    plugin.assert_shows("riscv64 -O0 → riscv64 -O3", "\n-");
}

#[test]
fn the_features_that_are_on_include_those_of_the_target_and_of_the_configuration() {
    let mut plugin = on_first();
    plugin.write(CONFIGURATION, "features = '+zbb, -c'");
    let params = json!({"textDocument": {"uri": plugin.folder.uri("main.carbon")}});
    let mut is_on = |settings: Value, names: [&str; 4]| {
        plugin.client.notify("workspace/didChangeConfiguration", json!({"settings": {"codeViews": settings}}));
        let lists = plugin.client.result("carbon-analyzer/targets", params.clone());
        (names.map(|name| lists["enabled"].as_array().unwrap().contains(&json!(name))), lists["changes"].clone())
    };
    assert_eq!(is_on(json!({}), ["m", "zbb", "c", "v"]), ([true, true, false, false], json!("+zbb,-c")));
    assert_eq!(is_on(json!({"cpu": "sifive-x280"}), ["v", "zba", "c", "zbs"]).0, [true, true, false, false]);
}

#[test]
fn after_any_changes_a_view_is_the_command_lines_or_says_that_it_is_not() {
    let first_seed = number("CARBON_SEED", 0);
    for seed in first_seed..first_seed + 3 * number("CARBON_ROUNDS", 1) {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut plugin = on_first();
        let mut text = MAIN.to_owned();
        // The command line gets a folder of its own, as the editor's text is not saved.
        let saved = Folder::with(&[("lib.carbon", LIBRARY), (CONFIGURATION, "")]);
        let mut counts = BTreeMap::<String, u32>::new();
        for step in 0..40 {
            let number = random.u32(100..999).to_string();
            let mut on_disk = |name, contents: &str| {
                saved.write(name, contents);
                plugin.write(name, contents);
            };
            match random.u32(..10) {
                0 => on_disk("lib.carbon", &LIBRARY.replace("33", random.choice([&number, &number, "?"]).unwrap())),
                1 => on_disk(CONFIGURATION, random.choice(["", "features = '+zbb'", "target = 'x86_64'"]).unwrap()),
                2 | 3 => plugin.move_to("main.carbon", random.u32(..10)),
                choice => {
                    text = edited(&text, choice, &number, &mut random);
                    plugin.retype(&text);
                }
            }
            saved.write("main.carbon", &text);
            let answer = &plugin.answer;
            let expected =
                saved.run(&["asm", "main.carbon", "--function", answer["subject"]["name"].as_str().unwrap()]);
            let context = format!("seed {seed}, step {step}: {text}\n{answer}\n{expected:?}");
            if answer["state"] == "current" {
                assert_eq!(answer["code"]["text"], expected.stdout, "{context}");
            } else {
                assert!(
                    expected.status != 0 && answer["message"].as_str().is_some_and(|it| !it.is_empty()),
                    "{context}"
                );
            }
            *counts.entry(answer["state"].to_string()).or_default() += 1;
        }
        assert!(counts.len() > 1, "the steps of seed {seed} should both make and break code: {counts:?}");
    }
}

/// The text after one of a user's edits, or after Revert File.
fn edited(text: &str, choice: u32, number: &str, random: &mut fastrand::Rng) -> String {
    let mut replace_any = |is_target: fn(char) -> bool, new: &str| {
        let places: Vec<_> = text.match_indices(is_target).map(|(at, _)| at).collect();
        random.choice(places).map_or(text.to_owned(), |at| [&text[..at], new, &text[at + 1..]].concat())
    };
    match choice {
        4 => replace_any(|it| "{};".contains(it), ""),
        5 | 6 => replace_any(|it| "+*".contains(it), &format!("+ {number} *")),
        7 => {
            let dropped = random.usize(1..3);
            text.split_inclusive("\n\n").enumerate().filter(|(index, _)| *index != dropped).map(|it| it.1).collect()
        }
        _ => MAIN.to_owned(),
    }
}
