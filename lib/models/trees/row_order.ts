import { type Matrix, mix } from "../../base/mod.ts";
import { ascendingOrder } from "../../stats/mod.ts";

/**
 * An order of the rows that follows from their contents, wherever rows and columns were placed.
 * A column's hash is a sum over its cells and their rows' hashes, and a row's is a sum over its cells
 * and their columns' hashes. They are refined in turn until that tells no more columns apart. Rows
 * then tie only if they differ in columns that the data cannot tell from each other.
 */
export function rowOrder({ rows, columns, data }: Matrix, labels: ArrayLike<number>): Int32Array {
  const cells = new Int32Array(data.buffer, data.byteOffset, data.length);
  const rowKeys = Int32Array.from(labels);
  const columnKeys = new Int32Array(columns);
  // Twenty more bits for each row, as among many rows some share 32.
  const places = new Float64Array(rows);
  for (let known = 0; known < columns;) {
    for (let r = 0, at = 0; r < rows; r++) {
      for (let c = 0; c < columns; c++) columnKeys[c] += mix(rowKeys[r], cells[at++]);
    }
    for (let r = 0, at = 0; r < rows; r++) {
      let [sum, low] = [rowKeys[r], 0];
      for (let c = 0; c < columns; c++) {
        const hash = mix(columnKeys[c], cells[at++]) | 0;
        sum = sum + hash | 0;
        low ^= hash;
      }
      rowKeys[r] = sum;
      places[r] = sum * 2 ** 20 + (low >>> 12);
    }
    const distinct = new Set(columnKeys).size;
    if (distinct <= known) break;
    known = distinct;
  }
  return ascendingOrder(places);
}
