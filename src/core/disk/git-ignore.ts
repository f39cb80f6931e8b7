import { gitConfigValue } from '../formats/git-config'
import { IgnoreRules, MAX_IGNORE_FILE_LENGTH } from '../formats/ignore-rules'
import { perContents } from '../text/source-file'
import { Failure } from './disk'
import { ancestors, chain, expandHome, slashRelative } from './paths'
import type { Place } from './place'

/** Undefined for a file that is too long to apply. */
export const ignoreRulesOf = perContents(({ text }) =>
  text.length > MAX_IGNORE_FILE_LENGTH ? undefined : new IgnoreRules(text),
)

/** The user's own ignore file for git. `configHome` is the value of `XDG_CONFIG_HOME`, if it has one. */
export function personalIgnoreFile({ path, files, machine, realCwd }: Place, configHome: string | undefined): string {
  const gitFolder = path.join(configHome ?? path.join(machine.home, '.config'), 'git')
  const configured = [path.join(machine.home, '.gitconfig'), path.join(gitFolder, 'config')]
    .map((config) => gitConfigValue(files.text(config) ?? '', 'core', 'excludesfile'))
    .find(Boolean)
  return configured ? path.resolve(realCwd, expandHome(path, machine.home, configured)) : path.join(gitFolder, 'ignore')
}

/** Whether git ignores a path of the place's repository, or a folder on the way to it. */
export function isGitIgnored(place: Place, target: string): boolean {
  const { path, files, repository, machine } = place
  if (!repository) return false
  const { top, commonFolder } = repository
  const general = [
    path.join(commonFolder, 'info', 'exclude'),
    personalIgnoreFile(place, machine.env.XDG_CONFIG_HOME || undefined),
  ]
  return chain(path, top, target)
    .slice(1)
    .some((at) => {
      const above = ancestors(path, at).slice(1, chain(path, top, at).length)
      const candidates = [
        ...above.map((base) => [base, path.join(base, '.gitignore')] as const),
        ...general.map((file) => [top, file] as const),
      ]
      for (const [base, rulesFile] of candidates) {
        const file = files.open(rulesFile)
        const kind = at === target && files.isFile(at) ? 'file' : 'folder'
        const match =
          file instanceof Failure ? undefined : ignoreRulesOf(file)?.match(slashRelative(path, base, at), kind)
        if (match) return match.isIgnored
      }
      return false
    })
}
