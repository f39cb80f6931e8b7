import type { Skills } from '../../agent-kit/agent'
import type { Run } from '../../agent-kit/run'
import {
  entriesOf,
  leftOut,
  readSkill,
  settleNames,
  skillFilesIn,
  withEntries,
  type SkillReading,
} from '../../agent-kit/skill-steps'
import type { Skill } from '../../agent-kit/types'
import { ancestors } from '../../disk/paths'
import { asciiLowerCase } from '../../text/order'
import type { SourceFile } from '../../text/source-file'
import { code } from '../../text/words'
import { check, noteDoubt, TOO_LONG, withheldVerdict } from './check'
import { keptRanges } from './cuts'
import { configFolder, foldersOf, type Folders } from './folders'
import { fieldOf, frontMatterLines } from './front-matter'

export const SHARED_SKILLS = '.agents/skills'
export const OWN_SKILLS = '.luxe/skills'

export function personalSkillFolders(run: Run): string[] {
  return [run.inHome(SHARED_SKILLS), run.path.join(configFolder(run), 'skills')]
}

export function skills(run: Run): Skills {
  const { path } = run
  const folders = foldersOf(run)
  const { chain, project } = folders
  const own = path.join(worktreeOwner(run, project) ?? project, OWN_SKILLS)
  const searched = [
    ...personalSkillFolders(run),
    ...chain.slice(0, chain.indexOf(project) + 1).map((folder) => path.join(folder, SHARED_SKILLS)),
    own,
  ]
  const read = searched
    .flatMap((folder) => skillFilesIn(run, folder))
    .map((at) => readSkill(run, at, (file, folderName) => parseSkill(run, file, folderName)))
  const settled = inOrderOfDiscovery(read, settleNames(run, read, 'last', asciiLowerCase))
  noteClashes(run, settled)

  const all = [...settled, ...misplaced(run, searched), ...notSearched(run, folders, searched, own)]
  // A folder can be searched twice, as when Luxe starts in the home folder.
  const found = withEntries([...new Map(all.map((skill) => [skill.path, skill])).values()], ({ name, description }) =>
    description ? `- **${name}** — ${description}\n` : `- **${name}**\n`,
  )
  const entries = entriesOf(found).join('')
  return { found, listing: entries && `## Skills\n${entries}` }
}

/** The `X` of a folder at or under `X/.luxe/worktrees/NAME`. */
function worktreeOwner({ path }: Run, folder: string): string | undefined {
  const worktrees = ancestors(path, folder)
    .slice(1)
    .find((at) => path.basename(at) === 'worktrees' && path.basename(path.dirname(at)) === '.luxe')
  return worktrees && path.dirname(path.dirname(worktrees))
}

function parseSkill(run: Run, file: SourceFile, folderName: string): SkillReading {
  const filtered = check(file)
  if ('fate' in filtered) return { rejected: filtered.reason }
  noteDoubt(run, file, filtered)
  const { cuts, length, withheld } = filtered
  // The notice that stands in for the text has no front matter.
  if (withheld) return { name: folderName, description: '', reason: withheldVerdict(withheld).reason }

  const text = Array.from(keptRanges(length, cuts), (range) => file.text.slice(...range)).join('')
  const lines = frontMatterLines(text)
  if (length < file.text.length && (!lines || text === '')) return { rejected: TOO_LONG.reason }
  return { name: fieldOf(lines ?? [], 'name') || folderName, description: fieldOf(lines ?? [], 'description') }
}

/** A skill that replaces another takes its place in the listing. */
function inOrderOfDiscovery(read: readonly Skill[], settled: Skill[]): Skill[] {
  const names = new Set(read.filter(({ state }) => state === 'offered').map(({ name }) => asciiLowerCase(name)))
  const places = new Map([...names].map((name, place) => [name, place]))
  const placeOf = ({ name }: Skill): number => places.get(asciiLowerCase(name)) ?? places.size
  return settled.sort((a, b) => placeOf(a) - placeOf(b))
}

function noteClashes(run: Run, settled: readonly Skill[]): void {
  const folderOf = (file: string): string => run.path.dirname(run.path.dirname(file))
  for (const { name, path, other } of settled) {
    if (!path || !other || folderOf(path) !== folderOf(other)) continue
    run.warn(
      `${run.show(path)} and ${run.show(other)} are both named ${code(name)}. Luxe keeps whichever the file system lists last, which may not be the one shown.`,
    )
  }
}

function misplaced(run: Run, searched: readonly string[]): Skill[] {
  return searched
    .map((folder) => run.path.join(folder, 'SKILL.md'))
    .filter((at) => run.files.isFile(at))
    .map((at) => leftOut(run, at, 'skipped', 'Luxe needs each skill in a folder of its own.'))
}

/** The skills on the way to the working folder that Luxe does not look for. */
function notSearched(run: Run, { chain, project }: Folders, searched: readonly string[], own: string): Skill[] {
  const reasons = {
    [SHARED_SKILLS]: `Luxe looks for skills only down to ${run.show(project)}. A \`.luxe\` folder lower down would move that.`,
    [OWN_SKILLS]: `Luxe searches only one ${code(OWN_SKILLS)}, and from here that is ${run.show(own)}.`,
  }
  const seen = new Set(searched.map((folder) => run.files.realPath(folder)))
  return Object.entries(reasons).flatMap(([name, reason]) =>
    chain
      .map((folder) => run.path.join(folder, name))
      .filter((folder) => !seen.has(run.files.realPath(folder)))
      .flatMap((folder) => skillFilesIn(run, folder))
      .map((at) => leftOut(run, at, 'skipped', reason)),
  )
}
