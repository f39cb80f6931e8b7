import { Command } from 'cmdk'
import { Activity, Clock } from 'lucide-react'
import { useState, type ReactElement } from 'react'
import { useActivityAnswer } from '../../state/activity'
import { call } from '../../state/api'
import { attempt, useApp } from '../../state/app'
import { foldersDownTo, fromHome, isWithin } from '../../state/paths'
import { count } from '../../ui/format'
import { Popup } from '../../ui/popup'
import { FolderTree } from './folder-tree'
import { PathSearch } from './path-search'

const MAX_RECENT = 5

interface Props {
  cwd?: string
  /** The top of the tree, if `cwd` lies inside it. */
  project?: string
  onPick: (typed: string) => Promise<void>
  /** The pointer or the arrow keys have reached a folder of the tree, or one that completes what is typed. */
  onHighlight?: (path: string) => void
  /** The button that opens it. */
  children: ReactElement
}

/** Choose a folder by typing, from the project's tree, from recent ones or with the system's dialog. */
export function FolderPicker({ children, onPick, ...place }: Props): ReactElement {
  const [isOpen, setIsOpen] = useState(false)
  async function pick(typed: string): Promise<void> {
    await onPick(typed)
    setIsOpen(false)
  }
  return (
    <Popup trigger={children} label="Choose a folder" open={isOpen} onOpenChange={setIsOpen}>
      <Choices {...place} onPick={pick} />
    </Popup>
  )
}

function Choices({ cwd, project, onPick, onHighlight }: Omit<Props, 'children'>): ReactElement {
  const { home, isDesktop, settings } = useApp()
  const here = cwd ?? home
  const top = project && isWithin(project, here) ? project : here
  const [unfolded, setUnfolded] = useState<ReadonlySet<string>>(() => new Set(foldersDownTo(here)))
  const recent = settings.recentFolders.filter((folder) => folder !== cwd).slice(0, MAX_RECENT)
  const { value: folders = [] } = useActivityAnswer('activity.folders', {})
  const started = folders.filter(({ path }) => path !== cwd && !recent.includes(path)).slice(0, MAX_RECENT)

  function fold(folder: string, isUnfolded: boolean): void {
    setUnfolded(new Set(isUnfolded ? [...unfolded, folder] : [...unfolded].filter((other) => other !== folder)))
  }
  async function browse(): Promise<void> {
    const folder = await call('folders.choose', { from: cwd })
    if (folder) await onPick(folder)
  }

  return (
    <PathSearch
      label="Folder"
      placeholder="Type a path, such as ~/code"
      kind="folder"
      base={cwd}
      onPick={onPick}
      onHighlight={onHighlight}
      onArrow={(folder, direction) => fold(folder, direction === 'right')}
      footer={
        isDesktop && (
          <button className="button" onClick={() => attempt(browse())}>
            Browse…
          </button>
        )
      }
      whenEmpty={(pick) => (
        <>
          {recent.length > 0 && (
            <Command.Group heading="Recent">
              {recent.map((folder) => (
                <Command.Item key={folder} value={`recent ${folder}`} onSelect={() => pick(folder)}>
                  <Clock size={14} className="faint" />
                  <span className="clip mono">{fromHome(folder)}</span>
                </Command.Item>
              ))}
            </Command.Group>
          )}
          {started.length > 0 && (
            <Command.Group heading="Where you start agents">
              {started.map(({ path, runs }) => (
                <Command.Item key={path} value={`started ${path}`} onSelect={() => pick(path)}>
                  <Activity size={14} className="faint" />
                  <span className="clip mono">{fromHome(path)}</span>
                  <span className="spacer" />
                  <small className="faint">{count(runs, 'run')}</small>
                </Command.Item>
              ))}
            </Command.Group>
          )}
          <Command.Group heading={cwd ? 'This project' : 'Home'}>
            <FolderTree
              folder={{ name: fromHome(top), path: top, isFolder: true }}
              depth={0}
              tree={{ cwd, unfolded, fold, pick }}
            />
          </Command.Group>
        </>
      )}
    />
  )
}
