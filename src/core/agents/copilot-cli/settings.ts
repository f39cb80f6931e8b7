import type { Run } from '../../agent-kit/run'
import { readSettings } from '../../agent-kit/settings-file'
import { stringsIn, valueAt } from '../../formats/json'
import { parseJsonc } from '../../formats/jsonc'
import { configFolder } from './places'

export function settingsFile(run: Run): string {
  return run.path.join(configFolder(run), 'settings.json')
}

export function skillSettings(run: Run): { folders: string[]; disabled: string[] } {
  const settings = readSettings(
    run,
    settingsFile(run),
    (text) => parseJsonc(text.replace(/^\uFEFF/, ''), { allowTrailingComma: true }),
    'Copilot CLI goes on without its `skillDirectories` and `disabledSkills`.',
  )
  return {
    folders: stringsIn(valueAt(settings, 'skillDirectories')).map((typed) => run.path.resolve(run.realCwd, typed)),
    disabled: stringsIn(valueAt(settings, 'disabledSkills')),
  }
}
