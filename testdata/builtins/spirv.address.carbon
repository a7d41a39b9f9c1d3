class Buffer {}

fn Address(buffer: Buffer, index: u32) -> f32* = "spirv.address";

// error: InvalidBuiltinSignature
fn Invalid(buffer: Buffer, index: u32) -> f32 = "spirv.address";
