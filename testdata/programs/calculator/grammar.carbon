package Calculator;

export import library "scanner";

fn Sum(input: Scanner*) -> i64;
