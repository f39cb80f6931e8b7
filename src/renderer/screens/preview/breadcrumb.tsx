import { ChevronDown } from 'lucide-react'
import { Fragment, memo, useRef, type ReactElement } from 'react'
import { FolderPicker } from '../../parts/pickers/folder-picker'
import { useApp } from '../../state/app'
import { baseName, foldersDownTo, fromHome, isWithin, relativeTo } from '../../state/paths'
import { expectFolder, openFolder, visitFolder } from '../../state/preview'
import { Menu } from '../../ui/menu'
import { useIsWide } from '../../ui/use-is-wide'

const NEAREST_PARENTS = 2
const MAX_LABEL_LENGTH = 60

/** The folders before a menu, in it, and after it. A narrow window has room only for the working folder's name. */
function fold(parents: string[], isWide: boolean): [string[], string[], string[]] {
  if (!isWide) return [[], parents, []]
  if (parents.length <= NEAREST_PARENTS + 2) return [parents, [], []]
  return [parents.slice(0, 1), parents.slice(1, -NEAREST_PARENTS), parents.slice(-NEAREST_PARENTS)]
}

const endOf = (label: string): string =>
  label.length > MAX_LABEL_LENGTH ? `…${label.slice(-MAX_LABEL_LENGTH)}` : label

/** The working folder, and a way to each folder above it in the project. */
export const Breadcrumb = memo(function Breadcrumb({ cwd, project }: { cwd: string; project?: string }): ReactElement {
  const { home, separator } = useApp.getState()
  const current = useRef<HTMLButtonElement>(null)
  const top = project && isWithin(project, cwd) ? project : cwd
  const parents = foldersDownTo(cwd).filter((folder) => folder !== cwd && isWithin(top, folder))
  const [before, folded, after] = fold(parents, useIsWide())
  const nameOf = (folder: string): string => (folder === top ? fromHome(folder) : baseName(folder))
  const slash = <span className="faint">{separator}</span>

  // macOS asks before a program looks into some folders of the home folder, so pointing at one must not.
  function expectInProject(folder: string): void {
    if (folder !== cwd && isWithin(top, folder) && !isWithin(top, home)) expectFolder(folder)
  }
  function visit(folder: string): void {
    visitFolder(folder)
    // The button that was used may go, and take the focus with it.
    setTimeout(() => document.activeElement === document.body && current.current?.focus())
  }
  const crumb = (folder: string): ReactElement => (
    <Fragment key={folder}>
      <button
        className="clip"
        onPointerEnter={() => expectInProject(folder)}
        onFocus={() => expectInProject(folder)}
        onClick={() => visit(folder)}
      >
        {nameOf(folder)}
      </button>
      {slash}
    </Fragment>
  )

  return (
    <nav className="breadcrumb mono" aria-label="Working folder" title={cwd}>
      {before.map(crumb)}
      {folded.length > 0 && (
        <>
          <Menu
            label="Folders above"
            align="start"
            items={folded.map((folder) => ({ label: endOf(relativeTo(top, folder)), run: () => visit(folder) }))}
          >
            <button aria-label="Folders above">…</button>
          </Menu>
          {slash}
        </>
      )}
      {after.map(crumb)}
      <FolderPicker cwd={cwd} project={project} onPick={openFolder} onHighlight={expectInProject}>
        <button ref={current} className="current" aria-label={`Change folder: ${nameOf(cwd)}`}>
          <span className="clip start">
            <bdi>{nameOf(cwd)}</bdi>
          </span>
          <ChevronDown size={14} />
        </button>
      </FolderPicker>
    </nav>
  )
})
