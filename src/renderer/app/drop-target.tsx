import { useEffect, useEffectEvent, useState, type ReactElement } from 'react'
import { pathOfDropped } from '../state/api'
import { attempt, notify } from '../state/app'

interface Props {
  label: string
  onDrop: (paths: [string, ...string[]]) => Promise<unknown>
}

const carriesPaths = ({ dataTransfer }: DragEvent): boolean =>
  dataTransfer?.types.some((type) => type === 'Files' || type === 'text/uri-list') ?? false

function droppedPaths(data: DataTransfer): string[] {
  const paths = [...data.files].flatMap((file) => pathOfDropped(file) ?? [])
  if (paths.length > 0) return paths
  const addresses = data.getData('text/uri-list').match(/^file:\/\/.*$/gm) ?? []
  return addresses.map((address) => decodeURIComponent(new URL(address).pathname).replace(/^\/(?=[A-Za-z]:)/, ''))
}

/** Lets folders be dropped anywhere on the window. */
export function DropTarget({ label, onDrop }: Props): ReactElement | null {
  const [isOver, setIsOver] = useState(false)
  const handle = useEffectEvent((event: DragEvent) => {
    if (!carriesPaths(event) || !event.dataTransfer) return
    event.preventDefault()
    setIsOver(event.type === 'dragover' || (event.type === 'dragleave' && event.relatedTarget !== null))
    if (event.type !== 'drop') return
    const [first, ...rest] = droppedPaths(event.dataTransfer)
    if (first) attempt(onDrop([first, ...rest]))
    else notify('A browser does not give the path of a dropped folder. Type its path instead.')
  })
  useEffect(() => {
    const listening = new AbortController()
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      addEventListener(type, handle, { signal: listening.signal })
    return () => listening.abort()
  }, [])
  return isOver ? <div className="drop-target">{label}</div> : null
}
