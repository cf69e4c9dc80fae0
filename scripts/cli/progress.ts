import { SingleBar } from "cli-progress";
import type { Progress } from "rowbeat";

const PLAIN_LINES = 10;

/** Shows progress on standard error: a bar on a terminal, otherwise a line at each tenth. */
export function progressDisplay(): { onProgress(progress: Progress): void } & Disposable {
  if (!Deno.stderr.isTerminal()) {
    let shown = 0;
    return {
      onProgress({ share, step }) {
        if (Math.floor(share * PLAIN_LINES) <= shown) return;
        shown = Math.floor(share * PLAIN_LINES);
        console.error(`${Math.floor(100 * share)}% done: ${step}`);
      },
      [Symbol.dispose]() {},
    };
  }
  // With `linewrap` the bar leaves the terminal's modes alone, so Ctrl-C has nothing to restore.
  const bar = new SingleBar({
    format: "{bar} {percentage}%  {left}  {step}",
    barsize: 24,
    barCompleteChar: "█",
    barIncompleteChar: "░",
    clearOnComplete: true,
    linewrap: true,
  });
  let started: number | undefined;
  return {
    onProgress({ share, step }) {
      if (started === undefined) {
        started = performance.now();
        bar.start(1, 0, { left: "", step });
      }
      const seconds = (performance.now() - started) / 1000 * (1 - share) / share;
      bar.update(share, { left: share > 0 ? `${Math.ceil(seconds)} s left` : "", step });
    },
    [Symbol.dispose]: () => bar.stop(),
  };
}
