use std::io::Write;
use std::process::{Child, Command, Stdio};

use carbon_lir::{
    Answer, BodyBuilder, BuiltinOperand, Constant, Function, FunctionId, Layout, Listing, Machine, Module, OptLevel,
    Output, Reply, Request, Signature, Style, Target, Task, Type, Value, WorkerError, read_frame, write_frame,
};

pub const I32: Type = Type::Int(32);
pub const RAW: Style =
    Style { raw: true, mangled: true, positions: false, encodings: false, jumps: false, remarks: false, cycles: false };
pub const RUNNABLE_TARGETS: [&str; 3] = ["host", "riscv64", "riscv32"];

pub struct Worker(Child);

impl Worker {
    pub fn command() -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_carbon-analyzer-llvm"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        command
    }

    pub fn start() -> Self {
        Self::start_with(&mut Self::command())
    }

    pub fn start_with(command: &mut Command) -> Self {
        Self(command.spawn().unwrap())
    }

    pub fn perform(&mut self, task: &Task) -> Reply {
        write_frame(self.0.stdin.as_mut().unwrap(), task).unwrap();
        read_frame(self.0.stdout.as_mut().unwrap()).unwrap().expect("the worker died")
    }

    pub fn ask(&mut self, request: &Request) -> Result<Vec<Listing>, WorkerError> {
        let Answer::Listings(listings) = self.perform(&Task::Compile(request.clone()))? else { panic!("no listings") };
        Ok(listings)
    }

    pub fn text(&mut self, request: &Request) -> String {
        self.ask(request).unwrap().remove(0).text()
    }

    pub fn error(&mut self, request: &Request) -> String {
        self.ask(request).unwrap_err().to_string()
    }

    /// Links and runs the modules, and gives their output and exit status.
    pub fn run(&mut self, modules: &[Module], target: &str, opt_level: OptLevel, input: &str) -> (String, i32) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a program");
        let output = Output::Executable { path: path.clone(), cpp_linker: Vec::new() };
        let request = Request { modules: modules.to_vec(), opt_level, ..request(&modules[0], output, target) };
        self.ask(&request).unwrap_or_else(|error| panic!("{target}: {error}"));
        let emulator = request.machine.target.emulator();
        let mut command = emulator.map_or_else(|| Command::new(&path), Command::new);
        command.args(emulator.map(|_| &path)).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut program = command.spawn().unwrap();
        program.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = program.wait_with_output().unwrap();
        (String::from_utf8(output.stdout).unwrap(), output.status.code().expect("a signal ended the program"))
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        // Waiting closes stdin, which is all that it takes to end the worker.
        let status = self.0.wait().unwrap();
        assert!(status.success() || std::thread::panicking());
    }
}

#[track_caller]
pub fn check_runs_everywhere(modules: &[Module], input: &str, output: &str, status: i32) {
    let mut worker = Worker::start();
    for target in RUNNABLE_TARGETS {
        for level in [OptLevel::O0, OptLevel::O2, OptLevel::Os] {
            assert_eq!(worker.run(modules, target, level, input), (output.to_owned(), status), "{target} {level:?}");
        }
    }
}

pub fn request(module: &Module, output: Output, target: &str) -> Request {
    let machine = Machine::from(target.parse::<Target>().unwrap());
    Request { modules: vec![module.clone()], output, machine, opt_level: OptLevel::O0, instructions: Vec::new() }
}

/// Readable assembly at O2.
pub fn assembly(module: &Module, target: &str, cpu: Option<&str>, features: &str) -> Request {
    let mut request =
        Request { opt_level: OptLevel::O2, ..request(module, Output::Assembly(Style::default()), target) };
    request.machine.cpu = cpu.map(str::to_owned);
    request.machine.features = features.to_owned();
    request
}

pub fn signature(parameters: &[Type], result: Option<Type>) -> Signature {
    Signature { return_slot: None, parameters: parameters.to_vec(), result }
}

pub fn define(
    module: &mut Module,
    name: &str,
    signature: Signature,
    build: impl FnOnce(&mut BodyBuilder),
) -> FunctionId {
    let mut builder = BodyBuilder::new(&signature);
    build(&mut builder);
    module.add_function(Function { body: Some(builder.finish()), ..Function::new(name, name, signature) })
}

/// Defines a `main` that returns 0 unless `build` has returned.
pub fn define_main(module: &mut Module, build: impl FnOnce(&mut BodyBuilder)) {
    define(module, "main", signature(&[], Some(I32)), |b| {
        build(b);
        b.ret(Some(int(0)));
    });
}

pub fn int(value: i128) -> Value {
    Constant::int(32, value).into()
}

pub fn layout(ty: Type, size: u64, align: u32) -> Layout {
    Layout { ty, size, align }
}

/// Calls a builtin on signed operands.
pub fn apply(b: &mut BodyBuilder, name: &str, operands: &[&Value], result: Type) -> Value {
    let operands = operands.iter().map(|&value| BuiltinOperand::value(value, true)).collect();
    b.builtin(carbon_builtins::find(name).unwrap(), operands, result, true)
}

pub fn print(b: &mut BodyBuilder, value: &Value, is_signed: bool) {
    b.builtin_effect(carbon_builtins::find("print.int").unwrap(), vec![BuiltinOperand::value(value, is_signed)]);
}

/// `fn AndNot(a: i64, b: i64) -> i64 { return a & ^b; }`
pub fn and_not() -> Module {
    let mut module = Module::new("bits.carbon");
    let i64 = Type::Int(64);
    define(&mut module, "_CAndNot.Main", signature(&[i64.clone(), i64.clone()], Some(i64.clone())), |b| {
        let lhs = b.parameter(0);
        let rhs = b.parameter(1);
        let complement = apply(b, "int.complement", &[&rhs], i64.clone());
        let result = apply(b, "int.and", &[&lhs, &complement], i64);
        b.ret(Some(result));
    });
    module
}
