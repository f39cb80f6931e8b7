import type { EntryCheck, FrontMatterKeys, Keys } from '../../agent-kit/keys'
import { headerKeysOf } from '../../formats/header-keys'
import type { SourceFile } from '../../text/source-file'
import { code } from '../../text/words'
import { headerOf } from './front-matter'
import { isAlways, partsOf, patternOf } from './patterns'
import { AGENTS, isClaudeRule, isPlainPath, PROMPTS, RULES, SKILLS } from './places'
import { TEXTS } from './setting-texts'
import { SWITCHES } from './settings'

const AS_TEXT = 'Write `applyTo` as one text in quotes, with commas between the patterns.'

const plainPathOnly: EntryCheck = (written, { run }) =>
  isPlainPath(run, written)
    ? undefined
    : 'is absolute, or a glob. Write a plain path from the open folder, or from `~/`.'

export const KEYS: Keys = {
  rules: { reads: ['applyTo', 'description'], misread },
  skills: { reads: ['disable-model-invocation'] },
  settings: {
    files: ['settings.json'],
    isFlat: true,
    reads: [...Object.keys(SWITCHES), RULES.setting, SKILLS.setting, AGENTS.setting, PROMPTS.setting, TEXTS],
    entries: { [SKILLS.setting]: plainPathOnly, [AGENTS.setting]: plainPathOnly },
  },
}

function misread(file: SourceFile): ReturnType<NonNullable<FrontMatterKeys['misread']>> {
  const { fields } = headerOf(file)
  const isClaude = isClaudeRule(file.path)
  const own = isClaude ? 'paths' : 'applyTo'
  const written = headerKeysOf(file).find(({ key }) => key === own)
  const outcome = isClaude ? ', so the rule is not limited to those files' : ', so no file triggers the rule'

  if (written && file.text.startsWith('\uFEFF')) {
    return { key: own, how: `after a byte-order mark${outcome}`, remedy: 'Save the file without the mark.' }
  }
  if (written && /^(["']).*?\1\s*,\s*\S/.test(written.value)) {
    const remedy = `Put all the patterns of ${code(own)} in one pair of quotes.`
    return { key: own, how: 'after its first pair of quotes', remedy }
  }
  if (isClaude) {
    const limit = fields.get('applyTo')
    const isLimited = !fields.has(own) && limit?.length && !partsOf(String(limit)).some(isAlways)
    return isLimited ? { key: 'applyTo', how: `in \`.claude/rules\`${outcome}`, remedy: 'Write `paths`.' } : undefined
  }
  if (patternOf(file) !== undefined) return undefined
  const applyTo = fields.get(own)
  if (applyTo === null) return { key: own, how: `when it starts with \`{\`, or is a map${outcome}`, remedy: AS_TEXT }
  if (applyTo?.length) return { key: own, how: `as a list${outcome}`, remedy: AS_TEXT }
  // Other values of these keys are reported in the usual way, with an offer to rename the key.
  const other = ['paths', 'globs'].find((key) => {
    const value = fields.get(key) ?? ''
    return Array.isArray(value) ? value.length > 0 : isAlways(value)
  })
  return other ? { key: other, how: `in this folder${outcome}`, remedy: AS_TEXT } : undefined
}
