import { kindOf } from '../agents/names'
import { agentById, selectAgents } from '../agents/select'
import type { Task } from '../base/task'
import { editEffectOn, strippedMarks, type EditEffectOnAgent, type Mark } from '../changes/edit-effect'
import { editorText } from '../changes/edited-text'
import { hintsFor } from '../changes/hints'
import { folderOfFile, ownerOf, pairsOf, type KnownProject, type Owner } from '../changes/surroundings'
import type { Write } from '../disk/contents'
import { entryAt } from '../disk/links'
import { isWithin } from '../disk/paths'
import type { Machine, Place } from '../disk/place'
import { stampOf } from '../disk/stamps'
import { dismissalKey } from '../findings/config'
import { marksOf } from '../findings/marks'
import { secretsOf } from '../findings/secrets'
import { findingsOfTarget, openTarget } from '../findings/target'
import type { Finding } from '../findings/types'
import { identityOf } from '../preview/arrival'
import type { CountTokens } from '../preview/cost'
import { nowhere } from '../projects/personal'
import { formatProblems, readSkillFile } from '../skills/skill-file'
import { listProject, type Inspection } from './inspect'

const MAX_OWN_FOLDERS = 200
const MAX_OTHER_FOLDERS = 24
// In a larger project, an audit at each pause in the typing would take seconds.
const MAX_FOLDERS_AUDITED = 60

export interface EditRequest {
  /** What saving would write. */
  write: Write
  /** The path that was opened. */
  path: string
  agents: readonly string[]
  projects: readonly (KnownProject & { inspection?: Inspection })[]
  personal?: Inspection
  /** By project, the keys of dismissed findings. */
  dismissedIn: (project: string | undefined) => readonly string[]
}

export interface EditEffect {
  /** The folder whose preview shows the file best. */
  folder: string
  receptions: (Omit<EditEffectOnAgent, 'folders' | 'stripped'> & {
    projects: number
    folders: number
    isEverywhere: boolean
  })[]
  marks: Mark[]
  /** For a skill: how it breaks the Agent Skills format. */
  formatProblems?: string[]
}

/**
 * What unsaved text would do. It is tried in each folder of the file's own project. Of other projects that get the
 * file, only the folders nearest to a limit are tried, and the counts come from their inspections.
 */
export function* effectOfEdit(machine: Machine, request: EditRequest, countTokens: CountTokens): Task<EditEffect> {
  const { write, path: asNamed, projects } = request
  const place = nowhere(machine)
  const { path } = place
  const owner = ownerOf(place, projects, asNamed)
  const folders = yield* foldersAround(place, owner, asNamed)
  const others = projects
    .flatMap((project) => (project.path === owner?.path ? [] : (project.inspection ?? [])))
    .filter(({ readers }) => !owner || readers.has(write.path))
  const tightest = others.flatMap(({ tight }) => tight).sort((a, b) => b.share - a.share)
  const pairs = pairsOf(
    machine,
    [write],
    [...folders.slice(0, MAX_OWN_FOLDERS), ...tightest.slice(0, MAX_OTHER_FOLDERS).map(({ folder }) => folder)],
  )

  const effects: EditEffectOnAgent[] = []
  const file = { file: write.path, asNamed, isPersonal: !owner }
  for (const agent of selectAgents(request.agents)) effects.push(yield* editEffectOn(agent, pairs, file, countTokens))

  const text = editorText(write.after)
  const kind = kindOf(asNamed.replaceAll(path.sep, '/'))
  const isSkill = kind === 'skill'
  return {
    folder: (owner ? folders[0] : others[0]?.path) ?? machine.home,
    marks: [
      ...marksOf(yield* findingsAbout({ ...machine, countTokens }, request, owner, folders.length), text),
      ...strippedMarks(effects, (id) => agentById(id).name),
      ...(isSkill || kind === 'sub-agent' || kind === 'output-style'
        ? []
        : hintsFor(text, path.basename(asNamed).toLowerCase() === 'system.md')),
    ],
    formatProblems: isSkill ? formatProblems(readSkillFile(text), path.basename(path.dirname(write.path))) : undefined,
    receptions: effects.map(({ agent, label, reason, tokens, isRough, cut, warnings, folders: reached }) => {
      const isEverywhere = !owner && reached.includes(place.cwd)
      const own = reached.filter((folder) => owner && isWithin(path, owner.path, folder)).length
      const counts = others.map((each) =>
        isEverywhere ? each.folders.length : (each.readers.get(write.path)?.[agent] ?? 0),
      )
      const all = [own, ...counts].filter(Boolean)
      const where = { isEverywhere, projects: all.length, folders: all.reduce((sum, part) => sum + part, 0) }
      return { agent, label, reason, tokens, isRough, cut, warnings, ...where }
    }),
  }
}

/** Where an agent might be started in the file's project, the file's own folder first. */
export function* foldersAround(place: Place, owner: Owner | undefined, file: string): Task<string[]> {
  if (!owner) return [place.cwd]
  const { folders } = owner.isLoose ? { folders: [] } : yield* listProject(place.machine, owner)
  const isInside = isWithin(place.path, owner.path, entryAt(place.files, file))
  return [...new Set([...(isInside ? [folderOfFile(place.files, owner.path, file)] : []), owner.path, ...folders])]
}

function* findingsAbout(
  machine: Machine,
  request: EditRequest,
  owner: Owner | undefined,
  folders: number,
): Task<Finding[]> {
  const { write, agents, projects } = request
  const known = owner ? projects.find(({ path }) => path === owner.path)?.inspection : request.personal
  // Just after a save, the inspection is still of the text before it.
  const isInspected = known?.files.some(
    (file) => identityOf(file) === write.path && file.stamp === stampOf(write.after),
  )
  const isClean = secretsOf(editorText(write.after)).length === 0
  let findings = (known?.findings ?? []).filter(({ id }) => id !== 'secret' || !isClean)
  if (!owner?.isLoose && folders <= MAX_FOLDERS_AUDITED && !isInspected) {
    findings = yield* findingsOfTarget(machine, yield* openTarget(machine, { project: owner, agents }), [write])
  }
  const dismissed = request.dismissedIn(owner?.path)
  return findings.filter(
    (each) => [write.path, request.path].includes(each.path) && !dismissed.includes(dismissalKey(each)),
  )
}
