// The lock files of the `skills` command (npm `skills`), which say where each skill came from.
import { failed } from '../../agent-kit/verdicts'
import { InputError } from '../../base/input-error'
import { writingThrough } from '../../changes/change'
import { editorText, savedLike } from '../../changes/edited-text'
import { forProject, type Plan } from '../../changes/plan'
import { ABSENT, type Contents } from '../../disk/contents'
import { Failure } from '../../disk/disk'
import type { Place } from '../../disk/place'
import { isRecord, parseJson } from '../../formats/json'
import { personalLockPath, PROJECT_LOCK } from '../../projects/lock-paths'
import { code } from '../../text/words'
import { isValidName } from '../skill-file'

/** As it is in the file, with any keys that Foreword does not know. */
export type LockEntry = Record<string, unknown>

export interface LockFile {
  path: string
  /** The folder that it is for. The personal one has none. */
  project?: string
  /** By the skill's name. */
  entries: ReadonlyMap<string, LockEntry>
  /** Why it is neither read nor written. */
  trouble?: string
}

interface Opened extends LockFile {
  contents: Contents
  data: Record<string, unknown> & { skills: Record<string, unknown> }
}

export function readLock({ files, path, machine }: Place, project: string | undefined): Opened {
  const at = project === undefined ? personalLockPath(machine) : path.join(project, PROJECT_LOCK)
  const data = project === undefined ? { version: 3, skills: {}, dismissed: {} } : { version: 1, skills: {} }
  const empty: Opened = { path: at, project, entries: new Map(), contents: ABSENT, data }
  const troubled = (why: string): Opened => ({ ...empty, trouble: `Foreword leaves ${code(at)} alone. ${why}` })

  const file = files.open(at)
  if (file instanceof Failure)
    return ['missing', 'not-a-folder'].includes(file.code) ? empty : troubled(failed(file).reason)
  if (!file.isUtf8) return troubled('It is not saved as UTF-8.')
  const contents: Contents = { kind: 'file', bytes: file.bytes }
  const { value, error } = parseJson(editorText(contents))
  if (error !== undefined) return troubled(`It does not parse: ${error}.`)
  if (!isRecord(value) || !isRecord(value.skills)) return troubled('It has no list of `skills`.')
  if (value.version !== data.version) {
    const its = typeof value.version === 'number' ? `is of version ${value.version}` : 'has no version number'
    return troubled(`It ${its}, and Foreword knows version ${data.version}.`)
  }
  const entries = Object.entries(value.skills).filter((pair): pair is [string, LockEntry] => isRecord(pair[1]))
  return { ...empty, entries: new Map(entries), contents, data: { ...value, skills: value.skills } }
}

/** Sets one entry, or with none removes it. The file is laid out as the `skills` command would. */
export function planEntry(place: Place, project: string | undefined, name: string, entry?: LockEntry): Plan {
  const { path, trouble, contents, data } = readLock(place, project)
  if (trouble) throw new InputError(trouble)
  const skills = Object.entries({ ...data.skills, [name]: entry })
  if (project !== undefined) skills.sort(([a], [b]) => (a < b ? -1 : 1))
  const end = project !== undefined || editorText(contents).endsWith('\n') ? '\n' : ''
  const text = JSON.stringify({ ...data, skills: Object.fromEntries(skills) }, null, 2) + end
  return { writes: forProject(project, [writingThrough(place.files, path, savedLike(contents, text))]), notes: [] }
}

/** The folder that a skill of this name is installed in. It can never be a path. */
export function folderNameOf(name: string): string {
  if (isValidName(name)) return name
  const plain = name.toLowerCase().replace(/[^a-z\d._]+/g, '-')
  return plain.slice(0, 255).replace(/^[.-]+|[.-]+$/g, '') || 'unnamed-skill'
}
