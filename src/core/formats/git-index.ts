import { ByteReader, unlessCutShort } from './byte-reader'

const STAT_BYTES = 40
const HAS_MORE_FLAGS = 0x4000
// In version 4 a path repeats the start of the one before, so a small file can spell a great deal.
const MAX_PATH_BYTES = 64 * 1024 * 1024

/**
 * The paths in a git index of version 2 to 4, or undefined if it is anything else. A split or sparse index holds only
 * some of the tracked paths.
 */
export function pathsInIndex(bytes: Uint8Array, hashBytes: number): string[] | undefined {
  return unlessCutShort(() => {
    const reader = new ByteReader(bytes)
    const [signature, version, count] = [reader.chars(4), reader.number(4), reader.number(4)]
    if (signature !== 'DIRC' || version < 2 || version > 4) return undefined

    const paths: string[] = []
    let name = ''
    let total = 0
    while (paths.length < count) {
      const start = reader.at
      reader.at += STAT_BYTES + hashBytes
      if (reader.number(2) & HAS_MORE_FLAGS) reader.at += 2
      const kept = version === 4 ? name.length - reader.varint() : 0
      name = name.slice(0, kept) + reader.charsUpToZero()
      if (version < 4) reader.at = start + Math.ceil((reader.at - start) / 8) * 8
      total += name.length
      if (kept < 0 || total > MAX_PATH_BYTES) return undefined
      paths.push(Buffer.from(name, 'latin1').toString())
    }
    return paths
  })
}
