// Libraries that declare the same namespace can be imported together, and it then has the members of both.

// file: metric.carbon
library "metric";
namespace Units;
fn Units.Metre();

// file: imperial.carbon
library "imperial";
namespace Units;
fn Units.Foot();

// file: main.carbon
import library "metric";
import library "imperial";

fn Run() {
  Units.Metre();
  Units.Foot();
}
