import Core library "spirv";

alias Spirv = Core.Spirv;

fn Place(stage: Spirv.Vertex, colour: Spirv.Input((f32, f32, f32), 0),
         tint: Spirv.Output((f32, f32, f32), 0), instance: Spirv.Output(i32, 1)) {
  let corners: array((f32, f32), 3) = ((0.0, -0.5), (0.5, 0.5), (-0.5, 0.5));
  let (x: f32, y: f32) = corners[stage.VertexIndex()];
  stage.SetPosition((x, y, 0.0, 1.0));
  tint.Set(colour.Get());
  instance.Set(stage.InstanceIndex());
}

fn Paint(stage: Spirv.Fragment, tint: Spirv.Input((f32, f32, f32), 0), instance: Spirv.Input(i32, 1),
         colour: Spirv.Output((f32, f32, f32, f32), 0)) {
  let (red: f32, green: f32, blue: f32) = tint.Get();
  let depth: f32 = stage.Coordinates().2;
  colour.Set(if instance.Get() == 0 then (red, green, blue, depth) else (blue, green, red, depth));
}
