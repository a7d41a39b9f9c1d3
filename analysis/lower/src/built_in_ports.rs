//! The inputs and outputs of SPIR-V's own that a shader may use. LLVM doesn't declare the capabilities of the others.

use carbon_lir::{Port, Stage, Type, Vector};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Direction {
    In,
    Out,
}

#[derive(Clone, Copy, PartialEq)]
enum Scalar {
    Float,
    Int,
}

/// The number of a `BuiltIn`, its name, the stage that has it unless all do, its direction and its type.
type BuiltIn = (u32, &'static str, Option<&'static str>, Direction, u32, Scalar);

const BUILT_INS: [BuiltIn; 16] = {
    use Direction::{In, Out};
    use Scalar::{Float, Int};
    let [compute, vertex, fragment] = [Some("compute"), Some("vertex"), Some("fragment")];
    [
        (0, "Position", vertex, Out, 4, Float),
        (1, "PointSize", vertex, Out, 1, Float),
        (15, "FragCoord", fragment, In, 4, Float),
        (16, "PointCoord", fragment, In, 2, Float),
        (Port::FRAGMENT_DEPTH, "FragDepth", fragment, Out, 1, Float),
        (24, "NumWorkgroups", compute, In, 3, Int),
        (26, "WorkgroupId", compute, In, 3, Int),
        (27, "LocalInvocationId", compute, In, 3, Int),
        (28, "GlobalInvocationId", compute, In, 3, Int),
        (29, "LocalInvocationIndex", compute, In, 1, Int),
        (36, "SubgroupSize", None, In, 1, Int),
        (38, "NumSubgroups", compute, In, 1, Int),
        (40, "SubgroupId", compute, In, 1, Int),
        (41, "SubgroupLocalInvocationId", None, In, 1, Int),
        (42, "VertexIndex", vertex, In, 1, Int),
        (43, "InstanceIndex", vertex, In, 1, Int),
    ]
};

/// Fails unless Vulkan allows this use of the `BuiltIn` with this number.
pub(crate) fn check(number: u32, direction: Direction, vector: &Vector, stage: Stage) -> Result<(), String> {
    let stage = match stage {
        Stage::Compute(_) => "compute",
        Stage::Vertex => "vertex",
        Stage::Fragment => "fragment",
    };
    let what = if direction == Direction::In { "input" } else { "output" };
    let own = || BUILT_INS.iter().filter(|it| it.2.is_none_or(|only| only == stage) && it.3 == direction);
    let Some(&(_, name, .., count, scalar)) = own().find(|it| it.0 == number) else {
        let names: Vec<_> = own().map(|(number, name, ..)| format!("{number} (`{name}`)")).collect();
        let names = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
        return Err(format!("a {stage} shader can't use the built-in {what} {number}; it has {names}"));
    };
    if vector.count == count && matches!(vector.scalar, Type::Float(_)) == (scalar == Scalar::Float) {
        return Ok(());
    }
    let ty = if scalar == Scalar::Float { "`f32`" } else { "`i32` or `u32`" };
    Err(format!("the built-in {what} `{name}` is made of {count} × {ty}"))
}
