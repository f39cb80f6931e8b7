// Adds a section to the fewest files by which each agent gets it once, as tried on the overlay.
import type { Agent } from '../agent-kit/agent'
import type { Source } from '../agent-kit/types'
import type { Task } from '../base/task'
import { isIgnoredByGit } from '../changes/moved-text'
import type { Plan } from '../changes/plan'
import type { Write } from '../disk/contents'
import type { Place } from '../disk/place'
import type { Audit } from '../findings/audit'
import { headingsOf, isLocalName, linkTargetIn, proseOf } from '../findings/texts'
import { AgentView } from '../preview/agent-view'
import { identityOf } from '../preview/arrival'
import { SourceFile } from '../text/source-file'
import { list } from '../text/words'
import { editing, leftAlone, obstacleTo, projectName } from './bulk-files'

/** Every choice among them may be tried. */
const MAX_CANDIDATES = 6

interface Reader {
  agent: Agent
  /** The project's files that it gets at the top today. */
  files: string[]
}

interface Layout {
  writes: Write[]
  /** Those who would still not have the section. */
  lacking: Reader[]
  /** How many would get other files than today, as when two copies are no longer the same. */
  disturbed: number
}

/** The ways by which text gets to the agents at the top of a project. */
interface Ways {
  readers: Reader[]
  /** The real files that could take a section. */
  atTop: string[]
  /** Those, and all else that is read there. */
  files: string[]
}

interface Addition {
  /** The files that have the section, once the `earlier` writes are made. */
  holders: readonly string[]
  earlier?: readonly Write[]
  obstacleAt: (at: string) => string | undefined
  /** Puts the section at the end of a file's text. */
  edit: (text: string) => string
}

export function waysIn(audit: Audit): Ways {
  const readers = audit.visitors.map(({ agent }) => ({ agent, files: sentTo(agent, audit.top).map(identityOf) }))
  const read = new Set(readers.flatMap(({ files }) => files))
  const atTop = filesAtTop(audit, read)
  return { readers, atTop, files: [...new Set([...atTop, ...read])] }
}

export function* addingSection(audit: Audit, section: string): Task<Plan> {
  const ways = waysIn(audit)
  const holders = ways.files.filter((at) => hasSection(audit.open(at), section))
  const { skipped = [], ...plan } = yield* fewestFiles(audit, ways, {
    holders,
    obstacleAt: (at) => obstacleTo(audit, at) ?? (isIgnoredByGit(audit.top, at) ? 'is ignored by git' : undefined),
    edit: (text) => withSection(text, section),
  })
  return {
    ...plan,
    skipped: [...holders.flatMap((at) => leftAlone(audit, at, 'has that section already')), ...skipped],
  }
}

export function* fewestFiles(audit: Audit, { readers, atTop }: Ways, addition: Addition): Task<Plan> {
  const { holders, earlier = [], obstacleAt, edit } = addition
  const others = atTop.filter((at) => !holders.includes(at))
  const candidates = others.filter((at) => !obstacleAt(at)).slice(0, MAX_CANDIDATES)
  const additions = candidates.map((at) => editing(audit.top.files, at, edit))

  const { writes, lacking } = yield* bestLayout(audit.top.after(earlier), readers, holders, additions)
  if (lacking.length === 0) return { writes, notes: [], skipped: [] }
  const names = list(lacking.map(({ agent }) => agent.name))
  return {
    writes,
    notes: [],
    skipped: [
      ...others.flatMap((at) => leftAlone(audit, at, obstacleAt(at))),
      `In ${projectName(audit)}, ${names} will not get the section. Share one file with all agents there first.`,
    ],
  }
}

function sentTo(agent: Agent, place: Place): Source[] {
  const sources = new AgentView(agent, place).sources()
  return sources.filter(({ fate, scope }) => (fate === 'sent' || fate === 'cut') && scope !== 'personal')
}

/** The real files that could take it, or a new AGENTS.md. One in a subfolder counts only if it is read at the top. */
function filesAtTop(audit: Audit, read: ReadonlySet<string>): string[] {
  const { path, cwd, realCwd } = audit.top
  const found = audit.guidance
    .filter((file) => file.kind === 'guidance' && file.folder === audit.index.path && !isLocalName(file.path))
    .filter((file) => path.dirname(file.path) === cwd || read.has(identityOf(file)))
    .sort((a, b) => Number(path.dirname(b.path) === cwd) - Number(path.dirname(a.path) === cwd))
    .map(identityOf)
  const isLinkAsText = (file?: SourceFile): boolean => file !== undefined && linkTargetIn(file) !== undefined
  return found.length > 0
    ? [...new Set(found)].filter((at) => !isLinkAsText(audit.open(at)))
    : [path.join(realCwd, 'AGENTS.md')]
}

export const plainTitle = (title: string): string => title.replace(/[`#:]/g, '').trim().toLowerCase()

export function hasHeadingOf(file: SourceFile, section: string): boolean {
  const underlined = [...proseOf(file).matchAll(/^(.+)\r?\n(?:=+|-+)[ \t]*\r?$/gm)].map(([, title = '']) => title)
  const present = new Set([...headingsOf(file).map(({ title }) => title), ...underlined].map(plainTitle))
  return mainTitlesOf(section).some((title) => present.has(plainTitle(title)))
}

function hasSection(file: SourceFile | undefined, section: string): boolean {
  if (!file) return false
  if (hasHeadingOf(file, section)) return true
  return `\n${file.text.replace(/^\uFEFF|\r(?=\n)/g, '')}\n`.includes(`\n${section}\n`)
}

/** A text may be several sections. A lower heading, such as "Examples", can stand under any of them. */
function mainTitlesOf(section: string): string[] {
  const headings = headingsOf(new SourceFile('', '', '', new TextEncoder().encode(section)))
  const highest = Math.min(...headings.map(({ level }) => level))
  return headings.filter(({ level }) => level === highest).map(({ title }) => title)
}

export function withSection(text: string, section: string): string {
  const gap = text === '' || text.endsWith('\n\n') ? '' : text.endsWith('\n') ? '\n' : '\n\n'
  return `${text}${gap}${section}\n`
}

/** Of the layouts in which nobody gets it from two files, the one that reaches the most agents with the fewest. */
function* bestLayout(
  top: Place,
  readers: readonly Reader[],
  holders: readonly string[],
  additions: readonly Write[],
): Task<Layout> {
  const withoutIt = readers.filter(({ files }) => !files.some((at) => holders.includes(at)))
  const guided = (some: readonly Reader[]): number => some.filter(({ files }) => files.length > 0).length
  // Those who get guidance today come first. Each figure outweighs all after it.
  const costOf = ({ lacking, disturbed }: Layout): number => guided(lacking) * 10_000 + disturbed * 100 + lacking.length
  let best: Layout = { writes: [], lacking: withoutIt, disturbed: 0 }
  for (const writes of subsetsOf(additions)) {
    if (writes.length > best.writes.length && best.writes.length > 0 && costOf(best) < 100) break
    const layout = tried(top, readers, holders, writes)
    if (layout && costOf(layout) < costOf(best)) best = layout
    yield
  }
  // A project with no guidance gets its file, whoever reads it.
  const isFirstFile = guided(readers) === 0 && additions[0]?.before.kind === 'absent'
  return isFirstFile ? { ...best, writes: [...additions] } : best
}

/** Undefined if someone would get the section from two files. */
function tried(
  top: Place,
  readers: readonly Reader[],
  holders: readonly string[],
  writes: Write[],
): Layout | undefined {
  const after = top.after(writes)
  const written = new Set(writes.map(({ path }) => path))
  const filled = writes.filter(({ path }) => !top.files.text(path)?.trim()).map(({ path }) => path)
  const layout: Layout = { writes, lacking: [], disturbed: 0 }
  for (const reader of readers) {
    const sources = sentTo(reader.agent, after)
    const files = new Set(sources.map(identityOf))
    // A limit cuts the end of a file, which is where the section goes.
    const added = new Set(
      sources
        .filter(({ fate }) => fate === 'sent')
        .map(identityOf)
        .filter((at) => written.has(at)),
    )
    const ways = added.size + holders.filter((at) => files.has(at)).length
    if (added.size > 0 && ways > 1) return undefined
    if (ways === 0) layout.lacking.push(reader)
    const gains = [...files].some((at) => !reader.files.includes(at) && !filled.includes(at))
    if (gains || reader.files.some((at) => !files.has(at))) layout.disturbed++
  }
  return layout
}

/** The smaller first, less the empty one. */
function subsetsOf<Item>(items: readonly Item[]): Item[][] {
  const all = items.reduce<Item[][]>(
    (subsets, item) => [...subsets, ...subsets.map((subset) => [...subset, item])],
    [[]],
  )
  return all.slice(1).sort((a, b) => a.length - b.length)
}
