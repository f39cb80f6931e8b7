import paths from 'node:path'
import {
  code,
  count,
  filesForSections,
  findCopies,
  groupBy,
  InputError,
  isWithin,
  personalReach,
  planChange,
  projectsAt,
  readLibrary,
  requireSection,
  runTask,
  sectionRows,
  selectAgents,
  toCommit,
  withWrites,
  type Copy,
  type Holder,
  type Library,
  type NamedPlan,
  type Project,
  type SectionRow,
} from '../../core'
import { basesFor, recordLibrary } from '../features/library/bases'
import { freshFiles } from '../platform/entries'
import { history, requireAllowed, writer, type WriteOptions } from './apply'
import { absolute, machine, placeAt, trimCache } from './context'
import { printJson, printLines, printNote } from './output'
import { projectStore, usersAgents, usersLibrary } from './stored'
import { absentPersonal, absentSection, pasteLines, rowLines, toCommitLines } from './sync-report'

interface SyncOptions extends WriteOptions {
  from?: string
  add?: string
  personal?: boolean
  agent?: string[]
  check?: boolean
}

type Asked = Pick<Project, 'path'> & Partial<Project>

export async function sync(typed: string[], options: SyncOptions): Promise<void> {
  const { add, personal, check, dryRun, json } = options
  const folder = options.from === undefined ? await usersLibrary() : absolute(options.from)
  if (folder === undefined)
    throw new InputError('There is no library yet. Name its folder with `--from`, or choose one in the app.')
  const library = readLibrary(machine, folder)
  const added = add === undefined ? undefined : requireSection(library, add)
  if (added?.isPersonal)
    throw new InputError(`${code(added.name)} holds personal rules, which go in no project. Use \`--personal\`.`)
  if (personal && !library.sections.some(({ isPersonal }) => isPersonal)) requireSection(library, 'personal')
  const usual = await usersAgents()
  const agents = selectAgents(options.agent ?? usual).map(({ id }) => id)
  const projects = personal && typed.length === 0 && !added ? [] : await projectsAsked(typed)
  library.notes.forEach(printNote)

  const holders: Holder[] = []
  for (const project of [...projects, ...(personal ? [undefined] : [])]) {
    trimCache()
    holders.push({
      project: project?.path,
      isReadOnly: project?.readOnly,
      paths: runTask(filesForSections(machine, project)),
    })
  }
  let copies = runTask(findCopies(machine, holders))
  const bases = await basesFor(machine, history, library, copies)

  let now = machine
  let plan: NamedPlan | undefined
  if (!check) {
    const targets = projects.map((project) => ({
      target: { project, agents, overridesConfig: options.agent !== undefined },
      isReadOnly: project.readOnly ?? false,
    }))
    plan = runTask(
      planChange(machine, {
        kind: 'sync',
        folder,
        agents,
        copies,
        bases,
        add: added && { section: added.name, targets },
        personal: personal ? { others: options.agent ? usual.filter((id) => !agents.includes(id)) : [] } : undefined,
        staysInside: !options.yes,
      }),
    )
    if (dryRun) await show(plan, agents, options)
    else {
      await apply(plan, library, copies, options)
      now = withWrites(machine, plan.writes)
      copies = runTask(findCopies(now, withWritten(holders, plan)))
    }
  }

  const reaches = personal ? personalReach(now, library, agents) : []
  const absent = [
    ...(added
      ? absentSection(
          added.name,
          projects.map(({ path }) => path),
          copies,
        )
      : []),
    ...absentPersonal(now, reaches),
  ]
  const rows = [...sectionRows(library, copies, bases), ...absent]
  if (personal) for (const { problem, isPersonal } of library.sections) if (problem && isPersonal) printNote(problem)
  if (check) reaches.flatMap(({ problems }) => problems).forEach(printNote)
  const written = plan && !dryRun ? plan.writes.map(({ path }) => path) : []
  const after = [...toCommitLines(toCommit(now, written)), ...pasteLines(reaches)]
  if (json) printJson(rows)
  // Standard output may have to be JSON.
  printLines(
    json ? after : [...rowLines(rows, { withReasons: check }), ...after],
    json ? process.stderr : process.stdout,
  )

  const isLeft = ({ state }: SectionRow): boolean => state === 'conflict' || (!!check && state === 'behind')
  if (rows.some(isLeft) || (absent.length > 0 && (check || !dryRun))) process.exitCode = 1
}

async function projectsAsked(typed: readonly string[]): Promise<Asked[]> {
  const registered = await projectStore.list()
  if (typed.length > 0) {
    const tops = new Set(typed.flatMap((folder) => runTask(projectsAt(placeAt(folder)))).map(({ top }) => top))
    return [...tops].map((top) => registered.find(({ path }) => path === top) ?? { path: top })
  }
  if (registered.length === 0)
    throw new InputError(
      'There are no projects yet. Name a folder, as in `foreword sync .`, or add one with `foreword add DIR`.',
    )
  const files = freshFiles()
  return registered.filter(({ path }) => files.isFolder(path) || printNote(`${path} is not there, and is left out.`))
}

/** A file that the change makes is in no holder's list yet. */
function withWritten(holders: readonly Holder[], { writes }: NamedPlan): Holder[] {
  const byProject = groupBy(writes, ({ project }) => project)
  return holders.map((holder) => ({
    ...holder,
    paths: [...holder.paths, ...(byProject.get(holder.project) ?? []).map(({ path }) => path)],
  }))
}

async function show(plan: NamedPlan, agents: readonly string[], options: WriteOptions): Promise<void> {
  if (plan.writes.length === 0)
    return [...(plan.skipped ?? []), ...plan.notes, 'Nothing would change.'].forEach(printNote)
  const { reviewFor, reviewLines } = await import('./dry-run')
  const review = await reviewFor(plan, agents)
  printLines([...reviewLines(review), ''], options.json ? process.stderr : process.stdout)
  requireAllowed(review, options)
}

async function apply(plan: NamedPlan, library: Library, copies: readonly Copy[], options: WriteOptions): Promise<void> {
  const { summary, writes, notes, skipped = [] } = plan
  const check = await writer.check(plan)
  requireAllowed(check, options)
  await recordLibrary(history, library)
  // Today's markers tell a later sync whether a project has gone on from this library.
  await history.observe(
    copies.flatMap((copy) => (copy.project && isWithin(paths, copy.project, copy.path) ? copy.path : [])),
  )
  if (writes.length > 0) await writer.apply({ summary, writes }, check.confirm)
  for (const sentence of [...skipped, ...notes]) printNote(sentence)
  printNote(
    writes.length > 0
      ? `${summary}: changed ${count(writes.length, 'file')}. \`foreword undo\` reverts it.`
      : 'Nothing was changed.',
  )
}
