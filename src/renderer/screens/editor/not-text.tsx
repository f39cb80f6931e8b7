import type { ReactElement } from 'react'
import { call } from '../../state/api'
import { attempt, useApp } from '../../state/app'
import { baseName } from '../../state/paths'
import { CopyButton } from '../../ui/copy-button'
import { EmptyState } from '../../ui/empty-state'
import { size } from '../../ui/format'

/** Stands in for the editor, for a picture, a PDF or a program. */
export function NotText({ path, bytes }: { path: string; bytes: number }): ReactElement {
  const isDesktop = useApp((state) => state.isDesktop)
  const action = isDesktop ? (
    <button className="button" onClick={() => attempt(call('files.showOutside', { path, how: 'reveal' }))}>
      Show in the file manager
    </button>
  ) : (
    <CopyButton text={path} label="Copy the path" showsLabel />
  )
  return (
    <EmptyState title="This file is not text" actions={action}>
      {`Foreword cannot show or edit \`${baseName(path)}\` (${size(bytes)}). Open it in a program that is made for it.`}
    </EmptyState>
  )
}
