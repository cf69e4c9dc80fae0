/** The address of this thread's own working room. Each thread has its own copy of a global. */
export let scratch: usize = 0;

export function setScratch(address: usize): void {
  scratch = address;
}

/** Where the kernels' own tables end, and the heap may start. */
export function heapStart(): usize {
  return (__heap_base + 63) & ~63;
}
