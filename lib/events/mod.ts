/** The event log, its times and its durations. @module */
export * from "./attributes.ts";
export * from "./build_log.ts";
export * from "./dataset.ts";
export * from "./event_log.ts";
export * from "./labels.ts";
export * from "./strays.ts";
export * from "./time.ts";
