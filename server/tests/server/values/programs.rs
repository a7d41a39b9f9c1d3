//! Writes random programs in which nothing is undefined.

use std::fmt::Write;

use fastrand::Rng;

const TYPES: [&str; 7] = ["u8", "u32", "u64", "u128", "i8", "i32", "i64"];
const PRELUDE: &str = "import Core library \"io\";
import Core library \"range\";
class Pair { fn Swap(ref self) { var a: u32 = self.a; self.a = self.b; self.b = a; } var a: u32; var b: u32; }
fn Bump(p: u32*, by: u32) { *p += by; }
fn Noisy(ref n: u32) { Core.Print(-1); n += 1; }
";
/// Each function begins with these objects.
const OBJECTS: &str = "var table: array(u32, 4) = (1, 2, 3, 4); var pair: Pair = {.a = 5, .b = 6};
var x: u32 = 7; var y: u32 = 8; var p: u32* = &x;\n";

pub struct Writer {
    pub rng: Rng,
    pub text: String,
    /// With their types, and whether they can be assigned.
    names: Vec<(String, &'static str, bool)>,
    count: usize,
    functions: usize,
    /// Whether the function prints what its `let`s hold.
    prints: bool,
    /// Whether it prints all 64 bits of them, and not just an `i32`.
    pub prints_all_bits: bool,
}

impl Writer {
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn place(&mut self) -> String {
        match self.rng.u8(..7) {
            0 => format!("table[({} % 4) as i32]", self.expr("u32", 1)),
            _ => self.pick(&["x", "y", "(*p)", "pair.a", "pair.b", "table[2]"]).to_owned(),
        }
    }

    /// Signed operands are kept small, and divisors and distances in range, so that nothing is undefined.
    pub fn expr(&mut self, ty: &'static str, depth: u32) -> String {
        let names: Vec<_> = self.names.iter().filter(|it| it.1 == ty).map(|it| it.0.clone()).collect();
        let choice = if depth == 0 { self.rng.u8(..3) } else { self.rng.u8(..12) };
        let inner = depth.saturating_sub(1);
        match choice {
            0 if ty == "u32" && depth > 0 => self.place(),
            0 | 1 if !names.is_empty() => names[self.rng.usize(..names.len())].clone(),
            0..=2 => format!("({} as {ty})", self.rng.u8(..100)),
            3 | 4 => {
                let from = self.pick(&TYPES);
                format!("({} as {ty})", self.expr(from, inner))
            }
            5 => format!("(if {} then {} else {})", self.condition(inner), self.expr(ty, inner), self.expr(ty, inner)),
            6 => {
                let operator = self.pick(&["/", "%"]);
                format!("({} {operator} (({} & 63) + 1))", self.expr(ty, inner), self.expr(ty, inner))
            }
            7 => {
                let operator = self.pick(&["<<", ">>"]);
                format!("({} {operator} ({} & 7))", self.expr(ty, inner), self.expr(ty, inner))
            }
            8 if ty == "u32" && self.functions > 0 => {
                format!(
                    "Pure{}({}, {})",
                    self.rng.usize(..self.functions),
                    self.expr(ty, inner),
                    self.expr("i32", inner)
                )
            }
            _ => match self.pick(&["+", "-", "*", "&", "|", "^"]) {
                operator @ ("+" | "-" | "*") if ty.starts_with('i') => {
                    format!("(({} % 11) {operator} ({} % 11))", self.expr(ty, inner), self.expr(ty, inner))
                }
                operator => format!("({} {operator} {})", self.expr(ty, inner), self.expr(ty, inner)),
            },
        }
    }

    pub fn condition(&mut self, depth: u32) -> String {
        let (ty, operator) = (self.pick(&["u32", "i32"]), self.pick(&["<", "<=", "==", "!=", ">", ">="]));
        let comparison = format!("{} {operator} {}", self.expr(ty, depth), self.expr(ty, 0));
        match self.rng.u8(..6) {
            0 => format!("({comparison}) and ({})", self.condition(0)),
            1 => format!("({comparison}) or ({})", self.condition(0)),
            2 => format!("not ({comparison})"),
            _ => comparison,
        }
    }

    fn name(&mut self, ty: &'static str, is_variable: bool) -> String {
        self.count += 1;
        self.names.push((format!("n{}", self.count), ty, is_variable));
        format!("n{}", self.count)
    }

    /// The `let` is known by its line, which the program prints before its value.
    pub fn checked_let(&mut self, value: &str) {
        let line = self.text.matches('\n').count();
        writeln!(self.text, "let seen{line}: i32 = ({value}) as i32;").unwrap();
        writeln!(self.text, "Core.Print({line}); Core.Print(seen{line});").unwrap();
    }

    /// The line comes with the high half of the value, and -2 with the low half.
    fn wide_let(&mut self, ty: &'static str) {
        let value = if ty == "u32" && self.rng.u8(..4) == 0 { self.place() } else { self.expr(ty, 2) };
        let line = self.text.matches('\n').count();
        writeln!(self.text, "let seen{line}: {ty} = {value};").unwrap();
        let high = format!("((seen{line} as i128) >> 32) as i32");
        writeln!(self.text, "Core.Print({line}); Core.Print({high}); Core.Print(-2); Core.Print(seen{line} as i32);")
            .unwrap();
    }

    fn block(&mut self, depth: u32, is_in_loop: bool) {
        let names = self.names.len();
        (0..self.rng.u32(2..5 + 3 * depth)).for_each(|_| self.statement(depth, is_in_loop));
        self.names.truncate(names);
    }

    fn statement(&mut self, depth: u32, is_in_loop: bool) {
        let ty = self.pick(&TYPES);
        let line = match self.rng.u8(if depth == 0 { 4..16 } else { 0..16 }) {
            0 | 1 => {
                let condition = self.condition(1);
                writeln!(self.text, "if ({condition}) {{").unwrap();
                self.block(depth - 1, is_in_loop);
                self.text.push_str("} else {\n");
                self.block(depth - 1, is_in_loop);
                "}".to_owned()
            }
            form @ (2 | 3) => {
                let bound = format!("{} & 3", self.expr("i32", 0));
                let counter = self.name("i32", false);
                let head = match form {
                    2 => format!("for ({counter}: i32 in Core.Range({bound})) {{"),
                    _ => format!("var {counter}: i32 = {bound}; while ({counter} > 0) {{ --{counter};"),
                };
                writeln!(self.text, "{head}").unwrap();
                self.block(depth - 1, true);
                self.names.pop();
                "}".to_owned()
            }
            4 | 5 => {
                let (value, is_variable) = (self.expr(ty, 2), self.rng.bool());
                format!("{} {}: {ty} = {value};", if is_variable { "var" } else { "let" }, self.name(ty, is_variable))
            }
            6 => match self.names.iter().rfind(|it| it.2).cloned() {
                Some((name, ty, _)) => format!("{name} = {};", self.expr(ty, 2)),
                None => "pair.Swap();".to_owned(),
            },
            7 | 8 => format!("{} {} {};", self.place(), self.pick(&["=", "+=", "*=", "^="]), self.expr("u32", 2)),
            9 => format!("p = &{};", self.place()),
            10 if self.prints && self.rng.u8(..4) == 0 => format!("Noisy(ref {}); Core.Print(0);", self.place()),
            10 => format!("Bump(&{}, {});", self.place(), self.expr("u32", 1)),
            11 if is_in_loop => format!("if ({}) {{ {}; }}", self.condition(1), self.pick(&["break", "continue"])),
            11 if self.rng.u8(..4) == 0 => format!("if ({}) {{ return x; }}", self.condition(1)),
            _ if self.prints && self.prints_all_bits => return self.wide_let(if ty == "u128" { "u32" } else { ty }),
            _ if self.prints => {
                let value = if self.rng.bool() { self.place() } else { self.expr(ty, 2) };
                return self.checked_let(&value);
            }
            _ => "pair.Swap();".to_owned(),
        };
        writeln!(self.text, "{line}").unwrap();
    }

    /// Writes a function up to its first own statement.
    pub fn begin_function(&mut self, name: &str) {
        self.names = vec![("a".to_owned(), "u32", false), ("b".to_owned(), "i32", false)];
        write!(self.text, "fn {name}(a: u32, b: i32) -> u32 {{\n{OBJECTS}").unwrap();
    }

    pub fn function(&mut self, name: &str, prints: bool) {
        self.prints = prints;
        self.begin_function(name);
        self.block(2, false);
        self.text.push_str("return x + y + *p + pair.a * pair.b + table[0] + table[1] + table[2] + table[3];\n}\n");
    }

    pub fn with_pure_functions(seed: u64) -> Writer {
        let (rng, text) = (Rng::with_seed(seed), PRELUDE.to_owned());
        let mut writer =
            Writer { rng, text, names: Vec::new(), count: 0, functions: 0, prints: false, prints_all_bits: false };
        for number in 0..4 {
            writer.function(&format!("Pure{number}"), false);
            writer.functions = (number + 1).min(2);
        }
        writer
    }
}
