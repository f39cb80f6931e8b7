import { attempt } from '../app/store'
import { openFolder, usePreview } from '../preview/store'

/** Shows who gets a file, in the preview of its folder. */
export function openFile(path: string, line?: number): void {
  usePreview.setState({ query: path, view: line === undefined ? 'matrix' : 'text' })
  attempt(openFolder(path))
}
