import { byDescription, byMention, byPatterns, type Mode } from '../../agent-kit/applied-files'
import { frontMatterOf } from '../../agent-kit/loose-front-matter'
import type { Run } from '../../agent-kit/run'
import { notRead } from '../../agent-kit/verdicts'
import { splitPatterns } from '../../formats/glob'
import { stringsIn, valueAt } from '../../formats/json'
import type { Parsed } from '../../formats/parsed'
import { parseYaml } from '../../formats/yaml'
import { perContents, type SourceFile } from '../../text/source-file'
import { code } from '../../text/words'

const TRIGGERS = '`always_on`, `glob`, `model_decision` or `manual`'

/** YAML, except that a bare `description` may hold `: `. Undefined with no front matter. */
export const headerOf = perContents((file): Parsed<unknown> | undefined => {
  const text = frontMatterOf(file)?.text
  if (text === undefined) return undefined
  const parsed = parseYaml(text)
  if (parsed.error === undefined) return parsed
  return parseYaml(text.replace(/(?<=^description: )[^"'|>].*/m, (value) => JSON.stringify(value)))
})

export function textAt(file: SourceFile, key: string): string {
  const value = valueAt(headerOf(file)?.value, key)
  return typeof value === 'string' ? value.trim() : ''
}

const dropped = (label: string, reason: string): Mode => ({ verdict: notRead(label, reason, 'no-trigger') })

/** When a rule for `folder` applies. `alwaysOn` is what that trigger means where the rule lies. */
export function modeOf(run: Run, file: SourceFile, folder: string, alwaysOn: Mode): Mode {
  const { value, error } = headerOf(file) ?? {}
  if (error !== undefined) {
    const fault = error.startsWith('Unresolved alias') ? 'a value that starts with `*` needs quotes' : error
    const reason = `Its front matter is not valid YAML: ${fault}. Users report that such a rule does not load.`
    return dropped('not valid YAML', reason)
  }
  const trigger = textAt(file, 'trigger')
  if (trigger === 'always_on') return alwaysOn
  if (trigger === 'manual') return byMention('It has `trigger: manual`, so it applies only when you name it with `@`.')
  if (trigger === 'model_decision') {
    const description = textAt(file, 'description')
    if (!description) return dropped('no description', 'With `trigger: model_decision`, a `description` is required.')
    return byDescription(lineFor(file), 'The model sees its path and its description, and may read it.')
  }
  if (trigger === 'glob') {
    const globs = valueAt(value, 'globs') ?? valueAt(value, 'glob')
    if (Array.isArray(globs))
      run.warn(`The \`globs\` of ${run.show(file.path)} are a list. The docs ask for one string.`)
    const patterns = stringsIn([globs].flat()).flatMap(splitPatterns)
    if (patterns.length > 0) return byPatterns(run, file.path, folder, patterns)
    return dropped('no globs', 'It has `trigger: glob` and no `globs`, so no file triggers it.')
  }
  const demand = `By its docs, Antigravity drops a rule unless its front matter has a \`trigger\` of ${TRIGGERS}.`
  return trigger
    ? dropped('unknown trigger', `Its trigger is ${code(trigger.slice(0, 60))}. ${demand}`)
    : dropped('no trigger', demand)
}

/** What stands for a rule whose text is not sent. */
export const lineFor = (file: SourceFile): string => `- ${file.path}: ${textAt(file, 'description')}`
