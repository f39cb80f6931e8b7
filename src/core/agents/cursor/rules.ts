import type { Run } from '../../agent-kit/run'
import type { Verdict } from '../../agent-kit/types'
import { listed, notRead, onRead } from '../../agent-kit/verdicts'
import { walkFolder } from '../../agent-kit/walk-folder'
import type { SourceFile } from '../../text/source-file'
import { code } from '../../text/words'
import { frontMatterOf, patternsIn, textIn, type Field } from './front-matter'
import { matchesRead } from './places'

export const RULE_FOLDER = '.cursor/rules'

/** Where a set of files belongs, and what becomes of one there that has no condition of its own. */
export interface RuleMode {
  folder: string
  unconditional: Verdict
}

/** Gives each rule below `top` its mode, and returns how many there are. */
export function noteRules(run: Run, top: string, mode: RuleMode): number {
  let rules = 0
  for (const { path: at } of walkFolder(run, run.path.join(top, RULE_FOLDER))) {
    if (at.endsWith('.mdc')) {
      const file = run.read(at, { role: 'rule' })
      if (file && isWorthNoting(run, file)) noteMode(run, file, mode)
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

function noteMode(run: Run, file: SourceFile, { folder, unconditional }: RuleMode): void {
  const at = file.path
  const fields = frontMatterOf(file)?.fields
  const always = fields?.get('alwaysApply')
  if (always?.value === 'true') return run.skip(at, unconditional)
  if (textIn(always) === 'true') {
    run.warn(`${run.show(at)} has \`alwaysApply\` in quotes. Users report that Cursor does not take that as true.`)
  }

  const globs = fields?.get('globs')
  const patterns = patternsIn(globs)
  if (globs && patterns.length > 0) {
    const doubt = doubtfulForm(globs)
    if (doubt) run.warn(`The \`globs\` of ${run.show(at)} ${doubt}. Users report that such patterns can fail to match.`)
    const verdict = matchesRead(run, at, folder, patterns)
      ? onRead('Cursor applies it once it has read the file, which matches its `globs`.')
      : onRead('Cursor applies it once a file that matches its `globs` is in the context.', 'on a match')
    return run.skip(at, verdict, { patterns })
  }
  const mention = code(`@${run.path.basename(at, '.mdc')}`)
  run.skip(
    at,
    textIn(fields?.get('description'))
      ? listed('The model sees its description, and may ask for the rest.', 'by description')
      : listed(
          `It has no \`alwaysApply: true\`, \`globs\` or \`description\`, so only ${mention} applies it.`,
          'by @name',
        ),
  )
}

function doubtfulForm({ value, below }: Field): string | undefined {
  if (below.length > 0 || /^\[.*\]$/.test(value)) return 'are a list'
  if (/["']/.test(value)) return 'are in quotes'
  return /,\s/.test(value) ? 'have a space after a comma' : undefined
}
