import { createHash } from 'node:crypto'
import { promisify } from 'node:util'
import { constants, deflate, deflateSync, inflateSync } from 'node:zlib'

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
  if (bytes.length > MAX_SYNC_BYTES) return promisify(deflate)(bytes)
  // Most of the time for a small object goes into making room, so it gets no more than it can use.
  const windowBits = Math.max(9, Math.min(15, Math.ceil(Math.log2(bytes.length + 262))))
  return deflateSync(bytes, { windowBits, memLevel: windowBits - 7, chunkSize: bytes.length + constants.Z_MIN_CHUNK })
}

export function toLoose(object: GitObject): Promise<Buffer> {
  return deflated(Buffer.concat([Buffer.from(headerOf(object)), object.body]))
}

export function fromLoose(file: Buffer): GitObject {
  const whole = inflateSync(file)
  return { type: whole.toString('latin1', 0, whole.indexOf(' ')), body: whole.subarray(whole.indexOf(0) + 1) }
}
