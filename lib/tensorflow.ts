// Exporting the namespace itself would copy TensorFlow.js's whole reference into ours.
import { tf as tensorflow } from "./engine/mod.ts";

/**
 * TensorFlow.js, running on Rowbeat's kernels. Every op is here; see js.tensorflow.org/api.
 *
 * @example
 * ```ts
 * import { tf } from "rowbeat";
 *
 * const x: tf.Tensor = tf.tensor([-1, 2]);
 * console.log(tf.relu(x).arraySync());
 * ```
 */
export const tf: typeof tensorflow = tensorflow;

/** The types of TensorFlow.js that an encoder or a head needs. */
export declare namespace tf {
  /** An array of any rank. */
  export type Tensor = tensorflow.Tensor;
  /** One number. */
  export type Scalar = tensorflow.Scalar;
  /** A tensor of rank 1. */
  export type Tensor1D = tensorflow.Tensor1D;
  /** A tensor of rank 2. */
  export type Tensor2D = tensorflow.Tensor2D;
  /** A tensor of rank 3. */
  export type Tensor3D = tensorflow.Tensor3D;
  /** A tensor of rank 4. */
  export type Tensor4D = tensorflow.Tensor4D;
  /** A tensor that training changes. */
  export type Variable = tensorflow.Variable;
}
