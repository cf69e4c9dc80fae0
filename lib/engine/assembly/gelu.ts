// GELU(x) = x P(Z <= x) for a standard normal Z, by erf and not by the tanh that imitates it.
import { erf } from "./general/whole_range";
import { add, all, get, madd, mul, set } from "./lanes";
import { exp } from "./math";

const ROOT_HALF: f32 = 0.70710678;
/** 1 / sqrt(2 pi). */
const PEAK: f32 = 0.39894228;

// @inline
function shareBelow(x: v128): v128 {
  return madd(all(0.5), all(0.5), erf(mul(x, all(ROOT_HALF))));
}

// @inline
export function gelu(x: v128): v128 {
  return mul(x, shareBelow(x));
}

/** P(Z <= x) + x times the density at x. */
// @inline
export function geluSlope(x: v128): v128 {
  const u = mul(x, all(ROOT_HALF));
  return madd(shareBelow(x), mul(x, all(PEAK)), exp(f32x4.neg(mul(u, u))));
}

/** Four of a + b, or of `a` alone if there is no `b`. */
// @inline
function sumAt(a: usize, b: usize, index: i32): v128 {
  return b ? add(get(a, index), get(b, index)) : get(a, index);
}

export function addGelu(y: usize, a: usize, b: usize, count: i32): void {
  for (let i = 0; i < count; i += 4) set(y, i, gelu(sumAt(a, b, i)));
}

/** `dx` serves both summands. */
export function addGeluGradient(dx: usize, dy: usize, a: usize, b: usize, count: i32): void {
  for (let i = 0; i < count; i += 4) set(dx, i, mul(get(dy, i), geluSlope(sumAt(a, b, i))));
}
