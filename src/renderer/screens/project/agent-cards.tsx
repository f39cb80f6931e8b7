import type { ReactElement } from 'react'
import type { Preview, Source } from '../../../core'
import type { ProjectRow } from '../../../shared/projects'
import { TallyBadge } from '../../parts/findings/severity'
import { FateBadge } from '../../parts/preview/fate-badge'
import { Rough } from '../../parts/preview/rough'
import { describeStartup, PartsBar, PartsKey } from '../../parts/preview/startup'
import { FileLink } from '../../parts/projects/file-link'
import { agentInfo, useApp } from '../../state/app'
import { showFindingsOf } from '../../state/findings-filter'
import { relativeTo } from '../../state/paths'
import { showFolder } from '../../state/preview'
import { useAnswer } from '../../state/use-answer'
import { count, number } from '../../ui/format'
import './agent-cards.css'

const FILES_SHOWN = 4

const isSentAtStart = ({ fate, role }: Source): boolean => role !== 'settings' && (fate === 'sent' || fate === 'cut')

/** What each agent gets when it starts at the top of the project. */
export function AgentCards({ project }: { project: ProjectRow }): ReactElement {
  const agents = useApp(({ settings }) => settings.agents)
  const { value, error } = useAnswer('preview.compare', { cwd: project.path, agents })
  const previews = value?.previews ?? []
  const most = Math.max(1, ...previews.map(({ startup }) => startup?.total ?? 0))
  const tally = project.summary?.findings
  return (
    <section aria-labelledby="agents-heading">
      <div className="line-up">
        <h2 id="agents-heading">What each agent gets</h2>
        <span className="spacer" />
        {tally && tally.errors + tally.warnings > 0 && (
          <button className="button plain" onClick={() => showFindingsOf(project.path)}>
            See what goes wrong <TallyBadge tally={tally} />
          </button>
        )}
      </div>
      <p className="faint">
        {error ??
          (agents.length > 0 ? 'When it starts at the top of this project.' : 'Choose your agents in Settings.')}
      </p>
      <ul className="agent-cards">
        {previews.map((preview) => (
          <AgentCard key={preview.agent} project={project} preview={preview} most={most} />
        ))}
      </ul>
      {previews.length > 0 && <PartsKey />}
    </section>
  )
}

function AgentCard({ project, preview, most }: { project: ProjectRow; preview: Preview; most: number }): ReactElement {
  const { agent, startup, sources } = preview
  const { misses, cutIn } = project.summary?.cells[agent] ?? {}
  const sent = sources.filter(isSentAtStart)
  return (
    <li aria-label={agentInfo(agent).name}>
      <button className="link line-up" title={describeStartup(startup)} onClick={() => showFolder(project.path, agent)}>
        <b className="clip">{agentInfo(agent).name}</b>
        <span className="spacer" />
        <span className="figure">
          {startup ? `${startup.total > 0 ? '≈ ' : ''}${count(startup.total, 'token')}` : 'size not known'}
          <Rough of={startup} />
        </span>
      </button>
      <PartsBar parts={startup?.parts} most={most} />
      {sent.slice(0, FILES_SHOWN).map((source) => (
        <div key={source.path} className="line-up">
          <FileLink path={source.path}>{relativeTo(project.path, source.path)}</FileLink>
          <span className="spacer" />
          <FateBadge {...source} />
        </div>
      ))}
      {sent.length === 0 && <p className="faint">No guidance file is sent.</p>}
      {sent.length > FILES_SHOWN && <p className="faint">and {count(sent.length - FILES_SHOWN, 'more file')}</p>}
      {cutIn && cutIn !== project.path && (
        <button className="link amiss clip" onClick={() => showFolder(cutIn, agent)}>
          Text is cut in {relativeTo(project.path, cutIn)}
        </button>
      )}
      {!!misses && (
        <button className="link amiss" onClick={() => showFindingsOf(project.path)}>
          Never gets {misses === 'all' ? 'any' : number(misses)} of the guidance files
        </button>
      )}
    </li>
  )
}
