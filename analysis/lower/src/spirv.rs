//! Fits a linked module to SPIR-V, and finds what in it the target lacks. LLVM would exit on that, or emit an invalid
//! module.

use carbon_builtins::Lowering;
use carbon_lir::{
    Binding, Body, Callee, Constant, Contents, FloatKind, Function, FunctionId, Kernel, Linkage, Machine, Operation,
    Port, Position, ShaderMemory, ShaderOperation, Stage, Type, Value, Vector,
};
use carbon_semantics::{Db, FileRange, unit};
use rustc_hash::FxHashMap;

use crate::built_in_ports::{self, Direction};
use crate::{LowerError, Lowered, Result};

/// OpenCL's functions of a dimension. A program declares those that it wants, and leaves them undefined.
const WORK_ITEM_FUNCTIONS: [&str; 6] =
    ["get_global_id", "get_local_id", "get_group_id", "get_global_size", "get_local_size", "get_num_groups"];

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Waiting,
    Open,
    Done,
}

struct Checker<'a> {
    db: &'a dyn Db,
    lowered: &'a Lowered,
    machine: &'a Machine,
    visits: Vec<Visit>,
    /// The type that each part of a shader's interface has been used with: that of a texel, or none for a buffer.
    interface: FxHashMap<InterfacePart, Option<Vector>>,
}

#[derive(PartialEq, Eq, Hash)]
enum InterfacePart {
    Descriptor(Binding),
    Input(Port),
    Output(Port),
}

/// With a workgroup size, the module's first function becomes a kernel.
pub fn fit_to_spirv(
    db: &dyn Db,
    lowered: &mut Lowered,
    machine: &Machine,
    workgroup_size: Option<[u32; 3]>,
) -> Result<()> {
    let module = &mut lowered.module;
    for function in module.functions.iter_mut().filter(|it| it.body.is_none() && !machine.target.is_vulkan()) {
        if let Some(name) = work_item_function(function) {
            function.symbol = format!("_Z{}{name}j", name.len());
        }
    }
    module.kernel = workgroup_size.map(|workgroup_size| Kernel { function: FunctionId(0), workgroup_size });

    let functions = &lowered.module.functions;
    let mut checker = Checker {
        db,
        lowered,
        machine,
        visits: vec![Visit::Waiting; functions.len()],
        interface: FxHashMap::default(),
    };
    if let (Some(_), Some(Function { signature, position, .. })) = (workgroup_size, functions.first()) {
        let problem = match signature.result.is_some() || signature.return_slot.is_some() {
            true => Some("a kernel has no result; write it through a pointer"),
            false => {
                signature.parameters.contains(&Type::BOOL).then_some("a kernel can't take a `bool`; use an integer")
            }
        };
        problem.map_or(Ok(()), |problem| Err(LowerError::at(checker.place(*position, None), problem)))?;
    }
    let mut roots = functions.iter().enumerate().filter(|(_, it)| it.body.is_some() && it.linkage == Linkage::External);
    roots.try_for_each(|(index, _)| checker.function(index, None))
}

fn work_item_function(function: &Function) -> Option<&'static str> {
    let fits = function.signature.parameters == [Type::Int(32)] && function.signature.result == Some(Type::Int(64));
    WORK_ITEM_FUNCTIONS.into_iter().find(|&name| fits && function.display_name.rsplit('.').next() == Some(name))
}

impl Checker<'_> {
    /// What is wrong inside `Core` is shown at the call that leads there.
    fn place(&self, position: Option<Position>, call: Option<FileRange>) -> Option<FileRange> {
        let own = position.and_then(|position| self.lowered.sources.place(position)).copied();
        own.filter(|place| call.is_none() || !unit(self.db, place.file).root.is_in_core()).or(call)
    }

    fn function(&mut self, index: usize, call: Option<FileRange>) -> Result<()> {
        let function = &self.lowered.module.functions[index];
        let fail = |problem: &str| Err(LowerError::at(call, format!("`{}` {problem}", function.display_name)));
        let body = match (self.visits[index], &function.body) {
            (Visit::Done, _) => return Ok(()),
            (Visit::Open, _) => return fail("is recursive, and SPIR-V has no recursion"),
            (Visit::Waiting, None) if work_item_function(function).is_some() && !self.machine.target.is_vulkan() => {
                return Ok(());
            }
            (Visit::Waiting, None) => return fail("has no body, so it can't be linked into the module"),
            (Visit::Waiting, Some(body)) => body,
        };
        self.visits[index] = Visit::Open;
        let header = self.place(function.position, call);
        let mut types = function.signature.parameters.iter().chain(&function.signature.result);
        types.try_for_each(|ty| self.ty(ty)).map_err(|problem| LowerError::at(header, problem))?;
        for instruction in
            body.reachable_blocks().into_iter().flat_map(|block| &body.blocks[block.index()].instructions)
        {
            let place = self.place(instruction.position, call).or(header);
            let result = instruction.result.map_or(Ok(()), |local| self.ty(&body.locals[local.index()].ty));
            let checked = result.and_then(|()| self.operation(body, &instruction.operation));
            checked.map_err(|problem| LowerError::at(place, problem))?;
            if let Operation::Call { callee: Callee::Direct(callee), .. } = instruction.operation {
                self.function(callee.index(), place)?;
            }
        }
        self.visits[index] = Visit::Done;
        Ok(())
    }

    fn operation(&mut self, body: &Body, operation: &Operation) -> Result<(), String> {
        match operation {
            Operation::LifetimeStart(slot) => self.ty(&body.slots[slot.index()].layout.ty)?,
            Operation::Shader(operation, _) => self.shader_operation(operation)?,
            Operation::Call { callee: Callee::Indirect { .. } | Callee::Virtual { .. }, .. } => {
                return Err("SPIR-V has no virtual calls".to_owned());
            }
            Operation::Builtin { id, operands, .. } => match (id.get().lowering, &operands[..]) {
                (Lowering::Runtime(_), _) => return Err("SPIR-V has no input or output".to_owned()),
                (Lowering::IntCompare(_), [left, right]) if left.is_signed != right.is_signed => {
                    let unsigned = if left.is_signed { &right.value } else { &left.value };
                    if body.type_of(unsigned) == Type::Int(64) {
                        return Err(
                            "comparing a `u64` with a signed integer takes 65 bits, which SPIR-V lacks".to_owned()
                        );
                    }
                    if let Type::Int(bits) = body.type_of(unsigned) {
                        let widened = self.ty(&Type::Int((bits + 1).next_power_of_two()));
                        widened.map_err(|problem| {
                            format!("signed and unsigned integers are compared as wider ones: {problem}")
                        })?;
                    }
                }
                _ => operands.iter().flat_map(|operand| &operand.object).try_for_each(|it| self.ty(&it.ty))?,
            },
            _ => {}
        }
        operation.operands().into_iter().try_for_each(|value| self.value(value))
    }

    fn shader_operation(&mut self, operation: &ShaderOperation) -> Result<(), String> {
        use ShaderOperation::*;
        let stage = self.lowered.module.shader.map(|it| it.stage);
        let is_compute = matches!(stage, Some(Stage::Compute(_)));
        if let (ReadInput(Port::BuiltIn(number), vector) | WriteOutput(Port::BuiltIn(number), vector), Some(stage)) =
            (operation, stage)
        {
            let direction = if let ReadInput(..) = operation { Direction::In } else { Direction::Out };
            built_in_ports::check(*number, direction, vector, stage)?;
        }
        let (part, vector) = match operation {
            Barrier | Address(ShaderMemory::Workgroup { .. }) if !is_compute => {
                return Err("only a compute shader has workgroups".to_owned());
            }
            ReadInput(Port::Location(_), _) | WriteOutput(..) if is_compute => {
                return Err("a compute shader has no inputs or outputs; use a buffer".to_owned());
            }
            &Address(ShaderMemory::Buffer(binding)) => (InterfacePart::Descriptor(binding), None),
            ReadImage(binding, texel) | WriteImage(binding, texel) => {
                (InterfacePart::Descriptor(*binding), Some(texel))
            }
            ReadInput(port, vector) => (InterfacePart::Input(*port), Some(vector)),
            WriteOutput(port, vector) => (InterfacePart::Output(*port), Some(vector)),
            Barrier | Address(_) => return Ok(()),
        };
        let what = if matches!(part, InterfacePart::Descriptor(_)) { "binding" } else { "location" };
        match self.interface.entry(part).or_insert_with(|| vector.cloned()).as_ref() == vector {
            true => Ok(()),
            false => Err(format!("the shader uses this {what} with another type too")),
        }
    }

    fn value(&self, value: &Value) -> Result<(), String> {
        let Value::Constant(constant) = value else { return Ok(()) };
        let Constant::Global { global, .. } = constant else { return self.ty(&constant.ty()) };
        let global = &self.lowered.module.globals[global.index()];
        match &global.contents {
            Contents::Fields(fields) if fields.iter().all(|field| field.value.ty() != Type::Pointer) => {
                self.ty(&global.layout.ty)
            }
            _ if global.is_constant => {
                Err("SPIR-V has no strings, vtables or other constants that hold addresses".to_owned())
            }
            _ if self.machine.target.is_vulkan() => {
                Err("a shader has no global variables; use a local, a buffer or a workgroup's memory".to_owned())
            }
            _ => {
                Err("SPIR-V has no global variables that are initialized at start-up; pass a pointer instead"
                    .to_owned())
            }
        }
    }

    fn ty(&self, ty: &Type) -> Result<(), String> {
        match ty {
            Type::Int(bits @ (8 | 16 | 64))
                if self.machine.target.is_vulkan() && !self.machine.turns_on(&format!("int{bits}")) =>
            {
                Err(format!("an integer of {bits} bits needs the feature `+int{bits}`"))
            }
            Type::Int(1 | 8 | 16 | 32 | 64) | Type::Float(FloatKind::F32) | Type::Pointer => Ok(()),
            Type::Int(bits) => Err(format!("SPIR-V has no integers of {bits} bits, only of 8, 16, 32 and 64")),
            Type::Float(FloatKind::F128) => Err("SPIR-V has no `f128`".to_owned()),
            Type::Float(kind) if self.machine.turns_on(&format!("float{}", kind.bits())) => Ok(()),
            Type::Float(kind) => Err(format!("`f{0}` needs the feature `+float{0}`", kind.bits())),
            Type::Struct(fields) => fields.iter().try_for_each(|field| self.ty(field)),
            Type::Array { element, .. } => self.ty(element),
        }
    }
}
