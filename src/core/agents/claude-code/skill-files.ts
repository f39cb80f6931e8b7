// Where Claude Code finds skills and commands.
import { walkUp } from '../../agent-kit/guidance-steps'
import type { Run } from '../../agent-kit/run'
import { walkFolder } from '../../agent-kit/walk-folder'
import { settingsOf } from './settings'

const SKILL_FILE = 'SKILL.md'
// How far Foreword looks for misplaced skills, in order to explain them.
const MAX_STRAY_DEPTH = 3

export interface SkillFile {
  path: string
  name: string
  /** The `skills` or `commands` folder that it was found in. */
  folder: string
  isCommand: boolean
  /** Why Claude Code passes over it, if it does. */
  skipped?: string
}

/** In the order in which equal names win. */
export function skillFiles(run: Run): SkillFile[] {
  return [
    ...foldersOf(run, 'skills').flatMap((folder) => skillsIn(run, folder)),
    ...foldersOf(run, 'commands').flatMap((folder) => commandsIn(run, folder)),
  ]
}

function foldersOf(run: Run, kind: 'skills' | 'commands'): string[] {
  const { config, top, main, realHome } = settingsOf(run).places
  const inside = (folder: string): string => run.path.join(folder, '.claude', kind)
  const upwards = walkUp(run, run.realCwd, top)
  const project = upwards.includes(realHome) ? upwards.slice(0, upwards.indexOf(realHome)) : upwards
  const borrowed = top !== undefined && top !== main && !run.files.isFolder(inside(top)) ? [main] : []
  return [...new Set([run.path.join(config, kind), ...[...project, ...borrowed].map(inside)])]
}

function skillsIn(run: Run, folder: string): SkillFile[] {
  const { path, files } = run
  return run.entries(folder).flatMap(({ name }): SkillFile | SkillFile[] => {
    const child = path.join(folder, name)
    const own = { path: path.join(child, SKILL_FILE), name, folder, isCommand: false }
    if (files.isPresent(own.path))
      return name === 'synced' ? { ...own, skipped: 'The name `synced` is reserved.' } : own
    if (!files.exists(child)) return { ...own, skipped: 'Its folder is a link that leads nowhere.' }
    if (files.isFolder(child)) return straysIn(run, child).map((stray) => ({ ...own, ...stray }))
    if (!/\.md$/i.test(name) || /^readme\./i.test(name)) return []
    const skipped = 'A skill needs a folder of its own, with a `SKILL.md` in it.'
    return { ...own, path: child, name: name.slice(0, -'.md'.length), skipped }
  })
}

function straysIn(run: Run, folder: string): Pick<SkillFile, 'path' | 'name' | 'skipped'>[] {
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

function commandsIn(run: Run, folder: string): SkillFile[] {
  const found = walkFolder(run, folder, { order: 'unsorted' }).filter(({ path }) => path.endsWith('.md'))
  const packed = new Set(
    found.filter(({ names }) => names.at(-1) === SKILL_FILE).map(({ names }) => run.path.join(...names.slice(0, -1))),
  )
  return found.map(({ path, names }) => {
    const command = { path, name: names.join(':').slice(0, -'.md'.length), folder, isCommand: true }
    const depth = names.findIndex((_, count) => count > 0 && packed.has(run.path.join(...names.slice(0, count))))
    if (depth < 0) return command
    if (names[depth] === SKILL_FILE) return { ...command, name: names.slice(0, depth).join(':') }
    const pack = run.path.join(folder, ...names.slice(0, depth))
    return { ...command, skipped: `${run.show(pack)} holds a \`SKILL.md\`, and gives only that.` }
  })
}
