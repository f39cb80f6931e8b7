import type { Run } from '../../agent-kit/run'
import { namedOnly, notRead } from '../../agent-kit/verdicts'
import { Failure } from '../../disk/disk'
import { ignoreRulesOf, isGitIgnored } from '../../disk/git-ignore'
import { chain, slashRelative } from '../../disk/paths'
import type { SourceFile } from '../../text/source-file'
import { uriOrder } from './order'
import { rootsOf } from './places'
import { isOn, whyOff, type Switch } from './settings'
import { search } from './walk'

export const NESTED = 'chat.useNestedAgentsMdFiles'
const OWN = 'github.copilot.chat.codeGeneration.useInstructionFiles'

/** By name, the switch of each. Those that start with `~/` are personal. */
const MAIN_FILES: Record<string, Switch> = {
  'AGENTS.md': 'chat.useAgentsMdFile',
  '.github/copilot-instructions.md': OWN,
  'CLAUDE.md': 'chat.useClaudeMdFile',
  '.claude/CLAUDE.md': 'chat.useClaudeMdFile',
  'CLAUDE.local.md': 'chat.useClaudeMdFile',
  '~/.copilot/copilot-instructions.md': OWN,
  '~/.claude/CLAUDE.md': 'chat.useClaudeMdFile',
}

/** Every main file that is there, in any letter case, with its switch. */
export function mainPaths(run: Run): Map<string, Switch> {
  const { path } = run
  const found = Object.entries(MAIN_FILES).flatMap(([name, key]) => {
    const places = name.startsWith('~/')
      ? [run.inHome(name.slice(2))]
      : rootsOf(run).map((root) => path.join(root, name))
    const wanted = path.basename(name).toLowerCase()
    return places.flatMap((at) =>
      run
        .entries(path.dirname(at))
        .filter((entry) => entry.name.toLowerCase() === wanted)
        .map((entry) => [path.join(path.dirname(at), entry.name), key] as const),
    )
  })
  return new Map(found)
}

/** Copilot's own files, and those that it shares with other agents, each in the order sent. */
export function mainFiles(run: Run): { own: SourceFile[]; shared: SourceFile[] } {
  const paths = mainPaths(run)
  const files = [...paths].flatMap(([at, key]) => {
    if (isOn(run, key)) return run.read(at) ?? []
    run.skip(at, notRead('turned off', whyOff(run, key), 'switched-off'))
    return []
  })
  const kept = files.filter(({ path, realPath }) => {
    const target =
      run.files.isLink(path) && files.find((each) => each.realPath === realPath && !run.files.isLink(each.path))
    if (target) run.duplicate(path, target.path)
    return !target
  })
  const slashed = ({ path }: SourceFile): string => path.replaceAll(run.path.sep, '/')
  const inOrder = (group: SourceFile[]): SourceFile[] => group.sort((a, b) => uriOrder(slashed(a), slashed(b)))
  return {
    own: inOrder(kept.filter(({ path }) => paths.get(path) === OWN)),
    shared: inOrder(kept.filter(({ path }) => paths.get(path) !== OWN)),
  }
}

/** The `AGENTS.md` files that are listed, the open folder's own among them. */
export function nestedFiles(run: Run): { path: string; description: string }[] {
  if (!isOn(run, NESTED) || !isOn(run, 'chat.useAgentsMdFile')) return []
  const found = search(run, run.cwd, (name) => name.toLowerCase() === 'agents.md').flatMap((names) => {
    const [path, folder] = [run.path.join(run.cwd, ...names), names.slice(0, -1).join('/')]
    if (isIgnored(run, run.path.join(run.realCwd, ...names))) {
      run.skip(path, notRead('ignored by git', 'VS Code’s search for nested files leaves out what git ignores.'))
      return []
    }
    if (!run.files.isFile(path)) return []
    if (folder) run.skip(path, namedOnly('The model gets its path and its folder, and may open it.'))
    return { path, description: folder ? `Instructions for folder '${folder}'` : 'Instructions for the workspace' }
  })
  if (found.length > 1) run.warn('Nested `AGENTS.md` files are listed in the order of a search, which is not fixed.')
  return found
}

/** The search heeds `.gitignore` outside a repository too. */
function isIgnored({ place, path, files, realCwd }: Run, file: string): boolean {
  if (place.repository) return isGitIgnored(place, file)
  const steps = chain(path, realCwd, file)
  return steps.some((at, depth) => {
    const matches = steps.slice(0, depth).flatMap((base) => {
      const rules = files.open(path.join(base, '.gitignore'))
      if (rules instanceof Failure) return []
      return ignoreRulesOf(rules)?.match(slashRelative(path, base, at), at === file ? 'file' : 'folder') ?? []
    })
    return matches.at(-1)?.isIgnored
  })
}
