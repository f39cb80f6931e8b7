// The notes of all transcripts as one JSON text, in which equal guidance and equal lists lie once.
import { z } from 'zod'
import { version } from '../../../../package.json'
import { agents, type Named, type Sent } from '../../../core'
import type { ReadTranscript } from '../transcripts/read'

const FORMAT = 1
/** Another version of Foreword may take more from a transcript, so it reads them all again. */
const READERS = [version, ...agents.filter(({ transcripts }) => transcripts).map(({ id }) => id)].join(' ')

const text = z.string().optional()
const named = { name: text, path: text }
const index = z.int().optional()
const schema = z.object({
  texts: z.array(z.string()),
  guidance: z.array(z.object({ digest: z.string(), parts: z.array(z.object({ path: text, text: z.int() })) })),
  lists: z.array(z.array(z.object(named))),
  transcripts: z.array(
    z.object({
      path: z.string(),
      agent: z.string().refine((id) => agents.some((agent) => agent.id === id)),
      parent: text,
      size: z.int(),
      stamp: z.string(),
      offset: z.int().min(0),
      seal: z.string(),
      passedOver: z.object({
        unknown: z.int(),
        malformed: z.int(),
        oversized: z.int(),
        unfinished: z.int(),
        unreadable: z.int(),
      }),
      notes: z.object({
        id: text,
        parentId: text,
        version: text,
        cwd: text,
        time: z.int().optional(),
        sent: index,
        doubt: text,
        isStartDamaged: z.boolean().optional(),
        offered: z.object({ skill: index, 'sub-agent': index }),
        uses: z.array(z.object({ ...named, kind: z.enum(['skill', 'sub-agent']), time: z.int().optional(), id: text })),
        sizes: z.array(
          z.object({ kind: z.enum(['hook', 'mcp-server']), name: z.string(), characters: z.int(), tokens: z.int() }),
        ),
        state: z.record(z.string(), z.union([z.boolean(), z.number()])),
      }),
    }),
  ),
})

/** A list of values, each once, and a function that gives a value's place in it. */
function table<Value>(keyOf: (value: Value) => string): [Value[], (value: Value) => number] {
  const values: Value[] = []
  const places = new Map<Value | string, number>()
  function placeOf(value: Value): number {
    if (!places.has(value)) {
      const key = keyOf(value)
      const place = places.get(key) ?? values.push(value) - 1
      places.set(key, place).set(value, place)
    }
    return places.get(value) ?? 0
  }
  return [values, placeOf]
}

export function toStored(read: readonly ReadTranscript[]): string {
  const [texts, placeOfText] = table<string>((each) => each)
  const [sents, placeOfSent] = table<Sent>(({ digest }) => digest)
  const [lists, placeOfList] = table<Named[]>((list) => JSON.stringify(list))
  const transcripts = read.map(({ notes: { sent, offered, ...notes }, ...rest }) => ({
    ...rest,
    notes: {
      ...notes,
      sent: sent && placeOfSent(sent),
      offered: Object.fromEntries(Object.entries(offered).map(([kind, list]) => [kind, placeOfList(list)])),
    },
  }))
  const guidance = sents.map(({ digest, parts }) => ({
    digest,
    parts: parts.map((part) => ({ path: part.path, text: placeOfText(part.text) })),
  }))
  return JSON.stringify({ format: FORMAT, readers: READERS, texts, guidance, lists, transcripts })
}

export function isFromNewerVersion(start: string): boolean {
  return Number(/^\s*\{\s*"format":\s*(\d+)/.exec(start)?.[1]) > FORMAT
}

/** All of it can be read again, so what is damaged or of another version gives nothing. */
export function fromStored(json: string): ReadTranscript[] {
  function at<Value>(values: readonly Value[], place: number): Value {
    if (values[place] === undefined) throw new RangeError()
    return values[place]
  }
  try {
    const stored = JSON.parse(json) as Record<string, unknown>
    if (stored.format !== FORMAT || stored.readers !== READERS) return []
    const { texts, guidance, lists, transcripts } = schema.parse(stored)
    const sents = guidance.map(({ digest, parts }) => ({
      digest,
      parts: parts.map((part) => ({ path: part.path, text: at(texts, part.text) })),
    }))
    return transcripts.map(({ notes: { sent, offered, ...notes }, ...rest }) => ({
      ...rest,
      notes: {
        ...notes,
        sent: sent === undefined ? undefined : at(sents, sent),
        offered: Object.fromEntries(Object.entries(offered).map(([kind, place]) => [kind, at(lists, place)])),
      },
    }))
  } catch {
    return []
  }
}
