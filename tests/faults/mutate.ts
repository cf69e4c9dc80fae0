// @ts-nocheck: tests are not held to types
// Changes one part of some plain data, as a faulty program or a hand might.
import * as fc from "fast-check";

const ODD = [undefined, null, NaN, Infinity, -1, 0, 0.5, 3, 1e9, 1e300, "", "x", true, [], {}];

/** One path to each kind of part: of a list's items, only the first and the last. */
export function pathsOf(value, path = []) {
  if (typeof value !== "object" || value === null) return [path];
  const keys = "length" in value && typeof value.at === "function"
    ? value.length > 0 ? [...new Set([0, value.length - 1])] : []
    : Object.keys(value);
  return [path, ...keys.flatMap((key) => pathsOf(value[key], [...path, key]))];
}

/** A copy with something else at a path. `undefined` removes what is there. */
export function changed(data, [path, to]) {
  const copy = structuredClone(data);
  const parent = path.slice(0, -1).reduce((part, key) => part[key], copy);
  if (to === undefined && Array.isArray(parent)) parent.splice(path.at(-1), 1);
  else if (to === undefined && !ArrayBuffer.isView(parent)) delete parent[path.at(-1)];
  else parent[path.at(-1)] = to;
  return copy;
}

/** Any path of the data, and something odd to put there. */
export const changesOf = (data) =>
  fc.noBias(fc.tuple(fc.constantFrom(...pathsOf(data).slice(1)), fc.constantFrom(...ODD)));
