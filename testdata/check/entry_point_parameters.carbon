// `Run` takes at most a count and a pointer to the arguments.

// error: InvalidMainRunParameters
fn Run(unused count: i32, unused values: Core.Optional(char*)*, unused more: i32) {}
