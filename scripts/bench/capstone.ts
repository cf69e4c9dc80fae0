import { join } from "node:path";
import { parseResults, type Results } from "rowbeat";
import type { Benchmark } from "./benchmark.ts";
import { measure, measureCommand } from "./measure.ts";

const SIX_MODELS = "gbt,static,bag,cnn,gru,transformer";

/** The six-model table and the whole capstone on the simulated company, beside the peer's table. */
export const capstoneBenchmark: Benchmark = async ({ scratch, peer }) => {
  const [company, out] = [join(scratch, "company"), join(scratch, "out")];
  await measureCommand("simulate", company);
  const theirs = peer && await measure([...peer, company, "--jobs", "2"]);
  const timed = async (...command: string[]): Promise<string[]> => {
    const { seconds, gigabytes } = await measureCommand(...command, company, "--out", out);
    const beside = theirs ? [theirs.seconds.toFixed(1), (theirs.seconds / seconds).toFixed(2)] : [];
    return [command.join(" "), gigabytes.toFixed(2), seconds.toFixed(1), ...beside];
  };
  const times = [
    ["Command", "Peak GB", "Seconds", ...theirs ? ["Peer's table, seconds", "Times faster"] : []],
    await timed("capstone"),
    await timed("bakeoff", "--models", SIX_MODELS),
  ];
  if (!theirs) return [times];

  const { rows } = parseResults(await Deno.readTextFile(join(out, "results.json")));
  const peerRows: Results["rows"] = JSON.parse(theirs.stdout).rows;
  return [times, [
    ["Date", "Model", "AUC", "Peer's AUC", "Difference"],
    ...rows.map(({ date, model, auc }) => {
      const other = Number(peerRows.find((row) => row.date === date && row.model === model)?.auc);
      return [date, model, ...[Number(auc), other, Number(auc) - other].map((x) => x.toFixed(3))];
    }),
  ]];
};
