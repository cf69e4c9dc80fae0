import { type ChartPlan, datePanels, IN_PANEL, PANEL_TITLE, source } from "./chart.ts";
import { COLORS } from "./draw.ts";

/** Each model's precision at each recall, above the base rate. */
export const precisionRecallChart: ChartPlan = (results) => {
  const { details, models, splits } = results;
  const { layout, place } = datePanels(results, 260);
  const points = details.flatMap(({ date, model, precision = [] }) =>
    precision.map((value, i) => (
      { ...place(date), model, recall: (i + 1) / precision.length, precision: value }
    ))
  );
  // More lines than colours could not be told apart, so only the first models are drawn.
  const colors = Object.values(COLORS);
  const shown = models.slice(0, colors.length).map(({ name }) => name);
  const cut = shown.length < models.length
    ? `Only the first ${shown.length} models are shown. `
    : "";
  if (points.length === 0) return undefined;
  const dates = splits.map(({ date, testRows, testPositives }) => (
    { ...place(date), date, rate: testPositives! / testRows }
  ));
  return {
    title: "Precision and recall",
    subtitle: `Means over seeds. The dashed line is picking at random. ${cut}${source(results)}`,
    drawing: (Plot) => ({
      ...layout,
      marginRight: 36,
      marginLeft: 80,
      x: {
        domain: [0, 1],
        ticks: 5,
        tickFormat: "%",
        label: "Recall: the share of all positives that are picked",
        labelAnchor: "center",
        labelArrow: false,
      },
      y: {
        ...{ zero: true, nice: true, grid: true, ticks: 5, tickFormat: "~%" },
        ...{ label: "Precision", labelAnchor: "center", labelArrow: false, labelOffset: 62 },
      },
      color: { domain: shown, range: colors },
      marks: [
        Plot.ruleY(dates, { ...IN_PANEL, y: "rate", stroke: COLORS.grey, strokeDasharray: "5 4" }),
        Plot.line(points.filter(({ model }) => shown.includes(model)), {
          ...IN_PANEL,
          x: "recall",
          y: "precision",
          stroke: "model",
        }),
        Plot.text(dates, PANEL_TITLE),
      ],
    }),
  };
};
