// The GRU's recurrence, a step at a time over a group of sequences. Rows of `inputs` and `gates` are
// [reset, update, candidate], each `width` wide.
import { add, all, at, get, integer, madd, mul, prefetch, put, sub } from "./lanes";
import { sigmoid, tanh } from "./math";
import { ACCUMULATE, addWeightGradient, matmul } from "./matmul";
import { addSumOfRows } from "./rows";

/** Sequences taken at a time, few enough that their rows stay in the cache. */
const GROUP: i32 = 16;

/** Lists the rows that are the given step of their sequence, and counts them. */
function listStep(list: usize, offsets: usize, batch: i32, step: i32): i32 {
  let count = 0;
  for (let b = 0; b < batch; b++) {
    const row = integer(offsets, b) + step;
    store<i32>(at(list, count), row);
    count += <i32> (row < integer(offsets, b + 1));
  }
  return count;
}

/**
 * Fills `states`. For the gradient it leaves the candidates, and in `gates` the reset gate, the
 * update gate and the state's share of the candidate.
 */
// deno-fmt-ignore
export function gru(
  states: usize, gates: usize, candidates: usize, inputs: usize, weight: usize, bias: usize,
  list: usize, offsets: usize, batch: i32, steps: i32, width: i32,
): void {
  const before = at(states, -width), wide = 3 * width;
  for (let b = 0; b < batch; b += GROUP) {
    const group = min(GROUP, batch - b), first = integer(offsets, b);
    const rows = integer(offsets, b + group) - first;
    prefetch(at(inputs, first * wide), rows * wide);
    prefetch(at(gates, first * wide), rows * wide);
    for (let step = 0; step < steps; step++) {
      const count = listStep(list, at(offsets, b), group, step);
      // The first state is zero, so its product with the weights is just the bias.
      matmul(gates, list, before, list, weight, bias, count, step ? width : 0, wide, 0);
      for (let i = 0; i < count; i++) {
        const row = integer(list, i), x = at(inputs, row * wide), g = at(gates, row * wide);
        // @row
        for (let j = 0; j < 2 * width; j += 4) put(g, j, 2 * width, sigmoid(add(get(x, j), get(g, j))));
      }
      for (let i = 0; i < count; i++) {
        const row = integer(list, i), x = at(inputs, row * wide), g = at(gates, row * wide);
        // @row
        for (let j = 0; j < width; j += 4) {
          const candidate = tanh(madd(get(x, 2 * width + j), get(g, j), get(g, 2 * width + j)));
          const previous = step ? get(before, row * width + j) : all(0);
          put(at(candidates, row * width), j, width, candidate);
          put(at(states, row * width), j, width, madd(candidate, get(g, width + j), sub(previous, candidate)));
        }
      }
    }
  }
}

/**
 * Replaces `gates` by the gradient of the inputs. `dStates` arrives as the gradient of the output
 * and is used up, and `dWeight` and `dBias` arrive zeroed. `dGates` and `earlier` are scratch, as
 * large as `gates` and `states`, in which a group's rows lie step by step.
 */
// deno-fmt-ignore
export function gruGradient(
  dWeight: usize, dBias: usize, dStates: usize, dGates: usize, earlier: usize,
  states: usize, gates: usize, candidates: usize, transposedWeight: usize,
  list: usize, offsets: usize, batch: i32, steps: i32, width: i32,
): void {
  const one = all(1), dBefore = at(dStates, -width), wide = 3 * width;
  for (let b = 0; b < batch; b += GROUP) {
    const group = min(GROUP, batch - b), first = integer(offsets, b);
    const rows = integer(offsets, b + group) - first;
    prefetch(at(gates, first * wide), rows * wide);
    prefetch(at(candidates, first * width), rows * width);
    prefetch(at(states, first * width), rows * width);
    prefetch(at(dStates, first * width), rows * width);
    let count = 0;
    for (let step = steps - 1, place = rows; step >= 0; step--) {
      count = listStep(list, at(offsets, b), group, step);
      place -= count;
      for (let i = 0; i < count; i++) {
        const row = integer(list, i), g = at(gates, row * wide), dg = at(dGates, (place + i) * wide);
        // @row
        for (let j = 0; j < width; j += 4) {
          const cell = row * width + j, reset = get(g, j), update = get(g, width + j);
          const candidate = get(candidates, cell), dState = get(dStates, cell);
          const previous = step ? get(states, cell - width) : all(0);
          const replaced = mul(dState, sub(one, update));
          const dCandidate = mul(replaced, sub(one, mul(candidate, candidate)));
          const dUpdate = mul(mul(replaced, update), sub(previous, candidate));
          const dRecalled = mul(dCandidate, reset);
          const dReset = mul(mul(dRecalled, get(g, 2 * width + j)), sub(one, reset));
          put(g, j, width, dReset);
          put(dg, j, width, dReset);
          put(at(g, width), j, width, dUpdate);
          put(at(dg, width), j, width, dUpdate);
          put(at(g, 2 * width), j, width, dCandidate);
          put(at(dg, 2 * width), j, width, dRecalled);
          put(at(earlier, (place + i) * width), j, width, previous);
          if (step) put(at(dBefore, row * width), j, width, madd(get(dBefore, cell), dState, update));
        }
      }
      if (step) matmul(dBefore, list, at(dGates, place * wide), 0, transposedWeight, 0, count, wide, width, ACCUMULATE);
    }
    // The first `count` places are first steps, which have no earlier state.
    addWeightGradient(dWeight, at(earlier, count * width), at(dGates, count * wide), rows - count, width, wide);
    addSumOfRows(dBias, dGates, rows, wide);
  }
}
