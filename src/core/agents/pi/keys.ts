import type { Keys } from '../../agent-kit/keys'
import { missingEntry } from '../../agent-kit/missing-entry'
import { expandHome } from '../../disk/paths'
import { code } from '../../text/words'
import { isPath } from './skill-rules'

export const KEYS: Keys = {
  skills: { reads: ['disable-model-invocation'], unquoted: ['disable-model-invocation'] },
  settings: {
    files: ['settings.json'],
    reads: ['skills', 'packages', 'defaultProjectTrust'],
    personalOnly: ['defaultProjectTrust'],
    entries: {
      skills(entry, place) {
        const { run, folder } = place
        if (isPath(entry)) return missingEntry(place, expandHome(run.path, run.home, entry), folder)
        const [, sign, name] = /^([+-])([\w-]+)$/.exec(entry) ?? []
        if (!name || run.files.exists(run.path.join(folder, name))) return undefined
        return `matches nothing, because it must be a skill’s path and not its name. Write ${code(`${sign}skills/${name}`)}.`
      },
    },
  },
}
