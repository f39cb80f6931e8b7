import type { Agent } from '../agent-kit/agent'
import type { Usage } from '../agent-kit/types'
import { selectAgents } from '../agents/select'
import type { Task } from '../base/task'
import { ownerOf, type KnownProject } from '../changes/surroundings'
import { textFile, type Write } from '../disk/contents'
import { Failure } from '../disk/disk'
import { isWithin } from '../disk/paths'
import type { Machine, Place } from '../disk/place'
import { holdsImport, shownTitle, whyNothingToMove } from '../findings/sections/pages'
import { sectionsOf } from '../findings/sections/sections'
import { AgentView } from '../preview/agent-view'
import { identityOf } from '../preview/arrival'
import type { CountTokens } from '../preview/cost'
import { nowhere } from '../projects/personal'
import type { SourceFile } from '../text/source-file'
import { foldersAround } from './effect-of-edit'

export interface OutlineRow {
  line: number
  /** The last line under it. */
  lastLine: number
  /** How many headings it lies under. */
  depth: number
  title: string
  /** Estimated, with its subsections. */
  tokens: number
  isMandatory: boolean
  isWholeFile: boolean
  hasImport: boolean
  /** It lies between a tool's markers. */
  isManaged: boolean
  /** Why it has nothing to move. */
  whyFixed?: 'empty' | 'moved'
}

/** One limit of one agent that the file counts against. */
export interface Room extends Pick<Usage, 'max' | 'unit'> {
  agent: string
  /** Other files count against it too. */
  isShared: boolean
  /**
   * What is left in each folder where that changes, down to the one with the least. Below zero, text is cut. Each is
   * shown as a path from the one before.
   */
  way: { folder: string; shown: string; left: number }[]
}

export interface Outline {
  /** Absent if the file is too large to divide. */
  rows?: OutlineRow[]
  rooms: Room[]
  /** The folders below the file's own that have guidance or look like packages, from that folder. */
  subfolders: string[]
}

export interface OutlineRequest {
  /** What saving would write, and the path that was opened. */
  write: Write
  path: string
  agents: readonly string[]
  projects: readonly KnownProject[]
}

/** The sections of unsaved text, and the room that it leaves under each limit. */
export function* outline(machine: Machine, request: OutlineRequest, countTokens: CountTokens): Task<Outline> {
  const { write } = request
  const place = nowhere(machine)
  const { path } = place
  const folders = yield* foldersAround(place, ownerOf(place, request.projects, request.path), request.path)
  const [home = place.cwd] = folders
  const after = place.after([write])
  const file = after.files.open(write.path)
  if (file instanceof Failure) return { rows: [], rooms: [], subfolders: [] }

  const lighter = place.after([{ ...write, after: textFile('.') }])
  const rooms: Room[] = []
  for (const agent of selectAgents(request.agents)) {
    const counted = limitsOn(agent, after.at(home), write.path)
    const without = limitsOn(agent, lighter.at(home), write.path)
    for (const [key, limit] of counted) {
      // A shared limit need not count every file: one that stays the same without this text does not.
      if (limit.path !== undefined || limit.used !== without.get(key)?.used)
        rooms.push(yield* roomUnder(agent, key, limit, after, limit.path ? [home] : folders, write.path))
    }
  }
  const below = folders.filter((folder) => folder !== home && isWithin(path, home, folder))
  return {
    rows: yield* rowsOf(after, file, countTokens),
    rooms,
    subfolders: below.map((folder) => path.relative(home, folder)),
  }
}

export function* rowsOf(place: Place, file: SourceFile, countTokens: CountTokens): Task<OutlineRow[] | undefined> {
  const sections = sectionsOf(file)
  if (!sections) return undefined
  const rows: OutlineRow[] = []
  let open: OutlineRow[] = []
  for (const [index, section] of sections.entries()) {
    const { line, from, to, isMandatory, isWholeFile, isManaged } = section
    open = open.filter(({ lastLine }) => lastLine >= line)
    const facts = {
      isMandatory,
      isWholeFile,
      isManaged,
      hasImport: holdsImport(place, file, section),
      whyFixed: whyNothingToMove(file, section),
    }
    const title = shownTitle(section, file)
    const row = { line, lastLine: file.lineAt(to - 1), depth: open.length, title, tokens: 0, ...facts }
    open.push(row)
    rows.push(row)
    // Each stretch is counted once, so that the parts add up.
    const next = sections[index + 1]?.from ?? file.text.length
    const own = countTokens(file.text.slice(from, Math.min(to, next)))
    const beyond = to < next ? countTokens(file.text.slice(to, next)) : 0
    for (const each of open) each.tokens += own + (each.lastLine > row.lastLine ? beyond : 0)
    yield
  }
  return rows
}

/** By kind, the limits of an agent that sends the file when started here. */
function limitsOn(agent: Agent, place: Place, real: string): Map<string, Usage> {
  const view = new AgentView(agent, place)
  const own = view.sources().filter((each) => identityOf(each) === real && ['sent', 'cut'].includes(each.fate))
  const limits = view.run.limits.filter(({ path }) => own.some((each) => path === undefined || path === each.path))
  return new Map(limits.map((limit) => [`${limit.unit} ${limit.path === undefined}`, limit]))
}

function* roomUnder(
  agent: Agent,
  key: string,
  { max, unit, path: limited }: Usage,
  place: Place,
  folders: readonly string[],
  real: string,
): Task<Room> {
  const all: Room['way'] = []
  for (const folder of [...folders].sort((a, b) => a.length - b.length)) {
    const limit = limitsOn(agent, place.at(folder), real).get(key)
    const isTop = place.at(folder).project === folder
    const shown = isTop ? place.path.basename(folder) : place.at(folder).show(folder)
    if (limit) all.push({ folder, shown, left: limit.max - limit.used })
    yield
  }
  const worst = all.reduce((least, each) => (each.left < least.left ? each : least))
  const way = all
    .filter(({ folder }) => isWithin(place.path, folder, worst.folder))
    .filter(({ left }, index, steps) => left !== steps[index - 1]?.left)
    .map((step, index, steps) => {
      const above = steps[index - 1]
      return above ? { ...step, shown: place.path.relative(above.folder, step.folder) } : step
    })
  return { agent: agent.id, max, unit, isShared: limited === undefined, way }
}
