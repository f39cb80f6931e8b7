import type { Run } from '../../agent-kit/run'
import { failed } from '../../agent-kit/verdicts'
import { Failure, type TreeSearch } from '../../disk/disk'
import { MAX_SEARCH_ENTRIES } from '../../disk/search-tree'
import { number } from '../../text/words'

export const GUIDANCE_NAMES = ['AGENTS.md', 'AGENT.md', 'CLAUDE.md', 'DEAR_LLM.md']

const guidanceNames = new Set(GUIDANCE_NAMES.map((name) => name.toLowerCase()))

export const isGuidanceName = (name: string): boolean => guidanceNames.has(name.toLowerCase())
export const isSkillName = (name: string): boolean => name.toLowerCase() === 'skill.md'
export const isWalked = (name: string): boolean => !name.startsWith('.') && name !== 'node_modules' && name !== 'vendor'

// Shelley walks the tree twice with the same skips, for the listing and for skills. One search serves both.
const SEARCH: TreeSearch = {
  enters: isWalked,
  wants: ({ name }) => isGuidanceName(name) || isSkillName(name) || name.toLowerCase() === 'readme.md',
}

/** The guidance files, READMEs and skill files under `root`, in Shelley's order. */
export function walkTree(run: Run, root: string): string[] {
  const { path, files } = run
  if (!isWalked(path.basename(root)) || files.isLink(root)) return []
  const { found, unreadable, complete } = files.disk.search(files.realPath(root) ?? root, SEARCH)
  for (const names of unreadable) run.skip(path.join(root, ...names), failed(new Failure('denied')))
  if (!complete) {
    run.warn(
      `Foreword stopped walking this tree after ${number(MAX_SEARCH_ENTRIES)} entries. Shelley stops after 2 seconds, so its listing and skills may differ.`,
    )
  }
  return found.map((names) => path.join(root, ...names))
}
