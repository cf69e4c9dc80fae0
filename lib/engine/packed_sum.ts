import * as tf from "@tensorflow/tfjs";
import { storageOf } from "./backend.ts";
import { usesKernels } from "./fused.ts";
import { split } from "./split.ts";
import { Workspace } from "./workspace.ts";

/** The sum of two gradients of one shape. If both lie without their padding, so does the sum. */
export function packedSum(a: tf.Tensor, b: tf.Tensor): tf.Tensor {
  const layout = usesKernels() ? storageOf(a).packed?.layout : undefined;
  if (!layout?.rows || storageOf(b).packed?.layout !== layout) return tf.add(a, b);
  const space = new Workspace();
  const size = layout.rows * a.size / (layout.batch * layout.steps);
  const [sum, left, right] = [space.floats(size), space.read(a, layout), space.read(b, layout)];
  split("addEach", {
    count: size,
    cost: 8 * size,
    slice: (first, count) => [sum + 4 * first, left + 4 * first, right + 4 * first, count],
  });
  const tensor = space.tensor(sum, a.shape, layout);
  space.close();
  return tensor;
}
