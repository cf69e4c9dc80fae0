import { kernels } from "./heap.ts";
import type { Kernels } from "./signatures.ts";
import { together } from "./split.ts";
import type { Workspace } from "./workspace.ts";

/** From this many cells on, fixed shares of the rows are summed apart, on any thread. */
const MANY_CELLS = 2 ** 19, SHARES = 8;

/** A kernel that adds up something for each column. */
export interface Summing<Name extends keyof Kernels> {
  kernel: Name;
  rows: number;
  width: number;
  /** How many sums each column has. */
  sums: number;
  /** The kernel's arguments for `count` rows from `first` on, given zeroed room for each sum. */
  share(sums: number[], first: number, count: number): Parameters<Kernels[Name]>;
}

/** The addresses of sums over all rows, which are the same for any number of threads. */
export function sumInShares<Name extends keyof Kernels>(
  space: Workspace,
  { kernel, rows, width, sums, share }: Summing<Name>,
): number[] {
  const zeros = (count: number): number[] => {
    const blocks: number[] = [];
    while (blocks.length < sums) blocks.push(space.zeros(count));
    return blocks;
  };
  const totals = zeros(width);
  if (rows * width < MANY_CELLS) {
    together(kernel, [share(totals, 0, rows)]);
    return totals;
  }
  // Whole cache lines apart, so that no two threads write to one.
  const stride = 16 * Math.ceil(width / 16), parts = zeros(SHARES * stride);
  const start = (i: number): number => Math.floor(i * rows / SHARES);
  const calls = Array.from(
    { length: SHARES },
    (_, i) => share(parts.map((part) => part + 4 * i * stride), start(i), start(i + 1) - start(i)),
  );
  together(kernel, calls);
  // A block's slack takes the columns past `width`.
  parts.forEach((part, i) => kernels.sumRows(totals[i], part, SHARES, stride));
  return totals;
}
