import {
  groupBy,
  sectionKey,
  sectionNamed,
  withSecretsMasked,
  type Library,
  type Project,
  type SectionRow,
  type SectionState,
} from '../../../core'
import type { LibraryTable } from '../../../shared/library'

const BY_URGENCY: SectionState[] = ['conflict', 'behind', 'edited', 'current']

export function tableOf(
  library: Library,
  projects: readonly Project[],
  rows: readonly SectionRow[],
): Omit<LibraryTable, 'pending'> {
  const lost = rows.filter(({ section }) => !sectionNamed(library, section))
  const orphans = [...groupBy(lost, ({ section }) => sectionKey(section)).values()]
    .map(([{ section }]) => section)
    .sort()
  const names = [...library.sections.flatMap(({ name, isPersonal }) => (isPersonal ? [] : name)), ...orphans]
  const byCell = groupBy(rows, ({ project, section }) => `${project}\0${sectionKey(section)}`)
  return {
    ...library,
    sections: library.sections.map((section) => ({
      ...section,
      text: section.text && withSecretsMasked(section.text),
    })),
    orphans,
    projects: projects.map(({ path, readOnly }) => ({
      path,
      isReadOnly: readOnly,
      cells: names.map((section) => {
        const copies: SectionRow[] = byCell.get(`${path}\0${sectionKey(section)}`) ?? []
        const state = BY_URGENCY.find((each) => copies.some((copy) => copy.state === each)) ?? 'missing'
        return { section, state, copies }
      }),
    })),
  }
}
