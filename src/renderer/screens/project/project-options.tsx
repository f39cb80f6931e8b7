import { X } from 'lucide-react'
import type { ReactElement } from 'react'
import type { ProjectRow } from '../../../shared/projects'
import { FolderPicker } from '../../parts/pickers/folder-picker'
import { call } from '../../state/api'
import { updateProject } from '../../state/projects'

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
          {exclude.length === 0 && <span className="faint">Dependencies and build output are always passed over.</span>}
          {exclude.map((folder) => (
            <button
              key={folder}
              className="button mono"
              aria-label={`Stop excluding ${folder}`}
              onClick={() => updateProject({ project: path, exclude: exclude.filter((other) => other !== folder) })}
            >
              {folder} <X size={13} />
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
