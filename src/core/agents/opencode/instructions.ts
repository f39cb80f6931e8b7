import type { Run } from '../../agent-kit/run'
import { pathsToFollow } from '../../agent-kit/settings-list'
import { code } from '../../text/words'
import { instructionsOf, showLayer } from './config'
import { GlobSearch } from './glob-search'
import { guidanceFolder, projectOff, walk, withHome } from './places'

/** The files that `instructions` names, in order, each with a sentence that says so. */
export function instructionFiles(run: Run): { path: string; because: string }[] {
  const { path } = run
  const entries = instructionsOf(run)
  const followed = new Set(pathsToFollow(run, 'instructions', [...entries.keys()]))
  const search = new GlobSearch(run)
  const folders = projectOff(run) ? [guidanceFolder(run)] : walk(run)

  return [...entries].flatMap(([entry, layer]) => {
    if (!followed.has(entry)) return []
    if (/^https?:\/\//.test(entry)) {
      // A login or a query may be a key.
      const address = entry.replace(/(?<=\/\/)[^/]*@|\?.*/g, '')
      run.warn(
        `opencode fetches ${code(address)} and sends it after the files. Foreword fetches nothing, so that text is not shown.`,
      )
      return []
    }
    const written = withHome(run, entry)
    const matches = path.isAbsolute(written)
      ? [search.find(path.resolve(path.dirname(written)), path.basename(written), false)]
      : folders.map((folder) =>
          search.find(folder, run.platform === 'win32' ? written.replaceAll('\\', '/') : written, true),
        )
    if (matches.some((files) => files.length > 1)) {
      run.warn(
        `opencode sends the files that match ${code(entry)} in the file system’s order. This preview sorts them by path.`,
      )
    }
    const because = `It matches ${code(entry)} in the \`instructions\` of ${showLayer(run, layer)}.`
    return matches.flat().map((at) => ({ path: at, because }))
  })
}
