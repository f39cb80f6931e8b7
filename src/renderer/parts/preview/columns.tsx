import { UserPen } from 'lucide-react'
import { memo, useEffect, useMemo, useRef, type CSSProperties, type ReactElement } from 'react'
import type { Preview } from '../../../core'
import { namedParts } from '../../../shared/context'
import { agentInfo, attempt } from '../../state/app'
import { usePreview } from '../../state/preview'
import { number, plain } from '../../ui/format'
import { useDebounced } from '../../ui/use-debounced'
import { useInView } from '../../ui/use-in-view'
import { LastRun } from '../activity/last-run'
import { editPersonalFile } from '../new-file/edit-personal-file'
import { AgentFacts } from './agent-facts'
import { ColumnTabs } from './column-tabs'
import { CostBar } from './cost-bar'
import { SourceList } from './source-list'
import { describeStartup, StartupLink } from './startup'
import { Warning } from './warning'
import './columns.css'

// Every column's list has the same height, so that the texts start on one line.
const SOURCE_ROWS = { least: 4, most: 8.5 }

const FIRST_SEEN = 4

interface RunProps {
  /** Each column has a line about the agent's last run. */
  showsRuns?: boolean
  /** The folder of those runs. It is given only while the previews are of that folder as it is now. */
  runsIn?: string
}

export const Columns = memo(function Columns({
  previews,
  ...runs
}: { previews: readonly Preview[] } & RunProps): ReactElement {
  const most = Math.max(1, ...previews.map(({ startup }) => startup?.total ?? 0))
  const wanted = previews.map(
    ({ sources, caveats }) => sources.length + 3 * caveats.filter(({ level }) => level === 'warning').length,
  )
  const rows = Math.min(SOURCE_ROWS.most, Math.max(SOURCE_ROWS.least, ...wanted))
  return (
    <div className="columns" style={{ '--source-rows': rows } as CSSProperties}>
      {previews.map((preview, index) => (
        <Column key={preview.agent} preview={preview} most={most} isAmongFirst={index < FIRST_SEEN} {...runs} />
      ))}
    </div>
  )
})

/** One that is scrolled out of view keeps its old contents until the others have been painted. */
function Column({
  preview,
  most,
  isAmongFirst,
  showsRuns,
  runsIn,
}: RunProps & {
  preview: Preview
  most: number
  isAmongFirst: boolean
}): ReactElement {
  const { agent } = preview
  const column = useRef<HTMLElement>(null)
  const isInView = useInView(column, isAmongFirst)
  const latest = useMemo(() => ({ preview, most, showsRuns, runsIn }), [preview, most, showsRuns, runsIn])
  const settled = useDebounced(latest, 100)
  const revealed = usePreview((state) => (state.revealed?.agent === agent ? state.revealed : undefined))
  useEffect(() => {
    if (revealed) column.current?.scrollIntoView({ inline: 'nearest' })
  }, [revealed])
  return (
    <section ref={column} className="column" aria-label={agentInfo(agent).name}>
      <Contents {...(isInView ? latest : settled)} />
    </section>
  )
}

const Contents = memo(function Contents({
  preview,
  most,
  showsRuns,
  runsIn,
}: { preview: Preview; most: number } & RunProps): ReactElement {
  const { agent, root, sources, caveats, startup } = preview
  const { name } = agentInfo(agent)
  return (
    <>
      <header>
        <h2>{name}</h2>
        <button
          className="button plain"
          aria-label={`Edit ${name}’s personal file`}
          title="Edit its personal file"
          onClick={() => attempt(editPersonalFile(agent))}
        >
          <UserPen size={13} />
        </button>
        <span className="tokens">
          <StartupLink preview={preview} />
        </span>
      </header>
      <AgentFacts agent={agent} root={root} caveats={caveats} />
      {showsRuns && <LastRun preview={preview} cwd={runsIn} />}
      <CostBar preview={preview} most={most} />
      <p className="column-cost" title={describeStartup(startup)}>
        {namedParts(startup?.parts).map(({ part, name, tokens }) => (
          <span key={part}>
            {name} <b>{number(tokens)}</b>{' '}
          </span>
        ))}
        {startup && (
          <small>
            {startup.isRough
              ? 'A rough estimate from its files, without the text that the agent adds'
              : 'Not counted: built-in prompt, hooks, MCP servers'}
          </small>
        )}
      </p>
      <p className="root" title={plain(root.reason)}>
        <span>Project begins at</span>
        <span className="clip start mono">
          <bdi>{root.shown}</bdi>
        </span>
      </p>
      <div className="column-sources">
        {caveats.map(({ level, text }) => level === 'warning' && <Warning key={text} text={text} />)}
        <SourceList agent={agent} label={`${name}’s sources`} sources={sources} />
      </div>
      <ColumnTabs preview={preview} />
    </>
  )
})
