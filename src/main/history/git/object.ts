import { createHash } from 'node:crypto'
import { promisify } from 'node:util'
import { constants, deflate, deflateSync, inflateSync } from 'node:zlib'

// Starting zlib costs more than all else that is done for a tree or a commit, and would save few bytes.
const MAX_STORED_BYTES = 768
const MAX_SYNC_BYTES = 2 ** 17

export interface GitObject {
  type: string
  body: Uint8Array
  /** The body as a pack held it, which another pack can take as it is. */
  deflated?: Uint8Array
}

const headerOf = ({ type, body }: GitObject): string => `${type} ${body.length}\0`

export function idOf(object: GitObject): string {
  return createHash('sha1').update(headerOf(object)).update(object.body).digest('hex')
}

export async function deflated(bytes: Uint8Array): Promise<Buffer> {
  if (bytes.length <= MAX_STORED_BYTES) return stored(bytes)
  if (bytes.length > MAX_SYNC_BYTES) return promisify(deflate)(bytes)
  // Most of the time for a small object goes into making room, so it gets no more than it can use.
  const windowBits = Math.max(9, Math.min(15, Math.ceil(Math.log2(bytes.length + 262))))
  return deflateSync(bytes, { windowBits, memLevel: windowBits - 7, chunkSize: bytes.length + constants.Z_MIN_CHUNK })
}

/** A zlib stream of one block that is not compressed: a header, the length and its complement, and an Adler-32 sum. */
function stored(bytes: Uint8Array): Buffer {
  const stream = Buffer.allocUnsafe(bytes.length + 11)
  stream.set([0x78, 0x01, 0x01])
  stream.writeUInt16LE(bytes.length, 3)
  stream.writeUInt16LE(bytes.length ^ 0xffff, 5)
  stream.set(bytes, 7)
  let [sum, sumOfSums] = [1, 0]
  for (let at = 0; at < bytes.length; at++) {
    sum += bytes[at] ?? 0
    sumOfSums += sum
  }
  stream.writeUInt16BE(sumOfSums % 65_521, bytes.length + 7)
  stream.writeUInt16BE(sum % 65_521, bytes.length + 9)
  return stream
}

export function toLoose(object: GitObject): Promise<Buffer> {
  return deflated(Buffer.concat([Buffer.from(headerOf(object)), object.body]))
}

export function fromLoose(file: Buffer): GitObject {
  const whole = inflateSync(file)
  return { type: whole.toString('latin1', 0, whole.indexOf(' ')), body: whole.subarray(whole.indexOf(0) + 1) }
}
