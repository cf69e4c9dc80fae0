/** Briefs, the verdict, tables and charts. @module */
export * from "./markdown.ts";
