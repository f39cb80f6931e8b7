// Sub-agents and output styles are found and ranked in one way.
import type { Extra } from '../../agent-kit/extras'
import { whyNotLoaded } from '../../agent-kit/not-loaded'
import type { Run } from '../../agent-kit/run'
import { failed } from '../../agent-kit/verdicts'
import { walkFolder } from '../../agent-kit/walk-folder'
import { Failure } from '../../disk/disk'
import type { SourceFile } from '../../text/source-file'
import { foldersOf } from './folders'
import { frontMatterOf } from './front-matter'
import { fromEachPlugin, markdownAt, placesFor } from './plugins/components'
import type { FoundPlugin } from './plugins/types'

export interface Found {
  path: string
  folder: string
  scope: Extra['scope']
  /** Its name without `.md`. */
  stem: string
  subfolders: string[]
  plugin?: FoundPlugin
}

export interface Definition {
  extra: Extra
  file?: SourceFile
}

/** What a file's contents say. It is `offered` unless it has a `state`. */
export type Reading = Pick<Extra, 'name'> & Partial<Extra>

const PLACES = {
  'sub-agent': { folder: 'agents', key: 'agents' },
  'output-style': { folder: 'output-styles', key: 'outputStyles' },
} as const

type Kind = keyof typeof PLACES

/** Of those with one name, all but the first are shadowed. */
export function definitionsOf(run: Run, kind: Kind, read: (file: SourceFile, found: Found) => Reading): Definition[] {
  const winners = new Map<string, Found>()
  return filesOf(run, kind).map((found): Definition => {
    const { path, scope, plugin } = found
    const origin = { kind, path, scope, plugin: plugin?.name }
    const file = run.files.open(path)
    if (file instanceof Failure) {
      return { extra: { ...origin, name: found.stem, state: 'rejected', reason: failed(file).reason } }
    }
    const extra: Extra = { ...origin, state: 'offered', ...read(file, found), ...(plugin && whyNotLoaded(plugin)) }
    if (extra.state !== 'offered') return { file, extra: { ...extra, entry: undefined } }

    const winner = winners.get(extra.name)
    if (!winner) {
      winners.set(extra.name, found)
      return { file, extra }
    }
    const isRace = winner.folder === found.folder
    if (isRace)
      run.warn(`${run.show(winner.path)} and ${run.show(path)} have the same name. Which of them wins is not fixed.`)
    const reason = `${run.show(winner.path)} has the same name, and ${isRace ? 'which of them wins is not fixed' : 'wins'}.`
    return { file, extra: { ...extra, state: 'shadowed', other: winner.path, reason, entry: undefined } }
  })
}

export function bodyOf(file: SourceFile): string {
  return file.text.slice(frontMatterOf(file).bodyStart).trim()
}

function filesOf(run: Run, kind: Kind): Found[] {
  const stemOf = (path: string): string => run.path.basename(path, '.md')
  const plain = foldersOf(run, PLACES[kind].folder).flatMap(({ path: folder, scope }) =>
    walkFolder(run, folder)
      .filter(({ path }) => path.endsWith('.md'))
      .map(({ path }) => ({ path, folder, scope, stem: stemOf(path), subfolders: [] })),
  )
  const inPlugins = fromEachPlugin(run, (plugin, folder) => {
    const files = placesFor(run, plugin, PLACES[kind].key).flatMap((place) => markdownAt(run, plugin, place))
    const firsts = new Map([...files].reverse().map((file) => [file.path, file]))
    return files
      .filter((file) => firsts.get(file.path) === file)
      .map(({ path, names }) => {
        return { path, folder, plugin, scope: plugin.scope, stem: stemOf(path), subfolders: names.slice(0, -1) }
      })
  })
  return [...plain, ...inPlugins]
}
