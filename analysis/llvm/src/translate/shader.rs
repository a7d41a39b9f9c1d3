//! The entry point of a Vulkan shader, and its inputs, outputs and images.
//!
//! Each operation is a call of a function of its own, whose definition is written as text. Memory is an ordinary
//! global until `vulkan` has seen how it is used.

use std::collections::BTreeSet;

use carbon_lir::{
    self as lir, Binding, Operation, Port, Shader, ShaderMemory, ShaderOperation, Stage, Type, Value, Vector,
};
use inkwell::attributes::AttributeLoc;
use inkwell::module::Linkage;
use inkwell::types::BasicTypeEnum;
use inkwell::values::BasicValueEnum;

use super::body::BodyTranslator;
use super::{Invalid, ModuleTranslator, Result, call_by_name, entry};
use crate::compile::{attribute, link_text};
use crate::optimizer::definitions;

const INPUT_SPACE: u32 = 7;
const OUTPUT_SPACE: u32 = 8;
const IMAGE_SPACE: u32 = 11;
const BUILT_IN_DECORATION: u32 = 11;
const FLAT_DECORATION: u32 = 14;
const LOCATION_DECORATION: u32 = 30;
const TEXEL_COMPONENTS: u32 = 4;
const DEPTH_REPLACING_MODE: u64 = 12;

/// All that a module does of these.
pub fn shader_operations(module: &lir::Module) -> impl Iterator<Item = &ShaderOperation> {
    let bodies = module.functions.iter().filter_map(|function| function.body.as_ref());
    let blocks = bodies.flat_map(|body| body.reachable_blocks().into_iter().map(|id| &body.blocks[id.index()]));
    blocks.flat_map(|block| &block.instructions).filter_map(|instruction| match &instruction.operation {
        Operation::Shader(operation, _) => Some(&**operation),
        _ => None,
    })
}

/// The global that stands for the memory.
pub fn memory_symbol(memory: ShaderMemory) -> String {
    match memory {
        ShaderMemory::Buffer(Binding { set, binding }) => format!("buffer.{set}.{binding}"),
        ShaderMemory::PushConstants { .. } => "push_constants".to_owned(),
        ShaderMemory::Workgroup { number, .. } => format!("workgroup.{number}"),
    }
}

/// A global with the name of a descriptor's variable, and the instruction that gives its `%handle` of type `ty`.
pub fn bind(Binding { set, binding }: Binding, ty: &str) -> (String, String) {
    // LLVM emits the name as data too, and bytes would need a capability. It reads words just as well.
    let mut name = format!("set{set}_binding{binding}");
    name += &"_".repeat(3 - name.len() % 4);
    let bytes = [name.as_bytes(), &[0]].concat();
    let words: Vec<_> = bytes.as_chunks().0.iter().map(|&word| format!("i32 {}", u32::from_le_bytes(word))).collect();
    (
        format!("@{name}.name = private constant [{} x i32] [{}]\n", words.len(), words.join(", ")),
        format!(
            "%handle = call {ty} @llvm.spv.resource.handlefrombinding(i32 {set}, i32 {binding}, i32 1, i32 0, ptr @{name}.name)"
        ),
    )
}

fn port_name(port: Port) -> String {
    match port {
        Port::Location(number) => format!("location{number}"),
        Port::BuiltIn(number) => format!("built_in{number}"),
    }
}

fn function_name(operation: &ShaderOperation) -> String {
    match *operation {
        ShaderOperation::Address(memory) => memory_symbol(memory),
        ShaderOperation::ReadInput(port, _) => format!("read.{}", port_name(port)),
        ShaderOperation::WriteOutput(port, _) => format!("write.{}", port_name(port)),
        ShaderOperation::ReadImage(Binding { set, binding }, _) => format!("read.image.{set}.{binding}"),
        ShaderOperation::WriteImage(Binding { set, binding }, _) => format!("write.image.{set}.{binding}"),
        ShaderOperation::Barrier => "llvm.spv.group.memory.barrier.with.group.sync".to_owned(),
    }
}

impl<'ctx> BodyTranslator<'_, 'ctx> {
    pub(super) fn shader_operation(
        &self,
        operation: &ShaderOperation,
        operands: &[Value],
        result: Option<BasicTypeEnum<'ctx>>,
    ) -> Result<Option<BasicValueEnum<'ctx>>> {
        let (module, name) = (&self.module.module, function_name(operation));
        if let ShaderOperation::Address(_) = operation {
            let global = module.get_global(&name).unwrap_or_else(|| {
                module.add_global(self.module.bytes_type(0), Some(self.module.global_space()), &name)
            });
            return Ok(Some(global.as_pointer_value().into()));
        }
        let arguments = operands.iter().map(|it| self.value(it)).collect::<Result<Vec<_>>>()?;
        Ok(call_by_name(module, &self.builder, &name, &arguments, result)?)
    }
}

impl ModuleTranslator<'_, '_> {
    /// Defines an entry point, named as in the source, into which all else is to be inlined.
    pub(super) fn define_shader(&self, Shader { function, stage }: Shader) -> Result<()> {
        let source = entry(&self.source.functions, function.index(), function)?;
        let function = self.function(function)?;
        for function in definitions(&self.module) {
            function.set_linkage(Linkage::Internal);
            function.add_attribute(AttributeLoc::Function, attribute(&self.module, "alwaysinline"));
        }
        let entry_point =
            self.module.add_function(&source.display_name, self.context.void_type().fn_type(&[], false), None);
        let set = |key, value: &str| {
            entry_point.add_attribute(AttributeLoc::Function, self.context.create_string_attribute(key, value));
        };
        set("hlsl.shader", stage.llvm_name());
        if let Stage::Compute([x, y, z]) = stage {
            set("hlsl.numthreads", &format!("{x},{y},{z}"));
        }
        let sets_depth = |it: &_| matches!(it, &ShaderOperation::WriteOutput(Port::BuiltIn(Port::FRAGMENT_DEPTH), _));
        if shader_operations(self.source).any(sets_depth) {
            let mode = self.context.i32_type().const_int(DEPTH_REPLACING_MODE, false);
            let node =
                self.context.metadata_node(&[entry_point.as_global_value().as_pointer_value().into(), mode.into()]);
            self.module.add_global_metadata("spirv.ExecutionMode", &node).map_err(Invalid::new)?;
        }
        let builder = self.context.create_builder();
        builder.position_at_end(self.context.append_basic_block(entry_point, "entry"));
        let arguments: Vec<_> = function.get_param_iter().map(|it| it.get_type().const_zero().into()).collect();
        builder.build_call(function, &arguments, "")?;
        builder.build_return(None)?;

        // An image that is read and written has one name.
        let items: BTreeSet<_> = shader_operations(self.source).flat_map(|it| definition(it, stage)).collect();
        link_text(&self.module, &String::from_iter(items)).map_err(Invalid::new)
    }
}

/// The function of an operation, and the globals that it needs.
fn definition(operation: &ShaderOperation, stage: Stage) -> Vec<String> {
    let name = function_name(operation);
    let variable = |direction: &str, space: u32, port: Port, vector: &Vector| {
        let decoration = match port {
            Port::Location(number) => format!("!{{i32 {LOCATION_DECORATION}, i32 {number}}}"),
            Port::BuiltIn(number) => format!("!{{i32 {BUILT_IN_DECORATION}, i32 {number}}}"),
        };
        // Integers can't be interpolated.
        let is_flat = stage == Stage::Fragment && space == INPUT_SPACE && matches!(vector.scalar, Type::Int(_));
        let flat = if is_flat { format!(", !{{i32 {FLAT_DECORATION}}}") } else { String::new() };
        let (symbol, ty) = (format!("@{direction}_{}", port_name(port)), vector_type(vector, vector.count));
        let global = format!(
            "{symbol} = external hidden addrspace({space}) global {ty}, !spirv.Decorations !{{{decoration}{flat}}}\n"
        );
        (global, ty, format!("ptr addrspace({space}) {symbol}"))
    };
    match operation {
        ShaderOperation::Address(_) | ShaderOperation::Barrier => Vec::new(),
        ShaderOperation::ReadInput(port, vector) => {
            let (global, ty, address) = variable("in", INPUT_SPACE, *port, vector);
            vec![global, reader(&name, "", &format!("%vector = load {ty}, {address}"), vector, vector.count)]
        }
        ShaderOperation::WriteOutput(port, vector) => {
            let (global, ty, address) = variable("out", OUTPUT_SPACE, *port, vector);
            vec![global, writer(&name, "", &format!("store {ty} %vector, {address}"), vector, vector.count)]
        }
        ShaderOperation::ReadImage(binding, texel) | ShaderOperation::WriteImage(binding, texel) => {
            let (image, ty) = (image_type(texel), vector_type(texel, TEXEL_COMPONENTS));
            let (global, handle) = bind(*binding, &image);
            let start = format!(
                "{handle}\n%column = insertelement <2 x i32> zeroinitializer, i32 %x, i32 0\n\
                 %place = insertelement <2 x i32> %column, i32 %y, i32 1"
            );
            // `vulkan` gives it the name of an intrinsic.
            let (pointer, locate) =
                (format!("ptr addrspace({IMAGE_SPACE})"), format!("@texel.{}.{}", binding.set, binding.binding));
            let declaration = format!("declare {pointer} {locate}({image}, <2 x i32>)\n");
            let start = format!("{start}\n%texel = call {pointer} {locate}({image} %handle, <2 x i32> %place)");
            let function = if let ShaderOperation::ReadImage(..) = operation {
                let code = format!("{start}\n%vector = load {ty}, {pointer} %texel");
                reader(&name, "i32 %x, i32 %y", &code, texel, TEXEL_COMPONENTS)
            } else {
                let code = format!("{start}\nstore {ty} %vector, {pointer} %texel");
                writer(&name, "i32 %x, i32 %y, ", &code, texel, TEXEL_COMPONENTS)
            };
            vec![global, declaration, function]
        }
    }
}

fn scalar_type(vector: &Vector) -> &'static str {
    if let Type::Float(_) = vector.scalar { "float" } else { "i32" }
}

fn vector_type(vector: &Vector, width: u32) -> String {
    if width == 1 { scalar_type(vector).to_owned() } else { format!("<{width} x {}>", scalar_type(vector)) }
}

/// A storage image in two dimensions, whose format has the texel's components.
fn image_type(texel: &Vector) -> String {
    // SPIR-V's numbers for R32f and Rgba32f, R32i and Rgba32i, R32ui and Rgba32ui.
    let (kind, [single, full]) = match texel.scalar {
        Type::Float(_) => ("Image", [3, 1]),
        _ if texel.is_signed => ("SignedImage", [24, 21]),
        _ => ("Image", [33, 30]),
    };
    let format = if texel.count == 1 { single } else { full };
    format!("target(\"spirv.{kind}\", {}, 1, 0, 0, 0, 2, {format})", scalar_type(texel))
}

/// A function that gives the components of the `%vector` that `code` defines, which has `width` of them.
fn reader(name: &str, parameters: &str, code: &str, vector: &Vector, width: u32) -> String {
    let (scalar, ty) = (scalar_type(vector), vector_type(vector, width));
    let result = format!("{{ {} }}", vec![scalar; vector.count as usize].join(", "));
    let mut lines = vec![format!("define linkonce_odr {result} @{name}({parameters}) alwaysinline {{\n{code}")];
    let mut parts = "poison".to_owned();
    for index in 0..vector.count {
        let component = if width == 1 { "%vector".to_owned() } else { format!("%component{index}") };
        lines.extend((width > 1).then(|| format!("{component} = extractelement {ty} %vector, i32 {index}")));
        lines.push(format!("%parts{index} = insertvalue {result} {parts}, {scalar} {component}, {index}"));
        parts = format!("%parts{index}");
    }
    format!("{}\nret {result} {parts}\n}}\n", lines.join("\n"))
}

/// A function that takes components after its `parameters`, and passes them to `code` as a `%vector` of `width`.
fn writer(name: &str, parameters: &str, code: &str, vector: &Vector, width: u32) -> String {
    let (scalar, ty) = (scalar_type(vector), vector_type(vector, width));
    let component =
        |index| if width == 1 { format!("{scalar} %vector") } else { format!("{scalar} %component{index}") };
    let components: Vec<_> = (0..vector.count).map(component).collect();
    let mut lines =
        vec![format!("define linkonce_odr void @{name}({parameters}{}) alwaysinline {{", components.join(", "))];
    let mut parts = "zeroinitializer".to_owned();
    for (index, component) in components.iter().enumerate().filter(|_| width > 1) {
        let next = if index + 1 == components.len() { "%vector".to_owned() } else { format!("%parts{index}") };
        lines.push(format!("{next} = insertelement {ty} {parts}, {component}, i32 {index}"));
        parts = next;
    }
    format!("{}\n{code}\nret void\n}}\n", lines.join("\n"))
}
