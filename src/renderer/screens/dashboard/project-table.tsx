import { CornerDownRight, Lock, Pin } from 'lucide-react'
import type { ReactElement } from 'react'
import { PERSONAL, type ProjectSummary } from '../../../shared/projects'
import { PartsKey } from '../../parts/preview/startup'
import { projectMenu } from '../../parts/projects/project-menu'
import { agentInfo, useApp } from '../../state/app'
import { fromHome } from '../../state/paths'
import { showProject, useProjects } from '../../state/projects'
import { useIsPainted } from '../../ui/after-paint'
import { Badge } from '../../ui/badge'
import { Menu, WithContextMenu } from '../../ui/menu'
import { PathText } from '../../ui/path-text'
import { SortHeading, type Sorting } from '../../ui/sort-heading'
import { VirtualTable } from '../../ui/virtual-table'
import { FindingsCell, PersonalCell, ProjectCell } from './cells'
import type { Row } from './rows'

interface Props {
  rows: readonly Row[]
  sorting: Sorting
  onSort: (sorting: Sorting) => void
}

/** About as many agents' columns as fit beside the sidebar, the names and the panel, or a few more. */
const columnsInView = (): number => Math.max(7, Math.ceil((innerWidth - 860) / 64))

export function ProjectTable({ rows, ...sort }: Props): ReactElement {
  const agents = useApp(({ settings }) => settings.agents)
  const personal = useProjects((state) => state.personal)
  // The cells that are scrolled out of view wait for the second frame.
  const drawn = useIsPainted() ? agents : agents.slice(0, columnsInView())
  const most = Math.max(
    1,
    ...rows.map(({ summary }) => Math.max(0, ...agents.map((id) => summary?.cells[id]?.startup?.total ?? 0))),
  )
  const columns = [
    ['name', 'Project'],
    ['findings', 'Findings'],
    ['files', 'Files'],
    ...agents.map((id) => [id, agentInfo(id).name]),
  ] as const
  const footer = (
    <div className="table-note">
      {rows.length > 0 && <PartsKey />}
      <p>
        {rows.length === 0
          ? 'No project matches the filter.'
          : 'Estimated tokens that each agent is sent when it starts at a project’s root, your personal ones included. Not counted: its built-in prompt, tools and skills, what hooks and MCP servers add, and what it adds when it reads a file. Where an agent’s exact text is not known, the number is a rough estimate from its files. Select a number to see the text.'}
      </p>
    </div>
  )
  return (
    <VirtualTable
      rows={[undefined, ...rows]}
      rowHeight={54}
      label="Projects by agents"
      className="dashboard"
      head={columns.map(([by = '', title = '']) => (
        <SortHeading key={by} by={by} {...sort}>
          {title}
        </SortHeading>
      ))}
      footer={footer}
    >
      {(row) =>
        row ? (
          <ProjectLine key={row.path} row={row} agents={drawn} most={most} />
        ) : (
          <PersonalLine key={PERSONAL} summary={personal} agents={drawn} />
        )
      }
    </VirtualTable>
  )
}

function PersonalLine({ summary, agents }: { summary?: ProjectSummary; agents: string[] }): ReactElement {
  return (
    <tr>
      <th scope="row">
        <button className="link stack" onClick={() => showProject(PERSONAL)}>
          <b>Personal</b>
          <span className="faint small">in every project</span>
        </button>
      </th>
      <FindingsCell project={PERSONAL} summary={summary} />
      <td>{summary?.guidance}</td>
      {agents.map((id) => (
        <td key={id}>{summary?.cells[id] && <PersonalCell cell={summary.cells[id]} />}</td>
      ))}
    </tr>
  )
}

function ProjectLine({ row, agents, most }: { row: Row; agents: string[]; most: number }): ReactElement {
  const { path, name, pinned, readOnly, isNested, summary } = row
  const menu = projectMenu(row)
  return (
    <WithContextMenu items={menu}>
      <tr>
        <th scope="row">
          <div className="line-up">
            {isNested && <CornerDownRight size={14} className="faint" aria-label="worktree" />}
            <button className="link stack" onClick={() => showProject(path)}>
              <span className="line-up">
                <b className="clip">{name}</b>
                {pinned && <Pin size={12} className="faint" aria-label="pinned" />}
                {readOnly && <Lock size={12} className="faint" aria-label="read-only" />}
                {summary?.worktreeOf && (
                  <Badge tone="quiet" title={`A worktree of ${summary.worktreeOf}`}>
                    {summary.branch}
                  </Badge>
                )}
              </span>
              <PathText isFaint>{fromHome(path)}</PathText>
            </button>
            <Menu label={`Actions for ${name}`} items={menu} />
          </div>
        </th>
        <FindingsCell project={path} summary={summary} />
        {summary?.state === 'ready' &&
        (summary.guidance > 0 || Object.values(summary.cells).some(({ tokens }) => tokens)) ? (
          <>
            <td>{summary.guidance}</td>
            {agents.map((id) => (
              <td key={id}>
                {summary.cells[id] && <ProjectCell project={path} agent={id} cell={summary.cells[id]} most={most} />}
              </td>
            ))}
          </>
        ) : (
          <td colSpan={agents.length + 1} className="faint">
            {summary && summary.state !== 'ready' && <Badge tone="bad">{summary.state}</Badge>}{' '}
            {summary ? (summary.problem ?? 'No guidance files.') : 'Indexing…'}
          </td>
        )}
      </tr>
    </WithContextMenu>
  )
}
