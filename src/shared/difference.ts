// What a change between two revisions does, in the words that the command and the app both use.
import type { ChangedFinding, Difference, DifferenceRow, Lines, Loss, Spot } from '../core'

const MAX_NAMED = 3

export interface DifferenceReport extends Difference {
  /** Sentences on what could not be compared. */
  caveats: string[]
}

export interface ProjectChanges extends DifferenceReport {
  /** The branch or commit that it was compared with. */
  base: string
}

export interface Names {
  agent: (id: string) => string
  /** A path as it is shown. */
  path: (at: string) => string
}

/** Lines that the change does not touch, and that an agent no longer gets. */
export interface SideEffect {
  sentence: string
  /** Where the lines were. */
  at: Spot
  cause?: Spot
}

/** One thing that some agents gain or lose. Backticks mark paths and names. */
export interface Phrase {
  text: string
  isHarm: boolean
  at?: Spot
}

const number = (value: number): string => String(value).replace(/\B(?=(\d{3})+$)/g, ',')
const count = (value: number, noun: string): string => `${number(value)} ${noun}${value === 1 ? '' : 's'}`
const sizeOf = (ranges: readonly Lines[]): number => ranges.reduce((sum, { from, to }) => sum + to - from + 1, 0)

const list = (items: readonly string[]): string =>
  items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} and ${items.at(-1) ?? ''}`

function grouped<Item>(items: readonly Item[], keyOf: (item: Item) => string): [Item, ...Item[]][] {
  const groups = new Map<string, [Item, ...Item[]]>()
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item])
  return [...groups.values()]
}

/** "the top folder and 20 more", "`api` and `web`" */
export function foldersOf(project: string, folders: readonly string[], names: Names): string {
  const named = folders
    .slice(0, folders.length > 2 ? 1 : 2)
    .map((at) => (at === project ? 'the top folder' : `\`${names.path(at)}\``))
  return list(folders.length > 2 ? [...named, `${number(folders.length - 1)} more`] : named)
}

/** "1,200 → 1,450 (+250)" */
export function tokensOf({ before, after, isRough }: DifferenceRow): string {
  const shift = `${number(before)} → ${number(after)} (${after > before ? '+' : '−'}${number(Math.abs(after - before))})`
  return (isRough ? 'about ' : '') + (before === after ? number(after) : shift)
}

export const spotOf = ({ path, line }: Spot, names: Names): string => `\`${names.path(path)}:${line}\``

const reasonIn = ({ why, cause }: Loss, names: Names): string =>
  (why ? ` ${why}` : '') + (cause ? ` (caused by ${spotOf(cause, names)})` : '')

/** For beside the list of side effects: the rows without those, and so with more folders in each. */
export function directRows({ rows }: Difference): DifferenceRow[] {
  const direct = rows.map((row) => {
    const lost = row.lost.filter(({ isUntouched }) => !isUntouched)
    return lost.length + row.gained.length + row.notes.length > 0 ? { ...row, lost } : row
  })
  return grouped(direct, ({ agent, gained, lost, notes }) => JSON.stringify([agent, gained, lost, notes])).map(
    (alike) => ({ ...alike[0], folders: alike.flatMap(({ folders }) => folders) }),
  )
}

export const TOKENS_NOTE = 'Tokens are estimates of what an agent starts with, in the first folder of each row.'

/** Losses first. */
export function phrasesOf({ gained, lost, notes }: DifferenceRow, names: Names): Phrase[] {
  function ofFiles(verb: string, ranges: readonly Loss[], isHarm: boolean): Phrase[] {
    const files = grouped(ranges, ({ path }) => path).sort((a, b) => sizeOf(b) - sizeOf(a))
    const rest = files.length > MAX_NAMED + 1 ? files.splice(MAX_NAMED) : []
    const say = (lines: readonly Lines[], of: string): string => `${verb} ${count(sizeOf(lines), 'line')} of ${of}`
    return [
      ...files.map((lines) => {
        const [{ path, from }] = lines
        return {
          text: say(lines, `\`${names.path(path)}\``) + reasonIn(lines[0], names),
          isHarm,
          at: { path, line: from },
        }
      }),
      ...(rest.length > 0 ? [{ text: say(rest.flat(), count(rest.length, 'more file')), isHarm }] : []),
    ]
  }
  const [untouched, deleted] = [lost.filter((each) => each.isUntouched), lost.filter((each) => !each.isUntouched)]
  const phrases = [
    ...ofFiles('loses', untouched, true),
    ...ofFiles('gains', gained, false),
    ...ofFiles('drops', deleted, false).map(({ text, isHarm }) => ({
      text: text.replace(/ lines? of /, ' old$&'),
      isHarm,
    })),
    ...notes,
  ]
  return phrases.length > 0
    ? phrases
    : [{ text: 'gets the same lines, arranged or sent in another way', isHarm: false }]
}

/** The largest first. Agents and folders that lose the same lines share one. */
export function sideEffectsOf({ project, rows }: Difference, names: Names): SideEffect[] {
  const losses = rows.flatMap((row) =>
    grouped(
      row.lost.filter(({ isUntouched }) => isUntouched),
      ({ path, why }) => `${path}\0${why}`,
    ).map((ranges) => ({ row, ranges })),
  )
  return grouped(losses, ({ ranges }) => JSON.stringify(ranges))
    .sort(([a], [b]) => sizeOf(b.ranges) - sizeOf(a.ranges))
    .map((alike) => {
      const [{ ranges }] = alike
      const [{ path, from, to, why, cause }] = ranges
      const agents = [...new Set(alike.map(({ row }) => names.agent(row.agent)))]
      const folders = foldersOf(project, [...new Set(alike.flatMap(({ row }) => row.folders))].sort(), names)
      const which = ranges.length === 1 && to > from ? ` (${number(from)} to ${number(to)})` : ''
      const lines = `${count(sizeOf(ranges), 'line')} of \`${names.path(path)}\`${which}`
      const sentence = `${list(agents)} lose${agents.length > 1 ? '' : 's'} ${lines}${why ? ` ${why}` : ''}, in ${folders}.`
      return { sentence, at: { path, line: from }, cause }
    })
}

/** "New error", "Worse", "Gone" */
export function labelOf({ change, severity }: ChangedFinding): string {
  return change === 'gone' ? 'Gone' : `${change === 'new' ? 'New' : 'Worse'} ${severity}`
}

export const hasEffect = ({ rows, findings, loosening }: Difference): boolean =>
  rows.length + findings.length > 0 || loosening !== undefined

/** A sentence on the agents that get the same as before, if any do. */
export function unchangedIn({ agents, rows }: Difference, names: Names): string[] {
  const same = agents.filter((id) => !rows.some(({ agent }) => agent === id))
  return same.length > 0 ? [`No change for ${list(same.map(names.agent))}.`] : []
}
