import type { Benchmark } from "./benchmark.ts";
import { measureScript } from "./measure.ts";

async function run(side: string, steps: number): Promise<{ loss: number; milliseconds: number }> {
  const script = new URL("./plain_ops_run.ts", import.meta.url);
  return JSON.parse((await measureScript(script, [side, String(steps)])).stdout);
}

/** An encoder of plain ops on the stock kernels and on ours. Equal losses show equal work. */
export const plainOpsBenchmark: Benchmark = async () => {
  const sides = { Stock: await run("stock", 15), Rowbeat: await run("rowbeat", 500) };
  return [[
    ["Kernels", "Loss at step 5", "Milliseconds a step", "Times faster"],
    ...Object.entries(sides).map(([name, { loss, milliseconds }]) => [
      name,
      loss.toFixed(5),
      milliseconds.toFixed(1),
      (sides.Stock.milliseconds / milliseconds).toFixed(1),
    ]),
  ]];
};
