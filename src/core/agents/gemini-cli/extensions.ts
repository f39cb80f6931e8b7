import type { Run } from '../../agent-kit/run'
import { readSettings } from '../../agent-kit/settings-file'
import { pathsToFollow } from '../../agent-kit/settings-list'
import type { Verdict } from '../../agent-kit/types'
import { notRead } from '../../agent-kit/verdicts'
import { parseJson, stringsIn, valueAt } from '../../formats/json'
import { covers, DEFAULT_NAME, inPersonal } from './places'
import { oneOrMany } from './settings'

export interface Extension {
  folder: string
  files: string[]
  /** Why it brings nothing. */
  off?: Verdict
}

export function extensionsOf(run: Run): Extension[] {
  const { path, files } = run
  const top = inPersonal(run, 'extensions')
  return files.sortedEntries(top).flatMap(({ name }) => {
    const folder = path.join(top, name)
    const at = path.join(folder, 'gemini-extension.json')
    if (!files.isPresent(at)) return []
    const manifest = readSettings(run, at, parseJson, 'This preview takes it that Gemini CLI skips the extension.')
    const id = valueAt(manifest, 'name')
    const names = oneOrMany(valueAt(manifest, 'contextFileName') || DEFAULT_NAME)
    return {
      folder,
      files: pathsToFollow(run, 'contextFileName', names)
        .map((file) => path.join(folder, file))
        .filter((file) => covers(run, folder, file)),
      off:
        typeof id === 'string' && id && valueAt(manifest, 'version')
          ? switchedOff(run, path.join(top, 'extension-enablement.json'), id)
          : notRead(
              'extension not loaded',
              `${run.show(at)} must be JSON with a \`name\` and a \`version\`.`,
              'invalid',
            ),
    }
  })
}

/** A rule is a folder, with `*` after it to take in those below and `!` before it to switch off. The last match wins. */
function switchedOff(run: Run, store: string, id: string): Verdict | undefined {
  const effect = 'What Gemini CLI does about that is not known. This preview takes every extension to be on.'
  const slashed = (folder: string): string => `/${folder.replaceAll('\\', '/')}/`.replace(/\/+/g, '/')
  const cwd = slashed(run.realCwd)
  const decider = stringsIn(valueAt(readSettings(run, store, parseJson, effect), id, 'overrides')).findLast((rule) => {
    const folder = slashed(rule.replace(/^!|\*$/g, ''))
    return rule.endsWith('*') ? cwd.startsWith(folder) : cwd === folder
  })
  if (!decider?.startsWith('!')) return undefined
  return notRead(
    'extension switched off',
    `${run.show(store)} switches its extension off in this folder.`,
    'switched-off',
  )
}
