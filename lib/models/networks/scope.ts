import { InputError, type Random, seededRandom, splitSeed } from "../../base/mod.ts";
import { tf } from "../../engine/mod.ts";

/** Draws one starting value of a weight. */
export type Initialiser = (random: Random) => number;

/** Uniform between `-bound` and `bound`. */
export function uniform(bound: number): Initialiser {
  return (random) => (2 * random.uniform() - 1) * bound;
}

/** PyTorch's start for most weights and biases: uniform within 1 / sqrt(inputs of a unit). */
export function fanIn(inputs: number): Initialiser {
  return uniform(inputs > 0 ? 1 / Math.sqrt(inputs) : 0);
}

/** Standard normal: PyTorch's start for an embedding. */
export function normal(random: Random): number {
  return random.normal();
}

/** A named part of a network, which is where a layer finds its weights. */
export interface Scope {
  /** The names from the top of the network to here, such as `block/attention`. */
  path: string;
  /** How many numbers describe one step. */
  width: number;
  /** How many logits the network gives for each example. */
  outputs: number;
  /** Whether this is a training step. Dropout is off otherwise. */
  training: boolean;
  /** The part of this name. Give each layer its own; layers that share a name share weights. */
  at(name: string): Scope;
  /** The weight of this name. It is made at first use, from a seed that follows from its path. */
  weight(name: string, shape: number[], initialiser: Initialiser): tf.Tensor;
  /** Numbers that are saved with the weights but not trained, all `value` at first. */
  buffer(name: string, shape: number[], value: number): tf.Variable;
  /** A seed for this part's random draws in this training step. */
  seed(): number;
}

/** A network's weights by path. */
export type Weights = Map<string, tf.Variable>;

/** How to run a network once. */
export interface ScopeOptions {
  /** The seed of the starting weights and of dropout. */
  seed: number;
  /** See {@linkcode Scope.width}. Default 16. */
  width?: number;
  /** See {@linkcode Scope.outputs}. Default 1. */
  outputs?: number;
  /** The number of the training step. Leave it out to score. */
  step?: number;
}

/**
 * The top of a network. Weights that `weights` lacks are added to it as layers ask for them.
 *
 * @example
 * ```ts
 * import { dense, networkScope, tf } from "rowbeat";
 *
 * const scope = networkScope(new Map(), { seed: 0 });
 * dense(scope.at("out"), tf.ones([5, 3]), { units: 2 }).print();
 * ```
 */
export function networkScope(weights: Weights, options: ScopeOptions): Scope {
  const { seed, width = 16, outputs = 1, step } = options;
  const scopeAt = (path: string): Scope => {
    const below = (name: string): string => path ? `${path}/${name}` : name;
    return {
      path,
      width,
      outputs,
      training: step !== undefined,
      at: (name) => scopeAt(below(name)),
      seed: () => splitSeed(seed, "dropout", path, step ?? 0),
      buffer(name, shape, value) {
        const key = below(name);
        if (!weights.has(key)) {
          weights.set(
            key,
            tf.tidy(() => tf.variable(tf.fill(shape, value), false)),
          );
        }
        return weights.get(key)!;
      },
      weight(name, shape, initialiser) {
        const key = below(name);
        if (!weights.has(key)) {
          const random = seededRandom(seed, "weight", key);
          const values = new Float32Array(tf.util.sizeFromShape(shape));
          weights.set(key, variableOf(values.map(() => initialiser(random)), shape));
        }
        const weight = weights.get(key)!;
        if (tf.util.arraysEqual(weight.shape, shape)) return weight;
        throw layerError(
          path,
          `its ${name} has shape ${formatShape(weight.shape)} ` +
            `and this use needs ${formatShape(shape)}. Give each layer a name of its own`,
        );
      },
    };
  };
  return scopeAt("");
}

/** A trainable tensor with these values. */
export function variableOf(values: Float32Array, shape: number[]): tf.Variable {
  const start = tf.tensor(values, shape);
  const variable = tf.variable(start);
  start.dispose();
  return variable;
}

/** A shape as docs and errors write it: `[batch, steps, 16]`. */
export function formatShape(shape: readonly (number | string)[]): string {
  return `[${shape.join(", ")}]`;
}

/** The refusal of the layer at a path. The top of a network has an empty one. */
export function layerError(path: string, cause: string): InputError {
  const layer = path ? `the layer "${path}"` : "a layer that has no name from scope.at(name)";
  return new InputError(`Cannot run ${layer}: ${cause}`);
}

/** Checks the options of a layer that count something, given by name. */
export function expectCounts(layer: string, counts: Record<string, number>): void {
  for (const name in counts) {
    if (Number.isInteger(counts[name]) && counts[name] >= 1) continue;
    throw layerError(
      layer,
      `its ${name} must be a whole number of at least 1, ` +
        `and is ${counts[name]}`,
    );
  }
}

/** Kernels trust shapes, so each layer checks them. A word in `wanted` matches any size. */
export function expectShape(
  layer: string,
  { name, tensor, wanted }: { name: string; tensor: tf.Tensor; wanted: (number | string)[] },
): void {
  const fits = tensor?.rank === wanted.length &&
    wanted.every((size, axis) => typeof size === "string" || size === tensor.shape[axis]);
  if (fits) return;
  throw layerError(
    layer,
    `its ${name} must have shape ${formatShape(wanted)}, ` +
      (tensor?.shape ? `and has ${formatShape(tensor.shape)}` : "and is not a tensor"),
  );
}
