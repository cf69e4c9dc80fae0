// The GRU's recurrence, a step at a time over all the sequences that are still running. Rows of
// `inputs` and `gates` are [reset, update, candidate], each `width` wide.
import { add, all, at, get, integer, madd, mul, put, sub } from "./lanes";
import { sigmoid, tanh } from "./math";
import { ACCUMULATE, matmul, weightGradient } from "./matmul";
import { sumRows } from "./rows";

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
  const before = at(states, -width);
  for (let step = 0; step < steps; step++) {
    const count = listStep(list, offsets, batch, step);
    // The first state is zero, so its product with the weights is just the bias.
    if (step) matmul(gates, list, before, list, weight, bias, count, width, 3 * width, 0);
    for (let i = 0; i < count; i++) {
      const row = integer(list, i);
      const x = at(inputs, row * 3 * width), g = at(gates, row * 3 * width), h = step ? g : bias;
      for (let j = 0; j < 2 * width; j += 4) put(g, j, 2 * width, sigmoid(add(get(x, j), get(h, j))));
    }
    for (let i = 0; i < count; i++) {
      const row = integer(list, i);
      const x = at(inputs, row * 3 * width), g = at(gates, row * 3 * width), h = step ? g : bias;
      for (let j = 0; j < width; j += 4) {
        const recalled = get(h, 2 * width + j);
        const candidate = tanh(madd(get(x, 2 * width + j), get(g, j), recalled));
        const previous = step ? get(before, row * width + j) : all(0);
        const state = madd(candidate, get(g, width + j), sub(previous, candidate));
        put(at(g, 2 * width), j, width, recalled);
        put(at(candidates, row * width), j, width, candidate);
        put(at(states, row * width), j, width, state);
      }
    }
  }
}

/** `dStates` arrives as the gradient of the output and is used up; `dGates` is scratch. */
// deno-fmt-ignore
export function gruGradient(
  dInputs: usize, dWeight: usize, dBias: usize, dStates: usize, dGates: usize,
  states: usize, gates: usize, candidates: usize, transposedWeight: usize,
  list: usize, offsets: usize, batch: i32, steps: i32, width: i32,
): void {
  const one = all(1), dBefore = at(dStates, -width);
  for (let step = steps - 1; step >= 0; step--) {
    const count = listStep(list, offsets, batch, step);
    for (let i = 0; i < count; i++) {
      const row = integer(list, i), g = at(gates, row * 3 * width);
      const dx = at(dInputs, row * 3 * width), dg = at(dGates, row * 3 * width);
      for (let j = 0; j < width; j += 4) {
        const cell = row * width + j, reset = get(g, j), update = get(g, width + j);
        const candidate = get(candidates, cell), dState = get(dStates, cell);
        const previous = step ? get(states, cell - width) : all(0);
        const replaced = mul(dState, sub(one, update));
        const dCandidate = mul(replaced, sub(one, mul(candidate, candidate)));
        const dUpdate = mul(mul(replaced, update), sub(previous, candidate));
        const dRecalled = mul(dCandidate, reset);
        const dReset = mul(mul(dRecalled, get(g, 2 * width + j)), sub(one, reset));
        put(dx, j, width, dReset);
        put(dg, j, width, dReset);
        put(at(dx, width), j, width, dUpdate);
        put(at(dg, width), j, width, dUpdate);
        put(at(dx, 2 * width), j, width, dCandidate);
        put(at(dg, 2 * width), j, width, dRecalled);
        if (step) put(at(dBefore, row * width), j, width, madd(get(dBefore, cell), dState, update));
      }
    }
    if (step) matmul(dBefore, list, dGates, list, transposedWeight, 0, count, 3 * width, width, ACCUMULATE);
  }
  const rows = integer(offsets, batch);
  sumRows(dBias, dGates, rows, 3 * width);
  // Each row follows the row before it, except a sequence's first, which is zeroed to leave it out.
  for (let i = listStep(list, offsets, batch, 0) - 1; i >= 0; i--) {
    const dg = at(dGates, integer(list, i) * 3 * width);
    for (let j = 0; j < 3 * width; j += 4) put(dg, j, 3 * width, all(0));
  }
  weightGradient(dWeight, states, at(dGates, 3 * width), rows - 1, width, 3 * width);
}
