import type { ReactElement } from 'react'
import { openFile } from '../../state/route'

interface Props {
  path: string
  line?: number
  /** The path as it is shown. */
  children: string
}

/** Every path leads to the editor. */
export function FileLink({ path, line, children }: Props): ReactElement {
  return (
    <button type="button" className="link clip start mono" title={path} onClick={() => openFile(path, line)}>
      <bdi>{children}</bdi>
    </button>
  )
}
