// Labels of any kind, as a few columns of numbers that a feature may correlate with.
import { columnOf, type Matrix } from "../../../base/mod.ts";
import type { Task } from "../../../targets/mod.ts";

const MOST_SIGNALS = 6;

/** A flag for each of a class's commonest values and a rank for any other label, centred. */
export function signalsOf(labels: Matrix, task?: Task): Float64Array[] {
  const count = Math.min(labels.columns, MOST_SIGNALS);
  return Array.from({ length: count }, (_, column) => {
    const values = columnOf(labels, column);
    const counts = new Map<number, number>();
    for (const value of values) {
      if (value === value) counts.set(value, (counts.get(value) ?? 0) + 1);
    }
    if (task?.kinds?.[column]?.kind !== "class" || counts.size <= 2) {
      return [ranksOf(values, counts)];
    }
    return [...counts].sort((a, b) => b[1] - a[1]).slice(0, Math.floor(MOST_SIGNALS / count))
      .map(([value]) => Float32Array.from(values, (v) => Number.isNaN(v) ? NaN : +(v === value)));
  }).flat().map((signal) => new Float64Array(centre(signal)));
}

/** Ranks tame a long tail. Equal values share their mean rank. */
function ranksOf(values: Float32Array, counts: Map<number, number>): Float32Array {
  const ranks = new Map<number, number>();
  let below = 0;
  for (const [value, count] of [...counts].sort((a, b) => a[0] - b[0])) {
    ranks.set(value, (below + count / 2) / values.length);
    below += count;
  }
  return Float32Array.from(values, (value) => ranks.get(value) ?? NaN);
}

/** Subtracts the mean in place. A missing number becomes zero. */
export function centre(numbers: Float32Array): Float32Array {
  let sum = 0, count = 0;
  for (let i = 0; i < numbers.length; i++) {
    if (Number.isNaN(numbers[i])) continue;
    sum += numbers[i];
    count++;
  }
  const mean = sum / count;
  for (let i = 0; i < numbers.length; i++) {
    const centred = numbers[i] - mean;
    numbers[i] = centred === centred ? centred : 0;
  }
  return numbers;
}
