// Writes the library benchmark's inputs, each size to a folder. It has a process to itself, because
// the peak memory of a process starts at its parent's.
import { join } from "node:path";
import { writeFiles } from "rowbeat";
import { SCALE } from "./growth.ts";
import { STEPS } from "./library_steps.ts";

const [scratch] = Deno.args;
for (const [files, steps] of Map.groupBy(Object.values(STEPS), ({ files }) => files)) {
  for (const size of new Set(steps.flatMap(({ entities }) => [entities, SCALE * entities]))) {
    for (const [name, text] of Object.entries(files(size))) {
      writeFiles({ [join(scratch, `${size}`, name)]: text });
    }
  }
}
