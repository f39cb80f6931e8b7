/** Foreword writes no deltas, but `git gc` does. One is two sizes, and then orders to insert bytes or to copy them. */
export function applyDelta(base: Uint8Array, delta: Buffer): Buffer {
  let at = 0
  const next = (): number => delta.readUInt8(at++)
  /** Only the bytes whose bit is set are stored. */
  function numberOf(bits: number): number {
    let value = 0
    for (let byte = 0; byte < 4; byte++) if (bits & (1 << byte)) value += next() * 256 ** byte
    return value
  }
  for (let sizes = 0; sizes < 2;) if (next() < 0x80) sizes++
  const parts: Uint8Array[] = []
  while (at < delta.length) {
    const order = next()
    if (order < 0x80) {
      parts.push(delta.subarray(at, at + order))
      at += order
    } else {
      const from = numberOf(order & 0x0f)
      const length = numberOf((order >> 4) & 0x07) || 0x10000
      parts.push(base.subarray(from, from + length))
    }
  }
  return Buffer.concat(parts)
}
