import type { Run } from '../../agent-kit/run'
import type { Verdict } from '../../agent-kit/types'
import { notRead } from '../../agent-kit/verdicts'
import { Failure } from '../../disk/disk'
import { ignoreRulesOf, personalIgnoreFile } from '../../disk/git-ignore'
import { ancestors, chain, slashRelative } from '../../disk/paths'
import type { IgnoreRules } from '../../formats/ignore-rules'
import { code } from '../../text/words'
import { folderFrom } from './folders'

/** Strongest first. */
const IGNORE_FILES = ['.ignore', '.gitignore', '.git/info/exclude']

/** Why nothing is attached from a folder below `top`, if that is so. */
export function whyIgnored(run: Run, top: string, folder: string): Verdict | undefined {
  for (const at of chain(run.path, top, folder).slice(1)) {
    if (run.path.basename(at) === '.git') return notRead('inside .git', 'Luxe attaches nothing from inside `.git`.')
    const rule = ruleThatIgnores(run, top, at)
    if (rule) {
      const reason = `Luxe attaches nothing from an ignored folder, and ${rule} ignores ${run.show(at)}.`
      return notRead('in an ignored folder', reason)
    }
  }
  return undefined
}

function ruleThatIgnores(run: Run, top: string, folder: string): string | undefined {
  const { path } = run
  const above = ancestors(path, folder).slice(1)
  const candidates = [
    ...IGNORE_FILES.flatMap((name) => above.map((base) => ({ base, at: path.join(base, name) }))),
    { base: top, at: personalIgnoreFile(run.place, folderFrom(run, 'XDG_CONFIG_HOME')) },
  ]
  for (const { base, at } of candidates) {
    const match = rulesAt(run, at)?.match(slashRelative(path, base, folder), 'folder')
    if (match) return match.isIgnored ? `the rule ${code(match.pattern)} in ${run.show(at)}` : undefined
  }
  return undefined
}

function rulesAt(run: Run, at: string): IgnoreRules | undefined {
  const file = run.files.open(at)
  if (file instanceof Failure && file.code !== 'too-large') return undefined
  const rules = file instanceof Failure ? undefined : ignoreRulesOf(file)
  if (!rules) run.warn(`${run.show(at)} is too long for Foreword to apply. Luxe may ignore more folders than shown.`)
  return rules
}
