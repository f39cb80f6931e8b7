// What is kept of an agent's view. A view holds all of its text, so those of a large project would not fit in memory.
import type { Agent } from '../agent-kit/agent'
import type { Source, Usage } from '../agent-kit/types'
import type { AgentView } from '../preview/agent-view'

export interface VisitedSource extends Source {
  /** The ranges of the file that the model gets, in any channel. */
  sentRanges: [from: number, to: number][]
  /** It is part of what follows the read. */
  isAttached: boolean
}

/** One agent started in one folder, and perhaps reading one file. */
export interface Visit {
  agent: Agent
  cwd: string
  readFile?: string
  sources: VisitedSource[]
  limits: Usage[]
}

/** `latest` has each file's source from an earlier visit. Most folders make the same of a file, and then share it. */
export function visitOf(view: AgentView, latest: Map<string, VisitedSource>): Visit {
  const sources = new Map<string, VisitedSource>()
  for (const source of view.sources()) sources.set(source.path, { sentRanges: [], isAttached: false, ...source })
  for (const text of Object.values(view.texts)) {
    for (const segment of text?.segments ?? []) {
      if (segment.kind === 'wrapper') continue
      const source = sources.get(segment.file.path)
      if (!source) continue
      source.isAttached ||= text === view.texts.onRead
      const isWithheld = 'cause' in segment && segment.cause === 'withheld'
      if (segment.text !== '' && !isWithheld) source.sentRanges.push([segment.from, segment.to])
    }
  }
  const shared = [...sources.values()].map((source) => {
    const earlier = latest.get(source.path)
    if (earlier && isSame(earlier, source)) return earlier
    latest.set(source.path, source)
    return source
  })
  const { agent, run } = view
  return { agent, cwd: run.cwd, readFile: run.readFile, sources: shared, limits: [...run.limits] }
}

/** Far quicker than a deep comparison of the whole, because most values are strings or numbers. */
function isSame(a: VisitedSource, b: VisitedSource): boolean {
  const isSameRange = ([from, to]: [number, number], index: number): boolean =>
    b.sentRanges[index]?.[0] === from && b.sentRanges[index][1] === to
  if (a.sentRanges.length !== b.sentRanges.length || !a.sentRanges.every(isSameRange)) return false
  const keys = Object.keys(a) as (keyof VisitedSource)[]
  return (
    keys.length === Object.keys(b).length &&
    keys.every((key) => a[key] === b[key] || key === 'sentRanges' || JSON.stringify(a[key]) === JSON.stringify(b[key]))
  )
}
