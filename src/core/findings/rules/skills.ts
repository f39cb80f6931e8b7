import { isWithin } from '../../disk/paths'
import type { Look } from '../../preview/look'
import type { Skill } from '../../preview/types'
import { readSkillFile } from '../../skills/skill-file'
import type { SourceFile } from '../../text/source-file'
import { code, number } from '../../text/words'
import type { Audit } from '../audit'
import { isMisencoded, linkTargetIn } from '../texts'
import type { Report } from '../types'
import { misencoded } from './broken'
import { secretsAndHiddenText } from './dangers'

const isUsable = ({ state }: Skill): boolean => state === 'offered' || state === 'explicit'

export function* skillTroubles(audit: Audit): Iterable<Report> {
  const { files, path } = audit.top
  const own = new Set(
    audit.index.files
      .filter(({ kind, isAside }) => (kind === 'skill' || kind === 'command') && !isAside)
      .map((file) => file.path),
  )
  const folders = new Set([
    audit.top.cwd,
    ...audit.index.files
      .filter((file) => own.has(file.path) && audit.index.folders.includes(file.folder))
      .map(({ folder }) => folder),
  ])
  const isOwn = (at: string | undefined): boolean => at !== undefined && own.has(at)
  const users = new Map<string, Set<string>>()

  for (const look of own.size === 0
    ? []
    : audit.coverages.flatMap((coverage) => [...folders].map((folder) => coverage.startedIn(folder)))) {
    const { found } = look.skills()
    const agent = look.agent.id
    for (const skill of found) {
      const file = isOwn(skill.path) || isOwn(skill.other) ? audit.open(skill.path ?? '') : undefined
      if (!file || linkTargetIn(file)) continue
      if (isUsable(skill)) users.set(file.realPath, (users.get(file.realPath) ?? new Set()).add(agent))
      // What an agent that was never run does with a faulty skill is not known.
      if (look.agent.facts.evidence === 'docs') continue
      const getsItAnyway = (): boolean =>
        found.some(
          (other) =>
            isUsable(other) &&
            (files.realPath(other.path ?? '') === file.realPath || files.text(other.path ?? '') === file.text),
        )
      const isDropped = skill.state === 'rejected' || (skill.state === 'skipped' && !isSetAside(file, look))
      if (
        isMisencoded(file) &&
        (isDropped ||
          (isUsable(skill) &&
            (!file.text.includes('\0') || /[\0\uFFFD]/.test(skill.description) || skill.description === '')))
      ) {
        yield misencoded(audit, agent, file.realPath, !isDropped)
      } else if (isDropped && !getsItAnyway()) yield rejected(audit, look, skill, file)
      else if (skill.state === 'shadowed' && !getsItAnyway()) yield shadowed(audit, look, skill, file)
    }
    const offered = found.filter((skill) => skill.state === 'offered' && isOwn(skill.path))
    yield* overBudget(look, offered)
  }
  for (const [real, agents] of users) {
    const file = audit.isPersonal || isWithin(path, audit.top.realCwd, real) ? audit.open(real) : undefined
    if (file) yield* secretsAndHiddenText(audit, file, () => [...agents])
  }
}

/** Skipped on purpose: it waits for a matching file, lies in a hidden folder, or is bundled in another skill. */
function isSetAside(file: SourceFile, { place: { files, path } }: Look): boolean {
  const folder = path.dirname(file.path)
  const isHidden = /[\\/]skills?[\\/](.*[\\/])?\./.test(file.path)
  const isBundled = ['..', '../..', '../../..'].some((up) => files.isFile(path.join(folder, up, 'SKILL.md')))
  return isHidden || isBundled || readSkillFile(file.text).fields?.paths !== undefined
}

function rejected(audit: Audit, look: Look, { reason = '', state }: Skill, file: SourceFile): Report {
  const { error } = readSkillFile(file.text)
  const cause = state === 'skipped' ? 'place' : file.text.startsWith('\uFEFF') ? 'mark' : error ? 'yaml' : 'other'
  const advice = {
    place: 'Move or copy it to where the agent takes it.',
    mark: 'Save it without a byte-order mark.',
    yaml: 'Put the value in quotes.',
    other: 'Mend its front matter.',
  }
  return {
    id: 'skill-rejected',
    agent: look.agent.id,
    path: state === 'skipped' ? file.path : file.realPath,
    line: 1 + Number(/its line (\d+)/.exec(error ?? '')?.[1] ?? 0),
    folder: look.place.cwd,
    cause,
    title: () => (cause === 'yaml' ? 'A skill’s front matter is not valid YAML' : 'A skill is dropped in silence'),
    message: (who, s) => `${who} drop${s} the skill in ${audit.show(file.path)}. ${reason}`,
    advice: advice[cause],
  }
}

function shadowed(audit: Audit, look: Look, { name, other = '' }: Skill, file: SourceFile): Report {
  return {
    id: 'skill-shadowed',
    agent: look.agent.id,
    path: file.realPath,
    other,
    folder: look.place.cwd,
    title: () => 'A skill is shadowed by another of its name',
    message: (who, s) =>
      `For ${code(name)}, ${who} take${s} ${audit.show(other)}, and not ${audit.show(file.path)}, which differs.`,
    advice: 'Rename or delete one of them.',
  }
}

function* overBudget(look: Look, offered: readonly Skill[]): Iterable<Report> {
  const { budget } = look.skills()
  const stripped = offered.filter(
    ({ entry = '', description }) => description !== '' && !entry.includes(description.slice(0, 10)),
  )
  const path = (stripped[0] ?? offered.at(-1))?.path
  if (!budget || budget.used <= budget.max || !path) return
  yield {
    id: 'skills-over-budget',
    agent: look.agent.id,
    path,
    folder: look.place.cwd,
    title: (who, s) => `${who} ha${s || 've'} too many skills to describe`,
    message: (who) =>
      `The listing of skills for ${who} needs ${number(budget.used)} ${budget.unit} and may have ${number(budget.max)}, so later entries lose their descriptions or are left out.`,
    advice: 'Shorten the descriptions, or turn off skills that you do not use.',
  }
}
