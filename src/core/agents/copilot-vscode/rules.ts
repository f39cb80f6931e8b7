// Modular files: all are listed, and those for every file are attached too.
import type { Run } from '../../agent-kit/run'
import type { Verdict } from '../../agent-kit/types'
import { listed, namedOnly, notRead } from '../../agent-kit/verdicts'
import type { SourceFile } from '../../text/source-file'
import { code } from '../../text/words'
import { headerOf, MAX_HEADER_LENGTH, textAt } from './front-matter'
import { isAlways, partsOf, patternOf } from './patterns'
import { foldersOf, kindByName, RULES } from './places'
import { isOn, whyOff } from './settings'
import { filesIn, MAX_DEPTH } from './walk'

const ATTACHING = 'chat.includeApplyingInstructions'

export interface Rule {
  file: SourceFile
  description?: string
  pattern?: string
  isAttached: boolean
}

export function rulesOf(run: Run): Rule[] {
  const files = new Map<string, SourceFile>()
  for (const folder of foldersOf(run, RULES)) {
    const paths = filesIn(run, folder, MAX_DEPTH).filter((at) => kindByName(run, at) === 'rule')
    for (const at of paths) {
      if (folder.off) run.skip(at, notRead('folder turned off', folder.off, 'switched-off'), { role: 'rule' })
      const file = folder.off ? undefined : run.read(at, { role: 'rule' })
      if (file) files.set(at, file)
    }
    const linkFolders = paths.filter((at) => run.files.isLink(at)).map((at) => run.path.dirname(at))
    if (!folder.off && new Set(linkFolders).size < linkFolders.length) {
      run.warn(`The order among the links in ${run.show(folder.path)} is not fixed.`)
    }
  }
  return [...files.values()].map((file) => {
    const header = headerOf(file)
    if (header.bodyAt > MAX_HEADER_LENGTH) {
      run.warn(`Foreword reads only the first 64 KiB of the front matter of ${run.show(file.path)}.`)
    }
    const pattern = patternOf(file)
    const isAttached = partsOf(pattern).some(isAlways) && isOn(run, ATTACHING)
    return { file, pattern, description: textAt(header, 'description'), isAttached }
  })
}

/** Says when the model gets a rule that is not attached. */
export function noteListed(run: Run, rule: Rule): void {
  const patterns = partsOf(rule.pattern)
  if (rule.isAttached || rule.file.text.trim() === '') return
  run.skip(rule.file.path, verdictOn(run, rule, patterns), patterns.length > 0 ? { patterns } : {})
}

function verdictOn(run: Run, { description }: Rule, patterns: readonly string[]): Verdict {
  const byModel = 'The model gets its path and patterns, and is asked to open it when they fit.'
  if (patterns.length > 0) {
    return isOn(run, ATTACHING)
      ? listed(`${byModel} Its text is sent only if you attach a matching file to your message.`, 'by pattern')
      : listed(`${byModel} Its text is never attached: ${whyOff(run, ATTACHING)}`, 'listed only')
  }
  return description
    ? listed('It has no pattern. The model gets its path and description, and may open it.', 'by description')
    : namedOnly(
        `VS Code finds no pattern or ${code('description')} in it. The model gets only its path, and may open it.`,
      )
}
