// Hashes stand in for random draws wherever the outcome must follow from a thing's own contents,
// and not from where it sits in a file or which other things are there.

const bits = new DataView(new ArrayBuffer(8));

/** Folds a 32-bit word into a hash. Every bit of either input reaches every bit of the result. */
export function mix(hash: number, word: number): number {
  let x = (Math.imul(hash, 0x9e3779b1) + word + 0x7f4a7c15) | 0;
  x = Math.imul(x ^ (x >>> 16), 0x85ebca6b);
  x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35);
  return (x ^ (x >>> 16)) >>> 0;
}

/** Folds any number into a hash. Both zeros hash alike, and so do all NaNs. */
export function mixNumber(hash: number, value: number): number {
  if (Number.isNaN(value)) return mix(hash, -1);
  bits.setFloat64(0, value + 0);
  return mix(mix(hash, bits.getInt32(0)), bits.getInt32(4));
}

/** Folds text into a hash. */
export function mixText(hash: number, text: string): number {
  let result = mix(hash, text.length);
  for (let i = 0; i < text.length; i++) result = mix(result, text.charCodeAt(i));
  return result;
}
