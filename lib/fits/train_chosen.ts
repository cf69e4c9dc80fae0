import { useThreads, withBackend } from "../engine/mod.ts";
import { functionsHere, runnerOn, workersFor } from "../jobs/mod.ts";
import {
  type Choice,
  EFFORTS,
  type Fit,
  inTurn,
  isEnsemble,
  type Model,
  needsTuning,
  refit,
  tuneModels,
} from "../models/mod.ts";
import { trainingShare } from "../splits/mod.ts";
import type { Target, Training } from "../targets/mod.ts";
import { choiceNotes, effortNote, hasteNotes } from "./effort_notes.ts";
import type { Study } from "./resolve.ts";

/** The part of a fit's progress that tuning stands for. */
const TUNING = 0.7;

/** Tunes a model, if anything is left to choose, and trains it. */
export async function trainChosen(
  model: Model,
  options: { training: Training; target: Target; settings: Study["settings"]; seed: number },
): Promise<{ fitted: Fit; choice?: Choice }> {
  const { training, settings, seed } = options;
  const { name, learner } = model;
  const effort = EFFORTS[settings.effort];
  const open = needsTuning(model, settings);
  const start = open ? TUNING : 0;
  const onProgress = (share: number): void =>
    settings.onProgress({ share: 1 - (1 - start) * (1 - share), step: name });
  settings.onProgress({ share: 0, step: open ? `tuning ${name}` : name });

  // One fit shares its kernels among threads; a search or an ensemble shares its fits among workers.
  const queued = settings.queue !== undefined;
  const pooled = (open || isEnsemble(learner)) && (queued || settings.jobs !== 1);
  if (queued && !pooled) settings.onNote(`--queue is unused: ${name} is one fit, and trains here.`);
  using _threads = useThreads(isEnsemble(learner) ? 1 : settings.jobs);
  await using own = pooled && !settings.workers ? await workersFor(settings) : undefined;
  using executor = pooled ? functionsHere(settings.workers ?? own!) : undefined;
  const run = executor ? runnerOn(executor) : inTurn();
  return await withBackend(settings.backend, async () => {
    if (!open) return { fitted: await refit(learner, { training, seed, onProgress, run }) };
    const [{ choice, share, learner: chosen, skipped, ...carried }] = await tuneModels([model], {
      ...options,
      run,
      budget: { ...effort, refits: 1 },
      onStart: (on) => settings.onNote(effortNote(settings, { who: name, on, training })),
    });
    for (const note of [...choiceNotes([choice]), ...hasteNotes(name, skipped)]) {
      settings.onNote(note);
    }
    const sized = settings.sizes !== undefined;
    const fitting = {
      training: trainingShare(training, share),
      carried,
      sized,
      seed,
      onProgress,
      run,
    };
    return { fitted: await refit(chosen, fitting), choice };
  });
}
