fn Spirv(kind: str, element: type, x: Core.IntLiteral, y: Core.IntLiteral, z: Core.IntLiteral) -> type
    = "spirv.make_type";

fn Same(buffer: Spirv("buffer", f32, 0, 1, 0)*) -> Spirv("buffer", f32, 0, 1, 0)* { return buffer; }

fn OtherBinding(buffer: Spirv("buffer", f32, 0, 1, 0)*) -> Spirv("buffer", f32, 0, 2, 0)* {
  // error: ConversionFailure
  return buffer;
}

// error: InvalidBuiltinSignature
fn Invalid(kind: str, element: type) -> type = "spirv.make_type";
