import { diffLines } from 'diff'
import type { Contents } from '../../core'
import type { Version } from '../../shared/history'

const NEWLINE = 10
// Past these, all that lies between the first and the last difference counts as replaced.
const MAX_COMPARED_BYTES = 2 ** 20
const MAX_EDITS = 1000

export function bytesOf(contents: Contents): Buffer {
  if (contents.kind !== 'file') return Buffer.from(contents.kind === 'link' ? contents.target : '')
  return Buffer.from(contents.bytes.buffer, contents.bytes.byteOffset, contents.bytes.length)
}

export function lineCounts(before: Contents, after: Contents): Pick<Version, 'added' | 'removed' | 'isShrunk'> {
  const isShrunk = before.kind === 'file' && after.kind === 'file' && after.bytes.length * 2 < before.bytes.length
  const [old, now] = withoutSharedEnds(bytesOf(before), bytesOf(after))
  const parts =
    old.length > 0 && now.length > 0 && old.length + now.length <= MAX_COMPARED_BYTES
      ? diffLines(old.toString('latin1'), now.toString('latin1'), { maxEditLength: MAX_EDITS, timeout: 200 })
      : undefined
  if (!parts) return { added: linesIn(now), removed: linesIn(old), isShrunk }
  const total = (side: 'added' | 'removed'): number =>
    parts.reduce((sum, part) => sum + (part[side] ? part.count : 0), 0)
  return { added: total('added'), removed: total('removed'), isShrunk }
}

function withoutSharedEnds(a: Buffer, b: Buffer): [Buffer, Buffer] {
  const shorter = Math.min(a.length, b.length)
  let [start, end] = [0, 0]
  for (let at = 0; at < shorter && a[at] === b[at]; at++) if (a[at] === NEWLINE) start = at + 1
  for (let back = 1; back <= shorter - start && a[a.length - back] === b[b.length - back]; back++) {
    if (a[a.length - back] === NEWLINE) end = back - 1
  }
  return [a.subarray(start, a.length - end), b.subarray(start, b.length - end)]
}

function linesIn(bytes: Buffer): number {
  let lines = bytes.length > 0 ? 1 : 0
  for (let at = 0; at < bytes.length - 1; at++) if (bytes[at] === NEWLINE) lines++
  return lines
}
