//! A small function as a tree of LLVM's operations, and the search for that tree in other code.

use inkwell::values::{
    AnyValue, BasicValue, BasicValueEnum, CallSiteValue, FunctionValue, InstructionOpcode as Op, InstructionValue,
};
use inkwell::{FloatPredicate, IntPredicate};

/// Changes of width are not counted.
const MAX_OPERATIONS: usize = 3;
const MAX_NODES: usize = 12;

/// Plain data, so that it outlives its context. Types and constants are kept as LLVM prints them.
pub struct Pattern {
    root: Node,
    parameter_count: usize,
    size: usize,
}

enum Node {
    Parameter { index: usize, ty: String },
    Constant(String),
    Operation { kind: Kind, ty: String, operands: Vec<Node> },
}

#[derive(PartialEq)]
struct Kind {
    opcode: Op,
    comparison: (Option<IntPredicate>, Option<FloatPredicate>),
    intrinsic: Option<String>,
}

impl Kind {
    fn of(instruction: InstructionValue) -> Kind {
        let comparison = (instruction.get_icmp_predicate(), instruction.get_fcmp_predicate());
        Kind { opcode: instruction.get_opcode(), comparison, intrinsic: callee(instruction) }
    }

    fn is_one_of(&self, intrinsics: &[&str]) -> bool {
        self.intrinsic.as_deref().and_then(|name| name.split('.').nth(1)).is_some_and(|it| intrinsics.contains(&it))
    }

    fn commutes(&self) -> bool {
        matches!(self.opcode, Op::Add | Op::Mul | Op::And | Op::Or | Op::Xor | Op::FAdd | Op::FMul)
            || matches!(self.comparison.0, Some(IntPredicate::EQ | IntPredicate::NE))
            || self.is_one_of(&["smin", "smax", "umin", "umax", "uadd", "sadd"])
    }

    /// The last operand of these only promises that a certain input never occurs. The instruction serves either way.
    fn operand_count(&self) -> usize {
        if self.is_one_of(&["ctlz", "cttz", "abs"]) { 1 } else { usize::MAX }
    }
}

/// The symbol that a direct call names.
pub fn callee(instruction: InstructionValue) -> Option<String> {
    let function = CallSiteValue::try_from(instruction).ok()?.get_called_fn_value()?;
    Some(function.get_name().to_string_lossy().into_owned())
}

/// Those of a call are its arguments.
pub fn operands(instruction: InstructionValue) -> Vec<BasicValueEnum> {
    let count = instruction.get_num_operands() - u32::from(instruction.get_opcode() == Op::Call);
    (0..count).filter_map(|index| instruction.get_operand(index)?.value()).collect()
}

/// Whether it only computes a number from numbers.
pub fn is_pure(instruction: InstructionValue) -> bool {
    let is_number = |value: &BasicValueEnum| value.is_int_value() || value.is_float_value();
    let is_operation = match instruction.get_opcode() {
        Op::Call => callee(instruction).is_some_and(|name| name.starts_with("llvm.")),
        Op::Phi => false,
        _ => true,
    };
    let ty = instruction.get_type();
    is_operation && (ty.is_int_type() || ty.is_float_type()) && operands(instruction).iter().all(is_number)
}

impl Pattern {
    /// `None` unless the function is one small expression that uses all its parameters.
    pub fn of(function: FunctionValue) -> Option<Pattern> {
        let [block] = function.get_basic_blocks()[..] else { return None };
        let result = *operands(block.get_terminator()?).first()?;
        let parameters = function.get_params();
        let mut seen = Vec::new();
        let root = Node::of(result, &parameters, &mut seen)?;
        let is_cast = |it: &InstructionValue| matches!(it.get_opcode(), Op::ZExt | Op::SExt | Op::Trunc);
        let operations = block.get_instructions().filter(|it| !it.is_terminator() && !is_cast(it)).count();
        let is_used = |parameter: &BasicValueEnum| parameter.get_first_use().is_some();
        let is_fit = !seen.is_empty() && operations <= MAX_OPERATIONS && parameters.iter().all(is_used);
        is_fit.then_some(Pattern { root, parameter_count: parameters.len(), size: seen.len() })
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// The arguments with which the function would compute `root`.
    pub fn arguments_at<'ctx>(&self, root: InstructionValue<'ctx>) -> Option<Vec<BasicValueEnum<'ctx>>> {
        let root = root.as_any_value_enum().try_into().ok()?;
        unify(vec![(&self.root, root)], vec![None; self.parameter_count])?.into_iter().collect()
    }
}

impl Node {
    fn of<'ctx>(value: BasicValueEnum<'ctx>, parameters: &[BasicValueEnum<'ctx>], seen: &mut Vec<Op>) -> Option<Node> {
        let ty = value.get_type().to_string();
        if let Some(index) = parameters.iter().position(|&parameter| parameter == value) {
            return Some(Node::Parameter { index, ty });
        }
        let Some(instruction) = value.as_instruction_value() else { return Some(Node::Constant(value.to_string())) };
        seen.push(instruction.get_opcode());
        if !is_pure(instruction) || seen.len() > MAX_NODES {
            return None;
        }
        let kind = Kind::of(instruction);
        let operands = operands(instruction).into_iter().take(kind.operand_count());
        let operands = operands.map(|operand| Node::of(operand, parameters, seen)).collect::<Option<_>>()?;
        Some(Node::Operation { kind, ty, operands })
    }
}

type Bindings<'ctx> = Vec<Option<BasicValueEnum<'ctx>>>;

/// Matches each node with its value, trying both orders wherever operands commute.
fn unify<'ctx>(mut goals: Vec<(&Node, BasicValueEnum<'ctx>)>, mut bindings: Bindings<'ctx>) -> Option<Bindings<'ctx>> {
    let Some((node, value)) = goals.pop() else { return Some(bindings) };
    let has_type = |ty: &str| value.get_type().to_string() == ty;
    match node {
        Node::Parameter { index, ty } => {
            (has_type(ty) && *bindings[*index].get_or_insert(value) == value).then(|| unify(goals, bindings))?
        }
        Node::Constant(text) => {
            (value.as_instruction_value().is_none() && value.to_string() == *text).then(|| unify(goals, bindings))?
        }
        Node::Operation { kind, ty, operands: nodes } => {
            let values = operands(value.as_instruction_value().filter(|&it| Kind::of(it) == *kind && has_type(ty))?);
            let swapped = kind.commutes().then(|| values.iter().rev().copied().collect());
            [Some(values), swapped].into_iter().flatten().find_map(|values: Vec<_>| {
                unify(goals.iter().copied().chain(nodes.iter().zip(values)).collect(), bindings.clone())
            })
        }
    }
}
