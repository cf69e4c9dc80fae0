// The kernels' memory. It is shared memory because then growing it leaves existing views valid.
import { InputError } from "../base/mod.ts";
import type { Kernels } from "./signatures.ts";

const PAGE = 65_536;
const MAX_PAGES = 65_536;
/** Floats past the end of every block, which lets kernels work in whole vectors. */
const SLACK = 16;
/** Bytes of working room for each thread: enough for assembly/panels.ts and winograd.ts at once. */
const SCRATCH = 2 ** 21;

/** The heap, which all threads share. */
export const memory: WebAssembly.Memory = new WebAssembly.Memory({
  initial: 16,
  maximum: MAX_PAGES,
  shared: true,
});
const binary = await fetch(new URL("./kernels.wasm", import.meta.url));
/** The compiled kernels, of which each thread has an instance. */
export const module: WebAssembly.Module = await WebAssembly.compile(await binary.arrayBuffer());
const instance = await WebAssembly.instantiate(module, { env: { memory } });

/** The SIMD kernels. They take addresses of blocks; address 0 stands for an absent argument. */
export const kernels = instance.exports as unknown as Kernels;

/** Flags of `kernels.matmul`, as in assembly/matmul.ts. */
export const ACCUMULATE = 1, RELU = 2;

/** A stretch of the heap, which is reused once its last holder lets go. */
export interface Block {
  address: number;
  bytes: number;
  holders: number;
}

const unused = new Map<number, Block[]>();
let buffer = memory.buffer;
let top = kernels.heapStart();
kernels.setScratch(newScratch());

/** The address of working room for one thread, which keeps it for good. */
export function newScratch(): number {
  return claim(SCRATCH);
}

/** The size of the memory, in pages. */
export function heapPages(): number {
  return buffer.byteLength / PAGE;
}

/** A block of `count` floats or integers with one holder. Its contents are left as they were. */
export function allocate(count: number): Block {
  // Four sizes to each doubling: batches that differ a little in length then reuse blocks.
  const grain = Math.max(16, 2 ** (29 - Math.clz32(count + SLACK)));
  const bytes = Math.ceil((count + SLACK) / grain) * grain * 4;
  const block = unused.get(bytes)?.pop() ?? { address: claim(bytes), bytes, holders: 0 };
  return hold(block);
}

function claim(bytes: number): number {
  if (top + bytes > MAX_PAGES * PAGE) {
    throw new InputError(
      "Cannot run the network: one batch needs more than the 4 GB that the kernels can address. " +
        "Give a smaller --batch-size, or a coarser grain",
    );
  }
  const missing = Math.ceil((top + bytes - buffer.byteLength) / PAGE);
  if (missing > 0) {
    memory.grow(missing);
    buffer = memory.buffer;
  }
  top += bytes;
  return top - bytes;
}

/** Adds a holder. */
export function hold(block: Block): Block {
  block.holders++;
  return block;
}

/** Takes a holder away. */
export function release(block: Block): void {
  if (--block.holders > 0) return;
  const alike = unused.get(block.bytes);
  if (alike) alike.push(block);
  else unused.set(block.bytes, [block]);
}

/** A view of floats in the heap. */
export function floatsAt(address: number, count: number): Float32Array {
  return new Float32Array(buffer, address, count);
}

/** A view of integers in the heap. */
export function integersAt(address: number, count: number): Int32Array {
  return new Int32Array(buffer, address, count);
}

/** The bytes that blocks have ever taken up, in use or waiting to be reused. */
export function heapBytes(): number {
  return top;
}
