import type { Run } from '../../agent-kit/run'
import { walkFolder } from '../../agent-kit/walk-folder'
import { chain } from '../../disk/paths'
import { valueAt } from '../../formats/json'
import { byteOrder } from '../../text/order'
import { codexHome, setting, systemWide, type Config } from './config'
import { projectRoot } from './guidance'
import { pathsIn } from './manifest'
import { pluginsOf, type Installed } from './plugins'

const MAX_DEPTH = 6

export interface SkillFolder {
  /** With links resolved. */
  path: string
  owner: 'built-in' | 'system' | 'project' | 'personal'
  from?: Installed
  /** The cache folder of that plugin's marketplace. */
  market?: string
}

export function personalSkillFolders(run: Run): string[] {
  return [run.path.join(codexHome(run), 'skills'), run.inHome('.agents', 'skills')]
}

/** In the order searched, each once. The built-in one need not be there yet, because Codex unpacks it when it starts. */
export function skillFolders(run: Run, config: Config): SkillFolder[] {
  const { path, files } = run
  const seen = new Set<string>()
  const existing = (owner: SkillFolder['owner'], folders: string[]): SkillFolder[] =>
    folders.flatMap((folder) => {
      const real = files.realPath(folder)
      if (real === undefined || seen.has(real)) return []
      seen.add(real)
      return { path: real, owner }
    })
  const own = config.folders.map((folder) => path.join(folder, 'skills'))
  const onTheWay = chain(path, projectRoot(run, config).path, run.realCwd)
  const shared = onTheWay.map((folder) => path.join(folder, '.agents', 'skills'))
  const hasBuiltIn = setting(config.all, 'skills', 'bundled', 'enabled')?.value !== false
  const builtIn = files.realPathSoFar(path.join(codexHome(run), 'skills', '.system'))
  return [
    ...existing('project', own),
    ...existing('personal', personalSkillFolders(run)),
    ...(hasBuiltIn ? [{ path: builtIn, owner: 'built-in' as const }] : []),
    // Whether Windows has such a folder is not known.
    ...existing('system', run.platform === 'win32' ? [] : [systemWide(run, 'skills')]),
    ...pluginsOf(run).flatMap((from) => pluginFolders(run, from)),
    ...existing('project', shared),
  ]
}

/** Those of a plugin that does not load are given too, so that its skills can say why they are missing. */
function pluginFolders(run: Run, from: Installed): SkillFolder[] {
  const { path, files } = run
  const { folder } = from.plugin
  if (folder === undefined) return []
  const listed = pathsIn(run, folder, valueAt(from.manifest?.value, 'skills'), 'skills')
  const migrated = path.join(folder, '.codex-plugin', 'migrated-command-skills')
  const market = files.realPath(path.resolve(folder, '..', '..'))
  const key = (at: string): string => at.replaceAll(path.sep, '\0')
  return (from.manifest?.isPortable ? [path.join(folder, 'skills')] : [...new Set([...listed, migrated])])
    .sort((a, b) => byteOrder(key(a), key(b)))
    .flatMap((at) => files.realPath(at) ?? [])
    .map((real) => ({ path: real, owner: 'personal', from, market }))
}

/** The skill files in a folder, breadth first. `skipped` says why Codex passes over one. */
export function searchFolder(run: Run, { path: top, from }: SkillFolder): { path: string; skipped?: string }[] {
  const unreached: { path: string; skipped: string }[] = []
  const walked = walkFolder(run, top, {
    enters({ path: folder, names }) {
      const isHidden = run.path.basename(folder).startsWith('.')
      if (!isHidden && names.length <= MAX_DEPTH) return true
      const path = run.path.join(folder, 'SKILL.md')
      const skipped = isHidden
        ? 'Codex skips folders whose names start with a dot.'
        : `Codex searches only ${MAX_DEPTH} folders deep.`
      if (run.files.isPresent(path)) unreached.push({ path, skipped })
      return false
    },
  })
  const reached = walked
    .filter(({ names }) => names.at(-1)?.toLowerCase() === 'skill.md')
    .sort((a, b) => a.names.length - b.names.length)
    .map(({ path, names, isLink }) => {
      if (names.at(-1) !== 'SKILL.md') return { path, skipped: 'Codex needs the name spelled exactly `SKILL.md`.' }
      if (from?.manifest?.isPortable && names.length !== 2) {
        return { path, skipped: 'In a plugin of this format, Codex takes only `skills/*/SKILL.md`.' }
      }
      return isLink ? { path, skipped: 'The file is a link. Codex follows links to folders only.' } : { path }
    })
  return [...reached, ...unreached]
}
