import { InputError } from "../base/mod.ts";
import { type Dataset, formatInstant } from "../events/mod.ts";
import { csv } from "./company_files.ts";

/**
 * The text of readings.csv and labels.csv for simulated sites, by file name.
 *
 * @example
 * ```ts
 * import { simulateSites, siteFiles } from "rowbeat";
 *
 * console.log(siteFiles(simulateSites({ sites: 5 }))["labels.csv"]);
 * ```
 */
export function siteFiles({ name, simulated, log, labels }: Dataset): Record<string, string> {
  // Cells are written bare, which is safe only for the simulator's own names.
  if (!simulated || !labels) {
    throw new InputError(
      `Cannot write the sites' files: the data must be simulated sites, not "${name}". ` +
        "Make some with simulateSites",
    );
  }
  const instants = new Map([...new Set(log.times)].map((t) => [t, formatInstant(t, log.clock)]));
  const readings = log.ids.map((id, site) => {
    const [start, end] = [log.offsets[site], log.offsets[site + 1]];
    return Array.from(
      log.times.subarray(start, end),
      (time, i) =>
        [id, instants.get(time), ...log.values.map(({ data }) => data[start + i])].join(),
    ).join("\n");
  });
  const { columns, data } = labels.values;
  const species = Array.from(
    labels.entities,
    (site, row) => `${log.ids[site]},${data.subarray(row * columns, (row + 1) * columns).join()}`,
  );
  return {
    "readings.csv": csv(`id,time,${log.values.map(({ name }) => name).join()}`, readings),
    "labels.csv": csv(`id,${labels.responses.join()}`, species),
  };
}
