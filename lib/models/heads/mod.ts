/** The heads, by name. @module */
import { lookUp } from "../../base/mod.ts";
import type { Task } from "../../splits/mod.ts";
import { binaryHead } from "./binary.ts";
import type { Head } from "./head.ts";
import { labelsHead } from "./labels.ts";
import { waitHead } from "./wait.ts";

export type { Calibration, Head, Metric } from "./head.ts";

const HEADS: Record<string, (task: Task) => Head> = {
  binary: () => binaryHead,
  labels: labelsHead,
  "time-to": waitHead,
};

/** The head that learns a task. */
export function headOf(task: Task): Head {
  return lookUp(HEADS, task.head, "head")(task);
}
