impl package Calculator;

fn Factor(input: Scanner*) -> i64 {
  if (input->Take('-')) { return -Factor(input); }
  if (not input->Take('(')) { return input->TakeNumber(); }
  let inner: i64 = Sum(input);
  input->Take(')');
  return inner;
}

fn Product(input: Scanner*) -> i64 {
  var product: i64 = Factor(input);
  while (true) {
    if (input->Take('*')) {
      product *= Factor(input);
    } else if (input->Take('/')) {
      product /= Factor(input);
    } else {
      break;
    }
  }
  return product;
}

fn Sum(input: Scanner*) -> i64 {
  var sum: i64 = Product(input);
  while (true) {
    if (input->Take('+')) {
      sum += Product(input);
    } else if (input->Take('-')) {
      sum -= Product(input);
    } else {
      break;
    }
  }
  return sum;
}
