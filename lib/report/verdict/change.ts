// The fourth sentence: what this run lacked, from its own figures.
import type { Finding, Findings, Results, SplitSummary } from "../../harness/mod.ts";
import { capital, counted, figure, joined, percent, splitNoun, whole } from "../words.ts";

/** A median history below this many events holds little order to find. */
const SHORT_HISTORY = 10;
/** Above this share of histories cut short, the networks miss much of what happened. */
const OFTEN_CUT = 0.2;
/** Above this share of neighbouring events with one timestamp, order is mostly unknown. */
const OFTEN_TIED = 0.5;

/** What data would change the answer. */
export function whatWouldChange(results: Results, { events, order, ship }: Findings): string {
  const { splits, settings, metrics: [{ label, digits }] } = results;
  const findings = [order, events, ship];
  // The weakest date sets what a run can show.
  const least = (of: (split: SplitSummary) => number): number => Math.min(...splits.map(of));
  const most = (of: (split: SplitSummary) => number): number => Math.max(...splits.map(of));
  const median = least(({ histories }) => histories.median);
  const cutShort = most(({ histories }) => histories.cutShort);
  const tied = most(({ histories }) => histories.tied);
  const binary = splits[0].testPositives !== undefined;
  const cases = least(({ testPositives, testRows }) => testPositives ?? testRows);
  const example = binary ? "positive example" : "test example";
  const open = ({ gap, answer }: Finding): boolean => gap !== null && answer === "unclear";

  const remedies = [
    findings.some(({ gap }) => gap === null) && "the missing models",
    tied > OFTEN_TIED && "finer timestamps",
    findings.some(open) && `more ${example}s`,
    cutShort > OFTEN_CUT && "reading further back",
    median < SHORT_HISTORY && "longer histories",
    splits.length === 1 && `a second ${splitNoun(results)}`,
  ].filter((remedy) => remedy !== false).slice(0, 3);

  const facts = [
    `the median history has ${counted(median, "event")}`,
    `${cutShort === 0 ? "none" : percent(cutShort)} were cut short at ${whole(settings.length)}`,
  ];
  if (tied > OFTEN_TIED) facts.push(`${percent(tied)} of neighbouring events share a timestamp`);
  const size = counted(cases, example) +
    (splits.length > 1 ? ` on the thinnest ${splitNoun(results)}` : "");
  const measured = findings.find((finding) => finding.gap !== null);
  const topic = measured === order ? " from order" : "";
  const power = measured && Number.isFinite(measured.detectable)
    ? `with ${size} the smallest gain${topic} this run could detect is ` +
      `${figure(measured.detectable, digits)} ${label}`
    : `the test had ${size}`;

  const opening = remedies.length > 0
    ? `${capital(joined(remedies, "or"))} could change the answer`
    : "More data would sharpen these gaps, and new kinds of event could change them";
  return `${opening}: ${facts.join(", ")}, and ${power}.`;
}
