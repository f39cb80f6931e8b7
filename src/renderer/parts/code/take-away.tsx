import type { ReactElement } from 'react'
import { attempt, notify, useApp } from '../../state/app'
import { baseName } from '../../state/paths'

/** Ways to get a text out of the page that need no server. */
export function TakeAway({ path, text }: { path: string; text: () => string }): ReactElement {
  // The desktop's window allows no downloads.
  const isDesktop = useApp((state) => state.isDesktop)
  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(text())
    notify('The text is copied.')
  }
  function download(): void {
    const href = URL.createObjectURL(new Blob([text()], { type: 'application/octet-stream' }))
    Object.assign(document.createElement('a'), { href, download: baseName(path) }).click()
    setTimeout(() => URL.revokeObjectURL(href), 60_000)
  }
  return (
    <>
      <button type="button" className="button" onClick={() => attempt(copy())}>
        Copy
      </button>
      {!isDesktop && (
        <button type="button" className="button" onClick={download}>
          Download
        </button>
      )}
    </>
  )
}
