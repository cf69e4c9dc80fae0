// Both AssemblyScript and TypeScript read this file, so the two sides number the ops alike.

/** What `combine` does to each pair of elements a, b. True is the float 1, and false 0. */
// deno-fmt-ignore
export enum Op {
  // On bits, and so for integers too. Keep is a where b is true, Drop where it is false.
  Copy, Keep, Drop, Or,
  // Of a and b.
  Add, Sub, Mul, Div, Max, Min, SquaredDifference, WholePower,
  Equal, NotEqual, Greater, GreaterEqual, Less, LessEqual,
  // Of a, with b as the slope or the value below zero.
  LeakyRelu, Step,
  // Of a alone.
  FromInteger, Neg, Abs, Square, Sqrt, Rsqrt, Reciprocal, Floor, Relu,
  Exp, Expm1, Log, Log1p, Sigmoid, Tanh, Softplus, Elu, Erf,
  // Of an output's gradient a and that output b.
  SigmoidGradient, TanhGradient, ReluGradient, EluGradient,
}
