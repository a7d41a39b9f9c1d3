class Output {}

fn Write(output: Output, value: f32) = "spirv.write";

// error: InvalidBuiltinSignature
fn Invalid(output: Output, value: f32) -> f32 = "spirv.write";
