import type { Run, SourceNote } from '../agent-kit/run'
import type { LineRange, Scope, Source, Verdict } from '../agent-kit/types'
import { isToolFolder } from '../agents/names'
import { isWithin } from '../disk/paths'
import { causeOf, type Cause, type SourceSegment } from '../text/segment'
import type { Text } from '../text/text'
import { count, lineRange } from '../text/words'
import type { Channel } from './types'

export type Texts = Partial<Record<Channel, Text>>

interface Use {
  channel: Channel
  segments: SourceSegment[]
}

/** Reads the fate of each noted file off the segments of what the agent sends. */
export function sourcesOf(run: Run, texts: Texts, scopeOf: (path: string) => Scope): Source[] {
  const uses = usesByPath(texts)
  const scopes = new Map<string, Scope>()
  const plugins = new Map<string, string | undefined>()
  return [...run.notes].flatMap(([path, note]) => {
    const use = uses.get(path)
    // A settings file that was read without trouble is no news.
    if (note.role === 'settings' && !note.verdict && !use) return []
    const scope = note.scope ?? scopes.get(note.importedBy ?? '') ?? scopeOf(path)
    scopes.set(path, scope)
    const plugin = note.plugin ?? plugins.get(note.importedBy ?? '')
    plugins.set(path, plugin)
    const realPath = run.files.realPath(path)
    return {
      path,
      shown: run.place.show(path),
      scope,
      role: note.role ?? (note.importedBy ? 'import' : 'guidance'),
      realPath: realPath === path ? undefined : realPath,
      importedBy: note.importedBy,
      mention: note.mention,
      plugin,
      patterns: note.patterns,
      ...((use && verdictOfUse(run, note, use)) ?? note.verdict ?? emptyVerdict(note)),
    }
  })
}

/** Whether a file belongs to the user, to the project as a whole or to one of its folders. */
export function scopeFinder(run: Run, root: string, personal: readonly string[]): (path: string) => Scope {
  const { path, place } = run
  const top = isWithin(path, place.project, root) ? root : place.project
  return (at) => {
    if (personal.some((own) => isWithin(path, own, at))) return 'personal'
    const entry = place.canonical(at)
    if (!isWithin(path, top, entry)) return 'project'
    const [first = '', ...rest] = path.relative(top, entry).split(path.sep)
    return rest.length === 0 || first.startsWith('.') || isToolFolder(first) ? 'project' : 'folder'
  }
}

/** Each file's segments in the first channel that has any. */
function usesByPath(texts: Texts): Map<string, Use> {
  const uses = new Map<string, Use>()
  for (const channel of ['preamble', 'systemReplacement', 'systemAppended', 'onRead'] as const) {
    for (const segment of texts[channel]?.segments ?? []) {
      if (segment.kind === 'wrapper') continue
      const use = uses.get(segment.file.path) ?? { channel, segments: [] }
      if (use.channel === channel) use.segments.push(segment)
      uses.set(segment.file.path, use)
    }
  }
  return uses
}

const ARRIVALS: Record<Channel, string> = {
  preamble: 'at the start',
  systemReplacement: 'in place of its built-in system prompt',
  systemAppended: 'after its system prompt',
  onRead: 'once it has read the file',
}

function verdictOfUse(run: Run, note: SourceNote, { channel, segments }: Use): (Partial<Source> & Verdict) | undefined {
  const lost = lostLines(segments)
  const sendsText = segments.some((segment) => segment.text !== '' && causeOf(segment) !== 'withheld')
  if (lost) {
    const label = sendsText ? `loses ${lineRange(lost)}` : 'dropped whole'
    const loss = sendsText ? `loses ${lineRange(lost)} to its size limit` : 'reaches its size limit before this file'
    const reason = sentences(`${run.agentName} ${loss}.`, note.because)
    return { fate: 'cut', label, lost, isDroppedWhole: !sendsText || undefined, reason }
  }
  if (!sendsText) return undefined

  const times = segments.filter(({ from }) => from === 0).length
  const often = times === 2 ? 'twice' : `${times} times`
  const removal = describeRemovals(segments)
  const isGarbled = segments.some((segment) => causeOf(segment) === 'encoding') || segments[0]?.file.isUtf8 === false
  const [once, repeated] = channel === 'onRead' ? ['on read', `on read, ${often}`] : ['sent', `sent ${often}`]
  const plainLabel = times > 1 ? repeated : once
  return {
    fate: channel === 'onRead' ? 'on-read' : 'sent',
    label: isGarbled ? 'garbled: not UTF-8' : times === 1 && removal ? `${removal} removed` : plainLabel,
    problem: isGarbled ? 'not-utf8' : undefined,
    times: times > 1 ? times : undefined,
    removed: removal,
    reason: sentences(
      `${run.agentName} sends it ${times > 1 ? `${often} ` : ''}${ARRIVALS[channel]}${removal ? `, less ${removal}` : ''}.`,
      isGarbled ? 'It is not saved as UTF-8, so the model gets garbled characters.' : undefined,
      note.because,
    ),
  }
}

function lostLines(segments: readonly SourceSegment[]): LineRange | undefined {
  const cut = segments.filter((segment) => causeOf(segment) === 'limit')
  const [first, last] = [cut[0], cut.at(-1)]
  if (!first || !last) return undefined
  const { file } = first
  // A cut at the end of a line loses nothing of that line.
  const lineEnd = /^\r?\n(?=.)/s.exec(file.text.slice(first.from, Math.min(last.to, first.from + 3)))?.[0] ?? ''
  return { from: file.lineAt(first.from + lineEnd.length), to: file.lineAt(last.to - 1) }
}

/** The most notable thing that was taken out, in a few words. */
function describeRemovals(segments: readonly SourceSegment[]): string | undefined {
  const removed = (cause: Cause): SourceSegment[] =>
    segments.filter((segment) => segment.kind === 'removed' && segment.cause === cause)
  const comments = removed('comment').length
  if (comments > 0) return count(comments, 'comment')
  if (removed('front-matter').length > 0) return 'front matter'
  if (removed('markup').length > 0) return 'hidden markup'
  const isMoreThanBom = removed('invisible').some(({ file, to }) => to > 1 || !file.text.startsWith('\uFEFF'))
  return isMoreThanBom ? 'invisible characters' : undefined
}

function emptyVerdict({ file }: SourceNote): Verdict {
  if (file?.bytes.length === 0) return { fate: 'empty', label: 'empty', reason: 'The file is empty.' }
  if (file?.text.trim() === '') return { fate: 'empty', label: 'blank', reason: 'It holds only white space.' }
  return { fate: 'empty', label: 'nothing left', reason: 'Nothing is left of it once the agent has cleaned it.' }
}

function sentences(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join(' ')
}
