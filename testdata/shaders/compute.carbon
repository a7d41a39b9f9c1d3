import Core library "spirv";
import library "numbers";

alias Spirv = Core.Spirv;

class Result {
  var score: u32;
  var half: f32;
  var neighbour: u32;
}

fn Rate(stage: Spirv.Compute(8, 1, 1), count: Spirv.PushConstants(u32),
        numbers: Spirv.Buffer(u32, 0, 0), results: Spirv.Buffer(Result, 0, 1),
        scores: Spirv.Shared(array(u32, 8), 0)) {
  let index: u32 = stage.GlobalId().x;
  let lane: i32 = stage.LocalId().x as i32;
  scores.Get()[lane] = Score(numbers[index]);
  stage.Barrier();
  if (index < count.Get()) {
    results[index] = {.score = scores.Get()[lane], .half = Halve(numbers[index]),
                      .neighbour = scores.Get()[(lane + 1) % 8]};
  }
}

fn Mirror(stage: Spirv.Compute(8, 8, 1), from: Spirv.Image((f32, f32, f32, f32), 0, 0),
          to: Spirv.Image(i32, 0, 1)) {
  let id: Spirv.Index = stage.GlobalId();
  to.Write(id.y, id.x, from.Read(id.x, id.y).1 unsafe as i32);
}
