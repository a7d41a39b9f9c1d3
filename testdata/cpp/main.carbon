import Cpp library "<cstdint>";
import Cpp library "<cstdio>";
import Cpp library "<cstdlib>";
import Cpp library "<string>";
import Cpp library "<vector>";
import Cpp library "geometry.h";

fn Longest(words: Cpp.std.vector(Cpp.std.string)*) -> Cpp.std.size_t {
  var longest: Cpp.std.size_t = 0;
  for (word: Cpp.std.string in *words) {
    if (word.size() > longest) { longest = word.size(); }
  }
  return longest;
}

fn Walk(steps: Cpp.std.int32_t) -> i32 {
  var point: Cpp.geometry.Point = Cpp.geometry.Point.Point(steps);
  point.Move(Cpp.geometry.Halve(steps));
  Cpp.geometry.Grow(ref point.x);

  var lengths: Cpp.std.vector(i32) = Cpp.std.vector(i32).vector();
  lengths.push_back(point.Manhattan());
  var name: Cpp.std.string = Cpp.std.to_string(steps);
  name += Cpp.GEOMETRY_NAME;
  return lengths[0] + point.y;
}

fn Shout(distance: i32) {
  Cpp.std.putchar(Cpp.abs(distance) + Cpp.MAX_CORNERS);
  Cpp.putchar(10);
}
