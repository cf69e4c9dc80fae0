// How counts and lists are written. No locale is asked, so that equal runs read the same anywhere.

/** 27,935 */
export function whole(value: number): string {
  return String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** 1 seed, 3 seeds, 2 entities */
export function counted(count: number, noun: string): string {
  return `${whole(count)} ${Math.round(count) === 1 ? noun : plural(noun)}`;
}

/** customers, entities */
export function plural(noun: string): string {
  return `${noun.replace(/(?<![aeiou])y$/, "ie")}s`;
}

/** a, b and c */
export function joined(items: string[], word = "and"): string {
  return items.length < 2
    ? items.join("")
    : `${items.slice(0, -1).join(", ")} ${word} ${items.at(-1)}`;
}

/** a, b, c, d, e and 3 more */
export function firstFew(items: string[]): string {
  return items.slice(0, 5).join(", ") + (items.length > 5 ? ` and ${items.length - 5} more` : "");
}

/** 37.0% */
export function percentage(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}
