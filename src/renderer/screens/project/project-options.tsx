import { X } from 'lucide-react'
import type { ReactElement } from 'react'
import type { ProjectRow } from '../../../shared/projects'
import { FolderPicker } from '../../parts/pickers/folder-picker'
import { call } from '../../state/api'
import { updateProject } from '../../state/projects'
import { useAnswer } from '../../state/use-answer'
import { Badge } from '../../ui/badge'

export function ProjectOptions({ project: { path, readOnly, exclude } }: { project: ProjectRow }): ReactElement {
  return (
    <section aria-labelledby="options-heading">
      <h2 id="options-heading">Options</h2>
      <div className="card">
        <label className="check">
          <input
            type="checkbox"
            checked={readOnly}
            onChange={() => updateProject({ project: path, readOnly: !readOnly })}
          />
          <b>Never write here</b>
          <span className="faint clip">Foreword then refuses every save, restore and fix in this project.</span>
        </label>
        <div className="line-up wraps excluded">
          <b>Excluded folders</b>
          {exclude.length === 0 && <span className="faint">Dependencies and build output are always skipped.</span>}
          {exclude.map((folder) => (
            <button
              key={folder}
              className="button mono"
              aria-label={`Stop excluding ${folder}`}
              onClick={() => updateProject({ project: path, exclude: exclude.filter((other) => other !== folder) })}
            >
              {folder} <NotThere project={path} folder={folder} /> <X size={13} />
            </button>
          ))}
          <span className="spacer" />
          <FolderPicker
            cwd={path}
            onPick={(typed) => call('projects.update', { project: path, exclude: [...exclude, typed] })}
          >
            <button className="button">Exclude a folder</button>
          </FolderPicker>
        </div>
      </div>
    </section>
  )
}

/** The folder may have gone, and earlier releases took any text, such as a path with `~`. */
function NotThere({ project, folder }: { project: string; folder: string }): ReactElement | null {
  const { error } = useAnswer('paths.read', { typed: `./${folder}`, base: project, kind: 'folder' })
  return error ? <Badge tone="warn">no such folder: excludes nothing</Badge> : null
}
