// Each head's link in SQL: from the logits to the columns that `score` prints.
import { stepGrid } from "../../events/mod.ts";
import {
  type BinaryState,
  type DurationState,
  type Fit,
  type LabelScaling,
  LOG_LN2,
  LOG_RATE_LIMIT,
  MAX_BETA,
  type OrdinalState,
  responsesOf,
  SCALE_LIMIT,
  SHAPE_LIMIT,
  type SumState,
  WINDOW_WEIGHTS,
} from "../../models/mod.ts";
import { cannotExport, only } from "./clauses.ts";
import type { Dialect } from "./dialects.ts";
import type { Features } from "./features.ts";

/** What a link works from. */
export interface Linking {
  /** The columns of the logits. */
  logits: string[];
  dialect: Dialect;
  features: Features;
  /** Keeps a feature's column beside the logits. */
  keep(column: string): string;
}

type Link = (fit: Fit, linking: Linking) => [name: string, sql: string][];

/** PostgreSQL refuses an exp() that overflows or underflows. */
const EXP_LIMIT = 500;

const clipped = (x: string, limit: number): string => `least(greatest(${x}, ${-limit}), ${limit})`;
const sigmoid = (z: string): string => `1 / (1 + exp(-${clipped(z, EXP_LIMIT)}))`;

const LINKS: Record<string, Link> = {
  binary({ task, headState }, { logits: [z], dialect }) {
    return [[
      task.responses[0],
      sigmoid(`${z} + ${dialect.number((headState as BinaryState).offset)}`),
    ]];
  },

  labels: ({ task, headState }, { logits, dialect }) =>
    responsesOf(task).map(({ name, kind, column, first, width, classes, origin }) => {
      const own = logits.slice(first, first + width);
      if (classes) {
        const top = own.length > 1 ? `greatest(${own.join(", ")})` : own[0];
        const cases = own.map((z, k) => `WHEN ${z} THEN ${dialect.text(classes[k])}`);
        return [name, `CASE ${top} ${cases.join(" ")} END`];
      }
      const mean = meanOf(own[0], { kind, dialect, ...(headState as LabelScaling[])[column] });
      return [name, origin ? `${dialect.number(origin)} + ${mean}` : mean];
    }),

  ordinal({ task, headState }, { logits: [z], dialect }) {
    const { scaling, thresholds } = headState as OrdinalState;
    const score = meanOf(z, { kind: "continuous", dialect, ...scaling[0] });
    const cases = thresholds.flatMap((threshold, level) =>
      threshold === -Infinity
        ? []
        : `WHEN ${score} < ${dialect.number(Math.min(threshold, Number.MAX_VALUE))} THEN ${level}`
    );
    const [name] = task.responses;
    return [
      [task.kinds ? `${name}_score` : "score", score],
      [task.kinds ? name : "level", `CASE ${cases.join(" ")} ELSE ${thresholds.length} END`],
    ];
  },

  sum(fit, { logits: [z], dialect, features, keep }) {
    const { scaling, cap, carry, loading } = fit.headState as SumState;
    const { number } = dialect;
    const mean = meanOf(z, { kind: "count", dialect, ...scaling[0] });
    const capped = `${number(loading)} * least(greatest(${mean}, 0), ${number(cap)})`;
    if (carry === 0) return [["score", capped]];
    const excess = `greatest(0, ${keep(usualSum(fit, features))} - ${number(cap)})`;
    return [["score", `${capped} + ${number(carry)} * ${excess}`]];
  },

  "time-to": ({ task: { responses }, headState }, { logits, dialect: { number } }) =>
    responses.flatMap((response, r): ReturnType<Link> => {
      const prefix = responses.length > 1 ? `${response}_` : "";
      const { starts, mostBeta } = headState as DurationState;
      const shape = `exp(-${clipped(logits[2 * r + 1], SHAPE_LIMIT)})`;
      const alpha = `exp(${number(starts[r])} + ${clipped(logits[2 * r], SCALE_LIMIT)})`;
      const learned = `${number(MAX_BETA)} / (1 + ${number(MAX_BETA - 1)} * ${shape})`;
      if (mostBeta === undefined) return [[`${prefix}alpha`, alpha], [`${prefix}beta`, learned]];
      const beta = `least(${learned}, ${number(mostBeta)})`;
      const stretch = `exp(${number(LOG_LN2)} * (1 / (${learned}) - 1 / ${beta}))`;
      return [[`${prefix}alpha`, `${alpha} * ${stretch}`], [`${prefix}beta`, beta]];
    }),
};

/** The link of a fit's head. */
export function linkOf({ task }: Fit): Link {
  if (Object.hasOwn(LINKS, task.head) && !task.kinds?.some(({ kind }) => kind === "own")) {
    return LINKS[task.head];
  }
  throw cannotExport("its head is a script's own code", "Fit with a built-in head, or use score");
}

/** The prediction for a response that is not a class. */
function meanOf(
  z: string,
  { kind, dialect: { number }, centre, scale, positiveWeight, largest }:
    & LabelScaling
    & { kind: string; dialect: Dialect },
): string {
  if (kind === "binary") return sigmoid(`${z} - ${number(Math.log(positiveWeight))}`);
  const line = `${number(centre)} + ${number(scale)} * ${z}`;
  if (kind !== "count") return line;
  const mean = centre !== 0
    ? `greatest(${number(centre / 100)}, ${line})`
    : `${number(scale)} * exp(least(greatest(${z}, ${-EXP_LIMIT}), ${LOG_RATE_LIMIT}))`;
  if (!largest) return mean;
  const top = number(largest);
  return `CASE WHEN ${mean} > ${top} THEN ${top} * (1 + ln(${mean} / ${top})) ELSE ${mean} END`;
}

function usualSum({ task }: Fit, features: Features): string {
  const { time, dialect: { number }, model: { shape } } = features.request;
  const name = shape.values[task.sum!.value];
  const { startOf } = stepGrid(time, task.sum!.horizon);
  return features.measured({
    name: `usual sum of ${name} in a horizon`,
    key: "usual sum",
    sql(events) {
      const windows = WINDOW_WEIGHTS.map((weight, back) => {
        const [from, to] = [startOf(back + 1), back === 0 ? time : startOf(back)].map(number);
        const inside = only(events.value(name), [`t >= ${from}`, `t < ${to}`]);
        return {
          total: `${weight} * coalesce(sum(${inside}), 0)`,
          weight: `CASE WHEN min(t) < ${to} THEN ${weight} ELSE 0 END`,
        };
      });
      const [total, weight] = (["total", "weight"] as const)
        .map((part) => windows.map((window) => window[part]).join(" + "));
      return `coalesce((${total}) / nullif(${weight}, 0), 0)`;
    },
  });
}
