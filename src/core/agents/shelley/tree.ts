import type { Run } from '../../agent-kit/run'
import { failed } from '../../agent-kit/verdicts'
import { Failure, type TreeResult, type TreeSearch } from '../../disk/disk'
import { MAX_SEARCH_ENTRIES } from '../../disk/search-tree'
import { number } from '../../text/words'

export const GUIDANCE_NAMES = ['AGENTS.md', 'AGENT.md', 'CLAUDE.md', 'DEAR_LLM.md']

const guidanceNames = new Set(GUIDANCE_NAMES.map((name) => name.toLowerCase()))

export const isGuidanceName = (name: string): boolean => guidanceNames.has(name.toLowerCase())
const isSkillName = (name: string): boolean => name.toLowerCase() === 'skill.md'
export const isWalked = (name: string): boolean => !name.startsWith('.') && name !== 'node_modules' && name !== 'vendor'

// Shelley walks the tree twice with the same skips, for the listing and for skills. One search serves both.
const SEARCH: TreeSearch = {
  enters: isWalked,
  wants: ({ name }) => isGuidanceName(name) || isSkillName(name) || name.toLowerCase() === 'readme.md',
}

/** What lies under a root, in Shelley's order. */
interface Tree {
  root: string
  /** The guidance files and READMEs of its subfolders. */
  nested: readonly string[]
  skills: readonly string[]
}

// Shelley walks the same tree from each of a project's folders.
const trees = new WeakMap<TreeResult, Tree>()

export function walkTree(run: Run, root: string): Tree {
  const { path, files } = run
  if (!isWalked(path.basename(root)) || files.isLink(root)) return { root, nested: [], skills: [] }
  const result = files.disk.search(files.realPath(root) ?? root, SEARCH)
  const { found, unreadable, complete } = result
  for (const names of unreadable) run.skip(path.join(root, ...names), failed(new Failure('denied')))
  if (!complete) {
    run.warn(
      `Foreword stopped walking this tree after ${number(MAX_SEARCH_ENTRIES)} entries. Shelley stops after 2 seconds, so its listing and skills may differ.`,
    )
  }
  const known = trees.get(result)
  const tree = known?.root === root ? known : treeOf(run, root, found)
  trees.set(result, tree)
  return tree
}

function treeOf({ path }: Run, root: string, found: readonly string[][]): Tree {
  const all = found.map((names) => path.join(root, ...names))
  const isSkill = (at: string): boolean => isSkillName(path.basename(at))
  const seen = new Set<string>()
  const nested = all.filter((at) => {
    const isNew = !seen.has(at.toLowerCase())
    seen.add(at.toLowerCase())
    return isNew && path.dirname(at) !== root && !isSkill(at)
  })
  return { root, nested, skills: all.filter(isSkill) }
}
