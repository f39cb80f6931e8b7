import type { FrontMatterKeys, Keys } from '../../agent-kit/keys'
import { code } from '../../text/words'
import { fieldsOf } from './front-matter'
import { MODE_KEYS } from './settings'

const MODE = MODE_KEYS.join('.')

const broken: FrontMatterKeys['broken'] = (file) => {
  const { error } = fieldsOf(file)
  return error === undefined ? undefined : { error }
}

export const KEYS: Keys = {
  rules: { reads: ['paths'], broken },
  skills: { reads: ['description', 'disable-model-invocation', 'paths'], broken },
  settings: {
    files: ['settings.json', 'settings.local.json'],
    reads: [
      MODE,
      'autoMemoryDirectory',
      'autoMemoryEnabled',
      'claudeMdExcludes',
      'enabledPlugins',
      'outputStyle',
      'skillListingBudgetFraction',
      'skillListingMaxDescChars',
      'skillOverrides',
    ],
    unique: [MODE, 'autoMemoryDirectory', 'autoMemoryEnabled', 'claudeMdExcludes', 'skillOverrides'],
    personalOnly: [MODE],
    entries: {
      claudeMdExcludes(pattern, { run }) {
        if (/^([/\\{(@]|\*\*|[a-z]:)/i.test(pattern)) return undefined
        const right = pattern.startsWith('~/')
          ? run.home.replaceAll(run.path.sep, '/') + pattern.slice(1)
          : `**/${pattern.replace(/^\.\//, '')}`
        return `matches nothing, because a pattern must match the whole absolute path. Write ${code(right)}.`
      },
    },
  },
}
