import * as tf from "@tensorflow/tfjs";
import type { Block } from "./allocator.ts";
import { type Form, layoutOf, resultOf, storageOf, tensorOf } from "./backend.ts";
import { allocate, floatsAt, hold, integersAt, kernels, release } from "./heap.ts";
import type { Layout } from "./layout.ts";

/** The blocks that one use of a kernel reads and writes. Methods take and return addresses. */
export class Workspace {
  /** Whether a gradient may follow, so that a kernel must keep what it will need. */
  readonly differentiating: boolean = tf.engine().isTapeOn();
  #blocks: Block[] = [];

  /** The layout that a mask describes. */
  layout(mask: tf.TensorInfo): Layout {
    const layout = layoutOf(mask);
    this.#blocks.push(hold(layout.block));
    return layout;
  }

  /** A tensor's data: all of it, or with a layout the rows at its real positions. */
  read(tensor: tf.TensorInfo, layout?: Layout): number {
    const storage = storageOf(tensor);
    if (!layout) return this.#keep(hold(storage.whole()));
    if (storage.packed?.layout === layout) return this.#keep(hold(storage.packed.block));
    const width = storage.size / (layout.batch * layout.steps) || 0;
    const rows = this.floats(layout.rows * width);
    kernels.copyRows(rows, 0, storage.whole().address, layout.positions, layout.rows, width);
    return rows;
  }

  /** Room for `count` floats or integers, not cleared. */
  floats(count: number): number {
    return this.#keep(allocate(count));
  }

  /** `count` zeros. */
  zeros(count: number): number {
    const address = this.floats(count);
    // Filling a view of shared memory goes a number at a time.
    kernels.clearDoubles(address, Math.ceil(count / 2));
    return address;
  }

  /** A copy of `count` floats. */
  copy(from: number, count: number): number {
    const address = this.floats(count);
    floatsAt(address, count).set(floatsAt(from, count));
    return address;
  }

  /** Room for `count` integers, with a view to fill. */
  list(count: number): { address: number; view: Int32Array } {
    const address = this.floats(count);
    return { address, view: integersAt(address, count) };
  }

  /** A `[rows, columns]` matrix as `[columns, rows]`. */
  transposed(from: number, rows: number, columns: number): number {
    const address = this.floats(rows * columns);
    kernels.transpose(address, rows, from, columns, rows, columns);
    return address;
  }

  /** One of this workspace's blocks as the result of a kernel. */
  result(address: number, form: Form): tf.TensorInfo {
    return resultOf(this.#find(address), form);
  }

  /** One of this workspace's blocks as a tensor. */
  tensor(address: number, shape: number[], layout?: Layout): tf.Tensor {
    return tensorOf(this.#find(address), { shape, layout });
  }

  /** Lets go of every block. Results and tensors keep their own. */
  close(): void {
    this.#blocks.forEach(release);
    this.#blocks = [];
  }

  #keep(block: Block): number {
    this.#blocks.push(block);
    return block.address;
  }

  #find(address: number): Block {
    return this.#blocks.find((block) => block.address === address)!;
  }
}
