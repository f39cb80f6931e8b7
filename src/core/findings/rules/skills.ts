import { isKnown } from '../../agent-kit/agent'
import type { Skill } from '../../agent-kit/types'
import { isWithin } from '../../disk/paths'
import { withQuotedYaml } from '../../formats/quote-yaml'
import type { AgentView } from '../../preview/agent-view'
import { bundleStamp } from '../../skills/bundle-compare'
import { readSkillFile } from '../../skills/skill-file'
import type { SourceFile } from '../../text/source-file'
import { code, number } from '../../text/words'
import type { Audit } from '../audit'
import { isMisencoded, linkTargetIn, plainTextOf } from '../texts'
import type { Report } from '../types'
import { secretsAndHiddenText } from './dangers'
import { misencoded } from './encodings'

const isUsable = ({ state }: Skill): boolean => state === 'offered' || state === 'explicit'

export function* skillTroubles(audit: Audit): Iterable<Report | undefined> {
  const { path, cwd, realCwd } = audit.top
  const indexed = audit.index.files.filter(({ kind, isAside }) => (kind === 'skill' || kind === 'command') && !isAside)
  // Plugins alone can fill a listing.
  if (indexed.length === 0 && !audit.isPersonal && audit.index.settings.length === 0) return
  const own = new Map(indexed.map((file) => [file.path, file.folder]))
  const holders = new Set([cwd, ...own.values()])
  const folders = audit.index.folders.filter((folder) => holders.has(folder))
  const users = new Map<string, Set<string>>()

  for (const view of viewsIn(audit, folders)) {
    yield
    const usable = view.skills().found.filter((skill) => isUsable(skill) && own.has(skill.path ?? ''))
    for (const real of usable.flatMap((skill) => audit.top.files.realPath(skill.path ?? '') ?? [])) {
      users.set(real, (users.get(real) ?? new Set()).add(view.agent.id))
    }
    // What an agent that was never run does with a faulty skill is not known.
    if (isKnown(view.agent, 'faulty-skills')) yield* faults(audit, view, own)
    yield* overBudget(audit, view, own)
  }
  for (const [real, agents] of users) {
    const file = audit.isPersonal || isWithin(path, realCwd, real) ? audit.open(real) : undefined
    if (file) yield* secretsAndHiddenText(audit, file, () => [...agents])
    yield
  }
}

/** One at a time, so that each can be dropped before the next is made. */
function* viewsIn(audit: Audit, folders: readonly string[]): Iterable<AgentView> {
  for (const visitor of audit.visitors) for (const folder of folders) yield visitor.viewIn(folder)
}

/** `own` gives the folder of each skill that is this audit's business. */
function* faults(audit: Audit, view: AgentView, own: ReadonlyMap<string, string>): Iterable<Report> {
  const { found } = view.skills()
  let usableTexts: Set<string> | undefined
  function getsItAnyway(file: SourceFile): boolean {
    usableTexts ??= new Set(
      found.flatMap((skill) => (isUsable(skill) && audit.open(skill.path ?? '')) || []).map(plainTextOf),
    )
    return usableTexts.has(plainTextOf(file))
  }
  /** The winner runs its own scripts, so a copy is the same only if they are too. */
  function hasOtherFiles(path: string, other: string): boolean {
    const { files } = audit.top
    const stampAt = (at: string): string =>
      bundleStamp(files, { path: files.realPath(at) ?? at, paths: [at] }, { isOwnFileLeftOut: true })
    return other !== '' && files.realPath(path) !== files.realPath(other) && stampAt(path) !== stampAt(other)
  }
  for (const skill of found) {
    const { path = '', other = '', state, description } = skill
    const file = own.has(path) || own.has(other) ? audit.open(path) : undefined
    // To take the place of a plugin's skill is the point of a copy.
    if (!file || linkTargetIn(file) || (skill.plugin !== undefined && !own.has(path))) continue
    // In a subfolder, an agent skips skills because it searches other folders, and that is no fault of theirs.
    const isAtTop = view.place.cwd === audit.top.cwd && own.get(path) === audit.index.path
    // One that the listing has no room for is sound, and is part of the finding about the budget.
    const isMisplaced = state === 'skipped' && !skill.listed && isAtTop && !isSetAside(file, view)
    const isDropped = state === 'rejected' || isMisplaced
    // Some agents decode a skill in UTF-16.
    const isDecoded = file.text.includes('\0') && /^[^\0\uFFFD]+$/.test(description)
    if (isMisencoded(file) && (state === 'rejected' || (isUsable(skill) && !isDecoded)))
      yield misencoded(audit, view.agent.id, file, !isDropped)
    else if (isDropped && !getsItAnyway(file)) yield rejected(audit, view, skill, file)
    else if (state === 'shadowed' && (!getsItAnyway(file) || hasOtherFiles(path, other)))
      yield shadowed(audit, view, skill, file)
  }
}

/** Skipped on purpose: it waits for a matching file, lies in a hidden folder, or is bundled in another skill. */
function isSetAside(file: SourceFile, { place: { files, path } }: AgentView): boolean {
  const folder = path.dirname(file.path)
  const isHidden = /[\\/]skills?[\\/](.*[\\/])?\./.test(file.path)
  const isBundled = ['..', '../..', '../../..'].some((up) => files.isFile(path.join(folder, up, 'SKILL.md')))
  return isHidden || isBundled || readSkillFile(file.text).fields?.paths !== undefined
}

function causeIn(file: SourceFile, error: string | undefined): 'mark' | 'yaml' | 'other' {
  if (file.text.startsWith('\uFEFF')) return 'mark'
  return error && !readSkillFile(withQuotedYaml(file.text.replaceAll('\r\n', '\n'))).error ? 'yaml' : 'other'
}

function rejected(audit: Audit, view: AgentView, { reason = '', state }: Skill, file: SourceFile): Report {
  const { error } = readSkillFile(file.text)
  const cause = state === 'skipped' ? 'place' : causeIn(file, error)
  const advice = {
    place: 'Move or copy it to where the agent looks for skills.',
    mark: 'Save it without a byte-order mark.',
    yaml: 'Put the value in quotes.',
    other: 'Fix its front matter.',
  }
  return {
    id: 'skill-rejected',
    agent: view.agent.id,
    path: state === 'skipped' ? file.path : file.realPath,
    line: 1 + Number(/its line (\d+)/.exec(error ?? '')?.[1] ?? 0),
    folder: view.place.cwd,
    cause,
    title: () => (cause === 'yaml' ? 'A skill’s front matter is not valid YAML' : 'A skill is dropped with no warning'),
    message: (who, s) => `${who} drop${s} the skill in ${audit.show(file.path)}.`,
    reason,
    advice: advice[cause],
  }
}

function shadowed(audit: Audit, view: AgentView, { name, other = '', isRace }: Skill, file: SourceFile): Report {
  return {
    id: 'skill-shadowed',
    agent: view.agent.id,
    path: file.realPath,
    other,
    folder: view.place.cwd,
    cause: isRace ? 'race' : undefined,
    title: () =>
      isRace ? 'Skills share a name, and either may win' : 'A skill is shadowed by another with the same name',
    message: (who, s) =>
      isRace
        ? `${who} take${s} the skill ${code(name)} from either ${audit.show(file.path)} or ${audit.show(other)}, which differ. Which one varies from start to start.`
        : `${who} take${s} the skill ${code(name)} from ${audit.show(other)}, and not the different one in ${audit.show(file.path)}.`,
    advice: 'Rename or delete one of them.',
  }
}

function* overBudget(audit: Audit, view: AgentView, own: ReadonlyMap<string, string>): Iterable<Report> {
  const { found, budget } = view.skills()
  if (!budget || budget.used <= budget.max) return
  const plugins = view.extras().plugins.filter(({ scope }) => (scope === 'personal') === audit.isPersonal)
  const ownPlugins = new Set(plugins.map(({ name }) => name))
  const offered = [
    ...found.filter(({ plugin }) => plugin !== undefined && ownPlugins.has(plugin)),
    ...found.filter(({ path = '' }) => own.has(path)),
  ].filter(({ state, listed }) => state === 'offered' || listed === 'nothing')
  const stripped = offered.filter(
    ({ entry = '', description, listed }) =>
      listed ?? (description !== '' && !entry.includes(description.slice(0, 10))),
  )
  const path = (stripped[0] ?? offered.at(-1))?.path
  if (!path) return
  yield {
    id: 'skills-over-budget',
    measures: [{ size: budget.used - budget.max }],
    agent: view.agent.id,
    path,
    folder: view.place.cwd,
    title: (who, s) => `${who} ha${s || 've'} too many skills to describe`,
    message: (who) =>
      `The list of skills for ${who} needs ${number(budget.used)} ${budget.unit} and has room for ${number(budget.max)}, so some descriptions are cut or left out.`,
    advice: 'Shorten the descriptions, or turn off skills that you do not use.',
  }
}
