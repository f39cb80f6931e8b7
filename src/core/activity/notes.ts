// What is kept of one transcript, and the only way for a reader to add to it.
import { createHash } from 'node:crypto'
import { win32 } from 'node:path'
import type { Named, Notes, SentPart, Usable } from '../agent-kit/transcripts'
import type { Measure } from './types'

const MAX_LENGTH = 4096
const VERSION = /^v?\d[\w.+-]{0,39}$/
const CHARACTERS_PER_TOKEN = 4

export interface Sent {
  /** Of the exact text. */
  digest: string
  /** With secrets masked. */
  parts: SentPart[]
}

export interface NotedUse extends Named {
  kind: Usable
  time?: number
  id?: string
}

export interface RunNotes {
  id?: string
  /** For a sub-agent that says so itself, the `id` of the run that started it. */
  parentId?: string
  version?: string
  cwd?: string
  time?: number
  sent?: Sent
  doubt?: string
  /** A record before the guidance could not be read, so `sent` may not be that of the start. */
  isStartDamaged?: boolean
  offered: Partial<Record<Usable, Named[]>>
  uses: NotedUse[]
  sizes: Measure[]
  state: Notes['state']
}

export const noNotes = (): RunNotes => ({ offered: {}, uses: [], sizes: [], state: {} })

export function digestOf(parts: readonly SentPart[]): string {
  const hash = createHash('sha1')
  for (const { path = '', text } of parts) if (text !== '') hash.update(`${path}\0${text.length}\0`).update(text)
  return hash.digest('base64url')
}

/** Most runs are sent what others were. This keeps one copy, and masks it once. */
export class NotePool {
  private readonly guidance = new Map<string, Sent>()
  private readonly masked = new Map<string, string>()
  private readonly lists = new Map<string, Named[]>()

  constructor(private readonly mask: (text: string) => string) {}

  sent(parts: readonly SentPart[]): Sent {
    const digest = digestOf(parts)
    return remembered(this.guidance, digest, () => ({
      digest,
      parts: parts.map(({ text, path }) => ({ path, text: remembered(this.masked, text, () => this.mask(text)) })),
    }))
  }

  list(items: readonly Named[]): Named[] {
    const keyed = items.map((item): [string, Named] => [`${item.name}\0${item.path}`, item])
    return remembered(this.lists, keyed.map(([key]) => key).join('\n'), () => [...new Map(keyed).values()])
  }
}

export function remembered<Key, Value>(known: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!known.has(key)) known.set(key, make())
  return known.get(key) as Value
}

/** `onMeasured` is given each text whose size was noted by a rule of thumb, to count it better if that is worth it. */
export function notesInto(kept: RunNotes, pool: NotePool, onMeasured: (size: Measure, text: string) => void): Notes {
  return {
    state: kept.state,
    start({ id, version, cwd, time, parentId }) {
      kept.id ??= short(id)
      kept.parentId ??= short(parentId)
      kept.version ??= VERSION.exec(short(version) ?? '')?.[0]
      kept.cwd ??= short(cwd)
      kept.time ??= timeOf(time)
    },
    sent(parts) {
      kept.sent ??= pool.sent(parts)
    },
    doubt(reason) {
      kept.doubt ??= reason
    },
    offered(kind, items) {
      const all = [...(kept.offered[kind] ?? []), ...items.map(named)]
      kept.offered[kind] = pool.list(all.filter(({ name, path }) => name ?? path))
    },
    used(kind, item, time, id) {
      const { name, path } = named(item)
      if (name !== undefined || path === undefined || maySkillLieAt(path, kept))
        kept.uses.push({ kind, name, path, time: timeOf(time), id: short(id) })
    },
    measured(kind, name, text) {
      let size = kept.sizes.find((each) => each.kind === kind && each.name === name)
      if (!size) kept.sizes.push((size = { kind, name, characters: 0, tokens: 0 }))
      size.characters += text.length
      size.tokens += roughTokens(text)
      onMeasured(size, text)
    },
  }
}

/** Which other files a run read is nobody's business. */
function maySkillLieAt(path: string, { offered }: RunNotes): boolean {
  const name = win32.basename(path)
  return /^skill\.md$/i.test(name) || (offered.skill ?? []).some((each) => win32.basename(each.path ?? '') === name)
}

export const roughTokens = (text: string): number => Math.ceil(text.length / CHARACTERS_PER_TOKEN)

const named = ({ name, path }: Named): Named => ({ name: short(name), path: short(path) })

function short(value: unknown): string | undefined {
  const isShort = typeof value === 'string' && value !== '' && value.length <= MAX_LENGTH
  return isShort && !value.includes('\0') ? value : undefined
}

function timeOf(value: unknown): number | undefined {
  const time = typeof value === 'string' || typeof value === 'number' ? new Date(value).getTime() : NaN
  return time > 0 ? time : undefined
}
