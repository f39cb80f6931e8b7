import { useMemo, type ReactElement } from 'react'
import type { Preview, SkillState } from '../../core/preview/types'
import { relativeTo } from '../app/paths'
import { agentInfo } from '../app/store'
import { FileLink } from '../projects/file-link'
import { Badge, type Tone } from '../ui/badge'
import { EmptyState } from '../ui/empty-state'
import { count } from '../ui/format'
import { PathText } from '../ui/path-text'
import { Prose } from '../ui/prose'
import { VirtualList } from '../ui/virtual-list'

const STATES: Record<SkillState | 'template', [label: string, tone: Tone]> = {
  offered: ['offered', 'good'],
  explicit: ['only when called', 'info'],
  shadowed: ['shadowed', 'warn'],
  rejected: ['rejected', 'bad'],
  untrusted: ['needs trust', 'warn'],
  disabled: ['turned off', 'quiet'],
  skipped: ['passed over', 'warn'],
  template: ['prompt template', 'info'],
}

export function SkillList({ preview }: { preview: Preview }): ReactElement {
  const { name, facts } = agentInfo(preview.agent)
  const rows = useMemo(
    () => [
      ...preview.skills,
      ...(preview.prompts ?? []).map((prompt) => ({
        ...prompt,
        name: `/${prompt.name}`,
        state: 'template' as const,
        reason: undefined,
        definedIn: undefined,
      })),
      ...preview.otherSkills,
    ],
    [preview],
  )
  if (rows.length === 0)
    return (
      <EmptyState title="No skills">{`${name} finds none from this folder, apart from any that are built in.`}</EmptyState>
    )

  const cost = preview.cost?.skills ? ` The listing costs about ${count(preview.cost.skills, 'token')}.` : ''
  return (
    <>
      <p className="tab-note">
        <Prose>{facts.invokeSkill + cost}</Prose>
      </p>
      <VirtualList rows={rows} rowHeight={76} label={`Skills of ${name}`}>
        {({ name, description, path, definedIn, state, reason }) => (
          <div className="skill">
            <div className="skill-name">
              <h3 className="clip">{name}</h3>
              <Badge tone={STATES[state][1]}>{STATES[state][0]}</Badge>
            </div>
            <p title={reason ? undefined : description}>{reason ? <Prose>{reason}</Prose> : description}</p>
            <div className="line-up faint">
              {path ? (
                <FileLink path={path}>{relativeTo(preview.root.path, path)}</FileLink>
              ) : (
                <PathText>{relativeTo(preview.root.path, definedIn ?? '')}</PathText>
              )}
            </div>
          </div>
        )}
      </VirtualList>
    </>
  )
}
