import { join } from "node:path";
import { cpuUsage } from "node:process";
import { rankScores, rocAuc, seededRandom, trainTrees, type TrainTreesOptions } from "rowbeat";
import type { Benchmark } from "./benchmark.ts";
import { askPeer } from "./measure.ts";

const COLUMNS = 100;
const TRAIN_ROWS = [100_000, 2_000];
const TEST_ROWS = 50_000;

const SHARED = { trees: 100, rate: 0.1, minLeafRows: 20, minLeafWeight: 1e-3, l2: 0 };
const SHAPES: Record<string, TrainTreesOptions> = {
  "31 leaves": { leaves: 31, depth: Infinity },
  "Depth 6": { depth: 6 },
  "Symmetric, depth 6": { depth: 6, symmetric: true },
};

type Rows = Parameters<typeof trainTrees>[0];

/** Boosted trees beside LightGBM at equal settings, on one thread each, binning included. */
export const treesBenchmark: Benchmark = async ({ scratch, python }) => {
  const [trainFile, testFile] = ["train", "test"].map((name) => join(scratch, name));
  const test = simulateRows(TEST_ROWS, "test");
  await writeRows(testFile, test);
  const table = [
    ["Simulated rows", "Trees", "AUC", "LightGBM's", "CPU seconds", "LightGBM's", "Ratio"],
  ];
  for (const rows of TRAIN_ROWS) {
    const train = simulateRows(rows, "train");
    await writeRows(trainFile, train);
    for (const [name, shape] of Object.entries(SHAPES)) {
      const options = { ...SHARED, ...shape };
      const { seconds, predict } = timedFit(train, options);
      const auc = rocAuc(rankScores(test.labels, predict(test.x)));
      const job = JSON.stringify({ ...options, columns: COLUMNS });
      // LightGBM grows no symmetric trees.
      const peer: { auc: number; seconds: number } | undefined = python && !shape.symmetric
        ? await askPeer(python, ["lightgbm_trees.py", trainFile, testFile, job])
        : undefined;
      table.push([
        rows.toLocaleString("en"),
        name,
        ...[auc, peer?.auc].map((value) => value?.toFixed(4) ?? ""),
        ...[seconds, peer?.seconds, peer && seconds / peer.seconds].map((value) =>
          value?.toFixed(2) ?? ""
        ),
      ]);
    }
  }
  return [table];
};

function timedFit(
  train: Rows,
  options: TrainTreesOptions,
): ReturnType<typeof trainTrees> & { seconds: number } {
  const before = cpuUsage();
  const fit = trainTrees(train, options);
  const { user, system } = cpuUsage(before);
  return { ...fit, seconds: (user + system) / 1e6 };
}

/** Normal columns, of which 20 have effects of their own and 8 more act in pairs. */
function simulateRows(count: number, purpose: string): Rows {
  const random = seededRandom(0, "trees", purpose);
  const x = Array.from({ length: count }, () => Array.from({ length: COLUMNS }, random.normal));
  const labels = x.map((row) => {
    let logit = 0;
    for (let c = 0; c < 20; c++) logit += (c % 2 ? row[c] : Math.sin(2 * row[c])) / (1 + c / 4);
    for (let c = 20; c < 28; c += 2) logit += row[c] > 0 ? row[c + 1] / 2 : 0;
    return Number(random.uniform() < 1 / (1 + Math.exp(-logit)));
  });
  return { x, labels };
}

/** 32-bit floats, row after row, each with its label last. */
function writeRows(path: string, { x, labels }: Rows): Promise<void> {
  const cells = new Float32Array(x.length * (COLUMNS + 1));
  x.forEach((row, r) => cells.set([...row, labels[r]], r * (COLUMNS + 1)));
  return Deno.writeFile(path, new Uint8Array(cells.buffer));
}
