// Heads of one response each, side by side on one output.
import { joinColumns, type Matrix, placeColumns } from "../../base/mod.ts";
import { tf } from "../../engine/mod.ts";
import { mean } from "../../stats/mod.ts";
import type { Learning } from "./head.ts";

/** Head `r` learns column `r` of the labels, and the loss is the mean of theirs. */
export function joined(heads: Learning[]): Learning<unknown[]> {
  /** Each head with its state and its columns of the logits. */
  function partsOf(states: unknown[]): (Span & { head: Learning; state: unknown })[] {
    let end = 0;
    return heads.map((head, r) => {
      const width = head.width(states[r]);
      end += width;
      return { head, state: states[r], first: end - width, width };
    });
  }
  const outputsOf = (states: unknown[]): number =>
    partsOf(states).reduce((sum, { width }) => sum + width, 0);
  const labelsOf = (labels: Matrix, r: number): Matrix => columnsOf(labels, { first: r, width: 1 });

  return {
    learn: ({ examples, ...training }, options) =>
      heads.map((head, r) =>
        head.learn({
          ...training,
          examples: { ...examples, labels: labelsOf(examples.labels, r) },
        }, options)
      ),

    width: outputsOf,

    loss(logits, labels, states) {
      const parts = partsOf(states);
      const pieces = tf.split(logits, parts.map(({ width }) => width), 1);
      const losses = parts.map(({ head, state }, r) =>
        head.loss(pieces[r], labelsOf(labels, r), state)
      );
      return tf.div(tf.addN(losses), heads.length);
    },

    objective(labels, states) {
      const [rows, columns] = [labels.rows, outputsOf(states)];
      const parts = partsOf(states).map(({ head, state, first, width }, r) => ({
        ...head.objective(labelsOf(labels, r), state),
        first,
        own: (data: Float32Array) => columnsOf({ rows, columns, data }, { first, width }).data,
      }));
      return {
        outputs: columns,
        start: parts.flatMap(({ start }) => start),
        derivatives(raw, ...wholes) {
          for (const { derivatives, own, first, outputs } of parts) {
            const filled = wholes.map(own);
            derivatives(own(raw), filled[0], filled[1]);
            filled.forEach((data, i) =>
              placeColumns({ rows, columns: outputs, data }, { into: wholes[i], first })
            );
          }
        },
        loss: (raw) => mean(parts.map(({ loss, own }) => loss(own(raw)))),
      };
    },

    link(logits, states) {
      const parts = partsOf(states).map((part) =>
        part.head.link(columnsOf(logits, part), part.state)
      );
      return joinColumns(parts);
    },
  };
}

type Span = Record<"first" | "width", number>;

function columnsOf({ rows, columns, data }: Matrix, { first, width }: Span): Matrix {
  const taken = new Float32Array(rows * width);
  for (let row = 0; row < rows; row++) {
    for (let k = 0; k < width; k++) taken[row * width + k] = data[row * columns + first + k];
  }
  return { rows, columns: width, data: taken };
}
