// A saved fit is a signature, a format version, a checksum and then MessagePack. See docs/outputs.md.
import { decode, encode, ExtensionCodec } from "@msgpack/msgpack";
import { Buffer } from "node:buffer";
import { crc32 } from "node:zlib";
import { holding, InputError, isReference, referencesIn } from "../base/mod.ts";

/** A user's encoders and head: the URL of the module that exports them, or each by its name. */
export type CustomCode = string | Record<string, object>;

/** The version of saved fits that this release writes. */
export const FIT_VERSION = 3;

const SIGNATURE = Buffer.from("rowbeat fit\n");
const [VERSION_AT, CHECKSUM_AT, BODY_AT] = [0, 4, 8].map((offset) => SIGNATURE.length + offset);

/** A kind's place here is its MessagePack extension type, so add new ones at the end. */
const ARRAYS = [Float32Array, Float64Array, Int32Array, Uint32Array];
const extensionCodec = new ExtensionCodec();
ARRAYS.forEach((kind, type) =>
  extensionCodec.register({
    type,
    encode: (value) =>
      value instanceof kind
        ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength)
        : null,
    // The copy is aligned, which the bytes in the file are not.
    decode: (bytes) => new kind(new Uint8Array(bytes).buffer),
  })
);

/** It starts from the version, so that a changed version shows too. */
function checksum(body: Uint8Array, version: number): number {
  return crc32(body, version - 1);
}

/** Plain data as the bytes of a saved fit. Of a user's own code only the name is kept. */
export function encodeSaved(saved: object): Uint8Array {
  expectDistinctNames(saved);
  const body = encode(withCode(saved, ""), { extensionCodec, ignoreUndefined: true });
  const bytes = Buffer.concat([SIGNATURE, Buffer.alloc(BODY_AT - VERSION_AT), body]);
  bytes.writeUInt32LE(FIT_VERSION, VERSION_AT);
  bytes.writeUInt32LE(checksum(body, FIT_VERSION), CHECKSUM_AT);
  return bytes;
}

/** Only its name finds a function again, so two under one name would load as the same. */
function expectDistinctNames(saved: object): void {
  for (const [name, namesakes] of Map.groupBy(referencesIn(saved), (code) => code.export)) {
    const sources = new Set(namesakes.map(({ module }) => module));
    if (sources.size === 1 || !namesakes.some(({ held }) => held)) continue;
    throw new InputError(
      `Cannot save the fit: it keeps only the names of your functions, and ${sources.size} are ` +
        `called "${name}". Give each model a name of its own`,
    );
  }
}

/** The data in a saved fit, which refusals call `name`. Its own code is looked for in `code`. */
export function decodeSaved(
  contents: Uint8Array,
  { name, code }: { name: string; code: CustomCode },
): unknown {
  const refusal = (reason: string): InputError => new InputError(`Cannot load ${name}: ${reason}`);
  const bytes = Buffer.from(contents);
  const opening = bytes.subarray(0, SIGNATURE.length);
  if (!opening.equals(SIGNATURE.subarray(0, opening.length))) {
    throw refusal("it is not a saved fit. Give a file that `fit --save` wrote");
  }
  const damaged = refusal("it is cut short or damaged. Copy it again, or fit again");
  if (bytes.length < BODY_AT) throw damaged;
  const version = bytes.readUInt32LE(VERSION_AT);
  if (version > FIT_VERSION) {
    throw refusal(`its format, ${version}, is newer than this Rowbeat. Upgrade`);
  }
  const body = bytes.subarray(BODY_AT);
  if (version === 0 || checksum(body, version) !== bytes.readUInt32LE(CHECKSUM_AT)) throw damaged;
  try {
    return withCode(decode(body, { extensionCodec }), code);
  } catch {
    throw damaged;
  }
}

/** A copy whose code references all point into `code`, so that a file never chooses what is run. */
function withCode(value: unknown, code: CustomCode): unknown {
  if (Array.isArray(value)) return value.map((item) => withCode(item, code));
  if (!isRecord(value)) return value;
  const module = typeof code === "string" ? code : "";
  if (isReference(value)) {
    const name = value.export;
    const given = typeof code !== "string" && Object.hasOwn(code, name);
    return given ? holding(Object(code[name]), name) : { module, export: name };
  }
  return Object.fromEntries(
    Object.entries(value).map((
      [key, item],
    ) => [key, key === "module" && !isRecord(item) ? module : withCode(item, code)]),
  );
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return value instanceof Object && Object.getPrototypeOf(value) === Object.prototype;
}
