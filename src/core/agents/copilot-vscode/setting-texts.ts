// A deprecated setting whose files and texts are still sent, bare, after the attachments.
import type { Extra } from '../../agent-kit/extras'
import { perRun } from '../../agent-kit/per-run'
import type { Run } from '../../agent-kit/run'
import { pathsToFollow } from '../../agent-kit/settings-list'
import { isOnNetwork } from '../../disk/paths'
import { stringsIn, valueAt } from '../../formats/json'
import { code } from '../../text/words'
import { settingsAt } from './settings'

export const TEXTS = 'github.copilot.chat.codeGeneration.instructions'

export const settingTexts = perRun((run: Run): Extra[] => {
  const setting = settingsAt(run, TEXTS).at(-1)
  if (!Array.isArray(setting?.value)) return []
  const { path, scope, value: items } = setting
  const all = (key: string): string[] => stringsIn(items.map((item) => valueAt(item, key)))
  const fromFiles = pathsToFollow(run, TEXTS, all('file')).flatMap((written) => {
    const file = isOnNetwork(written) ? undefined : run.read(run.path.join(run.cwd, written))
    if (!file?.text.trim()) return []
    const reason = `${code(TEXTS)} names it, so it is sent after the attachments, and counted with that setting.`
    run.skip(file.path, { fate: 'sent', label: 'sent by a setting', reason })
    return file.text
  })
  const entry = [...fromFiles, ...all('text')].join('\n')
  if (entry.trim() === '') return []
  run.warn(
    `The text of ${code(TEXTS)} follows the attachments. Its exact form was not recorded, so it is only counted.`,
  )
  return [{ kind: 'setting', name: TEXTS, path, scope, state: 'sent', entry }]
})
