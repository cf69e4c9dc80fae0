import { InputError, seededRandom } from "../base/mod.ts";
import { type Dataset, DAY, sortNames } from "../events/mod.ts";
import { simulateEvents, simulateUsage, usedNames } from "./company_logs.ts";
import { type Customer, drawCustomer, LOG_END, PLANS } from "./customers.ts";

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
  const company = { ids, customers, activity, orderEffect };
  return {
    name: "simulated company",
    simulated: true,
    log: simulateEvents(company, seededRandom(seed, "events")),
    subscriptions: {
      plan: sortNames(usedNames(PLANS.map(({ name }) => name), customers.map(({ plan }) => plan))),
      mrr: column(({ mrr }) => mrr),
      signup: column(({ signup }) => signup * DAY),
      churn: column(({ churn }) => churn < LOG_END ? churn * DAY : Infinity),
      usage: simulateUsage(company, seededRandom(seed, "usage")),
    },
    notes: [],
  };
}

function check(holds: boolean, requirement: string, found: number): void {
  if (!holds) throw new InputError(`Cannot simulate the company: ${requirement}, not ${found}`);
}
