//! The extensions that Vulkan shaders are made of. `Core`'s library `spirv` gives them names.

use crate::builtin::builtins;
use crate::evaluation::Operation::MakeType;
use crate::evaluation::PrimitiveType;
use crate::lowering::ShaderAccess::{Address, Barrier, Read, Write};

builtins! {
    /// One of SPIR-V's own types. Its values hold nothing, since the type itself says what they stand for. A function
    /// with a parameter for a stage is the entry point of a shader.
    ///
    /// | `kind` | Stands for | `x`, `y`, `z` |
    /// |---|---|---|
    /// | `"compute"` | The stage | The size of a workgroup |
    /// | `"vertex"`, `"fragment"` | The stage | |
    /// | `"buffer"` | A runtime array of `element`s in a storage buffer | Descriptor set, binding |
    /// | `"image"` | A storage image in two dimensions, whose texels are `element`s | Descriptor set, binding |
    /// | `"push-constants"` | An `element` in the push constants | |
    /// | `"workgroup"` | An `element` that a workgroup shares | A number of its own |
    /// | `"input"`, `"output"` | An `element` that enters or leaves the stage | Location |
    /// | `"built-in-input"`, `"built-in-output"` | The same, of SPIR-V's own | The number of its `BuiltIn` |
    "spirv.make_type" (kind: STRING, element: TYPE, x: INT_LITERAL, y: INT_LITERAL, z: INT_LITERAL) -> TYPE {
        when: Either,
        symbolic: true,
        example: "fn Spirv(kind: str, element: type, x: Core.IntLiteral, y: Core.IntLiteral, z: Core.IntLiteral) -> type",
        operation: MakeType(PrimitiveType::Spirv),
        lower: Nothing,
    }

    /// The address of the `element` with this index, in a buffer, the push constants or a workgroup's memory.
    "spirv.address" (memory: T, index: S) -> P {
        when: RunTime,
        example: "class Buffer {} fn Address(buffer: Buffer, index: u32) -> f32*",
        lower: Shader(Address),
    }

    /// Takes an input and gives its value, or takes an image, x and y and gives that texel.
    "spirv.read" (..) -> T {
        when: RunTime,
        example: "class Input {} fn Read(input: Input) -> (f32, f32)",
        lower: Shader(Read),
    }

    /// Takes an output and its value, or an image, x, y and the texel for that place.
    "spirv.write" (..) {
        when: RunTime,
        example: "class Output {} fn Write(output: Output, value: (f32, f32))",
        lower: Shader(Write),
    }

    /// Waits until the whole workgroup is here, and all that it has written to its own memory can be read.
    "spirv.barrier" (stage: T) {
        when: RunTime,
        example: "class Compute {} fn Barrier(stage: Compute)",
        lower: Shader(Barrier),
    }
}
