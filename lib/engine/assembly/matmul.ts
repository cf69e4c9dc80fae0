// The one inner loop behind dense layers, convolutions, the GRU and attention.
import { all, at, get, listed, madd, put } from "./lanes";
import { relu } from "./math";

/** Flags: add to what the result holds already; apply ReLU to the result. */
export const ACCUMULATE: i32 = 1;
export const RELU: i32 = 2;

/**
 * c[i][j] = bias[j] + the sum over k of a[i * aStride + k * aStep] * b[k * bStep + j], in tiles of
 * 4 rows by 8 columns that stay in registers. The optional lists aRows and cRows say which rows
 * to read and to write.
 */
// deno-fmt-ignore
// @inline
export function multiply(
  c: usize, cStride: i32, cRows: usize,
  a: usize, aStride: i32, aStep: i32, aRows: usize,
  b: usize, bStep: i32, bias: usize,
  rows: i32, inner: i32, columns: i32, flags: i32,
): void {
  const aJump = <usize> aStep << 2, bJump = <usize> bStep << 2, aEnd = aJump * inner;
  for (let i = 0; i < rows; i += 4) {
    // A short last tile repeats its last row, and so stores the same values twice.
    const i1 = min(i + 1, rows - 1), i2 = min(i + 2, rows - 1), i3 = min(i + 3, rows - 1);
    const a0 = at(a, listed(aRows, i) * aStride), a1 = at(a, listed(aRows, i1) * aStride);
    const a2 = at(a, listed(aRows, i2) * aStride), a3 = at(a, listed(aRows, i3) * aStride);
    const c0 = at(c, listed(cRows, i) * cStride), c1 = at(c, listed(cRows, i1) * cStride);
    const c2 = at(c, listed(cRows, i2) * cStride), c3 = at(c, listed(cRows, i3) * cStride);
    for (let j = 0; j < columns; j += 8) {
      let l0 = bias ? get(bias, j) : all(0), l1 = l0, l2 = l0, l3 = l0;
      let r0 = bias ? get(bias, j + 4) : all(0), r1 = r0, r2 = r0, r3 = r0;
      if (flags & ACCUMULATE) {
        l0 = get(c0, j); l1 = get(c1, j); l2 = get(c2, j); l3 = get(c3, j);
        r0 = get(c0, j + 4); r1 = get(c1, j + 4); r2 = get(c2, j + 4); r3 = get(c3, j + 4);
      }
      // @unroll 4
      for (let k: usize = 0, from = at(b, j); k != aEnd; k += aJump, from += bJump) {
        const left = v128.load(from), right = v128.load(from, 16);
        let x = v128.load32_splat(a0 + k); l0 = madd(l0, x, left); r0 = madd(r0, x, right);
        x = v128.load32_splat(a1 + k); l1 = madd(l1, x, left); r1 = madd(r1, x, right);
        x = v128.load32_splat(a2 + k); l2 = madd(l2, x, left); r2 = madd(r2, x, right);
        x = v128.load32_splat(a3 + k); l3 = madd(l3, x, left); r3 = madd(r3, x, right);
      }
      if (flags & RELU) {
        l0 = relu(l0); l1 = relu(l1); l2 = relu(l2); l3 = relu(l3);
        r0 = relu(r0); r1 = relu(r1); r2 = relu(r2); r3 = relu(r3);
      }
      putEight(c0, j, columns, l0, r0); putEight(c1, j, columns, l1, r1);
      putEight(c2, j, columns, l2, r2); putEight(c3, j, columns, l3, r3);
    }
  }
}

// @inline
function putEight(row: usize, index: i32, end: i32, left: v128, right: v128): void {
  if (end - index >= 8) {
    v128.store(at(row, index), left);
    v128.store(at(row, index), right, 16);
  } else {
    put(row, index, end, left);
    put(row, index + 4, end, right);
  }
}

/**
 * The same sums in the same order for columns that come in sixteens, as most layers' do. Tiles of
 * 2 rows by 16 columns need half the addresses and no care at the edge.
 */
// deno-fmt-ignore
// @inline
export function multiplyWide(
  c: usize, cStride: i32, cRows: usize,
  a: usize, aStride: i32, aStep: i32, aRows: usize,
  b: usize, bStep: i32, bias: usize,
  rows: i32, inner: i32, columns: i32, flags: i32,
): void {
  const aJump = <usize> aStep << 2, bJump = <usize> bStep << 2;
  for (let i = 0; i < rows; i += 2) {
    const next = min(i + 1, rows - 1);
    const upper = at(a, listed(aRows, i) * aStride), lower = at(a, listed(aRows, next) * aStride);
    const c0 = at(c, listed(cRows, i) * cStride), c1 = at(c, listed(cRows, next) * cStride);
    const end = upper + aJump * inner;
    for (let j = 0; j < columns; j += 16) {
      const u = at(c0, j), l = at(c1, j);
      let u0 = all(0), u1 = u0, u2 = u0, u3 = u0, l0 = u0, l1 = u0, l2 = u0, l3 = u0;
      if (flags & ACCUMULATE) {
        u0 = v128.load(u); u1 = v128.load(u, 16); u2 = v128.load(u, 32); u3 = v128.load(u, 48);
        l0 = v128.load(l); l1 = v128.load(l, 16); l2 = v128.load(l, 32); l3 = v128.load(l, 48);
      } else if (bias) {
        const from = at(bias, j);
        l0 = u0 = v128.load(from); l1 = u1 = v128.load(from, 16);
        l2 = u2 = v128.load(from, 32); l3 = u3 = v128.load(from, 48);
      }
      // @unroll 8
      for (let a0 = upper, a1 = lower, from = at(b, j); a0 != end; a0 += aJump, a1 += aJump, from += bJump) {
        const x = v128.load32_splat(a0), y = v128.load32_splat(a1);
        let w = v128.load(from); u0 = madd(u0, x, w); l0 = madd(l0, y, w);
        w = v128.load(from, 16); u1 = madd(u1, x, w); l1 = madd(l1, y, w);
        w = v128.load(from, 32); u2 = madd(u2, x, w); l2 = madd(l2, y, w);
        w = v128.load(from, 48); u3 = madd(u3, x, w); l3 = madd(l3, y, w);
      }
      if (flags & RELU) {
        u0 = relu(u0); u1 = relu(u1); u2 = relu(u2); u3 = relu(u3);
        l0 = relu(l0); l1 = relu(l1); l2 = relu(l2); l3 = relu(l3);
      }
      v128.store(u, u0); v128.store(u, u1, 16); v128.store(u, u2, 32); v128.store(u, u3, 48);
      v128.store(l, l0); v128.store(l, l1, 16); v128.store(l, l2, 32); v128.store(l, l3, 48);
    }
  }
}

/** c = a b + bias for a [rows, inner] and b [inner, columns], over the listed rows of a and c. */
// deno-fmt-ignore
export function matmul(
  c: usize, cRows: usize, a: usize, aRows: usize, b: usize, bias: usize,
  rows: i32, inner: i32, columns: i32, flags: i32,
): void {
  if (columns & 15) multiply(c, columns, cRows, a, inner, 1, aRows, b, columns, bias, rows, inner, columns, flags);
  else multiplyWide(c, columns, cRows, a, inner, 1, aRows, b, columns, bias, rows, inner, columns, flags);
}

/** The same product on parts of larger matrices; swapping aStride and aStep transposes a. */
// deno-fmt-ignore
export function stridedMatmul(
  c: usize, cStride: i32, a: usize, aStride: i32, aStep: i32, b: usize, bStep: i32,
  rows: i32, inner: i32, columns: i32, flags: i32,
): void {
  if (columns & 15) multiply(c, cStride, 0, a, aStride, aStep, 0, b, bStep, 0, rows, inner, columns, flags);
  else multiplyWide(c, cStride, 0, a, aStride, aStep, 0, b, bStep, 0, rows, inner, columns, flags);
}

/** Rows taken at a time, few enough that every tile finds them in the first-level cache. */
const BAND: i32 = 64;

/** dw = x^T dy, the gradient of a matrix [inputs, outputs] from its rows of input and of output. */
// deno-fmt-ignore
export function weightGradient(
  dw: usize, x: usize, dy: usize, rows: i32, inputs: i32, outputs: i32,
): void {
  memory.fill(dw, 0, <usize> (inputs * outputs) << 2);
  addWeightGradient(dw, x, dy, rows, inputs, outputs);
}

// deno-fmt-ignore
export function addWeightGradient(
  dw: usize, x: usize, dy: usize, rows: i32, inputs: i32, outputs: i32,
): void {
  for (let r = 0; r < rows; r += BAND) {
    stridedMatmul(
      dw, outputs, at(x, r * inputs), 1, inputs, at(dy, r * outputs), outputs,
      inputs, min(BAND, rows - r), outputs, ACCUMULATE,
    );
  }
}

/** to[j][i] = from[i][j] for `rows` by `columns` of `from`. */
// deno-fmt-ignore
export function transpose(
  to: usize, toStride: i32, from: usize, fromStride: i32, rows: i32, columns: i32,
): void {
  for (let i = 0; i < rows; i += 4) {
    const f0 = at(from, i * fromStride), f1 = at(from, min(i + 1, rows - 1) * fromStride);
    const f2 = at(from, min(i + 2, rows - 1) * fromStride);
    const f3 = at(from, min(i + 3, rows - 1) * fromStride);
    for (let j = 0; j < columns; j += 4) {
      const a = get(f0, j), b = get(f1, j), c = get(f2, j), d = get(f3, j);
      const ab = v128.shuffle<f32>(a, b, 0, 4, 1, 5), cd = v128.shuffle<f32>(c, d, 0, 4, 1, 5);
      const ba = v128.shuffle<f32>(a, b, 2, 6, 3, 7), dc = v128.shuffle<f32>(c, d, 2, 6, 3, 7);
      const t = at(to, j * toStride), left = columns - j;
      put(t, i, rows, v128.shuffle<f64>(ab, cd, 0, 2));
      if (left > 1) put(at(t, toStride), i, rows, v128.shuffle<f64>(ab, cd, 1, 3));
      if (left > 2) put(at(t, 2 * toStride), i, rows, v128.shuffle<f64>(ba, dc, 0, 2));
      if (left > 3) put(at(t, 3 * toStride), i, rows, v128.shuffle<f64>(ba, dc, 1, 3));
    }
  }
}
