// Where Claude Code finds skills and commands, outside plugins.
import type { Run } from '../../agent-kit/run'
import { walkFolder } from '../../agent-kit/walk-folder'
import { localeOrder } from '../../text/order'
import { foldersOf } from './folders'
import { pluginsOf } from './plugins'
import type { MarkdownFile } from './plugins/components'
import type { FoundPlugin } from './plugins/types'

export const SKILL_FILE = 'SKILL.md'
// How far Foreword looks for misplaced skills, in order to explain them.
const MAX_STRAY_DEPTH = 3

export interface SkillFile {
  path: string
  name: string
  /** The `skills` or `commands` folder that it was found in, or its plugin's folder. */
  folder: string
  isCommand: boolean
  /** Why Claude Code passes over it, if it does. */
  skipped?: string
  plugin?: FoundPlugin
  /** What a manifest says of a command. It beats the file's own. */
  description?: string
  /** The text of a command that is written in a manifest, which `path` then names. */
  content?: string
}

export function plainSkills(run: Run): SkillFile[] {
  const pluginFolders = new Set(pluginsOf(run).map(({ folder }) => folder))
  return foldersOf(run, 'skills').flatMap(({ path }) => skillsIn(run, path, pluginFolders))
}

export function plainCommands(run: Run): SkillFile[] {
  return foldersOf(run, 'commands').flatMap(({ path: folder }) => {
    const found = walkFolder(run, folder, { order: 'unsorted' })
      .filter(({ path }) => path.endsWith('.md'))
      .map(({ path, names }) => ({ path, names: [...names.slice(0, -1), run.path.basename(path, '.md')] }))
    return commandsAmong(run, folder, found)
  })
}

function skillsIn(run: Run, folder: string, pluginFolders: ReadonlySet<string | undefined>): SkillFile[] {
  const { path, files } = run
  const names = run.entries(folder).map(({ name }) => name)
  return names.sort(localeOrder).flatMap((name): SkillFile | SkillFile[] => {
    const child = path.join(folder, name)
    const own = { path: path.join(child, SKILL_FILE), name, folder, isCommand: false }
    if (files.isPresent(own.path))
      return name === 'synced' ? { ...own, skipped: 'The name `synced` is reserved.' } : own
    if (pluginFolders.has(child)) return []
    if (!files.exists(child)) return { ...own, skipped: 'Its folder is a link that leads nowhere.' }
    if (files.isFolder(child)) return straysIn(run, child).map((stray) => ({ ...own, ...stray }))
    if (!/\.md$/i.test(name) || /^readme\./i.test(name)) return []
    const skipped = 'A skill needs a folder of its own, with a `SKILL.md` in it.'
    return { ...own, path: child, name: name.slice(0, -'.md'.length), skipped }
  })
}

export function straysIn(run: Run, folder: string): Pick<SkillFile, 'path' | 'name' | 'skipped'>[] {
  return walkFolder(run, folder, { enters: ({ names }) => names.length < MAX_STRAY_DEPTH })
    .filter(({ names }) => names.at(-1)?.toLowerCase() === 'skill.md')
    .map(({ path, names }) => ({
      path,
      name: names.at(-2) ?? run.path.basename(folder),
      skipped:
        names.length === 1
          ? 'Claude Code needs the name spelled exactly `SKILL.md`.'
          : 'Claude Code looks only one folder down for a `SKILL.md`.',
    }))
}

/** Names the files of a `commands` folder. */
export function commandsAmong(run: Run, folder: string, found: readonly MarkdownFile[]): SkillFile[] {
  const packed = new Set(
    found.filter(({ names }) => names.at(-1) === 'SKILL').map(({ path }) => run.path.dirname(path)),
  )
  return found.map(({ path, names }) => {
    const command = { path, name: names.join(':'), folder, isCommand: true }
    const above = (count: number): string => run.path.join(folder, ...names.slice(0, count))
    const depth = names.findIndex((_, count) => count > 0 && packed.has(above(count)))
    if (depth < 0) return command
    if (path === run.path.join(above(depth), SKILL_FILE)) return { ...command, name: names.slice(0, depth).join(':') }
    return { ...command, skipped: `${run.show(above(depth))} holds a \`SKILL.md\`, and gives only that.` }
  })
}
