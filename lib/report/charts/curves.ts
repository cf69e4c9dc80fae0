import { questionsOf } from "../questions.ts";
import { AXES, axesOf, type Axis } from "../verdict/trends.ts";
import { capital, inProse, onSplit } from "../words.ts";
import { type ChartPlan, gapTick, IN_PANEL, MARGIN_FILL, PANEL_TITLE, source } from "./chart.ts";
import { CENTRED, COLORS } from "./draw.ts";

const SHARES = new Map([[0.25, "¼"], [0.5, "½"], [1, "all"]]);
const AXIS_COLORS: Record<Axis, string> = { data: COLORS.blue, history: COLORS.vermilion };
// Pixels: the height of a panel, and the space between two rows of them.
const [TALL, BETWEEN] = [150, 40];

/** Each finding's gap with a quarter, a half and all of the training data, and of the history. */
export const curvesChart: ChartPlan = (results) => {
  const { splits, settings: { margin }, metrics: [{ label }] } = results;
  const panels = questionsOf(results).flatMap(({ finding, gain }, fx) =>
    finding.gap === null
      ? []
      : axesOf(finding).map((fy) => ({ fx, fy, gain, curve: finding.curves![fy]! }))
  );
  if (panels.length === 0) return undefined;
  const axes = (Object.keys(AXES) as Axis[]).filter((axis) => panels.some(({ fy }) => fy === axis));
  const named = (axis: Axis): string => `with less ${AXES[axis]}`;
  const points = panels.flatMap(({ curve, fx, fy }) =>
    curve.map((point) => ({ ...point, fx, fy, kind: named(fy) }))
  );
  const titles = [...new Map(panels.map(({ fx, gain }) => [fx, gain]))]
    .map(([fx, gain]) => ({ fx, fy: axes[0], text: capital(gain) }));
  const at = { ...IN_PANEL, x: "share", y: "gap" };
  return {
    title: "Would more data change the answer?",
    subtitle: `A line that still rises may go on rising. Gaps are ${onSplit(splits.at(-1)!.date)}` +
      `, with 95% intervals; the grey band is too small to matter. ${source(results)}`,
    drawing: (Plot) => ({
      ...{ height: axes.length * (TALL + BETWEEN) + 64, marginTop: 36, marginLeft: 76 },
      fx: { axis: null, paddingInner: 0.1 },
      fy: { axis: null, domain: axes, paddingInner: BETWEEN / (TALL + BETWEEN) },
      x: {
        ...{ type: "log", inset: 14, ticks: [...SHARES.keys()] },
        tickFormat: (share: number) => SHARES.get(share),
        ...{ label: "How much of it the models were given", ...CENTRED },
      },
      y: {
        ...{ label: `Gain in ${inProse(label)}`, ...CENTRED, labelOffset: 62 },
        ...{ nice: true, ticks: 4, tickFormat: gapTick },
      },
      color: { domain: axes.map(named), range: axes.map((axis) => AXIS_COLORS[axis]) },
      marks: [
        Plot.rect(panels, { ...IN_PANEL, y1: -margin, y2: margin, fill: MARGIN_FILL }),
        Plot.ruleY(panels, { ...IN_PANEL, y: 0, stroke: COLORS.grey }),
        Plot.ruleX(points, { ...IN_PANEL, x: "share", y1: "low", y2: "high", stroke: "kind" }),
        Plot.line(points, { ...at, stroke: "kind", strokeWidth: 2.5 }),
        Plot.dot(points, { ...at, fill: "kind", r: 4 }),
        Plot.text(titles, { ...PANEL_TITLE, text: "text" }),
      ],
    }),
  };
};
