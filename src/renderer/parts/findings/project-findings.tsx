import type { ReactElement } from 'react'
import { useFindings, useWeighed } from '../../state/use-findings'
import { GroupCard } from './group-card'

/** The findings of one project, or of the personal files, for its own page. */
export function ProjectFindings({ project }: { project: string }): ReactElement | null {
  const groups = useWeighed(useFindings({ project }).value, project)
  if (!groups?.length) return null
  return (
    <section aria-label="Findings">
      <h2>Findings</h2>
      {groups.map((group) => (
        <GroupCard key={group.group} group={group} project={project} firstShown={1} />
      ))}
    </section>
  )
}
