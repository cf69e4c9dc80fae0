// Cases that the stock WebGPU kernels get wrong or cannot run.
import * as tf from "@tensorflow/tfjs";
import "@tensorflow/tfjs-backend-webgpu";
import type { WebGPUProgram } from "@tensorflow/tfjs-backend-webgpu";

type Call = Parameters<tf.KernelFunc>[0];
type Stock = (changes?: Partial<Call>) => tf.TensorInfo;

function mend(kernelName: string, kernel: (call: Call, stock: Stock) => tf.TensorInfo): void {
  const stock = tf.getKernel(kernelName, "webgpu");
  tf.unregisterKernel(kernelName, "webgpu");
  tf.registerKernel({
    ...stock,
    kernelFunc: (call) =>
      kernel(call, (changes) => stock.kernelFunc({ ...call, ...changes }) as tf.TensorInfo),
  });
}

/** A shader may bind eight buffers, of which one is its output. */
const MOST_INPUTS = 7;

// The stock kernel binds all of its inputs at once, and a loss has one for each response.
mend(tf.AddN, ({ inputs, backend }, stock) => {
  const rest = [...inputs as unknown as tf.TensorInfo[]];
  const add = (terms: tf.TensorInfo[]): tf.TensorInfo => stock({ inputs: terms as never });
  let sum = add(rest.splice(0, MOST_INPUTS));
  while (rest.length > 0) {
    const before = sum;
    sum = add([before, ...rest.splice(0, MOST_INPUTS - 1)]);
    (backend as tf.KernelBackend).disposeData(before.dataId);
  }
  return sum;
});

// A buffer cannot be empty, but a row can have no features. A sum of no terms is zero.
mend(tf.BatchMatMul, ({ inputs, attrs, backend }, stock) => {
  const { a, b } = inputs as Record<string, tf.TensorInfo>;
  const { transposeA, transposeB } = attrs as unknown as tf.BatchMatMulAttrs;
  if (a.shape.at(transposeA ? -2 : -1) !== 0) return stock();
  const shape = [
    ...tf.backend_util.assertAndGetBroadcastShape(a.shape.slice(0, -2), b.shape.slice(0, -2)),
    a.shape.at(transposeA ? -1 : -2)!,
    b.shape.at(transposeB ? -2 : -1)!,
  ];
  const fill = tf.getKernel(tf.Fill, "webgpu").kernelFunc;
  return fill({
    inputs: {},
    attrs: { shape, value: 0, dtype: "float32" },
    backend,
  }) as tf.TensorInfo;
});

/**
 * Mends a shader, for kernels that others call directly. The stock transpose does not compile for
 * integers or booleans, and every reduction along an axis other than the last starts with it.
 */
export function mendShader(program: WebGPUProgram): void {
  if (!program.shaderKey.startsWith("transpose_")) return;
  const code = program.getUserCode.bind(program);
  program.getUserCode = () => code().replace(/\bA\[[^\]]*\]/, "f32($&)");
}
