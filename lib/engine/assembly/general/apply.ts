import { add, all, mul, sub } from "../lanes";
import { relu } from "../math";
import { Op } from "./op";
import { erf, exp, expm1, log, log1p, sigmoid, tanh, where } from "./whole_range";

// @inline
function truth(condition: v128): v128 {
  return v128.and(condition, all(1));
}

// @inline
function positive(x: v128): v128 {
  return f32x4.gt(x, all(0));
}

function wholePower(x: v128, exponent: f32): v128 {
  let y = all(1);
  for (let left = exponent; left > 0; left--) y = mul(y, x);
  return y;
}

/** One op on four pairs of elements. */
// deno-fmt-ignore
// @inline
export function apply(op: Op, a: v128, b: v128): v128 {
  switch (op) {
    case Op.Keep: return v128.and(a, positive(b));
    case Op.Drop: return v128.andnot(a, positive(b));
    case Op.Or: return v128.or(a, b);
    case Op.Add: return add(a, b);
    case Op.Sub: return sub(a, b);
    case Op.Mul: return mul(a, b);
    case Op.Div: return f32x4.div(a, b);
    case Op.Max: return f32x4.max(a, b);
    case Op.Min: return f32x4.min(a, b);
    case Op.SquaredDifference: return mul(sub(a, b), sub(a, b));
    case Op.WholePower: return wholePower(a, f32x4.extract_lane(b, 0));
    case Op.Equal: return truth(f32x4.eq(a, b));
    case Op.NotEqual: return truth(f32x4.ne(a, b));
    case Op.Greater: return truth(f32x4.gt(a, b));
    case Op.GreaterEqual: return truth(f32x4.ge(a, b));
    case Op.Less: return truth(f32x4.lt(a, b));
    case Op.LessEqual: return truth(f32x4.le(a, b));
    case Op.LeakyRelu: return where(positive(a), a, mul(a, b));
    case Op.Step: return where(f32x4.eq(a, a), where(positive(a), all(1), b), a);
    case Op.FromInteger: return f32x4.convert_i32x4_s(a);
    case Op.Neg: return f32x4.neg(a);
    case Op.Abs: return f32x4.abs(a);
    case Op.Square: return mul(a, a);
    case Op.Sqrt: return f32x4.sqrt(a);
    case Op.Rsqrt: return f32x4.div(all(1), f32x4.sqrt(a));
    case Op.Reciprocal: return f32x4.div(all(1), a);
    case Op.Floor: return f32x4.floor(a);
    case Op.Relu: return relu(a);
    case Op.Exp: return exp(a);
    case Op.Expm1: return expm1(a);
    case Op.Log: return log(a);
    case Op.Log1p: return log1p(a);
    case Op.Sigmoid: return sigmoid(a);
    case Op.Tanh: return tanh(a);
    case Op.Softplus: return add(relu(a), log1p(exp(f32x4.neg(f32x4.abs(a)))));
    case Op.Elu: return where(positive(a), a, expm1(a));
    case Op.Erf: return erf(a);
    case Op.SigmoidGradient: return mul(a, mul(b, sub(all(1), b)));
    case Op.TanhGradient: return mul(a, sub(all(1), mul(b, b)));
    case Op.ReluGradient: return mul(a, where(f32x4.eq(b, b), truth(positive(b)), b));
    case Op.EluGradient: return where(positive(b), a, mul(a, add(b, all(1))));
  }
  return a;
}
