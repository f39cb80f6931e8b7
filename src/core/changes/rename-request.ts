// Renaming a file together with the lines that import it.
import { isUtf8 } from 'node:buffer'
import { Run } from '../agent-kit/run'
import type { Source } from '../agent-kit/types'
import { agents as allAgents } from '../agents/registry'
import { InputError } from '../base/input-error'
import type { Task } from '../base/task'
import { ABSENT, type Write } from '../disk/contents'
import { entryAt } from '../disk/links'
import { ancestors, expandHome, isWithin } from '../disk/paths'
import { withWrites, type Machine, type Place } from '../disk/place'
import { AgentView } from '../preview/agent-view'
import { identityOf, reaches } from '../preview/arrival'
import { requireEditable } from '../projects/editable'
import { nowhere } from '../projects/personal'
import { code, list } from '../text/words'
import { writingThrough } from './change'
import { editorText, savedLike } from './edited-text'
import { withImportsAimed } from './import-lines'
import { PlanBuilder, type NamedPlan } from './plan'
import { planFileRename } from './rename'

export interface RenameRequest {
  kind: 'rename'
  from: string
  to: string
  /** The project that leads to the file, if nothing else makes it editable. */
  project?: string
  /** Paths that may be other names of the file. */
  known: readonly string[]
  /** Guidance files whose text has the file's name in it. */
  mentioning: readonly string[]
  /** The tops of the projects in which an agent gets the file. */
  readIn: readonly string[]
  isHardLinked: boolean
  agents: readonly string[]
}

export function* planRenameOfFile(machine: Machine, request: RenameRequest): Task<NamedPlan> {
  const { from, to, project } = request
  const personal = nowhere(machine)
  const { files, path } = personal
  const moving = planFileRename(files, from, to, request)
  const places = placesOf(personal, request)
  const folders = places.slice(1).map(({ cwd }) => cwd)
  const views: AgentView[] = []
  for (const place of places) {
    views.push(...allAgents.map((agent) => new AgentView(agent, place)))
    yield
  }

  const sources = views.flatMap((view) => view.sources())
  const guidance = sources.filter((each) => each.role !== 'settings' && reaches(each)).map((each) => each.path)
  const others = [...new Set([...guidance, ...request.mentioning])].filter(
    (at) => files.isFile(at) && files.realPath(at) !== files.realPath(from),
  )
  const builder = new PlanBuilder(machine)
  builder.add({ ...moving, writes: moving.writes.map((write) => withOwnImportsAimed(personal, write, request)) })
  const imports = others.flatMap((at) => importerWrite(personal, at, request) ?? [])
  for (const write of imports) {
    const importer = write.via ?? write.path
    builder.add({ writes: [{ ...write, project: requireEditable(machine, importer, { from: folders }) }], notes: [] })
  }

  const { writes, notes } = builder.plan
  const after = nowhere(withWrites(machine, writes))
  const settings = places.flatMap((place) => settingsIn(place))
  const naming = (candidates: readonly string[]): string[] => stillNaming(after, candidates, from)
  // A file that only a setting leads to is out of reach under any other name, but may take one that is much the same.
  const isMuchTheSame = path.dirname(to) === path.dirname(from) && path.extname(to) === path.extname(from)
  // The rewritten imports bring the new name within reach, but must not open the way to just any folder.
  const judge = imports.length > 0 && staysNear(personal, request) ? after.machine : machine
  const newProject = isMuchTheSame && naming(settings).length > 0 ? project : requireReach(judge, request, folders)
  const ends = [entryAt(files, from), entryAt(files, to)]
  const skipped = [
    ...naming(others).map(
      (at) =>
        `${code(personal.show(at))} still mentions ${code(path.basename(from))}. Foreword rewrites only imports, in UTF-8 files.`,
    ),
    ...naming(settings).map(
      (at) => `A setting in ${code(personal.show(at))} still names ${code(path.basename(from))}. Change it by hand.`,
    ),
    ...lostImports(views, writes, request),
  ]
  return {
    summary: `Rename ${code(path.basename(from))} to ${code(path.relative(path.dirname(from), to))}`,
    writes: writes.map((write) => (ends.includes(write.path) ? { ...write, project: project ?? newProject } : write)),
    notes,
    skipped,
  }
}

/** No project at all, and then each folder from which an agent may come to the file. */
function placesOf(personal: Place, { from, project, readIn, mentioning }: RenameRequest): Place[] {
  const { files, path } = personal
  const own = personal.at(path.dirname(from))
  const upwards = ancestors(path, own.cwd)
  const inProject = upwards.slice(0, upwards.indexOf(own.project) + 1)
  const near = mentioning.map((at) => path.dirname(at)).filter((at) => ancestors(path, at).includes(own.project))
  const folders = new Set([own.cwd, ...inProject, ...(project ? [project] : []), ...readIn, ...near])
  return [personal, ...[...folders].filter((folder) => files.isFolder(folder)).map((folder) => personal.at(folder))]
}

function rewritten(write: Write, contents: Write['after'], edit: (text: string) => string): Write | undefined {
  if (contents.kind !== 'file' || !isUtf8(contents.bytes)) return undefined
  const text = editorText(contents)
  const edited = edit(text)
  return edited === text ? undefined : { ...write, after: { ...contents, ...savedLike(contents, edited) } }
}

function newPlaceOf({ files }: Place, { from, to }: RenameRequest): (imported: string) => string {
  return (imported) => (entryAt(files, imported) === entryAt(files, from) ? to : imported)
}

function importerWrite(place: Place, importer: string, request: RenameRequest): Write | undefined {
  const { files, path } = place
  if (files.text(importer)?.includes('@') !== true) return undefined
  const write = writingThrough(files, importer, ABSENT)
  const aiming = { bases: [path.dirname(write.path), path.dirname(importer)], placeOf: newPlaceOf(place, request) }
  return rewritten(write, write.before, (text) => withImportsAimed(place, text, aiming))
}

/** From another folder, the file's own imports need other paths. */
function withOwnImportsAimed(place: Place, write: Write, request: RenameRequest): Write {
  const { path } = place
  const aiming = {
    bases: [path.dirname(request.from)],
    newBase: path.dirname(request.to),
    placeOf: newPlaceOf(place, request),
  }
  return rewritten(write, write.after, (text) => withImportsAimed(place, text, aiming)) ?? write
}

function settingsIn(place: Place): string[] {
  return allAgents.flatMap((agent) => [
    ...(agent.names.settings ?? []).map((name) => place.path.join(place.cwd, name)),
    ...agent.personal(new Run(place, agent.name)).flatMap(({ role, path }) => (role === 'settings' ? path : [])),
  ])
}

/** Those of the files that have a path in them which ends in the old name, and now leads nowhere. */
function stillNaming({ files, path, machine }: Place, candidates: readonly string[], from: string): string[] {
  const name = path.basename(from)
  const isStale = (holder: string, word: string): boolean => {
    const written = word.replace(/[.!?]{1,8}$/, '')
    if (path.basename(written) !== name || /^[/\\]{2}/.test(written)) return false
    return !files.exists(path.resolve(path.dirname(holder), expandHome(path, machine.home, written)))
  }
  const real = new Set(candidates.flatMap((at) => files.realPath(at) ?? []))
  return [...real].filter((at) => {
    const text = files.text(at)?.replaceAll('\0', '') ?? ''
    return text.includes(name) && text.split(/[\s"'`@#*,;:()<>[\]]+/).some((word) => isStale(at, word))
  })
}

/** Whether the file stays in its folder, or in its project where that is less than all of home. */
function staysNear(personal: Place, { from, to }: RenameRequest): boolean {
  const { files, path, machine } = personal
  const folder = files.realPathSoFar(path.dirname(to))
  const own = personal.at(files.realPathSoFar(path.dirname(from)))
  if (folder === own.cwd) return true
  return isWithin(path, own.project, folder) && !isWithin(path, own.project, files.realPathSoFar(machine.home))
}

function requireReach(machine: Machine, { from, to }: RenameRequest, folders: readonly string[]): string | undefined {
  try {
    return requireEditable(machine, to, { from: folders })
  } catch (error) {
    if (!(error instanceof InputError)) throw error
    throw new InputError(`${from} cannot take that name. ${error.message}`)
  }
}

/** Agents differ in what they import: one may refuse a space, or a type of file. */
function lostImports(
  views: readonly AgentView[],
  writes: readonly Write[],
  { from, to, agents }: RenameRequest,
): string[] {
  const gets =
    ({ place }: AgentView, file: string) =>
    (source: Source) =>
      reaches(source) && identityOf(source) === place.files.realPath(file)
  const losers = views.filter((view) => {
    if (!agents.includes(view.agent.id)) return false
    if (!view.sources().some((source) => source.importedBy && gets(view, from)(source))) return false
    const after = new AgentView(view.agent, view.place.after(writes))
    return !after.sources().some(gets(after, to))
  })
  const names = [...new Set(losers.map(({ agent }) => agent.name))]
  return names.length > 0 ? [`${list(names)} will not follow an import of the new name.`] : []
}
