// Brings copies up to date, and puts sections where they are asked for, as one change.
import { selectAgents } from '../agents/select'
import { InputError } from '../base/input-error'
import type { Task } from '../base/task'
import { forProject, PlanBuilder, skipping, type NamedPlan, type Plan } from '../changes/plan'
import { Files } from '../disk/files'
import { isWithin } from '../disk/paths'
import { pathOf, Place, type Machine } from '../disk/place'
import { auditOf, openTarget, type Target } from '../findings/target'
import { outerFirst } from '../fixes/bulk'
import { editing, projectName } from '../fixes/bulk-files'
import { readOnlyNote } from '../fixes/fix-request'
import { AgentView } from '../preview/agent-view'
import { nowhere } from '../projects/personal'
import { code, count, list } from '../text/words'
import { addingShared } from './add'
import { judge } from './copies'
import { readLibrary, requireSection, sectionNamed, sourcesOf } from './folder'
import { markedAs, withText } from './markers'
import { personalReach, placingPersonal } from './personal'
import { flawIn, reachOf } from './reach'
import type { Bases, Copy, Library } from './types'

export interface SyncRequest {
  kind: 'sync'
  folder: string
  /** The ids of the agents that the change is for. */
  agents: readonly string[]
  /** The copies to bring up to date. */
  copies: readonly Copy[]
  bases: Bases
  add?: { section: string; targets: { target: Target; isReadOnly: boolean }[] }
  /** Places the personal rules. `others` are the user's agents that are not among `agents`. */
  personal?: { others: readonly string[] }
  /** Leaves alone what a project leads to outside itself, which would need the user's word. */
  staysInside?: boolean
}

export function* planSync(machine: Machine, request: SyncRequest): Task<NamedPlan> {
  const { folder, agents, copies, add, personal } = request
  const library = readLibrary(machine, folder)
  const builder = new PlanBuilder(machine)
  /** By project, the names of the sections that are written there. */
  const touched = new Map<string | undefined, Set<string>>()
  const updated = new Set<string>()
  const doubted = new Set<string>()
  function take(plan: Plan, project: string | undefined, name: string): boolean {
    builder.add({ ...plan, writes: forProject(project, plan.writes) })
    if (plan.writes.length > 0) touched.set(project, (touched.get(project) ?? new Set<string>()).add(name))
    return plan.writes.length > 0
  }

  for (const [done, copy] of copies.entries()) {
    yield { what: 'Updating sections', done, total: copies.length }
    if (!take(updating(builder.machine, library, copy, request), copy.project, copy.section)) continue
    updated.add(code(copy.section))
    if (request.bases.unseen?.includes(copy.hash)) doubted.add(code(copy.section))
  }
  if (doubted.size > 0) {
    const note = `This replaces a version of ${list([...doubted])} that Foreword has never seen in your library. If it came from a newer library than yours, the update goes backwards, so check that you have pulled the library.`
    builder.add({ writes: [], notes: [note] })
  }
  const deeds =
    updated.size > 0 ? [`update ${updated.size > 3 ? count(updated.size, 'section') : list([...updated])}`] : []

  if (add) {
    const section = requireSection(library, add.section)
    if (section.isPersonal) throw new InputError(`${code(section.name)} holds personal rules, which go in no project.`)
    const sources = sourcesOf(new Files(machine.disk, pathOf(machine)), library)
    let projects = 0
    for (const [done, { target, isReadOnly }] of outerFirst(machine, add.targets).entries()) {
      yield { what: 'Adding the section', done, total: add.targets.length }
      const audit = yield* auditOf(builder.machine, yield* openTarget(builder.machine, target))
      const { path, state } = audit.index
      if (isReadOnly) builder.add(skipping(readOnlyNote(audit.top.path, path)))
      else if (state === 'missing' || state === 'unreadable')
        builder.add(skipping(`${projectName(audit)} is ${state}, and is left alone.`))
      else if (take(yield* addingShared(audit, section, sources), path, section.name)) projects++
    }
    if (projects > 0) deeds.push(`add ${code(section.name)} to ${count(projects, 'project')}`)
  }

  if (personal) {
    const plan = yield* placingPersonal(builder.machine, library, agents, personal.others)
    builder.add(plan)
    const reaches = personalReach(builder.machine, library, [...agents, ...personal.others])
    const isPlaced = ({ sections }: (typeof reaches)[number]): boolean => sections.every(({ from }) => from.length > 0)
    builder.add({ writes: [], notes: reaches.filter(isPlaced).flatMap(({ problems }) => problems) })
    if (plan.writes.length > 0) deeds.push('place your personal rules')
  }

  for (const [project, names] of touched) {
    if (project !== undefined)
      builder.add({ writes: [], notes: flawsIn(new Place(builder.machine, project), library, names, agents) })
    yield
  }
  const summary = list(deeds).replace(/^./, (first) => first.toUpperCase())
  return { summary: summary || 'Sync with the library', ...builder.plan }
}

/** The copy is read again, because another section of its file may have been written since it was found. */
function updating(machine: Machine, library: Library, copy: Copy, { bases, staysInside }: SyncRequest): Plan {
  const place = nowhere(machine)
  const { files, path } = place
  const left = (why = ''): Plan =>
    skipping(`${code(copy.section)} in ${code(place.show(copy.path))} is left alone. ${why}`)
  const { row, update } = judge(library, copy, bases)
  if (row.state === 'conflict' || row.state === 'missing') return left(row.reason)
  if (!update) return skipping()
  const isOutside = copy.project !== undefined && !isWithin(path, files.realPathSoFar(copy.project), copy.path)
  const lock =
    copy.lock ??
    (staysInside && isOutside
      ? 'The file is outside the project that points to it. Add `--yes` to write it.'
      : undefined)
  if (lock) return row.state === 'current' ? skipping() : left(lock)
  const write = editing(files, copy.path, (text) => {
    const marked = markedAs(text, copy.section)
    const isAsFound = marked && !marked.fault && [copy.text, update.text].includes(marked.text)
    if (!isAsFound) throw new InputError(`${copy.path} has changed meanwhile. Try again.`)
    return withText(text, marked, update.hash, update.text)
  })
  return { writes: [write], notes: [] }
}

function flawsIn(top: Place, library: Library, names: ReadonlySet<string>, agents: readonly string[]): string[] {
  const sections = [...names].flatMap((name) => sectionNamed(library, name) ?? [])
  return selectAgents(agents).flatMap((agent) => {
    const view = new AgentView(agent, top)
    const flaws = sections.flatMap((section) => flawIn(view, section.name, reachOf(view, section)) ?? [])
    return flaws.map((flaw) => `In ${code(top.path.basename(top.cwd))}, ${flaw}`)
  })
}
