import { join } from "node:path";
import { parseResults, type Results } from "rowbeat";
import type { Bench, Benchmark } from "./benchmark.ts";
import { measure, measureCommand } from "./measure.ts";

const TABLE = ["bakeoff", "--models", "gbt,static,bag,cnn,gru,transformer"];

/** The six-model table and the whole capstone on the simulated company, beside the peer's table. */
export const capstoneBenchmark: Benchmark = (bench) =>
  besidePeer(bench, { activity: 1, commands: [["capstone"], TABLE] });

/** The table on a company with eight times the events, whose histories leave little padding. */
export const denseBenchmark: Benchmark = (bench) =>
  besidePeer(bench, { activity: 8, commands: [TABLE] });

/** The last of the commands gives the AUCs that are compared. */
async function besidePeer(
  { scratch, peer }: Bench,
  { activity, commands }: { activity: number; commands: string[][] },
): ReturnType<Benchmark> {
  const [company, out] = [join(scratch, "company"), join(scratch, "out")];
  await measureCommand("simulate", company, "--activity", `${activity}`);
  const theirs = peer && await measure([...peer, company, "--jobs", "2"]);
  const timed = async (...command: string[]): Promise<string[]> => {
    const { seconds, gigabytes } = await measureCommand(...command, company, "--out", out);
    const beside = theirs ? [theirs.seconds.toFixed(1), (theirs.seconds / seconds).toFixed(2)] : [];
    return [command.join(" "), gigabytes.toFixed(2), seconds.toFixed(1), ...beside];
  };
  const times = [
    ["Command", "Peak GB", "Seconds", ...theirs ? ["Peer's table, seconds", "Times faster"] : []],
  ];
  for (const command of commands) times.push(await timed(...command));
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
}
