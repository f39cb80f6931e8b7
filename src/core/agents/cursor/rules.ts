import { apply, byDescription, byMention, byPatterns, type Mode } from '../../agent-kit/applied-files'
import { bodyStart, frontMatterOf, patternsIn, textIn, type Field } from '../../agent-kit/loose-front-matter'
import type { Run } from '../../agent-kit/run'
import { notRead } from '../../agent-kit/verdicts'
import { walkFolder } from '../../agent-kit/walk-folder'
import type { SourceFile } from '../../text/source-file'
import { code } from '../../text/words'

export const RULE_FOLDER = '.cursor/rules'

/** Where a set of files belongs, and what becomes of one there that has no condition of its own. */
export interface RuleMode {
  folder: string
  unconditional: Mode
}

/** Gives each rule below `top` its mode, and returns how many there are. */
export function noteRules(run: Run, top: string, mode: RuleMode): number {
  let rules = 0
  for (const { path: at } of walkFolder(run, run.path.join(top, RULE_FOLDER))) {
    if (at.endsWith('.mdc')) {
      const file = run.read(at, { role: 'rule' })
      if (file && isWorthNoting(run, file)) apply(run, file, modeOf(run, file, mode), file.text.slice(bodyStart(file)))
      rules++
    } else if (/\.mdc?$/i.test(at)) {
      const reason = `In ${code(RULE_FOLDER)}, Cursor takes only names that end in \`.mdc\`.`
      run.skip(at, notRead('wrong ending', reason), { role: 'rule' })
    }
  }
  return rules
}

/** False for a blank file, which needs no verdict. Warns of a link. */
export function isWorthNoting(run: Run, file: SourceFile): boolean {
  if (run.files.isLink(file.path)) {
    run.warn(`${run.show(file.path)} is a link. Users report that some versions of Cursor do not follow those.`)
  }
  return /\S/.test(file.text)
}

function modeOf(run: Run, file: SourceFile, { folder, unconditional }: RuleMode): Mode {
  const at = file.path
  const fields = frontMatterOf(file)?.fields
  const always = fields?.get('alwaysApply')
  if (always?.value === 'true') return unconditional
  if (textIn(always) === 'true') {
    run.warn(`${run.show(at)} has \`alwaysApply\` in quotes. Users report that Cursor does not take that as true.`)
  }

  const globs = fields?.get('globs')
  const patterns = patternsIn(globs)
  if (globs && patterns.length > 0) {
    const doubt = doubtfulForm(globs)
    if (doubt) run.warn(`The \`globs\` of ${run.show(at)} ${doubt}. Users report that such patterns can fail to match.`)
    return byPatterns(run, at, folder, patterns)
  }
  const description = textIn(fields?.get('description'))
  if (description) return byDescription(description, 'The model sees its description, and may ask for the rest.')
  const mention = code(`@${run.path.basename(at, '.mdc')}`)
  return byMention(`It has no \`alwaysApply: true\`, \`globs\` or \`description\`, so only ${mention} applies it.`)
}

function doubtfulForm({ value, below }: Field): string | undefined {
  if (below.length > 0 || /^\[.*\]$/.test(value)) return 'are a list'
  if (/["']/.test(value)) return 'are in quotes'
  return /,\s/.test(value) ? 'have a space after a comma' : undefined
}
