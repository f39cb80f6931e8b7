import { Command } from 'cmdk'
import { Check, ChevronDown, ChevronRight } from 'lucide-react'
import type { ReactElement } from 'react'
import type { FolderEntry } from '../../../core'
import { useAnswer } from '../../state/use-answer'
import { Badge } from '../../ui/badge'

interface Tree {
  cwd?: string
  unfolded: ReadonlySet<string>
  fold: (folder: string, isUnfolded: boolean) => void
  pick: (folder: string) => void
}

/** A folder and, if it is unfolded, those inside it, as items of a `Command` list. */
export function FolderTree({ folder, depth, tree }: { folder: FolderEntry; depth: number; tree: Tree }): ReactElement {
  const { name, path, guidance } = folder
  const isUnfolded = tree.unfolded.has(path)
  const { value: children } = useAnswer('folders.children', isUnfolded ? { folder: path } : undefined)
  const Chevron = isUnfolded ? ChevronDown : ChevronRight
  return (
    <>
      <Command.Item value={path} onSelect={() => tree.pick(path)} style={{ paddingLeft: 4 + depth * 16 }}>
        <span
          className="fold"
          data-empty={children?.length === 0}
          onClick={(event) => {
            event.stopPropagation()
            tree.fold(path, !isUnfolded)
          }}
        >
          <Chevron size={14} />
        </span>
        <span className="clip mono">{name}</span>
        {path === tree.cwd && <Check size={14} aria-label="current folder" />}
        <span className="spacer" />
        {guidance === 'here' && <Badge tone="info">guidance</Badge>}
        {guidance === 'below' && !isUnfolded && <Badge tone="quiet">guidance inside</Badge>}
      </Command.Item>
      {children?.map((child) => (
        <FolderTree key={child.path} folder={child} depth={depth + 1} tree={tree} />
      ))}
    </>
  )
}
