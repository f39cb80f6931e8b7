import { Folder } from 'lucide-react'
import type { ReactElement } from 'react'
import type { FileDetail, FolderDetail, Load, ProjectDetail } from '../../../core'
import { Rough } from '../../parts/preview/rough'
import { describeStartup } from '../../parts/preview/startup'
import { FileLink } from '../../parts/projects/file-link'
import { Readers } from '../../parts/projects/readers'
import { agentInfo, useApp } from '../../state/app'
import { baseName, isWithin, relativeTo } from '../../state/paths'
import { showFolder } from '../../state/preview'
import { Badge } from '../../ui/badge'
import { compact, count, number, size } from '../../ui/format'

const MAX_FILES_IN_FOLDER = 100

/** The folders that hold guidance, with each agent's load there, and their files. */
export function FolderTable({
  project,
  detail: { folders, omitted },
}: {
  project: string
  detail: ProjectDetail
}): ReactElement {
  const agents = useApp(({ settings }) => settings.agents)
  const parentsOf = ({ path }: FolderDetail): FolderDetail[] =>
    folders.filter((other) => other.path !== path && isWithin(other.path, path))
  return (
    <section aria-labelledby="folders-heading">
      <h2 id="folders-heading">Folders with guidance</h2>
      <p className="faint">
        Estimated tokens that an agent is sent when it starts there, and the room under its limit. Its built-in prompt,
        hooks and MCP servers are not counted.
      </p>
      <div className="folder-table">
        <table className="grid">
          <thead>
            <tr>
              <th>Folder</th>
              {agents.map((id) => (
                <th key={id}>{agentInfo(id).name}</th>
              ))}
            </tr>
          </thead>
          {folders.map((folder) => {
            const parents = parentsOf(folder)
            const parent = parents.at(-1)?.path
            return (
              <tbody key={folder.path} style={{ '--depth': parents.length } as object}>
                <tr className="folder-row">
                  <th scope="rowgroup">
                    <button className="link line-up" onClick={() => showFolder(folder.path)}>
                      <Folder size={14} className="faint" />
                      <b className="mono">{parent ? relativeTo(parent, folder.path) : baseName(project)}</b>
                    </button>
                  </th>
                  {agents.map((id) => (
                    <td key={id}>
                      {folder.loads[id] && <LoadCell folder={folder.path} agent={id} load={folder.loads[id]} />}
                    </td>
                  ))}
                </tr>
                {folder.files.slice(0, MAX_FILES_IN_FOLDER).map((file) => (
                  <FileRow key={file.path} file={file} folder={folder.path} columns={agents.length} />
                ))}
                {(folder.files.length === 0 || folder.files.length > MAX_FILES_IN_FOLDER) && (
                  <tr>
                    <td className="faint" colSpan={agents.length + 1}>
                      {folder.files.length === 0
                        ? 'No guidance files here.'
                        : `and ${count(folder.files.length - MAX_FILES_IN_FOLDER, 'more file')}`}
                    </td>
                  </tr>
                )}
              </tbody>
            )
          })}
        </table>
      </div>
      {omitted > 0 && (
        <p className="table-note">{count(omitted, 'more folder')} would not fit. Search finds their files.</p>
      )}
    </section>
  )
}

function LoadCell({
  folder,
  agent,
  load: { startup, limit, isCut },
}: {
  folder: string
  agent: string
  load: Load
}): ReactElement {
  const room = limit && limit.max - limit.used
  const left =
    limit?.unit === 'bytes' ? size(room ?? 0) : `${compact(room ?? 0)} ${limit?.unit === 'lines' ? 'lines' : 'chars'}`
  return (
    <button className="link stack" title={describeStartup(startup)} onClick={() => showFolder(folder, agent)}>
      <span>
        {startup && number(startup.total)}
        <Rough of={startup} />
      </span>
      <small className="faint" title={limit && `${number(limit.used)} of ${number(limit.max)} ${limit.unit}`}>
        {isCut ? <Badge tone="bad">cut</Badge> : limit ? `${left} left` : '\u00a0'}
      </small>
    </button>
  )
}

function FileRow({ file, folder, columns }: { file: FileDetail; folder: string; columns: number }): ReactElement {
  const { path, kind, realPath, isAside, readers } = file
  return (
    <tr>
      <td>
        <div className="line-up">
          <FileLink path={path}>{relativeTo(folder, path)}</FileLink>
          {(isAside || kind !== 'guidance') && <Badge tone="quiet">{isAside ? 'fixture or bundled' : kind}</Badge>}
          <span className="spacer" />
          {file.size === undefined ? (
            <Badge tone="bad">cannot be read</Badge>
          ) : (
            <small className="faint">{size(file.size)}</small>
          )}
        </div>
        {realPath && <div className="leads-to clip mono faint">→ {relativeTo(folder, realPath)}</div>}
      </td>
      <td colSpan={columns}>
        <Readers readers={readers} />
      </td>
    </tr>
  )
}
