import { Failure } from '../../disk/disk'
import { ancestors, chain, expandHome, slashRelative } from '../../disk/paths'
import { gitConfigValue } from '../../formats/git-config'
import { IgnoreRules, MAX_IGNORE_FILE_LENGTH } from '../../formats/ignore-rules'
import type { Run } from '../../preview/run'
import type { Verdict } from '../../preview/types'
import { notRead } from '../../preview/verdicts'
import { perContents } from '../../text/source-file'
import { code } from '../../text/words'
import { folderFrom } from './folders'

/** Strongest first. */
const IGNORE_FILES = ['.ignore', '.gitignore', '.git/info/exclude']

const rulesOf = perContents(({ text }) => (text.length > MAX_IGNORE_FILE_LENGTH ? undefined : new IgnoreRules(text)))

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
    { base: top, at: personalIgnoreFile(run) },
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
  const rules = file instanceof Failure ? undefined : rulesOf(file)
  if (!rules) run.warn(`${run.show(at)} is too long for Foreword to apply. Luxe may ignore more folders than shown.`)
  return rules
}

function personalIgnoreFile(run: Run): string {
  const { path, files } = run
  const gitFolder = path.join(folderFrom(run, 'XDG_CONFIG_HOME') ?? run.inHome('.config'), 'git')
  const configured = [run.inHome('.gitconfig'), path.join(gitFolder, 'config')]
    .map((config) => gitConfigValue(files.text(config) ?? '', 'core', 'excludesfile'))
    .find(Boolean)
  return configured ? path.resolve(run.realCwd, expandHome(path, run.home, configured)) : path.join(gitFolder, 'ignore')
}
