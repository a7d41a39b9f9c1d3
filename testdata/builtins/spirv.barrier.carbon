class Compute {}

fn Barrier(stage: Compute) = "spirv.barrier";

// error: InvalidBuiltinSignature
fn Invalid() = "spirv.barrier";
