import type { Run } from '../../agent-kit/run'
import { walkFolder, type Walked } from '../../agent-kit/walk-folder'
import { globMatcher } from '../../formats/glob'
import { codeUnitOrder } from '../../text/order'
import { code } from '../../text/words'
import type { Folder } from './places'

export const MAX_DEPTH = 5

/** The files of a folder, down to `depth` subfolders. In each, the links come after the other entries. */
export function filesIn(run: Run, { path: top, glob, written }: Folder, depth: number): string[] {
  if (glob !== undefined) {
    run.warn(`The search for ${code(written)} was not recorded, so VS Code may find other files, or another order.`)
    const matchers = [glob, `${glob}/*`].map((each) => globMatcher(each))
    return search(run, top, (name) => name.endsWith('.md'))
      .filter((names) => matchers.some((matches) => matches(names.join('/'))))
      .map((names) => run.path.join(top, ...names))
  }
  const keyOf = ({ names }: Walked): string =>
    names
      .map((name, at) => `${Number(run.files.isLink(run.path.join(top, ...names.slice(0, at + 1))))}${name}`)
      .join('\0')
  return walkFolder(run, top, { order: 'unsorted', enters: ({ names }) => names.length <= depth })
    .map((entry) => ({ path: entry.path, key: keyOf(entry) }))
    .sort((a, b) => codeUnitOrder(a.key, b.key))
    .map(({ path }) => path)
}

/** As the editor's file search, but for ignore files. Each result is the names from `top` down. */
export function search(run: Run, top: string, wants: (name: string) => boolean): string[][] {
  const real = run.files.realPath(top)
  if (real === undefined) return []
  const { found, complete } = run.files.disk.search(real, {
    enters: (name) => name !== '.git' && name !== 'node_modules',
    wants: ({ name }) => wants(name),
  })
  if (!complete) run.warn(`${run.show(top)} is too large for Foreword to search whole.`)
  return found
}
