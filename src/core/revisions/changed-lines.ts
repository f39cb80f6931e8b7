// The lines that one agent gains and loses in one folder.
import type { LineRange } from '../agent-kit/types'
import { Failure } from '../disk/disk'
import type { AgentView } from '../preview/agent-view'
import { arrives, identityOf } from '../preview/arrival'
import { causeOf } from '../text/segment'
import type { SourceFile } from '../text/source-file'
import { lineMap, linesOf } from './line-map'
import type { Lines } from './types'

interface Got {
  file: SourceFile
  ranges: LineRange[]
}

/** By real path, the whole lines that the agent is sent, or would be when their file applies. */
function rangesGot(view: AgentView): Map<string, Got> {
  const got = new Map<string, Got>()
  for (const segment of Object.values(view.texts).flatMap((text) => text?.segments ?? [])) {
    if (segment.kind === 'wrapper') continue
    const { file, from, to, text } = segment
    const known = got.get(file.realPath) ?? { file, ranges: [] }
    got.set(file.realPath, known)
    if (text !== '' ? causeOf(segment) !== 'withheld' : causeOf(segment) === 'space')
      known.ranges.push({ from: file.lineAt(from), to: file.lineAt(Math.max(from, to - 1)) })
  }
  for (const source of view.sources()) {
    const { lost, fate } = source
    const isUnsent = arrives(source) && fate !== 'duplicate' && !got.has(identityOf(source))
    const file = isUnsent ? view.place.files.open(source.path) : undefined
    if (file && !(file instanceof Failure))
      got.set(file.realPath, { file, ranges: [{ from: 1, to: linesOf(file).length }] })
    // The loss starts where the finding says: with the line in which the limit falls, or the next that is not blank.
    const last = lost && got.get(identityOf(source))?.ranges.findLast(({ from }) => from <= lost.from)
    if (last && last.to <= lost.to) last.to = lost.from - 1
  }
  return got
}

export function changedLines(
  before: AgentView,
  after: AgentView,
  renames: ReadonlyMap<string, string>,
): { gained: Lines[]; lost: Lines[] } {
  const [old, now] = [rangesGot(before), rangesGot(after)]
  const formerNames = new Map([...old.keys()].map((at) => [renames.get(at) ?? at, at]))
  const [gained, lost]: [Lines[], Lines[]] = [[], []]
  for (const at of new Set([...formerNames.keys(), ...now.keys()])) {
    const former = formerNames.get(at) ?? at
    const [was, is] = [old.get(former) ?? unsent(before, former), now.get(at) ?? unsent(after, at)]
    if (was?.file.bytes === is?.file.bytes && JSON.stringify(was?.ranges) === JSON.stringify(is?.ranges)) continue
    const map = was && is && lineMap(was.file, is.file)
    if (was) lost.push(...onlyIn(was, is, map?.forward))
    if (is) gained.push(...onlyIn(is, was, map?.back))
  }
  return { gained, lost }
}

function unsent({ place }: AgentView, at: string): Got | undefined {
  const file = place.files.open(at)
  return file instanceof Failure ? undefined : { file, ranges: [] }
}

function marks(got: Got | undefined): Uint8Array {
  const marked = new Uint8Array(got ? linesOf(got.file).length + 1 : 0)
  for (const { from, to } of got?.ranges ?? []) marked.fill(1, from, to + 1)
  return marked
}

/** `map` gives each line's number on the other side. */
function onlyIn(one: Got, other: Got | undefined, map: Uint32Array | undefined): Lines[] {
  const [here, there, lines] = [marks(one), marks(other), linesOf(one.file)]
  const ranges: Lines[] = []
  for (let line = 1; line <= lines.length; line++) {
    const twin = map?.[line] ?? 0
    if (!here[line] || there[twin]) continue
    const [last, isUntouched] = [ranges.at(-1), twin > 0 || undefined]
    if (last?.to === line - 1 && last.isUntouched === isUntouched) last.to = line
    else ranges.push({ path: one.file.realPath, from: line, to: line, isUntouched })
  }
  return ranges.filter(({ from, to }) => lines.slice(from - 1, to).some((line) => line.trim() !== ''))
}
