// What one of git's reftable files says about HEAD. The format is at https://git-scm.com/docs/reftable.
import { ByteReader, unlessCutShort } from './byte-reader'

const [DELETION, ONE_ID, TWO_IDS, SYMBOLIC] = [0, 1, 2, 3]
const BLOCK_HEADER_BYTES = 4
// The footer ends with the places of the logs and of their index, and a checksum.
const LOG_PLACE_FROM_END = 20
const MAX_LOG_BLOCKS = 64

export interface HeadRecord {
  /** As a `HEAD` file would have it: `ref: refs/heads/main`, or a commit's id. */
  value: string
  /** The number of the update that wrote it. */
  update: number
}

/** Unpacks the zlib stream at the start of the bytes, and says how many it took. */
export type Inflate = (bytes: Uint8Array, maxLength: number) => { bytes: Uint8Array; used: number } | undefined

/** `absent` leaves it to an older table. Undefined means that this one cannot be understood. */
export function headIn(table: Uint8Array): HeadRecord | 'absent' | undefined {
  return unlessCutShort(() => {
    const reader = new ByteReader(table)
    const header = readHeader(reader)
    if (!header) return undefined
    if (reader.chars(1) !== 'r') return 'absent'

    // Only a few names sort before HEAD, so it lies in the first block.
    for (const { key, type } of records(reader, recordsEnd(table, reader.number(3)))) {
      if (key > 'HEAD') break
      const update = header.firstUpdate + reader.varint()
      let value: string | undefined
      if (type === SYMBOLIC) value = `ref: ${reader.take(reader.varint()).toString()}`
      if (type === ONE_ID || type === TWO_IDS) value = reader.take(type * header.hashBytes).toString('hex')
      if (key === 'HEAD') return value === undefined ? undefined : { value, update }
    }
    return 'absent'
  })
}

/** The second in which an update changed HEAD, if the table's log still has it. */
export function timeOfUpdate(table: Uint8Array, update: number, inflate: Inflate): number | undefined {
  return unlessCutShort(() => {
    const header = readHeader(new ByteReader(table))
    if (!header) return undefined
    for (const block of logBlocks(table, inflate)) {
      const reader = new ByteReader(block)
      for (const { key, type } of records(reader, recordsEnd(block, block.length))) {
        if (type === DELETION) continue
        const time = readLogTime(reader, header.hashBytes)
        if (key === logKey(update)) return time
      }
    }
    return undefined
  })
}

function readHeader(reader: ByteReader): { firstUpdate: number; hashBytes: number } | undefined {
  const [signature, version] = [reader.chars(4), reader.number(1)]
  if (signature !== 'REFT' || (version !== 1 && version !== 2)) return undefined
  reader.take(3) // The size of a block.
  const firstUpdate = Number(reader.take(8).readBigUInt64BE())
  reader.take(8) // The last update.
  return { firstUpdate, hashBytes: version === 2 && reader.chars(4) === 's256' ? 32 : 20 }
}

/** A block ends with a list of offsets, of three bytes each, and their count. */
function recordsEnd(bytes: Uint8Array, blockEnd: number): number {
  return blockEnd - 2 - 3 * new ByteReader(bytes, blockEnd - 2).number(2)
}

/** Stops after each key, for the caller to read the value. */
function* records(reader: ByteReader, end: number): Iterable<{ key: string; type: number }> {
  let key = ''
  while (reader.at < end) {
    const [kept, lengthAndType] = [reader.varint(), reader.varint()]
    key = key.slice(0, kept) + reader.chars(Math.floor(lengthAndType / 8))
    if (key.length > 4096) throw new RangeError('No name is that long.')
    yield { key, type: lengthAndType % 8 }
  }
}

function* logBlocks(table: Uint8Array, inflate: Inflate): Iterable<Uint8Array> {
  const reader = new ByteReader(table, table.length - LOG_PLACE_FROM_END)
  reader.at = Number(reader.take(8).readBigUInt64BE())
  for (let done = 0; done < MAX_LOG_BLOCKS && reader.chars(1) === 'g'; done++) {
    const length = reader.number(3) - BLOCK_HEADER_BYTES
    const block = inflate(table.subarray(reader.at), length)
    if (!block) return
    yield block.bytes
    reader.at += block.used
  }
}

/** The number is inverted, so that the newest entry sorts first. */
function logKey(update: number): string {
  const inverted = Buffer.alloc(8)
  inverted.writeBigUInt64BE(BigInt.asUintN(64, ~BigInt(update)))
  return `HEAD\0${inverted.toString('latin1')}`
}

function readLogTime(reader: ByteReader, hashBytes: number): number {
  reader.take(2 * hashBytes) // The old and the new commit.
  reader.take(reader.varint()) // The name.
  reader.take(reader.varint()) // The address.
  const time = reader.varint()
  reader.take(2) // The time zone.
  reader.take(reader.varint()) // The message.
  return time
}
