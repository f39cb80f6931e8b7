import type { Keys } from '../../agent-kit/keys'
import { missingEntry } from '../../agent-kit/missing-entry'
import { headerOf } from './rule-header'

export const KEYS: Keys = {
  rules: {
    reads: ['applyTo', 'paths', 'excludeAgent'],
    broken(file) {
      const { error, patterns } = headerOf(file)
      // It takes the rest of the line, so a list below the key is lost.
      const hasLine = patterns.length > 0 || /^(applyTo|paths):[ \t]*\S/m.test(file.text)
      return error === undefined ? undefined : { error, keeps: hasLine ? ['applyTo', 'paths'] : [] }
    },
  },
  skills: { reads: ['disable-model-invocation'] },
  settings: {
    files: ['settings.json', 'settings.local.json'],
    reads: ['disabledSkills', 'skillDirectories'],
    personalOnly: ['disabledSkills'],
    entries: {
      skillDirectories: (written, place) => (place.isPersonal ? missingEntry(place, written, undefined) : undefined),
    },
  },
}
