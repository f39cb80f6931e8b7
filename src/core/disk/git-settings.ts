// Git's configuration for one repository, put together from all its files.
import { gitConfigEntries, type GitConfigEntry } from '../formats/git-config'
import { globMatcher } from '../formats/glob'
import { perContents } from '../text/source-file'
import { Failure } from './disk'
import type { Files } from './files'
import { headOf, type Repository } from './git'
import { expandHome } from './paths'
import type { Place } from './place'

// Git's own limit on depth. The one on their number is for files that include each other.
const MAX_INCLUDE_DEPTH = 10
const MAX_INCLUDES = 100

export interface GitSettings {
  /** The ignore file that applies besides the repository's own, unless it is switched off. */
  excludesFile?: string
  ignoresCase: boolean
  hashBytes: 20 | 32
}

const entriesOf = perContents(({ text }) => gitConfigEntries(text))
const known = new WeakMap<Files, Map<string, GitSettings>>()

export function gitSettings(place: Place, repository: Repository): GitSettings {
  const byTop = known.get(place.files) ?? new Map<string, GitSettings>()
  const settings = byTop.get(repository.top) ?? readSettings(place, repository)
  known.set(place.files, byTop.set(repository.top, settings))
  return settings
}

function readSettings(place: Place, repository: Repository): GitSettings {
  const { path, machine } = place
  const ownFile = path.join(repository.commonFolder, 'config')
  const own = entriesAt(place, ownFile)
  const perWorktree = isTrue(last(own, 'extensions', 'worktreeconfig'))
    ? [path.join(repository.gitFolder, 'config.worktree')]
    : []
  const all = withIncludes(place, repository, [...systemFiles(place), ...personalFiles(place), ownFile, ...perWorktree])
  const excludes = last(all, 'core', 'excludesfile')?.value ?? path.join(personalFolder(place), 'ignore')
  return {
    excludesFile: excludes ? path.resolve(repository.top, expandHome(path, machine.home, excludes)) : undefined,
    ignoresCase: isTrue(last(all, 'core', 'ignorecase')),
    hashBytes: last(own, 'extensions', 'objectformat')?.value === 'sha256' ? 32 : 20,
  }
}

/** Where git keeps it depends on how git was built. These are the usual places. */
function systemFiles({ path, machine: { env, platform } }: Place): string[] {
  if (isTrue({ value: env.GIT_CONFIG_NOSYSTEM ?? '' })) return []
  if (env.GIT_CONFIG_SYSTEM !== undefined) return [env.GIT_CONFIG_SYSTEM]
  if (platform !== 'win32') return ['/etc/gitconfig']
  return [path.join(env.ProgramFiles || 'C:\\Program Files', 'Git', 'etc', 'gitconfig')]
}

function personalFiles(place: Place): string[] {
  const { path, machine } = place
  if (machine.env.GIT_CONFIG_GLOBAL !== undefined) return [machine.env.GIT_CONFIG_GLOBAL]
  return [path.join(personalFolder(place), 'config'), path.join(machine.home, '.gitconfig')]
}

function personalFolder({ path, machine }: Place): string {
  return path.join(machine.env.XDG_CONFIG_HOME || path.join(machine.home, '.config'), 'git')
}

/** The entries of the files in order, with those of an included file in the place of its `path`. */
function withIncludes(place: Place, repository: Repository, configs: readonly string[]): GitConfigEntry[] {
  const { path, machine } = place
  const remotes = configs
    .flatMap((config) => entriesAt(place, config))
    .flatMap(({ section, key, value }) => (section === 'remote' && key === 'url' && value ? value : []))
  let includes = 0
  function expand(config: string, depth: number): GitConfigEntry[] {
    return entriesAt(place, config).flatMap((entry) => {
      const { section, subsection = '', key, value } = entry
      if (key !== 'path' || !value || !['include', 'includeif'].includes(section)) return entry
      if (depth === MAX_INCLUDE_DEPTH || ++includes > MAX_INCLUDES) return []
      if (section === 'includeif' && !holds(place, { repository, remotes, config }, subsection)) return []
      return expand(path.resolve(path.dirname(config), expandHome(path, machine.home, value)), depth + 1)
    })
  }
  return configs.flatMap((config) => expand(config, 0))
}

/** Whether the condition of an `includeIf` in `config` holds. */
function holds(
  { path, files, machine }: Place,
  { repository, remotes, config }: { repository: Repository; remotes: string[]; config: string },
  condition: string,
): boolean {
  const [, kind, written = ''] = /^(gitdir|gitdir\/i|onbranch|hasconfig:remote\.\*\.url):(.+)/.exec(condition) ?? []
  const matcher = (pattern: string): ((text: string) => boolean) =>
    globMatcher(pattern, { nonegate: true, nobrace: true, nocase: kind === 'gitdir/i' })
  if (!kind) return false
  if (kind.startsWith('hasconfig')) return remotes.some(matcher(written))

  const pattern = written.endsWith('/') ? `${written}**` : written
  if (kind === 'onbranch') {
    const branch = /^ref:\s*refs\/heads\/(.+)/.exec(headOf(files, repository) ?? '')?.[1]
    return branch !== undefined && matcher(pattern)(branch)
  }
  const slashed = (at: string): string => (files.realPath(at) ?? at).replaceAll(path.sep, '/')
  const anchored = pattern
    .replace(/^~(?=\/)/, () => slashed(machine.home))
    .replace(/^\.(?=\/)/, () => slashed(path.dirname(files.realPath(config) ?? config)))
  return matcher(path.isAbsolute(anchored) ? anchored : `**/${anchored}`)(slashed(repository.gitFolder))
}

function entriesAt({ files, path }: Place, config: string): GitConfigEntry[] {
  const file = path.isAbsolute(config) ? files.open(config) : undefined
  return !file || file instanceof Failure ? [] : entriesOf(file)
}

function last(entries: readonly GitConfigEntry[], section: string, key: string): GitConfigEntry | undefined {
  return entries.findLast((entry) => entry.section === section && !entry.subsection && entry.key === key)
}

function isTrue(entry: Pick<GitConfigEntry, 'value'> | undefined): boolean {
  return entry !== undefined && /^(true|yes|on|-?0*[1-9]\d*)$/i.test(entry.value ?? 'true')
}
