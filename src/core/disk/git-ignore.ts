import { gitConfigValue } from '../formats/git-config'
import { IgnoreRules, MAX_IGNORE_FILE_LENGTH } from '../formats/ignore-rules'
import { perContents } from '../text/source-file'
import { Failure } from './disk'
import { gitSettings } from './git-settings'
import { ancestors, chain, expandHome, slashRelative } from './paths'
import type { Place } from './place'

/** Undefined for a file that is too long to apply. */
export const ignoreRulesOf = perContents(({ text }) =>
  text.length > MAX_IGNORE_FILE_LENGTH ? undefined : new IgnoreRules(text),
)

const caselessRulesOf = perContents(({ text }) =>
  text.length > MAX_IGNORE_FILE_LENGTH ? undefined : new IgnoreRules(text, true),
)

/**
 * The user's ignore file as programs that imitate git find it: from the two personal configs alone, without includes.
 * `configHome` is the value of `XDG_CONFIG_HOME`, if it has one.
 */
export function personalIgnoreFile({ path, files, machine, realCwd }: Place, configHome: string | undefined): string {
  const gitFolder = path.join(configHome ?? path.join(machine.home, '.config'), 'git')
  const configured = [path.join(machine.home, '.gitconfig'), path.join(gitFolder, 'config')]
    .map((config) => gitConfigValue(files.text(config) ?? '', 'core', 'excludesfile'))
    .find(Boolean)
  return configured ? path.resolve(realCwd, expandHome(path, machine.home, configured)) : path.join(gitFolder, 'ignore')
}

/**
 * Whether git's ignore rules cover a path of the place's repository, or a folder on the way to it. A file that git
 * tracks already is kept all the same. What does not exist may become a folder, and is judged as one.
 */
export function isGitIgnored(place: Place, target: string): boolean {
  const { path, files, repository } = place
  if (!repository) return false
  const { top, commonFolder } = repository
  const { excludesFile, ignoresCase } = gitSettings(place, repository)
  const rulesOf = ignoresCase ? caselessRulesOf : ignoreRulesOf
  const general = [path.join(commonFolder, 'info', 'exclude'), excludesFile ?? []].flat()
  return chain(path, top, target)
    .slice(1)
    .some((at) => {
      const above = ancestors(path, at).slice(1, chain(path, top, at).length)
      // Git does not follow a `.gitignore` that is a link.
      const own = above.map((base) => [base, path.join(base, '.gitignore')] as const)
      const candidates = [
        ...own.filter(([, file]) => !files.isLink(file)),
        ...general.map((file) => [top, file] as const),
      ]
      const kind = at === target && (files.isFile(at) || files.isLink(at)) ? 'file' : 'folder'
      for (const [base, rulesFile] of candidates) {
        const file = files.open(rulesFile)
        const match = file instanceof Failure ? undefined : rulesOf(file)?.match(slashRelative(path, base, at), kind)
        if (match) return match.isIgnored
      }
      return false
    })
}
