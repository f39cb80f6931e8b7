import { useMemo, useState, type ReactElement } from 'react'
import type { Preview, Skill } from '../../../core'
import { agentInfo } from '../../state/app'
import { relativeTo } from '../../state/paths'
import { EmptyState } from '../../ui/empty-state'
import { count, number } from '../../ui/format'
import { PathText } from '../../ui/path-text'
import { Prose } from '../../ui/prose'
import { VirtualList } from '../../ui/virtual-list'
import { FileLink } from '../projects/file-link'
import { StateBadge } from '../skills/states'
import { TextView } from './text-view'

export function SkillList({ preview }: { preview: Preview }): ReactElement {
  const { name, facts } = agentInfo(preview.agent)
  const { text, budget } = preview.skillListing
  const [showsListing, setShowsListing] = useState(false)
  const listing = useMemo(() => [{ kind: 'wrapper' as const, text }], [text])
  const rows = useMemo(
    () => [
      ...preview.skills,
      ...(preview.prompts ?? []).map((prompt) => ({
        ...prompt,
        name: `/${prompt.name}`,
        state: 'explicit' as const,
      })),
      ...preview.otherSkills,
    ],
    [preview],
  )
  if (rows.length === 0)
    return (
      <EmptyState title="No skills">{`${name} finds none from this folder, apart from any that are built in.`}</EmptyState>
    )

  const cost = preview.cost?.skills
    ? ` The listing costs ${preview.hasExactText ? 'about' : 'roughly'} ${count(preview.cost.skills, 'token')}.`
    : ''
  const share = budget ? ` It takes ${number(budget.used)} of ${number(budget.max)} ${budget.unit}.` : ''
  return (
    <>
      <p className="tab-note">
        <Prose>{facts.invokeSkill + cost + share}</Prose>{' '}
        {text && (
          <button className="link edit" onClick={() => setShowsListing(!showsListing)}>
            {showsListing ? 'Show the skills' : 'Show the listing'}
          </button>
        )}
      </p>
      {showsListing && text ? (
        <TextView label={`${name}’s skill listing`} segments={listing} sources={[]} />
      ) : (
        <Rows rows={rows} name={name} root={preview.root.path} />
      )}
    </>
  )
}

function Rows({ rows, name, root }: { rows: readonly Skill[]; name: string; root: string }): ReactElement {
  return (
    <VirtualList rows={rows} rowHeight={76} label={`Skills of ${name}`}>
      {({ name, description, path, definedIn, state, reason, isRace }) => (
        <div className="skill">
          <div className="skill-name">
            <h3 className="clip">{name}</h3>
            <StateBadge state={state} isRace={isRace} />
          </div>
          <p title={reason ? undefined : description}>{reason ? <Prose>{reason}</Prose> : description}</p>
          <div className="line-up faint">
            {path ? (
              <FileLink path={path}>{relativeTo(root, path)}</FileLink>
            ) : (
              <PathText>{relativeTo(root, definedIn ?? '')}</PathText>
            )}
          </div>
        </div>
      )}
    </VirtualList>
  )
}
