import type { ReactElement } from 'react'
import type { Use, UseRow } from '../../../core'
import { covered, dayOf } from '../../parts/activity/words'
import { agentInfo } from '../../state/app'
import { fromHome } from '../../state/paths'
import { openFile } from '../../state/route'
import { Badge } from '../../ui/badge'
import { number, plain } from '../../ui/format'
import { SortHeading } from '../../ui/sort-heading'
import { VirtualTable } from '../../ui/virtual-table'
import { choose, useChoices } from './store'

const STANDINGS = ['used', 'unknown', 'unused']

/** What costs nothing from the disk, such as a built-in skill, calls for no action and ranks lowest. */
const rankOf = ({ standing, tokens }: UseRow): number => (tokens === undefined ? -1 : STANDINGS.indexOf(standing))

const byTokens = (a: UseRow, b: UseRow): number => (a.tokens ?? -1) - (b.tokens ?? -1)
const ORDERS: Record<string, (a: UseRow, b: UseRow) => number> = {
  name: (a, b) => a.name.localeCompare(b.name),
  tokens: byTokens,
  uses: (a, b) => a.uses - b.uses,
  lastUsed: (a, b) => (a.lastUsed ?? '').localeCompare(b.lastUsed ?? ''),
  standing: (a, b) => rankOf(a) - rankOf(b) || byTokens(a, b) || a.uses - b.uses,
}
const HEADINGS = { tokens: '≈ Tokens a run', uses: 'Uses', lastUsed: 'Last use', standing: 'Standing' }

interface Props {
  use: Use
  kept: readonly string[]
  onToggle: (key: string) => void
}

export function UseTable({ use: { rows, unused, coverage }, kept, onToggle }: Props): ReactElement {
  const sorting = useChoices((state) => state.sorting)
  const order = ORDERS[sorting.by] ?? byTokens
  const sorted = [...rows].sort((a, b) => (sorting.isDescending ? order(b, a) : order(a, b)))
  const proposed = new Set(unused.flatMap(({ keys }) => keys))
  const label = ({ agent, kind, name }: UseRow): string => `${agent} ${kind} ${name}`
  const namesakes = new Map<string, number>()
  for (const row of rows) namesakes.set(label(row), (namesakes.get(label(row)) ?? 0) + 1)
  const heading = (by: string, text: string): ReactElement => (
    <SortHeading key={by} by={by} sorting={sorting} onSort={(next) => choose({ sorting: next })}>
      {text}
    </SortHeading>
  )
  const note = `From ${covered(coverage)}. Tokens are an estimate of what each costs at every start today. A dash means that it is built in, or no longer offered.`
  return (
    <VirtualTable
      rows={sorted}
      rowHeight={46}
      label="Use of skills, sub-agents and plugins"
      className="use-table"
      head={Object.entries({ name: 'Name', ...HEADINGS }).map(([by, text]) => heading(by, text))}
      footer={<p className="table-note">{note}</p>}
    >
      {(row) => (
        <tr key={row.key}>
          <th scope="row">
            <div className="line-up">
              {proposed.has(row.key) ? (
                <input
                  type="checkbox"
                  aria-label={`Turn off ${row.name} for ${agentInfo(row.agent).name}`}
                  checked={!kept.includes(row.key)}
                  onChange={() => onToggle(row.key)}
                />
              ) : (
                proposed.size > 0 && <span className="no-tick" />
              )}
              <Name row={row} showsPath={namesakes.get(label(row)) !== 1} />
            </div>
          </th>
          <td>{row.tokens === undefined ? <span className="faint">–</span> : number(row.tokens)}</td>
          <td className={row.uses === 0 ? 'faint' : ''}>
            {row.uses === 0 && row.standing === 'unknown' ? 'none seen' : number(row.uses)}
          </td>
          <td>{row.lastUsed ? dayOf(row.lastUsed) : <span className="faint">–</span>}</td>
          <td>
            <Standing row={row} />
          </td>
        </tr>
      )}
    </VirtualTable>
  )
}

function Standing({ row: { standing, tokens, reason, offered } }: { row: UseRow }): ReactElement {
  const runs = offered.runs > 0 ? `Offered in ${covered(offered)}` : ''
  return (
    <p className="standing" title={plain(`${reason ?? ''} ${runs}`).trim()}>
      <Badge tone={standing === 'used' ? 'good' : standing === 'unused' && tokens ? 'warn' : 'quiet'}>{standing}</Badge>
      <span className="faint">{plain(reason ?? runs)}</span>
    </p>
  )
}

function Name({ row, showsPath }: { row: UseRow; showsPath: boolean }): ReactElement {
  const { name, agent, kind, path, plugin, tokens } = row
  // Only what is still offered is sure to have a file.
  const file = tokens !== undefined && path && /\.md$/i.test(path) ? path : undefined
  return (
    <div className="stack">
      {file ? (
        <button className="link clip" title={fromHome(file)} onClick={() => openFile(file)}>
          <b>{name}</b>
        </button>
      ) : (
        <b className="clip">{name}</b>
      )}
      <small className="faint clip">
        {agentInfo(agent).name} · {showsPath && path ? fromHome(path) : kind}
        {plugin && ` of the plugin ${plugin}`}
      </small>
    </div>
  )
}
