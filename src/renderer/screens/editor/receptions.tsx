import type { ReactElement } from 'react'
import type { EditEffect } from '../../../core'
import { FormatVerdict } from '../../parts/skills/format-verdict'
import { agentInfo } from '../../state/app'
import { showFolder } from '../../state/preview'
import { Badge } from '../../ui/badge'
import { count, number, plain } from '../../ui/format'
import { Prose } from '../../ui/prose'

type EditEffectOnAgent = EditEffect['receptions'][number]

const gets = ({ isEverywhere, folders }: EditEffectOnAgent): boolean => isEverywhere || folders > 0
const urgency = (reception: EditEffectOnAgent): number => (reception.cut ? 2 : Number(gets(reception)))

function reach({ tokens, isEverywhere, projects, folders }: EditEffectOnAgent): string {
  const where =
    isEverywhere && projects === 0 ? 'every project' : `${count(projects, 'project')}, ${count(folders, 'folder')}`
  return `${tokens ? `${tokens > 0 ? '+' : '−'}${count(Math.abs(tokens), 'token')}` : 'gets it'} in ${where}`
}

export function Receptions({ effect }: { effect?: EditEffect }): ReactElement {
  const receptions = [...(effect?.receptions ?? [])].sort((a, b) => urgency(b) - urgency(a))
  return (
    <section className="receptions" aria-labelledby="receptions-heading" tabIndex={0}>
      <h2 id="receptions-heading">Who gets this edit</h2>
      {effect?.formatProblems && <FormatVerdict problems={effect.formatProblems} />}
      {receptions
        .flatMap(({ warnings }) => warnings)
        .map((text) => (
          <p key={text} className="error" role="note">
            <Prose>{text}</Prose>
          </p>
        ))}
      <ul>
        {receptions.map((reception) => {
          const { agent, label, reason, cut } = reception
          const { name, facts } = agentInfo(agent)
          const detail = gets(reception) ? facts.takesEffect : reason
          return (
            <li key={agent} className="line-up">
              <button className="link agent" onClick={() => showFolder(cut?.folder ?? effect?.folder ?? '', agent)}>
                {name}
              </button>
              {cut && <Badge tone="bad">cut from line {number(cut.line)}</Badge>}
              <Badge tone={gets(reception) && !cut ? 'good' : 'quiet'}>
                {gets(reception) ? reach(reception) : label}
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
