import { Command } from 'cmdk'
import { File, Folder } from 'lucide-react'
import { useState, type KeyboardEvent, type ReactElement, type ReactNode } from 'react'
import type { FolderEntry } from '../../../core'
import { call } from '../../state/api'
import { useApp } from '../../state/app'
import { fromHome } from '../../state/paths'
import { useAnswer } from '../../state/use-answer'
import { staleProps } from '../../ui/stale'
import { useWhenAnswered } from '../../ui/use-when-answered'
import './pickers.css'

interface Props {
  label: string
  placeholder: string
  /** Where a relative path starts. */
  base?: string
  kind: 'folder' | 'file'
  /** A rejection is shown under the input. */
  onPick: (typed: string) => Promise<void> | void
  /** What to list while nothing is typed. Without it, the entries of `base` are. */
  whenEmpty?: (pick: (typed: string) => void) => ReactNode
  /** Left and right arrows while nothing is typed, with the value of the highlighted item. */
  onArrow?: (value: string, direction: 'left' | 'right') => void
  /** With the value of the item, which for an entry is its path. */
  onHighlight?: (value: string) => void
  footer?: ReactNode
}

const AS_TYPED = 'as typed'

/** A path that is typed, with completion. Tab completes, and Enter takes the highlighted line. */
export function PathSearch({
  label,
  placeholder,
  base,
  kind,
  onPick,
  whenEmpty,
  onArrow,
  onHighlight,
  footer,
}: Props): ReactElement {
  const { home, separator } = useApp()
  const [typed, setTyped] = useState('')
  const [highlighted, setHighlighted] = useState('')
  const [error, setError] = useState<string>()
  const completes = typed !== '' || !whenEmpty
  const {
    value: entries = [],
    earlier,
    isPending,
  } = useAnswer('folders.complete', completes ? { typed, base, withFiles: kind === 'file' } : undefined)
  const hasTyped = typed.trim() !== ''
  const entry = entries.find(({ path }) => path === highlighted) ?? entries[0]
  const start =
    typed === '~' ? `~${separator}` : typed.slice(0, Math.max(typed.lastIndexOf('/'), typed.lastIndexOf(separator)) + 1)

  function type(text: string): void {
    setTyped(text)
    setError(undefined)
  }
  function highlight(value: string): void {
    setHighlighted(value)
    onHighlight?.(value)
  }
  function pickTyped(): void {
    call('paths.read', { typed, base: base ?? home, kind: kind === 'file' ? kind : undefined }).then(
      pick,
      (failure: Error) => setError(failure.message),
    )
  }
  function pick(path: string): void {
    Promise.resolve(onPick(path)).catch((failure: Error) => setError(failure.message))
  }
  function choose({ name, path, isFolder }: FolderEntry): void {
    if (isFolder && kind === 'file') type(start + name + separator)
    else pick(path)
  }
  const completeEntry = useWhenAnswered(typed, isPending, () => {
    if (entry) type(start + entry.name + (entry.isFolder ? separator : ''))
  })
  const chooseEntry = useWhenAnswered(typed, isPending, () => {
    if (entry) choose(entry)
  })
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Tab' && !event.shiftKey && completes && (entry || isPending)) {
      event.preventDefault()
      completeEntry()
    } else if (event.key === 'Enter' && completes && !hasTyped) {
      event.preventDefault()
      chooseEntry()
    } else if (typed === '' && (event.key === 'ArrowLeft' || event.key === 'ArrowRight')) {
      onArrow?.(highlighted, event.key === 'ArrowLeft' ? 'left' : 'right')
    }
  }

  return (
    <Command
      className="picker"
      label={label}
      shouldFilter={false}
      vimBindings={false}
      loop
      value={completes && !hasTyped ? (entry?.path ?? '') : highlighted}
      onValueChange={highlight}
    >
      <Command.Input
        className="mono"
        placeholder={placeholder}
        value={typed}
        onValueChange={type}
        onKeyDown={onKeyDown}
        autoFocus
      />
      {error && (
        <p className="picker-error" role="alert">
          {error}
        </p>
      )}
      <Command.List label={label}>
        {hasTyped && (
          <Command.Item value={AS_TYPED} onSelect={pickTyped}>
            <span className="faint">{kind === 'folder' ? 'Open' : 'Read'}</span>
            <span className="clip mono">{typed}</span>
            {/^\s*[\w.][^:]*$/.test(typed) && <span className="faint clip">in {fromHome(base ?? home)}</span>}
          </Command.Item>
        )}
        {completes
          ? (earlier ?? entries).map((each) => (
              <Command.Item
                key={each.path}
                value={each.path}
                disabled={isPending}
                {...staleProps(isPending)}
                onSelect={() => choose(each)}
              >
                {each.isFolder ? <Folder size={14} className="faint" /> : <File size={14} className="faint" />}
                <span className="clip mono">{each.name}</span>
              </Command.Item>
            ))
          : whenEmpty(pick)}
      </Command.List>
      <div className="picker-footer" onKeyDown={(event) => event.key === 'Enter' && event.stopPropagation()}>
        <kbd>{completes ? 'Tab completes · Enter chooses' : '← → fold and unfold · Enter opens'}</kbd>
        {footer}
      </div>
    </Command>
  )
}
