// @ts-nocheck: tests are not held to types
import assert from "node:assert/strict";
import { dense, networkScope, tf } from "../../lib/mod.ts";

Deno.test("a layer's refusal gives its name, or says that it has none", () => {
  const top = networkScope(new Map(), { seed: 0 });
  const run = (scope, units) => () => dense(scope, tf.ones([5, 3]), { units });
  assert.throws(run(top.at("out"), 0), /Cannot run the layer "out": its units/);
  run(top, 2)();
  assert.throws(
    run(top, 7),
    /Cannot run a layer that has no name from scope.at\(name\): its weight/,
  );
});
