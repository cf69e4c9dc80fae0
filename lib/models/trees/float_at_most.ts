const float = new Float32Array(1);
const floatBits = new Int32Array(float.buffer);

/** The greatest 32-bit float that is not above an edge: it parts such floats as the edge does. */
export function floatAtMost(edge: number): number {
  float[0] = edge;
  if (float[0] > edge) floatBits[0] += edge > 0 ? -1 : 1;
  return float[0];
}

/** The bits of that float, for a table of whole numbers. */
export function bitsAtMost(edge: number): number {
  float[0] = floatAtMost(edge);
  return floatBits[0];
}
