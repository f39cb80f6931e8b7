// Steps that more than one agent takes to find its skills.
import { Failure } from '../disk/disk'
import type { SourceFile } from '../text/source-file'
import type { Run } from './run'
import type { Skill, SkillState } from './types'
import { failed } from './verdicts'

/** What an agent makes of a skill file's contents: its fields, or a sentence that says why it is dropped. */
export type SkillReading = (Pick<Skill, 'name' | 'description'> & Partial<Skill>) | { rejected: string }

export function folderNameOf(run: Run, file: string): string {
  return run.path.basename(run.path.dirname(file))
}

/** A skill file that the agent does not offer, named after its folder. */
export function leftOut(run: Run, path: string, state: SkillState, reason: string): Skill {
  return { name: folderNameOf(run, path), description: '', path, state, reason }
}

export function readSkill(run: Run, path: string, read: (file: SourceFile, folderName: string) => SkillReading): Skill {
  const file = run.files.open(path)
  const reading = file instanceof Failure ? { rejected: failed(file).reason } : read(file, folderNameOf(run, path))
  return 'rejected' in reading
    ? leftOut(run, path, 'rejected', reading.rejected)
    : { path, state: 'offered', ...reading }
}

/** `<folder>/<child>/SKILL.md` for each child that has one, in byte order. */
export function skillFilesIn(run: Run, folder: string): string[] {
  return run.files
    .sortedEntries(folder)
    .map(({ name }) => run.path.join(folder, name, 'SKILL.md'))
    .filter((file) => run.files.isPresent(file))
}

/**
 * Lets one skill of each name stand, and marks the rest as shadowed. Only skills that are offered, or that wait for an
 * explicit call, take part.
 */
export function settleNames(
  run: Run,
  skills: readonly Skill[],
  winner: 'first' | 'last',
  keyOf: (name: string) => string = (name) => name,
): Skill[] {
  const competes = ({ state }: Skill): boolean => state === 'offered' || state === 'explicit'
  const rivals = skills.filter(competes)
  const winners = new Map((winner === 'first' ? rivals.reverse() : rivals).map((skill) => [keyOf(skill.name), skill]))
  return skills.flatMap((skill) => {
    const best = competes(skill) ? winners.get(keyOf(skill.name)) : undefined
    if (!best || best === skill) return [skill]
    // A folder that is searched twice does not shadow itself.
    return best.path === skill.path ? [] : [shadowed(run, skill, best)]
  })
}

export function shadowed(run: Run, skill: Skill, by: Skill): Skill {
  const other = by.path ?? by.definedIn ?? ''
  return { ...skill, state: 'shadowed', other, reason: `${run.show(other)} has the same name, and wins.` }
}

/** Gives each offered skill its entry in the listing. */
export function withEntries(skills: readonly Skill[], entryOf: (skill: Skill) => string): Skill[] {
  return skills.map((skill) => (skill.state === 'offered' ? { ...skill, entry: entryOf(skill) } : skill))
}

export function entriesOf(skills: readonly Skill[]): string[] {
  return skills.flatMap(({ entry }) => entry ?? [])
}

/** Splits a line at its first colon, as the agents do that read front matter without a YAML parser. */
export function splitAtColon(line: string): [key: string, value: string] | undefined {
  const colon = line.indexOf(':')
  return colon < 0 ? undefined : [line.slice(0, colon), line.slice(colon + 1)]
}

/** Takes off one pair of matching quotes, with no unescaping. */
export function unquote(value: string): string {
  return /^(["']).*\1$/s.test(value) ? value.slice(1, -1) : value
}

/** The entry that several agents put in `<available_skills>`. Each escapes the values in its own way first. */
export function xmlEntry(name: string, description: string, location: string): string {
  return `  <skill>\n    <name>${name}</name>\n    <description>${description}</description>\n    <location>${location}</location>\n  </skill>`
}
