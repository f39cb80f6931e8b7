import { createHash } from 'node:crypto'
import crc32 from 'crc-32'
import { breathe } from '../breathe'
import { deflated, type GitObject } from './object'
import { ID_BYTES, IDS_AT, INDEX_HEADER, TOTALS_AT, TYPES } from './pack'

// A pack is made in memory, and rewritten whole when a file in it is forgotten.
export const FULL_PACK = { objects: 20_000, bytes: 2 ** 24 }
const HEADER_BYTES = 12

export interface PackFiles {
  name: string
  pack: Buffer
  index: Buffer
}

/** Gathers objects into a pack and its index, both of git's version 2. */
export class NewPack {
  private readonly entries = new Map<string, { offset: number; bytes: Buffer }>()
  private bytes = HEADER_BYTES

  get count(): number {
    return this.entries.size
  }

  get isFull(): boolean {
    return this.count >= FULL_PACK.objects || this.bytes >= FULL_PACK.bytes
  }

  async add(id: string, object: GitObject): Promise<void> {
    if (this.entries.has(id)) return
    const bytes = Buffer.concat([entryHeader(object), object.deflated ?? (await deflated(object.body))])
    this.entries.set(id, { offset: this.bytes, bytes })
    this.bytes += bytes.length
    await breathe()
  }

  async finish(): Promise<PackFiles> {
    const { count } = this
    const pack = Buffer.alloc(this.bytes + ID_BYTES)
    pack.write('PACK')
    pack.writeUInt32BE(2, 4)
    pack.writeUInt32BE(count, 8)

    const [checksumsAt, offsetsAt] = [IDS_AT + count * ID_BYTES, IDS_AT + count * (ID_BYTES + 4)]
    const index = Buffer.alloc(offsetsAt + count * 4 + 2 * ID_BYTES)
    INDEX_HEADER.copy(index)
    const byFirstByte = Array.from({ length: 256 }, (): [string, { offset: number; bytes: Buffer }][] => [])
    for (const entry of this.entries) byFirstByte[parseInt(entry[0].slice(0, 2), 16)]?.push(entry)
    let place = 0
    for (const [first, entries] of byFirstByte.entries()) {
      for (const [id, { offset, bytes }] of entries.sort(([a], [b]) => (a < b ? -1 : 1))) {
        bytes.copy(pack, offset)
        index.write(id, IDS_AT + place * ID_BYTES, 'hex')
        index.writeInt32BE(crc32.buf(bytes), checksumsAt + place * 4)
        index.writeUInt32BE(offset, offsetsAt + place * 4)
        place++
      }
      index.writeUInt32BE(place, TOTALS_AT + first * 4)
      await breathe()
    }

    const checksum = await seal(pack)
    checksum.copy(index, index.length - 2 * ID_BYTES)
    await seal(index)
    return { name: `pack-${checksum.toString('hex')}`, pack, index }
  }
}

/** The type and the size's low four bits, and then seven bits to a byte. A high bit says that more follows. */
function entryHeader({ type, body }: GitObject): Buffer {
  const bytes = [(TYPES.indexOf(type) << 4) | (body.length & 0x0f)]
  for (let rest = body.length >>> 4; rest > 0; rest >>>= 7) bytes.push(rest & 0x7f)
  return Buffer.from(bytes.map((byte, at) => (at < bytes.length - 1 ? byte | 0x80 : byte)))
}

/** Ends a file with the hash of the rest. */
async function seal(file: Buffer): Promise<Buffer> {
  const [hash, content] = [createHash('sha1'), file.subarray(0, -ID_BYTES)]
  for (let at = 0; at < content.length; at += 2 ** 20) {
    hash.update(content.subarray(at, at + 2 ** 20))
    await breathe()
  }
  const checksum = hash.digest()
  checksum.copy(file, content.length)
  return checksum
}
