import * as tf from "@tensorflow/tfjs";
import type { Form } from "./backend.ts";
import { Workspace } from "./workspace.ts";

/** What a fused kernel's forward pass returns. */
export interface Pass<Inputs> extends Form {
  /** The address of the output. */
  output: number;
  /** From the address of the output's gradient, each input's gradient, computed if it is wanted. */
  gradient(dy: number): { [Name in keyof Inputs]?: () => tf.Tensor };
}

/** One layer's arithmetic, twice. Tests hold the kernel to the plain definition. */
export interface Definitions<Inputs, Settings> {
  /** The inputs that arrive as int32. All others arrive as float32, whatever the caller gave. */
  integers?: (keyof Inputs)[];
  /** In ordinary TensorFlow.js ops: the one to read, and the one that other back ends run. */
  plain(inputs: Inputs, settings: Settings): tf.Tensor;
  /** In one call to the SIMD kernels. */
  kernel(space: Workspace, inputs: Inputs, settings: Settings): Pass<Inputs>;
}

let plainOnly = false;

/** Whether layers run as fused kernels at the moment. */
export function usesKernels(): boolean {
  return !plainOnly && tf.getBackend() === "cpu";
}

/** Runs `body` with every layer following its plain definition. */
export function plainly<T>(body: () => T): T {
  const before = plainOnly;
  plainOnly = true;
  try {
    return body();
  } finally {
    plainOnly = before;
  }
}

/** Registers a layer with TensorFlow.js as one op with a gradient, and returns the op. */
export function fused<Inputs extends Record<string, tf.Tensor | undefined>, Settings = void>(
  name: string,
  { integers = [], plain, kernel }: Definitions<Inputs, Settings>,
): (inputs: Inputs, settings: Settings) => tf.Tensor {
  const kernelName = `Rowbeat${name}`;
  // The same object reaches the kernel and its gradient, and carries the one's work to the other.
  type Call = { settings: Settings; backward?: (dy: tf.Tensor) => object };

  tf.registerKernel({
    kernelName,
    backendName: "cpu",
    kernelFunc({ inputs, attrs }) {
      const call = attrs as unknown as Call;
      const space = new Workspace();
      try {
        const pass = kernel(space, inputs as unknown as Inputs, call.settings);
        const result = space.result(pass.output, pass);
        call.backward = (dy) => pass.gradient(space.read(dy, pass.layout));
        if (space.differentiating) space.closeWith(result);
        else space.close();
        return result;
      } catch (error) {
        space.close();
        throw error;
      }
    },
  });
  tf.registerGradient({
    kernelName,
    outputsToSave: [true],
    gradFunc: (dy, _saved, attrs) =>
      (attrs as unknown as Call).backward!(dy as tf.Tensor) as Record<string, () => tf.Tensor>,
  });

  const dtypeOf = (key: string): tf.DataType => integers.includes(key) ? "int32" : "float32";
  const run = (given: tf.NamedTensorMap, settings: Settings): tf.Tensor =>
    tf.engine().runKernel(kernelName, given, { settings } as unknown as tf.NamedAttrMap);

  return (inputs, settings) => {
    const given: tf.NamedTensorMap = {};
    const miscast: string[] = [];
    for (const key in inputs) {
      const input = inputs[key];
      if (!input) continue;
      given[key] = input;
      if (input.dtype !== dtypeOf(key)) miscast.push(key);
    }
    // A kernel alone leaves nothing to tidy.
    if (usesKernels() && miscast.length === 0) return run(given, settings);
    return tf.tidy(() => {
      // Kernels read bits, and would take an integer's for a float's.
      for (const key of miscast) given[key] = tf.cast(given[key], dtypeOf(key));
      return usesKernels() ? run(given, settings) : plain(given as Inputs, settings);
    });
  };
}
