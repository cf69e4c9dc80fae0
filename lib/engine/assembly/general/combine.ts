// The one loop behind copies, broadcast arithmetic, functions of one number and reductions.
// A plan has four integers for each axis, innermost first: its length, then the strides of `to`,
// `a` and `b` along it. It has at least two axes.
import { all, at, get, integer, put, set } from "../lanes";
import { apply } from "./apply";
import { Op } from "./op";
import { where } from "./whole_range";

/** Elements reduced at a time. Summing in parts keeps a long sum's rounding error small. */
const PART: i32 = 1024;

/** Four elements from `index` on, `stride` apart. Those at or after `end` mean nothing. */
// @inline
function spaced(address: usize, stride: i32, index: i32, end: i32): v128 {
  if (stride == 1) return get(address, index);
  let lanes = v128.load32_splat(at(address, index * stride));
  if (stride == 0) return lanes;
  lanes = v128.load32_lane(at(address, min(index + 1, end - 1) * stride), lanes, 1);
  lanes = v128.load32_lane(at(address, min(index + 2, end - 1) * stride), lanes, 2);
  return v128.load32_lane(at(address, min(index + 3, end - 1) * stride), lanes, 3);
}

/** The two innermost axes, where `to` lies in one piece along the first. */
// @inline
function mapRows(op: Op, to: usize, a: usize, b: usize, plan: usize): void {
  const count = integer(plan, 0), aStep = integer(plan, 2), bStep = integer(plan, 3);
  const toNext = integer(plan, 5), aNext = integer(plan, 6), bNext = integer(plan, 7);
  const whole = count & ~3;
  for (let rows = integer(plan, 4); rows > 0; rows--) {
    let i = 0;
    if (aStep == 1 && bStep == 1) {
      for (; i < whole; i += 4) set(to, i, apply(op, get(a, i), get(b, i)));
    } else if (aStep == 1 && bStep == 0) {
      const same = v128.load32_splat(b);
      for (; i < whole; i += 4) set(to, i, apply(op, get(a, i), same));
    }
    for (; i < count; i += 4) {
      put(to, i, count, apply(op, spaced(a, aStep, i, count), spaced(b, bStep, i, count)));
    }
    to = at(to, toNext);
    a = at(a, aNext);
    b = at(b, bNext);
  }
}

/** The two innermost axes, where the first is reduced: each row of b joins one element of `to`. */
// @inline
function reduceRows(op: Op, neutral: f32, to: usize, b: usize, plan: usize): void {
  const count = integer(plan, 0), toNext = integer(plan, 5), bNext = integer(plan, 7);
  for (let rows = integer(plan, 4); rows > 0; rows--, to = at(to, toNext), b = at(b, bNext)) {
    for (let i = 0; i < count;) {
      let part = all(neutral);
      for (const end = min(i + PART, count & ~3); i < end; i += 4) {
        part = apply(op, part, get(b, i));
      }
      if (i < count && count - i < 4) {
        const real = i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(count - i));
        part = apply(op, part, where(real, get(b, i), all(neutral)));
        i = count;
      }
      part = apply(op, part, v128.shuffle<f32>(part, part, 2, 3, 0, 1));
      part = apply(op, part, v128.shuffle<f32>(part, part, 1, 0, 3, 2));
      v128.store32_lane(to, apply(op, v128.load32_splat(to), part), 0);
    }
  }
}

/**
 * to = op(a, b) along every axis of the plan. The innermost stride of `to` is 1, or else 0 for a
 * reduction by Add, Max or Min, in which a is `to` itself and the innermost stride of b is 1.
 */
// deno-fmt-ignore
export function combine(op: i32, to: usize, a: usize, b: usize, plan: usize, axes: i32): void {
  if (axes > 2) {
    const axis = at(plan, 4 * (axes - 1));
    for (let i = 0; i < integer(axis, 0); i++) {
      const toPart = at(to, i * integer(axis, 1));
      combine(op, toPart, at(a, i * integer(axis, 2)), at(b, i * integer(axis, 3)), plan, axes - 1);
    }
  } else if (integer(plan, 1) == 0) {
    if (op == Op.Add) reduceRows(Op.Add, 0, to, b, plan);
    else if (op == Op.Max) reduceRows(Op.Max, -Infinity, to, b, plan);
    else reduceRows(Op.Min, Infinity, to, b, plan);
  } else {
    // The commonest ops are compiled into loops of their own, which need not ask which op they do.
    switch (op) {
      case Op.Copy: mapRows(Op.Copy, to, a, b, plan); break;
      case Op.Add: mapRows(Op.Add, to, a, b, plan); break;
      case Op.Sub: mapRows(Op.Sub, to, a, b, plan); break;
      case Op.Mul: mapRows(Op.Mul, to, a, b, plan); break;
      case Op.Div: mapRows(Op.Div, to, a, b, plan); break;
      case Op.Sigmoid: mapRows(Op.Sigmoid, to, a, b, plan); break;
      case Op.Tanh: mapRows(Op.Tanh, to, a, b, plan); break;
      default: mapRows(op, to, a, b, plan);
    }
  }
}
