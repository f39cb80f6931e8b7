import type { Run } from '../../agent-kit/run'
import { walkFolder } from '../../agent-kit/walk-folder'
import { chain } from '../../disk/paths'
import { codexHome, systemWide, type Config } from './config'
import { projectRoot } from './guidance'

const MAX_DEPTH = 6

export interface SkillFolder {
  /** With links resolved. */
  path: string
  owner: 'built-in' | 'system' | 'project' | 'personal'
}

export function personalSkillFolders(run: Run): string[] {
  return [run.path.join(codexHome(run), 'skills'), run.inHome('.agents', 'skills')]
}

/** In the order searched, each once. The built-in one is always there, because Codex unpacks it when it starts. */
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
  return [
    ...existing('project', own),
    ...existing('personal', personalSkillFolders(run)),
    { path: path.join(codexHome(run), 'skills', '.system'), owner: 'built-in' },
    // Whether Windows has such a folder is not known.
    ...existing('system', run.platform === 'win32' ? [] : [systemWide(run, 'skills')]),
    ...existing('project', shared),
  ]
}

/** The skill files in a folder, breadth first. `skipped` says why Codex passes over one. */
export function searchFolder(run: Run, top: string): { path: string; skipped?: string }[] {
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
      return isLink ? { path, skipped: 'The file is a link. Codex follows links to folders only.' } : { path }
    })
  return [...reached, ...unreached]
}
