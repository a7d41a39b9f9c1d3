import Core library "io";
import Shapes library "plane";

fn Run() {
  var square: Shapes.Square = {.base = {}, .sides = (1, 2, 3, 4)};
  Core.Print(Shapes.Total(ref square, ((1, 2), (3, 4), (5, 6)), (9 as i32) as Shapes.Metres));
}
