import { folderGovernedBy, InputError, type ChosenSkill, type Place, type SkillRow } from '../../../core'
import { PERSONAL } from '../../../shared/projects'
import { freshFiles } from '../../platform/entries'
import type { Indexer } from '../projects/indexer'

const isOffered = ({ agents }: SkillRow): boolean => Object.values(agents).some(({ state }) => state === 'offered')

function better(known: SkillRow, row: SkillRow): SkillRow {
  // A plugin may be installed for all projects, and turned on in only one.
  if (known.plugin !== undefined && isOffered(known) !== isOffered(row)) return isOffered(known) ? known : row
  return known.paths.includes(known.path) || !row.paths.includes(row.path) ? known : row
}

/** The skills that the page has been shown. It names one by its key, so no call can point at any other file. */
export class SkillList {
  /** Those that were listed in some folder, which may be in no project. None is dropped: a window may still show it. */
  private readonly listed = new Map<string, ChosenSkill>()

  constructor(private readonly indexer: Indexer) {}

  /** One row for each real file. One that several projects link to belongs to the project that holds it. */
  all(): SkillRow[] {
    const rows = new Map<string, SkillRow>()
    for (const row of this.indexer.inspections().flatMap(([, { skills }]) => skills)) {
      const known = rows.get(row.key)
      const paths = [...new Set([...(known?.paths ?? []), ...row.paths])]
      rows.set(row.key, known ? { ...better(known, row), paths } : row)
    }
    return [...rows.values()]
  }

  /** Each is remembered with the folder that it belongs to, whichever folder it was listed from. */
  noteListed({ files }: Place, rows: readonly SkillRow[]): void {
    for (const { key, name, kind, path, isEntry, plugin, ...row } of rows) {
      const paths = [...new Set([...(this.listed.get(key)?.paths ?? []), ...row.paths])].sort()
      const [first = path] = paths.filter((at) => files.isPresent(at))
      const governed = folderGovernedBy(files, files.path.parse(first).root, first)
      const folder = row.project === PERSONAL || plugin !== undefined ? row.folder : governed
      this.listed.set(key, { name, kind, path, paths, folder, isEntry, plugin })
    }
  }

  find(keys: readonly string[]): ChosenSkill[] {
    const rows = this.byKey()
    return keys.map((key) => {
      const row = rows.get(key)
      if (!row) throw new InputError(`${key} is no longer a skill.`)
      return row
    })
  }

  /** The other skills that have the name of one of these. */
  namesakesOf(skills: readonly ChosenSkill[]): ChosenSkill[] {
    const [names, paths] = [new Set(skills.map(({ name }) => name)), new Set(skills.map(({ path }) => path))]
    const files = freshFiles()
    return [...this.byKey().values()].filter(
      ({ name, path, kind }) => kind !== 'sub-agent' && names.has(name) && !paths.has(path) && files.exists(path),
    )
  }

  private byKey(): Map<string, ChosenSkill> {
    return new Map([...this.listed, ...this.all().map((row) => [row.key, row] as const)])
  }
}
