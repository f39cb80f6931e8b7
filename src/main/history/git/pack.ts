// Reads one object of a pack. Not isomorphic-git, which loads and hashes the whole pack for that.
import { closeSync, existsSync, fstatSync, openSync, readFileSync, readSync } from 'node:fs'
import { constants, inflateSync } from 'node:zlib'
import { ifSound } from './damage'
import { applyDelta } from './delta'
import type { GitObject } from './object'

/** By their number in a pack. */
export const TYPES = ['', 'commit', 'tree', 'blob', 'tag']
const [DELTA_BY_OFFSET, DELTA_BY_ID] = [6, 7]

// An index is a header, 256 running totals by first byte, and then all ids, all checksums and all offsets.
export const INDEX_HEADER = Buffer.from('ff744f6300000002', 'hex')
export const TOTALS_AT = INDEX_HEADER.length
export const IDS_AT = TOTALS_AT + 256 * 4
export const ID_BYTES = 20

export class Pack {
  /** Of its objects. It is 0 if the index is damaged. */
  readonly count: number
  private readonly index: Buffer

  /** `stem` is the path of its files, less the ending. */
  constructor(readonly stem: string) {
    this.index = ifSound(() => readFileSync(`${stem}.idx`)) ?? Buffer.alloc(0)
    const count = this.index.length < IDS_AT ? 0 : this.index.readUInt32BE(IDS_AT - 4)
    this.count = this.index.length < IDS_AT + count * (ID_BYTES + 8) ? 0 : count
  }

  ids(): string[] {
    return Array.from({ length: this.count }, (_, place) => this.idAt(place))
  }

  /** Another process may have removed the pack since its index was read. */
  has(id: string): boolean {
    return this.offsetOf(id) !== undefined && existsSync(`${this.stem}.pack`)
  }

  /** Throws if the pack is gone or damaged. */
  read(id: string): GitObject | undefined {
    const offset = this.offsetOf(id)
    if (offset === undefined) return undefined
    const file = openSync(`${this.stem}.pack`, 'r')
    try {
      return this.readAt(file, offset)
    } finally {
      closeSync(file)
    }
  }

  private idAt(place: number): string {
    return this.index.toString('hex', IDS_AT + place * ID_BYTES, IDS_AT + (place + 1) * ID_BYTES)
  }

  private offsetOf(id: string): number | undefined {
    const start = parseInt(id.slice(0, 8), 16)
    const startAt = (place: number): number => this.index.readUInt32BE(IDS_AT + place * ID_BYTES)
    let [low, high] = [0, this.count]
    while (low < high) {
      const middle = (low + high) >> 1
      if (startAt(middle) < start) low = middle + 1
      else high = middle
    }
    const offsetsAt = IDS_AT + this.count * (ID_BYTES + 4)
    for (let place = low; place < this.count && startAt(place) === start; place++) {
      if (this.idAt(place) !== id) continue
      const offset = this.index.readUInt32BE(offsetsAt + place * 4)
      // Those past 2 GiB are in a table of their own.
      if (offset < 2 ** 31) return offset
      return Number(this.index.readBigUInt64BE(offsetsAt + this.count * 4 + (offset - 2 ** 31) * 8))
    }
    return undefined
  }

  private readAt(file: number, offset: number): GitObject {
    const header = bytesAt(file, offset, 32)
    let at = 0
    let byte = header.readUInt8(at++)
    const kind = (byte >> 4) & 0x07
    let size = byte & 0x0f
    for (let unit = 16; byte & 0x80; unit *= 128) {
      byte = header.readUInt8(at++)
      size += (byte & 0x7f) * unit
    }

    let base: GitObject | undefined
    if (kind === DELTA_BY_ID) {
      base = this.read(header.toString('hex', at, at + ID_BYTES))
      at += ID_BYTES
    } else if (kind === DELTA_BY_OFFSET) {
      let distance = -1
      do {
        byte = header.readUInt8(at++)
        distance = (distance + 1) * 128 + (byte & 0x7f)
      } while (byte & 0x80)
      base = this.readAt(file, offset - distance)
    }

    // A pack does not say where an object ends, but deflating never adds more than this.
    const stored = bytesAt(file, offset + at, Math.min(Math.ceil(size * 1.15) + 64, fstatSync(file).size))
    const chunkSize = Math.min(size + constants.Z_MIN_CHUNK, 2 ** 20)
    const { buffer, engine } = inflateSync(stored, { info: true, chunkSize }) as unknown as Inflated
    if (base) return { type: base.type, body: applyDelta(base.body, buffer) }
    return { type: TYPES[kind] ?? '', body: buffer, deflated: stored.subarray(0, engine.bytesWritten) }
  }
}

interface Inflated {
  buffer: Buffer
  engine: { bytesWritten: number }
}

function bytesAt(file: number, offset: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length)
  return bytes.subarray(0, readSync(file, bytes, 0, length, offset))
}
