// Reading one log from each format, and a larger one past the memory.
import { join } from "node:path";
import { readDataset } from "rowbeat";
import { type Step, timed } from "../step.ts";
import { COPIES, readLog, writeLogs, writeWorkbook } from "./log_files.ts";

function format(ending: string): Step {
  return {
    entities: 4000,
    write: writeLogs,
    async run(_, folder) {
      const [{ log }, read] = await timed(() => readLog(folder, ending));
      return { seconds: { read }, work: { events: log.times.length } };
    },
    commands: [`score row.fit log.${ending}`],
  };
}

/** At 20 events an entity, even the small log is past this memory. */
const pastMemory: Step = {
  entities: 60_000,
  async write(entities, folder) {
    const { writeLog } = await import("../large_log.ts");
    await writeLog(join(folder, "parts"), { entities, events: 20 * entities });
  },
  async run(_, folder) {
    const [, read] = await timed(() => readDataset(join(folder, "parts"), { memory: "256MB" }));
    return { seconds: { read } };
  },
};

/** A format's step is named by its ending. */
export const FORMAT_STEPS: Record<string, Step> = {
  ...Object.fromEntries(["csv", ...Object.keys(COPIES)].map((ending) => [ending, format(ending)])),
  "xlsx": { ...format("xlsx"), entities: 300, write: writeWorkbook },
  "past memory": pastMemory,
};
