// Whether two skills are the same: every file, and whether it can be run.
import { groupBy } from '../base/group-by'
import { InputError } from '../base/input-error'
import type { Task } from '../base/task'
import { contentsAt } from '../changes/change'
import { ABSENT, type Contents } from '../disk/contents'
import { Failure } from '../disk/disk'
import type { Files } from '../disk/files'
import { isWithin } from '../disk/paths'
import { hashOf, stampOf } from '../disk/stamps'
import { namesIn, requireWithinSize } from './bundle'
import { bundleFolder, type Located } from './bundle-folder'
import type { SkillRow } from './rows'

/** By its name in the skill, the path of each of its files. */
function pathsIn(files: Files, skill: Located): Map<string, string> {
  const { path } = files
  const folder = bundleFolder(files, skill)
  if (!folder) return new Map([[path.basename(skill.path), skill.path]])
  return new Map(namesIn(files, folder).map((name) => [name, path.join(folder, name)]))
}

/** A stamp for each file. A link counts as what it leads to, since a copy aims its links anew. */
function stampsIn(files: Files, skill: Located): Map<string, string> {
  const { path } = files
  const folder = path.dirname(skill.path)
  let bytes = 0
  function stampAt(at: string): string {
    const stat = files.stat(at)
    if (stat instanceof Failure) return stat.code
    const real = files.realPath(at) ?? at
    if (stat.kind !== 'file') return isWithin(path, folder, real) ? path.relative(folder, real) : real
    requireWithinSize(folder, (bytes += stat.size))
    const file = files.open(at)
    return file instanceof Failure ? real : `${hashOf(file)} ${stat.isExecutable ?? false}`
  }
  return new Map([...pathsIn(files, skill)].map(([name, at]) => [name, stampAt(at)]))
}

/** The names of the files that differ, or that only one has. Throws for a skill that is too large. */
function differingNames(files: Files, one: Located, other: Located): string[] {
  const [first, second] = [stampsIn(files, one), stampsIn(files, other)]
  return [...new Set([...first.keys(), ...second.keys()])].filter((name) => first.get(name) !== second.get(name)).sort()
}

/** Equal for two skills that are the same. One that is too large to read is like no other. */
export function bundleStamp(files: Files, skill: Located, { isOwnFileLeftOut = false } = {}): string {
  try {
    const stamps = stampsIn(files, skill)
    if (isOwnFileLeftOut) stamps.delete(files.path.basename(skill.path))
    return stampOf({ kind: 'file', bytes: Buffer.from(JSON.stringify([...stamps])) })
  } catch (error) {
    if (error instanceof InputError) return skill.path
    throw error
  }
}

/** The rows, with stamps that cover all of a skill's files. Only those whose own file is like another's are read. */
export function* withBundleStamps(files: Files, rows: readonly SkillRow[]): Task<SkillRow[]> {
  const alike = groupBy(rows, ({ stamp }) => stamp)
  const stamped: SkillRow[] = []
  for (const row of rows) {
    const hasTwin = row.kind === 'skill' && alike.get(row.stamp)?.length !== 1
    stamped.push(hasTwin ? { ...row, stamp: row.stamp + bundleStamp(files, row, { isOwnFileLeftOut: true }) } : row)
    if (hasTwin) yield
  }
  return stamped
}

export interface FileDifference {
  name: string
  before: Contents
  after: Contents
}

export function compareSkills(files: Files, one: Located, other: Located): FileDifference[] {
  const [first, second] = [pathsIn(files, one), pathsIn(files, other)]
  // What a link leads to is not shown, since it may be any file at all.
  const contentsOf = (at: string | undefined): Contents => (at === undefined ? ABSENT : contentsAt(files, at))
  return differingNames(files, one, other).map((name) => ({
    name,
    before: contentsOf(first.get(name)),
    after: contentsOf(second.get(name)),
  }))
}
