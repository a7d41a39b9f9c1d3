// Shaders for Vulkan. This library is an extension, which needs `extension-builtins = true`.
//
// An entry point is a function with a parameter for its stage. Its other parameters are its resources, inputs and
// outputs. A vector is any tuple, struct, array or class of up to four numbers of one type.

package Core library "spirv";

import library "prelude";

private fn Opaque(kind: String, element: type, x: IntLiteral, y: IntLiteral, z: IntLiteral) -> type
    = "spirv.make_type";

namespace Spirv;

// A `T` that the stage gets at a location: an attribute of the vertex, or an output of the stage before.
class Spirv.Input(T:! type, Location:! IntLiteral) {
  adapt Opaque("input", T, Location, 0, 0);

  // Its value for this invocation.
  fn Get(self) -> T = "spirv.read";
}

// A `T` that the stage passes on at a location: to the next stage, or to a colour attachment.
class Spirv.Output(T:! type, Location:! IntLiteral) {
  adapt Opaque("output", T, Location, 0, 0);

  // Gives it its value for this invocation.
  fn Set(self, value: T) = "spirv.write";
}

// One of SPIR-V's own inputs, by the number of its `BuiltIn`.
class Spirv.BuiltInInput(T:! type, Number:! IntLiteral) {
  adapt Opaque("built-in-input", T, Number, 0, 0);

  // It needs no parameter of the entry point.
  fn Make() -> Self = "make_uninitialized";

  // Its value for this invocation.
  fn Get(self) -> T = "spirv.read";
}

// One of SPIR-V's own outputs, by the number of its `BuiltIn`.
class Spirv.BuiltInOutput(T:! type, Number:! IntLiteral) {
  adapt Opaque("built-in-output", T, Number, 0, 0);

  // It needs no parameter of the entry point.
  fn Make() -> Self = "make_uninitialized";

  // Gives it its value for this invocation.
  fn Set(self, value: T) = "spirv.write";
}

// A position or a size in a dispatch.
class Spirv.Index {
  var x: u32;
  var y: u32;
  var z: u32;

  impl as Copy {
    fn Op(self) -> Self { return {.x = self.x, .y = self.y, .z = self.z}; }
  }
}

// The compute stage, with workgroups of `X` by `Y` by `Z` invocations.
class Spirv.Compute(X:! IntLiteral, Y:! IntLiteral, Z:! IntLiteral) {
  adapt Opaque("compute", (), X, Y, Z);

  // The position of this invocation in the whole dispatch.
  fn GlobalId(unused self) -> Index { return BuiltInInput(Index, 28).Make().Get(); }

  // The position of this invocation in its workgroup.
  fn LocalId(unused self) -> Index { return BuiltInInput(Index, 27).Make().Get(); }

  // The position of its workgroup in the dispatch.
  fn WorkgroupId(unused self) -> Index { return BuiltInInput(Index, 26).Make().Get(); }

  // How many workgroups the dispatch has.
  fn WorkgroupCount(unused self) -> Index { return BuiltInInput(Index, 24).Make().Get(); }

  // Waits until the whole workgroup is here, and what it has written to `Shared` memory can be read.
  fn Barrier(self) = "spirv.barrier";
}

// The vertex stage.
class Spirv.Vertex {
  adapt Opaque("vertex", (), 0, 0, 0);

  // The index of this vertex.
  fn VertexIndex(unused self) -> i32 { return BuiltInInput(i32, 42).Make().Get(); }

  // The index of the instance that is being drawn.
  fn InstanceIndex(unused self) -> i32 { return BuiltInInput(i32, 43).Make().Get(); }

  // Places this vertex, in clip coordinates.
  fn SetPosition(unused self, position: (f32, f32, f32, f32)) {
    BuiltInOutput((f32, f32, f32, f32), 0).Make().Set(position);
  }
}

// The fragment stage.
class Spirv.Fragment {
  adapt Opaque("fragment", (), 0, 0, 0);

  // Where this fragment is in the framebuffer: x and y from the upper left, the depth, and 1 / w.
  fn Coordinates(unused self) -> (f32, f32, f32, f32) {
    return BuiltInInput((f32, f32, f32, f32), 15).Make().Get();
  }
}

// A storage buffer that holds an array of `T`, laid out as Carbon lays out any array.
class Spirv.Buffer(T:! type, Set:! IntLiteral, Binding:! IntLiteral) {
  adapt Opaque("buffer", T, Set, Binding, 0);

  // The address of an element. Nothing checks the index.
  fn Address(self, index: u32) -> T* = "spirv.address";

  // An element, which can be read and assigned.
  fn At(self, index: u32) -> ref T { return *self.Address(index); }
}

//# 2026-06
impl forall [T:! Copy, Set:! IntLiteral, Binding:! IntLiteral, Subscript:! ImplicitAs(u32)]
    Spirv.Buffer(T, Set, Binding) as IndexWith(Subscript) where .ElementType = T {
  fn At(self, subscript: u32) -> T { return *self.Address(subscript); }
}
//# nightly
final impl forall [T:! type, Set:! IntLiteral, Binding:! IntLiteral, Subscript:! ImplicitAs(u32)]
    Spirv.Buffer(T, Set, Binding) as IndirectIndexWith(Subscript) where .ElementType = T {
  fn Ref(self, subscript: u32) -> ref T { return *self.Address(subscript); }
}
//# both

// The push constants, as a `T`.
class Spirv.PushConstants(T:! type) {
  adapt Opaque("push-constants", T, 0, 0, 0);

  private fn Address(self, index: u32) -> T* = "spirv.address";

  // They can only be read. The type is not `const`, for which there are no operators, indexes or struct fields.
  fn Get(self) -> ref T { return *self.Address(0); }
}

// A `T` that the invocations of a workgroup share. It starts without a value. Two with one `Number` are the same.
class Spirv.Shared(T:! type, Number:! IntLiteral) {
  adapt Opaque("workgroup", T, Number, 0, 0);

  private fn Address(self, index: u32) -> T* = "spirv.address";

  // The object, which can be read and assigned.
  fn Get(self) -> ref T { return *self.Address(0); }
}

// A storage image in two dimensions. `Texel` gives its format: one or four of `f32`, `i32` or `u32`.
class Spirv.Image(Texel:! type, Set:! IntLiteral, Binding:! IntLiteral) {
  adapt Opaque("image", Texel, Set, Binding, 0);

  // The texel in column `x` of row `y`.
  fn Read(self, x: u32, y: u32) -> Texel = "spirv.read";

  // Replaces the texel in column `x` of row `y`.
  fn Write(self, x: u32, y: u32, texel: Texel) = "spirv.write";
}
