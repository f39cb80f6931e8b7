// Where agents keep their transcripts, and what is taken from the records in them.
import { NotePool, notesInto, roughTokens, type RunNotes } from '../activity/notes'
import type { Measure } from '../activity/types'
import { Run } from '../agent-kit/run'
import type { TranscriptFolder, Transcripts } from '../agent-kit/transcripts'
import { agents } from '../agents/registry'
import { Place, type Machine } from '../disk/place'
import { withSecretsMasked } from '../findings/masks'
import { isRecord } from '../formats/json'
import type { CountTokens } from '../preview/cost'

interface TranscriptFolders {
  agent: string
  folders: TranscriptFolder[]
}

export function transcriptFolders(machine: Machine): TranscriptFolders[] {
  const place = new Place(machine, machine.home)
  return agents.flatMap(({ id, name, transcripts }) =>
    transcripts ? { agent: id, folders: transcripts.folders(new Run(place, name)) } : [],
  )
}

type Outcome = 'read' | 'unknown' | 'malformed'

/** One read of many transcripts. */
export class TranscriptReader {
  private readonly pool = new NotePool(withSecretsMasked)
  /** By agent and folder, the texts that were measured in the last run. */
  private readonly lastMeasured = new Map<string, { notes: RunNotes; texts: Uncounted }>()

  /** Gives a function that adds a line to the notes. It never throws, since an error could quote the line. */
  into(agent: string, transcripts: Transcripts, kept: RunNotes): (line: string) => Outcome {
    const notes = notesInto(kept, this.pool, (size, text) => {
      const key = `${agent} ${kept.cwd}`
      const last = this.lastMeasured.get(key)
      if (last?.notes === kept) last.texts.push([size, text])
      else if ((kept.time ?? 0) >= (last?.notes.time ?? 0))
        this.lastMeasured.set(key, { notes: kept, texts: [[size, text]] })
    })
    return (line) => {
      let record: unknown
      try {
        record = JSON.parse(line.charCodeAt(0) === 0xfeff ? line.slice(1) : line)
        return isRecord(record) ? (transcripts.read(record, notes) ?? 'read') : 'unknown'
      } catch {
        return record === undefined ? 'malformed' : 'unknown'
      }
    }
  }

  /** The texts behind the sizes that are shown, which are those of each folder's last run. */
  get uncounted(): Uncounted {
    return [...this.lastMeasured.values()].flatMap(({ texts }) => texts)
  }
}

export type Uncounted = [Measure, string][]

/** It is apart from the read, so that a thread which only reads needs no tokenizer. */
export function countSizes(uncounted: Uncounted, countTokens: CountTokens): void {
  for (const [size, text] of uncounted) size.tokens += countTokens(text) - roughTokens(text)
}
