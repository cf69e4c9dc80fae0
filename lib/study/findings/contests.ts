// Who meets whom in each finding. The first three are differences between views of the log.
import { defined } from "../../base/mod.ts";
import { type Model, partsOf, twinName, type View } from "../../models/mod.ts";
import type { Plan } from "../plan.ts";
import type { Trial } from "../trials.ts";

/** The name of a finding. */
export type Question = "events" | "timing" | "order" | "ship";

/** The best of the `challengers` must be ahead of each of its `rivals`. */
export interface Contest {
  challengers: string[];
  /** Those that every challenger meets. */
  baselines: string[];
  /** Those, and its own twin if the question is order. */
  rivals(challenger: string): string[];
  /** Why it cannot be held, as a clause. */
  lacks?: string;
  /** Why a win of this challenger may not be its view's doing, as a clause. */
  confounded?(challenger: string): string | undefined;
}

/** Some models, and what to call them if there are none. */
type Side = [what: string, takes: (model: Model) => boolean];

/** Whether a model is a network or holds one. */
export function hasNetwork({ learner }: Model): boolean {
  return partsOf(learner).some(({ kind }) => kind === "network");
}

/** Whether a model takes part in findings in its own right. */
export function competes({ role }: Model): boolean {
  return role !== "twin" && role !== "baseline" && role !== "incumbent";
}

/** Whether a model is a reader of one of these views. An ensemble or a rule is none. */
export function reads(...views: View[]): (model: Model) => boolean {
  return (model) =>
    competes(model) && !["ensemble", "rule"].includes(model.role) && views.includes(model.view);
}

const SHIP: [Side, Side] = [["a network", hasNetwork], ["trees", (model) => !hasNetwork(model)]];

const BY_VIEW: Record<Question, [Side, Side]> = {
  events: [["a reader of when events came", reads("when")], ["a reader of the row", reads("row")]],
  timing: [
    ["a reader of when events came", reads("when")],
    ["a reader of which events came", reads("what")],
  ],
  order: [["a reader of order", reads("order")], ["a reader of when events came", reads("when")]],
  ship: SHIP,
};

const is = (...roles: Model["role"][]) => ({ role }: Model) => roles.includes(role);

/** The classroom has no reader of What, and compares only networks on the first two questions. */
const IN_THE_COURSE: Partial<typeof BY_VIEW> = {
  events: [["the bag", is("bag")], ["the static network", (m) => is("row")(m) && hasNetwork(m)]],
  order: [["an encoder", is("encoder")], ["the bag", is("bag")]],
  ship: SHIP,
};

/** Its series have no bag, so the twin alone stands for no order. */
const SERIES_IN_THE_COURSE: Partial<Record<Question, [Side, Side?]>> = {
  events: [["a series network", is("bag", "encoder")], ["the linear model", is("row")]],
  order: [["an encoder", is("encoder")]],
  ship: SHIP,
};

/** A view holds those before it, so their readers are baselines too. */
const FURTHER: Partial<Record<Question, (model: Model) => boolean>> = {
  timing: reads("row"),
  order: reads("row", "what"),
};

/** The contest of each finding among these trials. */
export function contestsOf(
  { settings: { effort, readings } }: { settings: Pick<Plan["settings"], "effort" | "readings"> },
  trials: Trial[],
): Record<Question, Contest> {
  const course = effort === "course";
  const sides = !course ? BY_VIEW : readings ? SERIES_IN_THE_COURSE : IN_THE_COURSE;
  const all = trials.map(({ model }) => model);
  const named = (takes: (model: Model) => boolean): string[] => [
    ...new Set(all.filter((model) => competes(model) && takes(model)).map(({ name }) => name)),
  ];

  function contest(question: Question): Contest {
    const [mine, theirs] = sides[question] ?? [];
    const challengers = mine ? named(mine[1]) : [];
    const further = course
      ? readings && question === "order" ? is("bag") : undefined
      : FURTHER[question];
    const baselines = named((model) => Boolean(theirs?.[1](model) || further?.(model)))
      .filter((name) => !challengers.includes(name));
    const twins = (name: string): string[] =>
      question === "order"
        ? [twinName(name)].filter((twin) => all.some((m) => m.name === twin))
        : [];
    const absent = [
      ...challengers.length === 0 && mine ? [mine[0]] : [],
      ...theirs && !named(theirs[1]).some((name) => baselines.includes(name)) ? [theirs[0]] : [],
    ];
    // Trees read any view well. Another kind of model may just be the weaker learner.
    const kindOf = (name: string) => all.find((model) => model.name === name)!.learner.kind;
    const isFair = (name: string): boolean =>
      question === "ship" || twins(name).length > 0 ||
      baselines.some((other) => ["trees", kindOf(name)].includes(kindOf(other)));
    return {
      challengers,
      baselines,
      confounded: (name) =>
        isFair(name) || course
          ? undefined
          : `${name} met neither trees nor a model of its own kind, so it may just be the better learner`,
      rivals: (name) => [...twins(name), ...baselines],
      lacks: !mine
        ? "the course's models do not tell timing from order"
        : absent.length > 0
        ? `the run did not include ${absent.join(" or ")}`
        : undefined,
    };
  }
  return {
    events: contest("events"),
    timing: contest("timing"),
    order: contest("order"),
    ship: contest("ship"),
  };
}

/** The best model against the best rule, and against the user's own scores, if the run has them. */
export function contestsWithToday(trials: Trial[]): Partial<Record<"rule" | "baseline", Contest>> {
  const named = (takes: (model: Model) => boolean): string[] => [
    ...new Set(trials.filter(({ model }) => takes(model)).map(({ model }) => model.name)),
  ];
  const against = (role: Model["role"]): Contest | undefined => {
    const baselines = named(is(role));
    const challengers = named((model) => competes(model) && model.role !== role);
    if (baselines.length === 0) return undefined;
    const lacks = challengers.length === 0 ? "the run did not include a model" : undefined;
    return { challengers, baselines, rivals: () => baselines, lacks };
  };
  return defined({ rule: against("rule"), baseline: against("incumbent") });
}
