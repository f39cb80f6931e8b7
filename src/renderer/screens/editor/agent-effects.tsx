import type { ReactElement } from 'react'
import type { EditEffect } from '../../../core'
import type { LibraryReaders } from '../../../shared/library'
import { FormatVerdict } from '../../parts/skills/format-verdict'
import { agentInfo } from '../../state/app'
import { showFolder } from '../../state/preview'
import { Badge } from '../../ui/badge'
import { count, number, plain } from '../../ui/format'
import { Prose } from '../../ui/prose'
import { staleProps } from '../../ui/stale'
import { LibraryEffects } from './library-effects'

type EditEffectOnAgent = EditEffect['receptions'][number]

const gets = ({ isEverywhere, folders }: EditEffectOnAgent): boolean => isEverywhere || folders > 0
const urgency = (onAgent: EditEffectOnAgent): number => (onAgent.cut ? 2 : Number(gets(onAgent)))

function describeEffect({ tokens, isRough, isEverywhere, projects, folders }: EditEffectOnAgent): string {
  const where =
    isEverywhere && projects === 0 ? 'every project' : `${count(projects, 'project')}, ${count(folders, 'folder')}`
  return `${tokens ? `${isRough ? 'roughly ' : ''}${tokens > 0 ? '+' : '−'}${count(Math.abs(tokens), 'token')}` : 'gets it'} in ${where}`
}

interface Props {
  effect?: EditEffect
  /** For a file of the library. */
  readers?: LibraryReaders | null
  error?: string
  isStale: boolean
}

export function AgentEffects({ effect, readers, error, isStale }: Props): ReactElement {
  // An agent that does not read the library's file may still get a copy.
  const sorted = (effect?.receptions ?? [])
    .filter((onAgent) => !readers || gets(onAgent))
    .sort((a, b) => urgency(b) - urgency(a))
  return (
    <section
      className="agent-effects"
      aria-labelledby="agent-effects-heading"
      tabIndex={0}
      {...staleProps(isStale && effect !== undefined)}
    >
      <h2 id="agent-effects-heading">Who gets this edit</h2>
      {error && (
        <p className="error">
          <Prose>{error}</Prose>
        </p>
      )}
      {readers && <LibraryEffects readers={readers} />}
      {readers && sorted.length > 0 && <h3>From this file itself, as soon as you save</h3>}
      {effect?.formatProblems && <FormatVerdict problems={effect.formatProblems} />}
      {sorted
        .flatMap(({ warnings }) => warnings)
        .map((text) => (
          <p key={text} className="error" role="note">
            <Prose>{text}</Prose>
          </p>
        ))}
      <ul>
        {sorted.map((onAgent) => {
          const { agent, label, reason, cut } = onAgent
          const { name, facts } = agentInfo(agent)
          const detail = gets(onAgent) ? facts.takesEffect : reason
          return (
            <li key={agent} className="line-up">
              <button className="link agent" onClick={() => showFolder(cut?.folder ?? effect?.folder ?? '', agent)}>
                {name}
              </button>
              {cut && <Badge tone="bad">cut from line {number(cut.line)}</Badge>}
              <Badge
                tone={gets(onAgent) && !cut ? 'good' : 'quiet'}
                title={onAgent.tokens ? 'The difference in its estimated tokens at the start' : undefined}
              >
                {gets(onAgent) ? describeEffect(onAgent) : label}
              </Badge>
              <span className="faint clip" title={plain(detail)}>
                <Prose>{detail}</Prose>
              </span>
            </li>
          )
        })}
      </ul>
    </section>
  )
}
