//! The shape of modules, and the errors. The server's tests check what the code does.

use carbon_lir::{Architecture, Function, Linkage, Module, Operation, Target, Type};
use carbon_lower::{LowerError, Lowered, Purpose, VIEW_DEPTH, join_program, lower_file, lower_function};
use carbon_semantics::{Database, Db, File, Options, Program, diagnostics, files_to_link, functions};
use carbon_syntax::Dialect;

struct Fixture {
    db: Database,
    /// The last of the files.
    file: File,
}

impl Fixture {
    fn with_errors(texts: &[&str]) -> Fixture {
        let mut db = Database::default();
        let options = Options::of_compiler(Dialect::V2026_06);
        let program = Program::create(&db, options);
        let core = carbon_core::FILES.iter().map(|&(path, text)| (format!("core/{path}"), text));
        let own = texts.iter().enumerate().map(|(index, &text)| (format!("{index}.carbon"), text));
        let files: Vec<_> = core.chain(own).map(|(path, text)| File::create(&db, program, path, text)).collect();
        let file = *files.last().unwrap();
        program.update_files(&mut db, files);
        Fixture { db, file }
    }

    fn new(texts: &[&str]) -> Fixture {
        let fixture = Fixture::with_errors(texts);
        assert_eq!(diagnostics(&fixture.db, fixture.file), []);
        fixture
    }

    fn module(&self) -> Result<Module, LowerError> {
        self.module_for(Architecture::Riscv64)
    }

    fn module_for(&self, architecture: Architecture) -> Result<Module, LowerError> {
        Ok(lower_file(&self.db, self.file, &Target::linux(architecture), Purpose::File)?.module)
    }

    fn view(&self, name: &str) -> Result<Module, LowerError> {
        Ok(self.lowered_view(name)?.module)
    }

    fn lowered_view(&self, name: &str) -> Result<Lowered, LowerError> {
        let function = functions(&self.db, self.file).iter().find(|&&it| self.db.pool().entity_name(it) == name);
        let function = self.db.pool().function(*function.unwrap(), &[]);
        lower_function(&self.db, self.file, function, &Target::default(), Purpose::View)
    }

    fn program(&self) -> Result<Vec<Module>, LowerError> {
        let lower = |file| lower_file(&self.db, file, &Target::default(), Purpose::Program);
        join_program(files_to_link(&self.db, &[self.file]).into_iter().map(lower))
    }
}

fn function<'a>(module: &'a Module, name: &str) -> &'a Function {
    module.functions.iter().find(|function| function.display_name == name).unwrap_or_else(|| panic!("no `{name}`"))
}

/// All symbols that other modules can see, sorted, with `H` for each hash.
fn symbols(module: &Module) -> Vec<String> {
    let functions = module.functions.iter().map(|it| (&it.symbol, it.linkage));
    let all = functions.chain(module.globals.iter().map(|it| (&it.symbol, it.linkage)));
    let is_hash = |part: &str| part.len() == 16 && part.chars().all(|digit| digit.is_ascii_hexdigit());
    let masked = |symbol: &str| {
        symbol.split(['.', ':']).filter(|part| is_hash(part)).fold(symbol.to_owned(), |it, hash| it.replace(hash, "H"))
    };
    let mut symbols: Vec<_> = all.filter(|(_, linkage)| !linkage.is_local()).map(|(it, _)| masked(it)).collect();
    symbols.sort();
    symbols
}

#[track_caller]
fn assert_fails<T>(result: Result<T, LowerError>, parts: &[&str]) {
    let message = result.err().expect("an error").to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{message}");
}

#[test]
fn symbols_follow_the_official_scheme() {
    let fixture = Fixture::new(&["package Art;
        namespace Tools;
        fn Tools.Mix() {}
        private fn Hidden() {}
        var (width: i32, height: i32) = (1, 2);
        interface Draw { fn On(self); }
        base class Pen { virtual fn Tip(unused self) {} }
        class Quill { extend base: Pen; override fn Tip(unused self) {} }
        impl Pen as Draw { fn On(unused self) {} }
        impl bool as Draw { fn On(unused self) {} }
        class Jar(T:! type) { fn Open() {} }
        fn Use() { Jar(bool).Open(); }
        musteval fn Folded() {}"]);
    let expected = [
        "_CHidden.Art.H",
        "_CMix.Tools.Art",
        "_COn.Pen.Art:Draw.Art",
        "_COn.bool:Draw.Art",
        "_COpen.Jar.Art.H",
        "_CPen.Art.$vtable",
        "_CQuill.Art.$vtable",
        "_CTip.Pen.Art",
        "_CTip.Quill.Art",
        "_CUse.Art",
        "_Cwidth.Art",
    ];
    assert_eq!(symbols(&fixture.module().unwrap()), expected);
}

#[test]
fn a_specific_has_one_symbol_whatever_else_was_checked() {
    let library = "library \"id\"; fn Id[T:! Core.Copy](x: T) -> T { return x; }";
    let symbol = |text| function(&Fixture::new(&[library, text]).module().unwrap(), "Id(i32)").symbol.clone();
    assert_eq!(
        symbol("import library \"id\"; fn F(x: i32) -> i32 { return Id(x); }"),
        symbol(
            "import library \"id\"; class Other {} fn G(x: Other*, y: i32) -> i32 { let _: Other* = Id(x); return Id(y); }"
        ),
    );
}

#[test]
fn specifics_with_the_same_code_are_merged() {
    let fixture = Fixture::new(&["
        interface Named { fn Name(); }
        impl bool as Named { fn Name() {} }
        impl char as Named { fn Name() {} }
        fn Spin(T:! type, pointer: T*) { Spin(T, pointer); }
        fn Greet(T:! Named) { T.Name(); }
        fn Relay(T:! Named) { Greet(T); }
        fn F(a: bool*, b: char*) { Spin(bool, a); Spin(char, b); Relay(bool); Relay(char); }"]);
    let module = fixture.module().unwrap();
    let count = |name: &str| module.functions.iter().filter(|it| it.display_name.starts_with(name)).count();
    assert_eq!(["Spin", "Greet", "Relay"].map(count), [1, 2, 2]);
}

#[test]
fn layout_reuses_tails_and_depends_on_the_target() {
    let fixture = Fixture::new(&["
        class Padded { var wide: i64; var narrow: i8; }
        var tail: (Padded, i8) = ({.wide = 1, .narrow = 2}, 3);
        var strided: array(Padded, 0) = ();
        var optional: Core.Optional(i32);
        var odd: array(i24, 3);
        var huge: i512;
        var text: str;
        var pointer: Core.Optional(bool*);"]);
    let layouts = |architecture| {
        let module = fixture.module_for(architecture).unwrap();
        let variables = module.globals.iter().filter(|global| !global.is_constant);
        variables.map(|global| (global.layout.size, global.layout.align)).collect::<Vec<_>>()
    };
    assert_eq!(layouts(Architecture::X86_64), [(10, 8), (0, 8), (5, 4), (12, 4), (64, 32), (16, 8), (8, 8)]);
    assert_eq!(layouts(Architecture::Riscv32)[5..], [(16, 8), (4, 4)]);
}

#[test]
fn parameters_and_results_take_their_value_forms() {
    let fixture = Fixture::new(&["class C {}
        fn F(_: (), _: (i16,), _: (C,), _: C, ref _: bool, (_: f32, _: char)) -> (i8, i8) { return (1, 2); }
        fn Run() -> () { return (); }"]);
    let module = fixture.module().unwrap();
    let signature = &function(&module, "F").signature;
    let single = |ty| Type::Struct(vec![ty]);
    let float = Type::Float(carbon_lir::FloatKind::F32);
    let expected = [single(Type::Int(16)), single(Type::Pointer), Type::Pointer, Type::Pointer, float, Type::Int(8)];
    assert_eq!(signature.parameters, expected);
    assert_eq!((signature.return_slot.as_ref().map(|slot| slot.size), &signature.result), (Some(2), &None));
    let run = function(&module, "Run");
    assert_eq!((run.symbol.as_str(), &run.signature.result), ("main", &Some(Type::Int(32))));
}

#[test]
fn instructions_have_the_ranges_of_their_source() {
    let text = "\nfn F(a: i32) -> i32 {\n  let b: i32 = a * a;\n\n  return b + a;\n}";
    let Lowered { module, sources, .. } = Fixture::new(&[text]).lowered_view("F").unwrap();
    let instructions = &module.functions[0].body.as_ref().unwrap().blocks[0].instructions;
    let quoted: Vec<_> =
        instructions.iter().map(|it| &text[sources.place(it.position.unwrap()).unwrap().range]).collect();
    assert_eq!(quoted, ["a * a", "b + a"]);
}

#[test]
fn a_view_defines_callees_for_inlining_within_its_budget() {
    let chain: String = (1..20).map(|n| format!("fn F{n}() {{ F{}(); }}", n - 1)).collect();
    let module = Fixture::new(&[&format!("fn F0() {{}} {chain}")]).view("F19").unwrap();
    let defined = |module: &Module| -> Vec<String> {
        module.functions.iter().filter(|it| it.body.is_some()).map(|it| it.display_name.clone()).collect()
    };
    assert_eq!(defined(&module), ["F19"]);
    assert_eq!(module.functions[0].linkage, Linkage::External);
    let [callees] = &module.callees[..] else { panic!("one module of callees") };
    assert_eq!(defined(callees), Vec::from_iter((1..=VIEW_DEPTH).map(|depth| format!("F{}", 19 - depth))));
    assert_eq!(callees.functions.len(), VIEW_DEPTH as usize + 1);
}

#[test]
fn functions_with_the_same_callees_share_them() {
    let fixture = Fixture::new(&["fn G() {} fn One() { G(); } fn Other(unused n: i32) { G(); G(); }"]);
    assert_eq!(fixture.view("One").unwrap().callees, fixture.view("Other").unwrap().callees);
}

#[test]
fn a_callee_that_calls_back_only_declares_the_viewed_function() {
    let module = Fixture::new(&["fn F(); fn G() { F(); } fn F() { G(); }"]).view("F").unwrap();
    assert!(function(&module.callees[0], "G").body.is_some() && function(&module.callees[0], "F").body.is_none());
}

#[test]
fn an_edit_of_the_viewed_body_leaves_its_callees_equal() {
    let view = |body: &str| {
        let callee = "var count: i32; fn Text() -> str { ++count; return \"one\"; }";
        Fixture::new(&[&format!("{callee}\nfn F() -> str {{ {body} return Text(); }}")]).view("F").unwrap()
    };
    let before = view("");
    let after = view("var unused a: str = \"two\";\n--count;\nvar unused b: str = \"one\";\n");
    assert_ne!(before.functions[0], after.functions[0]);
    assert_eq!(before.callees[0], after.callees[0]);
}

#[test]
fn an_error_stops_only_the_function_that_has_it() {
    let fixture = Fixture::with_errors(&["fn Broken() { Missing(); } fn Caller() { Broken(); }"]);
    let caller = fixture.view("Caller").unwrap();
    assert!(function(&caller, "Broken").body.is_none() && caller.callees.is_empty());
    assert_fails(fixture.view("Broken"), &["`Broken`", "has errors"]);
    assert_fails(fixture.module(), &["`Broken`", "has errors"]);
    assert_fails(Fixture::with_errors(&["fn F(_: Missing) {}"]).module(), &["`F`", "errors"]);
}

#[test]
fn endless_instantiation_is_an_error() {
    for argument in ["T*", "(T, T)*"] {
        let text =
            format!("fn Grow(T:! type) {{ Grow({argument}); Grow(const {argument}); }} fn F() {{ Grow(bool); }}");
        assert_fails(Fixture::with_errors(&[&text]).module(), &["`Grow`", "without end"]);
    }
}

#[test]
fn an_object_must_fit_the_target() {
    let fixture = Fixture::new(&["var bytes: array(u8, 1 << 32);"]);
    assert_eq!(fixture.module().unwrap().globals[0].layout.size, 1 << 32);
    assert_fails(fixture.module_for(Architecture::Riscv32), &["too large"]);
}

#[test]
fn a_literal_that_does_not_fit_in_a_specific_is_an_error() {
    let text = "fn Narrow[T:! Core.ImplicitAs(i8)](x: T) -> i8 { return x; } fn F() -> i8 { return Narrow(300); }";
    assert_fails(Fixture::new(&[text]).module(), &["Narrow", "300"]);
}

#[test]
fn a_program_has_only_the_functions_of_core_that_it_reaches() {
    let modules = Fixture::new(&["import Core library \"io\"; fn Run() -> i32 { return Core.EOF(); }"]).program();
    assert_eq!(modules.unwrap().iter().map(symbols).collect::<Vec<_>>(), [["_CEOF.Core", "main"]]);
}

#[test]
fn a_program_needs_an_entry_point_and_every_definition() {
    assert_fails(Fixture::new(&["fn F() {}"]).program(), &["`fn Run()`"]);
    assert_fails(Fixture::new(&["fn Absent(); fn Run() { Absent(); }"]).program(), &["`Absent`", "never defined"]);
}

#[test]
fn the_calls_of_empty_destructors_are_bounded() {
    let calls = |returns: usize| {
        let statements = "if (x) { var _: C = {}; return; } ".repeat(returns);
        let Fixture { db, file } = Fixture::new(&[&format!("class C {{}} fn F(x: bool) {{ {statements} }}")]);
        let module = lower_file(&db, file, &Target::default(), Purpose::Official).unwrap().module;
        let blocks = &function(&module, "F").body.as_ref().unwrap().blocks;
        blocks
            .iter()
            .flat_map(|it| &it.instructions)
            .filter(|it| matches!(it.operation, Operation::Call { .. }))
            .count()
    };
    assert_eq!(calls(3), 1 + 2 + 3 + 3);
    assert!((10_000..11_000).contains(&calls(1000)));
}
