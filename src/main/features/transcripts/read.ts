// Reads what is new in some transcripts. They are only ever opened for reading.
import { createHash } from 'node:crypto'
import fs from 'node:fs'
import {
  agentById,
  countSizes,
  noNotes,
  TranscriptReader,
  type CountTokens,
  type Machine,
  type NotedTranscript,
  type PassedOver,
  type Task,
  type Uncounted,
} from '../../../core'
import type { FoundTranscript } from './find'
import { lineBuffer, scanLines } from './lines'
import { lineSorter } from './marks'

const SEAL_BYTES = 4096
const CLOSING_BRACE = 0x7d

export interface ReadTranscript extends FoundTranscript, NotedTranscript {
  /** Where the next read goes on. */
  offset: number
  /** A hash of the file's identity, and of the first and last bytes before the offset. It tells a rewrite from growth. */
  seal: string
  passedOver: PassedOver
}

export interface ToRead {
  found: FoundTranscript
  earlier?: ReadTranscript
}

export const nothingPassedOver = (): PassedOver => ({
  unknown: 0,
  malformed: 0,
  oversized: 0,
  unfinished: 0,
  unreadable: 0,
})

const unread = (found: FoundTranscript): ReadTranscript => ({
  ...found,
  offset: 0,
  seal: '',
  notes: noNotes(),
  passedOver: nothingPassedOver(),
})

/** Its progress is in bytes. */
export function* readTranscripts(
  _: Machine,
  files: readonly ToRead[],
  countTokens: CountTokens,
): Task<ReadTranscript[]> {
  const { read, uncounted } = yield* readShare({ files, taken: new Int32Array(1) })
  countSizes(uncounted, countTokens)
  return read
}

export interface Queue {
  files: readonly ToRead[]
  /** How many of them have been taken. Threads that share it share the work. */
  taken: Int32Array
}

export interface Share {
  read: ReadTranscript[]
  uncounted: Uncounted
}

export function* readShare({ files, taken }: Queue): Task<Share> {
  const shared = { reader: new TranscriptReader(), buffer: lineBuffer(), sorters: new Map() } satisfies Shared
  const total = files.reduce((sum, { found }) => sum + found.size, 0)
  const read: ReadTranscript[] = []
  let done = 0
  for (let file; (file = files[Atomics.add(taken, 0, 1)]);) {
    yield { what: 'Reading transcripts', done, total }
    let handle: number | undefined
    try {
      // Non-blocking, since the file may have become a pipe.
      handle = fs.openSync(file.found.path, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK)
      read.push(yield* readOne(handle, file, shared))
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException
      if (code === undefined) throw error
      const passedOver = { ...nothingPassedOver(), unreadable: 1 }
      // With no stamp, it is tried again.
      if (code !== 'ENOENT') read.push({ ...unread(file.found), stamp: '', passedOver })
    } finally {
      if (handle !== undefined) fs.closeSync(handle)
    }
    done += file.found.size
  }
  return { read, uncounted: shared.reader.uncounted }
}

interface Shared {
  reader: TranscriptReader
  buffer: Buffer
  sorters: Map<string, ReturnType<typeof lineSorter>>
}

function* readOne(
  handle: number,
  { found, earlier }: ToRead,
  { reader, buffer, sorters }: Shared,
): Task<ReadTranscript> {
  const hasGrown = earlier && found.size > earlier.size && earlier.seal === sealOf(handle, earlier.offset)
  const { offset: from, notes, passedOver } = hasGrown ? structuredClone(earlier) : unread(found)
  const { transcripts } = agentById(found.agent)
  if (!transcripts) return unread(found)
  const sort = sorters.get(found.agent) ?? lineSorter(transcripts)
  sorters.set(found.agent, sort)
  // Of a sub-agent's transcript only the uses are kept.
  const kept = found.parent === undefined ? notes : { ...noNotes(), uses: notes.uses, state: notes.state }
  const take = reader.into(found.agent, transcripts, kept)

  function passOver(why: keyof PassedOver): void {
    passedOver[why]++
    if (!kept.sent) kept.isStartDamaged = true
  }
  function line(bytes: Buffer, start: number, end: number): void {
    const sorting = sort(bytes, start, end)
    if (sorting === 'unknown') passedOver.unknown++
    const outcome = sorting === 'wanted' ? take(bytes.toString('utf8', start, end)) : 'read'
    if (outcome !== 'read') passOver(outcome)
  }
  function rest(bytes: Buffer, start: number, end: number): boolean {
    const isWhole = bytes[end - 1] === CLOSING_BRACE && isJson(bytes.toString('utf8', start, end))
    if (isWhole) line(bytes, start, end)
    return isWhole
  }
  const offset = yield* scanLines(handle, buffer, from, found.size, {
    line,
    rest,
    oversized: () => passOver('oversized'),
  })
  passedOver.unfinished = Number(offset < found.size)
  return { ...found, offset, seal: sealOf(handle, offset), notes, passedOver }
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text)
    return true
  } catch {
    return false
  }
}

function sealOf(handle: number, offset: number): string {
  const bytes = Buffer.allocUnsafe(Math.min(offset, SEAL_BYTES))
  const hash = createHash('sha1').update(String(fs.fstatSync(handle).ino))
  for (const position of [0, offset - bytes.length])
    hash.update(bytes.subarray(0, fs.readSync(handle, bytes, 0, bytes.length, position)))
  return hash.digest('base64url')
}
