import { distance } from "fastest-levenshtein";

/**
 * A fault in what the user gave us: a file, a column or a setting. Its message names the cause and
 * the remedy, so commands print it without a stack trace and exit with status 2.
 *
 * @example
 * ```ts
 * import { InputError } from "rowbeat";
 *
 * const error = new InputError('Cannot read orders.csv: no column "user"');
 * console.log(error.message);
 * ```
 */
export class InputError extends Error {
  /** As shown before the message. */
  override name = "InputError";
}

const LISTED_WHOLE = 12;
const LISTED_NEAREST = 5;

/** Lists the choices for an error message: all of a few, or of many those nearest to `given`. */
export function listChoices(given: string, choices: readonly string[]): string {
  if (choices.length <= LISTED_WHOLE) return choices.join(", ");
  const nearest = choices
    .map((choice) => ({ choice, edits: distance(given.toLowerCase(), choice.toLowerCase()) }))
    .sort((a, b) => a.edits - b.edits)
    .slice(0, LISTED_NEAREST);
  const listed = nearest.map(({ choice }) => choice).join(", ");
  return `${listed} and ${choices.length - LISTED_NEAREST} less alike`;
}

/** The entry of `table` under `name`, or an {@linkcode InputError} that lists the names it has. */
export function lookUp<T>(table: Readonly<Record<string, T>>, name: string, noun: string): T {
  if (Object.hasOwn(table, name)) return table[name];
  const choices = listChoices(name, Object.keys(table));
  throw new InputError(`Cannot find the ${noun} "${name}": the choices are ${choices}`);
}
