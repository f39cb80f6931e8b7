// Claude Code throws away a whole settings file for one value of the wrong type.
import { isRecord, valueAt } from '../../formats/json'
import { code } from '../../text/words'
import { entriesIn } from './json-file'

const KEYS_BY_TYPE = {
  text: ['agent', 'autoMemoryDirectory', 'language', 'model', 'outputStyle'],
  'a number': ['skillListingBudgetFraction', 'skillListingMaxDescChars'],
  'true or false': [
    'autoMemoryEnabled',
    'disableAllHooks',
    'disableBundledSkills',
    'disableWorkflows',
    'enableAllProjectMcpServers',
  ],
  'a list': ['claudeMdExcludes', 'disabledMcpjsonServers', 'enabledMcpjsonServers'],
  'an object': ['enabledPlugins', 'env', 'extraKnownMarketplaces', 'permissions', 'skillOverrides'],
}

/** A sentence about the first wrongly typed value. It never quotes the value, which may be a secret. */
export function wrongTypeIn(settings: unknown): string | undefined {
  for (const [id, value] of entriesIn(valueAt(settings, 'enabledPlugins'))) {
    if (typeof value === 'boolean' || Array.isArray(value)) continue
    return `${code(id)} under \`enabledPlugins\` is not true or false, so Claude Code ignores the whole file.`
  }
  for (const [type, keys] of Object.entries(KEYS_BY_TYPE)) {
    const key = keys.find((name) => ![undefined, type].includes(typeOf(valueAt(settings, name))))
    if (key === undefined) continue
    return `${code(key)} is not ${type}. Claude Code ignores a whole file for one value of the wrong type, though that was not observed for this key.`
  }
  return undefined
}

function typeOf(value: unknown): string | undefined {
  if (value === undefined) return undefined
  if (typeof value === 'string') return 'text'
  if (typeof value === 'number') return 'a number'
  if (typeof value === 'boolean') return 'true or false'
  if (Array.isArray(value)) return 'a list'
  return isRecord(value) ? 'an object' : 'null'
}
