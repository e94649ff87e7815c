/** @param {number[]} bytes */
function digest(bytes) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of bytes) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return fourBytes(Number(BigInt.asUintN(32, hash)));
}

/** @type {(number: number) => number[]} */
const fourBytes = (number) => [24, 16, 8, 0].map((shift) => (number >>> shift) & 255);
/** @type {(number: number) => number[]} */
const varint = (number) =>
  number < 128 ? [number] : [(number & 127) | 128, ...varint(number >>> 7)];
/** @type {(words: string) => number[]} */
const text = (words) => [...varint(Buffer.byteLength(words)), ...Buffer.from(words)];

/**
 * A code of sums, written from the format in docs/data-formats.md and not by the app.
 * @param {{ id: number, label: string, counts: number[], first?: number, game?: string }} plays
 */
export function code({ id, label, counts, first = 3, game = "three-dice" }) {
  const run = [0, 0, 0, ...text(String(first)), counts.length, ...counts.flatMap(varint)];
  const about = [...digest([...Buffer.from(game)]), ...fourBytes(id), ...text(label)];
  const bytes = [1, ...about, ...text("sum"), 1, ...run];
  const hex = Buffer.from([...bytes, ...digest(bytes)]).toString("hex");
  return `CL1-${BigInt(`0x${hex}`).toString(36).toUpperCase()}`;
}
