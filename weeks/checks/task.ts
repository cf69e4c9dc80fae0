import { tf } from "rowbeat";

/** One exercise. `Student` is the type of the finished starter. */
export interface Task<Student = Record<string, unknown>> {
  /** The export that the student writes, which is also its heading in hints.md. */
  name: string;
  title: string;
  /** Throws an error that explains what is wrong. `url` names the student's module for workers. */
  check(student: Student, context: { url: string }): void | Promise<void>;
}

/** Fails the check, with an explanation, unless the condition holds. */
export function expect(condition: unknown, message: string): asserts condition {
  if (!condition) throw new Error(message);
}

/** Whether two lists of numbers differ by more than rounding. NaN differs from everything. */
export function differs(a: ArrayLike<number>, b: ArrayLike<number>, tolerance = 1e-5): boolean {
  return a.length !== b.length ||
    Array.from(a).some((value, i) => !(Math.abs(value - b[i]) <= tolerance));
}

/** Fails the check unless `value`, which the message calls `what`, is a tensor of this shape. */
export function expectShape(value: unknown, wanted: number[], what = "the result"): void {
  expect(value instanceof tf.Tensor, `${what} must be a tensor, and is ${typeof value}`);
  expect(
    tf.util.arraysEqual(value.shape, wanted),
    `${what} must have shape [${wanted.join(", ")}], and has [${value.shape.join(", ")}]`,
  );
}
