import { ChevronDown } from 'lucide-react'
import { Fragment, memo, type ReactElement } from 'react'
import { FolderPicker } from '../../parts/pickers/folder-picker'
import { useApp } from '../../state/app'
import { baseName, foldersDownTo, fromHome, isWithin, relativeTo } from '../../state/paths'
import { expectFolder, openFolder, visitFolder } from '../../state/preview'
import { Menu } from '../../ui/menu'

// More than these, beside the project's top, would not fit the smallest window.
const NEAREST_PARENTS = 2

/** The working folder, and a button for each folder above it in the project. */
export const Breadcrumb = memo(function Breadcrumb({ cwd, project }: { cwd: string; project?: string }): ReactElement {
  const { home, separator } = useApp.getState()
  const top = project && isWithin(project, cwd) ? project : cwd
  const parents = foldersDownTo(cwd).filter((folder) => folder !== cwd && isWithin(top, folder))
  const folded = parents.length > NEAREST_PARENTS + 2 ? parents.splice(1, parents.length - NEAREST_PARENTS - 1) : []
  const nameOf = (folder: string): string => (folder === top ? fromHome(folder) : baseName(folder))
  const slash = <span className="faint">{separator}</span>

  // macOS asks before a program looks into some folders of the home folder, so pointing at one must not.
  function expectInProject(folder: string): void {
    if (folder !== cwd && isWithin(top, folder) && !isWithin(top, home)) expectFolder(folder)
  }

  return (
    <nav className="breadcrumb mono" aria-label="Working folder" title={cwd}>
      {parents.map((folder) => (
        <Fragment key={folder}>
          <button
            className="clip"
            onPointerEnter={() => expectInProject(folder)}
            onFocus={() => expectInProject(folder)}
            onClick={() => visitFolder(folder)}
          >
            {nameOf(folder)}
          </button>
          {slash}
          {folder === top && folded.length > 0 && (
            <>
              <Menu
                label="Folders between"
                items={folded.map((each) => ({ label: relativeTo(top, each), run: () => visitFolder(each) }))}
              >
                <button aria-label="Folders between">…</button>
              </Menu>
              {slash}
            </>
          )}
        </Fragment>
      ))}
      <FolderPicker cwd={cwd} project={project} onPick={openFolder} onHighlight={expectInProject}>
        <button className="current" aria-label={`Change folder: ${nameOf(cwd)}`}>
          <span className="clip start">
            <bdi>{nameOf(cwd)}</bdi>
          </span>
          <ChevronDown size={14} />
        </button>
      </FolderPicker>
    </nav>
  )
})
