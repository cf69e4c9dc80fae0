import { InputError, type Random, seededRandom } from "../base/mod.ts";
import {
  buildLog,
  type Dataset,
  DAY,
  type EventColumns,
  type EventLog,
  sortNames,
  type TextColumn,
} from "../events/mod.ts";
import {
  type Customer,
  drawActiveDays,
  drawCustomer,
  LOG_END,
  LOG_START,
  PLANS,
} from "./customers.ts";
import { drawWait, drawWeighted } from "./draws.ts";

/** Settings of {@linkcode simulateCompany}. */
export interface CompanyOptions {
  /** Default 0. */
  seed?: number;
  /** How many customers ever sign up. Default 50,000. */
  customers?: number;
  /** How plainly the order of events shows risk: 0 (the default) not at all, 1 almost always. */
  orderEffect?: number;
  /** Multiplies how often customers visit and use features. Default 1. */
  activity?: number;
}

// A visit is two events minutes apart: one look and one action.
const LOOKS = ["login", "page_view"];
const ACTIONS = ["click", "feature_use", "payment", "support_message", "upgrade", "downgrade"];
const TYPES = [...LOOKS, ...ACTIONS, "signup", "cancel"];
const [SIGNUP, CANCEL] = [TYPES.indexOf("signup"), TYPES.indexOf("cancel")];
const FEATURES = ["dashboard", "search", "reports", "export", "sharing", "alerts", "api", "admin"];
const FEATURE_SHARES = [8, 6, 5, 3, 3, 2, 2, 1];

const VISITS_A_DAY = 0.0068;
const USES_A_DAY = 0.0135;
const WELCOME_VISIT_SHARE = 0.7;
const SECOND = 1000;

/**
 * A simulated subscription company: its customers, their events and their feature usage.
 * `orderEffect` only swaps events within a visit, so it changes no label, count or time.
 *
 * @example
 * ```ts
 * import { simulateCompany } from "rowbeat";
 *
 * const company = simulateCompany({ customers: 1000, orderEffect: 1 });
 * console.log(company.log.times.length);
 * ```
 */
export function simulateCompany(options: CompanyOptions = {}): Dataset {
  const { seed = 0, customers: count = 50_000, orderEffect = 0, activity = 1 } = options;
  check(Number.isSafeInteger(seed), "seed must be a whole number", seed);
  check(Number.isSafeInteger(count) && count > 0, "customers must be a whole number from 1", count);
  check(orderEffect >= 0, "the order effect must be 0 or more", orderEffect);
  check(activity > 0 && activity < Infinity, "activity must be a positive number", activity);

  const random = seededRandom(seed, "customers");
  const customers = Array.from({ length: count }, () => drawCustomer(random));
  // Padded, so that the order of the ids is the order of the customers.
  const ids = customers.map((_, c) => "u" + String(c + 1).padStart(String(count).length, "0"));
  const column = (read: (customer: Customer) => number): Float64Array =>
    new Float64Array(customers.map(read));
  const world = { ids, customers, activity, orderEffect };
  return {
    name: "simulated company",
    simulated: true,
    log: simulateEvents(world, seededRandom(seed, "events")),
    subscriptions: {
      plan: sortNames(usedNames(PLANS.map(({ name }) => name), customers.map(({ plan }) => plan))),
      mrr: column(({ mrr }) => mrr),
      signup: column(({ signup }) => signup * DAY),
      churn: column(({ churn }) => churn < LOG_END ? churn * DAY : Infinity),
      usage: simulateUsage(world, seededRandom(seed, "usage")),
    },
    notes: [],
  };
}

function check(holds: boolean, requirement: string, found: number): void {
  if (!holds) throw new InputError(`Cannot simulate the company: ${requirement}, not ${found}`);
}

interface World {
  ids: string[];
  customers: Customer[];
  activity: number;
  orderEffect: number;
}

function simulateEvents(world: World, random: Random): EventLog {
  const rows: Rows = { entities: [], times: [], types: [] };
  // The restless act and then look, and the others look and then act, except in this share of
  // visits: a half, which says nothing, at an effect of 0, and under 1% at an effect of 1.
  const contrary = Math.exp(-4 * world.orderEffect) / 2;
  // Stops short of midnight, so that no date cuts a visit in two.
  const timeOn = (day: number): number =>
    day * DAY + Math.floor(random.uniform() * 85_000) * SECOND;
  const soonAfter = (time: number): number => time + Math.ceil(5 + random.uniform() * 295) * SECOND;

  world.customers.forEach((customer, entity) => {
    const { mrr, signup, churn, engagement, friction, restless } = customer;
    const paying = mrr > 0 ? 1 : 0;
    const actionShares = [4, 3, 2 * paying, 0.7 * Math.exp(0.8 * friction), 0.15, 0.1 * paying];
    const visit = (time: number): void => {
      const look = random.uniform() < 0.5 ? 0 : 1;
      const action = LOOKS.length + drawWeighted(random, actionShares);
      const actsFirst = restless !== (random.uniform() < contrary);
      addRow(rows, entity, time, actsFirst ? action : look);
      addRow(rows, entity, soonAfter(time), actsFirst ? look : action);
    };

    if (signup >= LOG_START) {
      const time = timeOn(signup);
      addRow(rows, entity, time, SIGNUP);
      if (random.uniform() < WELCOME_VISIT_SHARE) visit(soonAfter(time));
    }
    const rate = world.activity * VISITS_A_DAY * Math.exp(0.7 * engagement);
    for (const day of drawActiveDays(random, customer, rate)) visit(timeOn(day));
    if (churn >= LOG_START && churn < LOG_END) addRow(rows, entity, timeOn(churn), CANCEL);
  });
  return buildLog(eventColumns(world.ids, rows, TYPES));
}

function simulateUsage(world: World, random: Random): EventLog {
  const rows: Rows = { entities: [], times: [], types: [] };
  const counts: number[] = [];
  world.customers.forEach((customer, entity) => {
    const appetite = Math.exp(0.5 * customer.engagement);
    for (const day of drawActiveDays(random, customer, world.activity * USES_A_DAY * appetite)) {
      addRow(rows, entity, day * DAY, drawWeighted(random, FEATURE_SHARES));
      counts.push(1 + Math.floor(drawWait(random, 0.25 / appetite)));
    }
  });
  const values = [{ name: "usage_count", data: new Float64Array(counts) }];
  return buildLog({ ...eventColumns(world.ids, rows, FEATURES), values });
}

interface Rows {
  entities: number[];
  times: number[];
  types: number[];
}

function addRow(rows: Rows, entity: number, time: number, type: number): void {
  rows.entities.push(entity);
  rows.times.push(time);
  rows.types.push(type);
}

function eventColumns(ids: string[], rows: Rows, typeNames: string[]): EventColumns {
  return {
    id: { names: ids, codes: new Int32Array(rows.entities) },
    clock: "calendar",
    times: new Float64Array(rows.times),
    types: usedNames(typeNames, rows.types),
  };
}

/** A column with only the names that occur, which is all that a reader of the files can know. */
function usedNames(names: string[], codes: number[]): TextColumn {
  const used: string[] = [];
  const recoded = new Int32Array(names.length).fill(-1);
  const column = new Int32Array(codes.length);
  for (let row = 0; row < codes.length; row++) {
    if (recoded[codes[row]] < 0) recoded[codes[row]] = used.push(names[codes[row]]) - 1;
    column[row] = recoded[codes[row]];
  }
  return { names: used, codes: column };
}
