import type { Keys } from '../../agent-kit/keys'
import { headerOf } from './reading'

const SWITCHES = ['disabled', 'enabled']
const EVERY_FILE = /^(\*\*(\/\*)?)?$/

export const KEYS: Keys = {
  rules: {
    reads: SWITCHES,
    misread(file) {
      const { fields } = headerOf(file)
      const isLimit = (value: unknown): boolean =>
        Array.isArray(value) ? value.every(isLimit) : typeof value === 'string' && !EVERY_FILE.test(value)
      const scope = ['paths', 'globs', 'applyTo'].find((each) => isLimit(fields[each]))
      const key = scope ?? (fields.alwaysApply === false ? 'alwaysApply' : undefined)
      if (!key || fields.alwaysApply === true) return undefined
      return {
        key,
        how: 'in its CLI, so the rule is always sent',
        remedy:
          'Only the extension’s old engine limits a rule, by `paths`. Name the files in its text, or make it a skill.',
      }
    },
  },
  skills: {
    reads: SWITCHES,
    ignores: { 'disable-model-invocation': 'For Cline, make it a workflow, which only you can start.' },
  },
  settings: { files: ['global-settings.json'], reads: ['disabledTools', 'disabledAgentPlugins'] },
}
