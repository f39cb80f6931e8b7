import type { ReactElement } from 'react'
import type { PersonalReach } from '../../../core'
import type { LibraryTable } from '../../../shared/library'
import { useMasks, withMasks } from '../../parts/code/use-masks'
import { FileLink } from '../../parts/projects/file-link'
import { call } from '../../state/api'
import { agentInfo, useApp } from '../../state/app'
import { baseName, fromHome } from '../../state/paths'
import { openFile } from '../../state/route'
import { useAnswer } from '../../state/use-answer'
import { Badge } from '../../ui/badge'
import { CopyButton } from '../../ui/copy-button'
import { showDialog } from '../../ui/dialogs'
import { EmptyState } from '../../ui/empty-state'
import { Menu } from '../../ui/menu'
import { Prose } from '../../ui/prose'
import { propose } from './actions'
import { CopyCard } from './copy-card'
import { NewSection } from './dialogs'
import { STALE_ON } from './store'
import { TextBlock } from './text-block'

const write = (name: string): void => showDialog(<NewSection personal={name} />)

function audienceOf(name: string): string {
  const id = name.toLowerCase().slice('personal.'.length)
  return id ? agentInfo(id).name : 'all your agents'
}

export function PersonalView({ table }: { table: LibraryTable }): ReactElement | undefined {
  const { value: rules, error } = useAnswer('library.personal', null, [...STALE_ON, 'settings.changed'])
  const agents = useApp(({ settings }) => settings.agents)
  const sources = table.sections.filter(({ isPersonal }) => isPersonal)
  if (error)
    return (
      <EmptyState title="Your personal rules cannot be shown" isError>
        {error}
      </EmptyState>
    )
  if (!rules) return undefined
  if (sources.length === 0 && rules.copies.length === 0) {
    const action = (
      <button className="button primary" onClick={() => write('personal')}>
        Write personal rules
      </button>
    )
    return (
      <EmptyState title="The library has no personal rules yet" actions={action}>
        Put them in `personal.md`, and Foreword gives them to your agents. What their files say now is kept.
      </EmptyState>
    )
  }
  const unwritten = ['personal', ...agents.map((id) => `personal.${id}`)].filter(
    (name) => !sources.some((source) => source.name.toLowerCase() === name),
  )
  return (
    <div className="page library-personal">
      <section aria-label="Your rules">
        <div className="line-up">
          <h2 className="spacer">Your rules</h2>
          {unwritten.length > 0 && (
            <Menu
              label="New rules"
              items={unwritten.map((name) => ({ label: `For ${audienceOf(name)}…`, run: () => write(name) }))}
            >
              <button className="button">New rules</button>
            </Menu>
          )}
          <button className="button primary" onClick={() => propose(call('library.planPersonal', null))}>
            Sync to my agents
          </button>
        </div>
        <ul className="card">
          {sources.length === 0 && <li className="faint">The library has none.</li>}
          {sources.map(({ name, path, problem }) => (
            <li key={path} className="line-up">
              <FileLink path={path}>{baseName(path)}</FileLink>
              <span className="faint spacer">
                <Prose>{problem ?? `for ${audienceOf(name)}`}</Prose>
              </span>
              <button className="button plain" aria-label={`Edit ${baseName(path)}`} onClick={() => openFile(path)}>
                Edit
              </button>
            </li>
          ))}
        </ul>
      </section>
      <section aria-label="Who gets them">
        <h2>Who gets them</h2>
        <ul className="card">
          {rules.agents.map((reach) => (
            <Reach key={reach.agent} reach={reach} />
          ))}
        </ul>
      </section>
      {rules.copies.length > 0 && (
        <section aria-label="Copies">
          <h2>Copies in your agents’ files</h2>
          <div className="card">
            {rules.copies.map((copy) => (
              <CopyCard
                key={`${copy.path}:${copy.line}`}
                copy={copy}
                source={sources.find(({ name }) => name === copy.section)}
              />
            ))}
          </div>
        </section>
      )}
    </div>
  )
}

function Reach({ reach: { agent, sections, problems, paste } }: { reach: PersonalReach }): ReactElement {
  const { name } = agentInfo(agent)
  const arrivals = sections.flatMap(({ section, from }) => from.map((path) => ({ section, path })))
  return (
    <li className="personal-reach" aria-label={name}>
      <b>{name}</b>
      <div>
        {arrivals.map(({ section, path }, index) => (
          <p key={index} className="line-up">
            <Badge tone="good">gets {section}</Badge>
            <FileLink path={path}>{fromHome(path)}</FileLink>
          </p>
        ))}
        {problems.map((problem) => (
          <p key={problem} className="problem">
            <Prose>{problem}</Prose>
          </p>
        ))}
        {sections.length + problems.length === 0 && <p className="faint">None of the rules apply to this agent.</p>}
        {paste && <Paste name={name} {...paste} />}
      </div>
    </li>
  )
}

function Paste({ name, text, where }: { name: string; text: string; where: string }): ReactElement {
  const { value: masks } = useMasks([text])
  return (
    <>
      <div className="line-up">
        <p className="spacer">
          <Prose>{`It does not keep personal rules in a file. Paste this into ${where}. Foreword cannot tell whether you have.`}</Prose>
        </p>
        <CopyButton text={text} label={`Copy for ${name}`} showsLabel />
      </div>
      {masks && <TextBlock>{withMasks(text, masks)}</TextBlock>}
    </>
  )
}
