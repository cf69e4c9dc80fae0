// `deno task` runs in the folder of deno.json, but the user's paths start where they typed it.
Deno.chdir(Deno.env.get("INIT_CWD") ?? ".");
await import("./rowbeat.ts");
