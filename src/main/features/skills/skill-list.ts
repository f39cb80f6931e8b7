import { InputError, nowhere, openPlace, type Machine, type Place, type SkillRow } from '../../../core'
import type { Indexer } from '../projects/indexer'

/** The skills that the page has been shown. It names one by its key, so no call can point at any other file. */
export class SkillList {
  /** Those of the last chosen folder, which may be in no project. */
  inFolder: SkillRow[] = []

  constructor(private readonly indexer: Indexer) {}

  /** One row for each real file. One that several projects link to belongs to the project that holds it. */
  all(): SkillRow[] {
    const rows = new Map<string, SkillRow>()
    for (const row of this.indexer.inspections().flatMap(([, { skills }]) => skills)) {
      const known = rows.get(row.key)
      const paths = [...new Set([...(known?.paths ?? []), ...row.paths])]
      rows.set(
        row.key,
        known ? { ...(known.paths.includes(known.path) || !row.paths.includes(row.path) ? known : row), paths } : row,
      )
    }
    return [...rows.values()]
  }

  find(keys: readonly string[]): SkillRow[] {
    const rows = new Map([...this.inFolder, ...this.all()].map((row) => [row.key, row]))
    return keys.map((key) => {
      const row = rows.get(key)
      if (!row) throw new InputError(`${key} is no longer a skill.`)
      return row
    })
  }
}

export function placeFor(machine: Machine, folder: string | undefined): Place {
  return folder === undefined ? nowhere(machine) : openPlace(machine, folder)
}
