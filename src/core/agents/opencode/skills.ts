import type { Skills } from '../../agent-kit/agent'
import type { Run } from '../../agent-kit/run'
import { pathsToFollow } from '../../agent-kit/settings-list'
import { entriesOf, leftOut, readSkill, settleNames, withEntries, xmlEntry } from '../../agent-kit/skill-steps'
import type { Skill } from '../../agent-kit/types'
import { walkFolder } from '../../agent-kit/walk-folder'
import { groupBy } from '../../base/group-by'
import { stringsIn, valueAt } from '../../formats/json'
import { escapeXml } from '../../text/escape'
import { localeOrder } from '../../text/order'
import { code, list } from '../../text/words'
import { primaryLayers } from './agent-files'
import { layersOf, merged } from './config'
import { parseSkill } from './front-matter'
import { denials } from './permission'
import { claudeSkillsOff, ownFolders, sharedSkillsOff, walk, withHome, type Folder } from './places'

export const OWN_FOLDERS = ['skill', 'skills']
const MAX_NAMES_SHOWN = 5

interface SkillFolder extends Folder {
  searchesDotFolders?: boolean
}

export function skills(run: Run): Skills {
  const byPath = new Map<string | undefined, Skill>()
  for (const skill of skillFolders(run).flatMap((folder) => skillsIn(run, folder))) {
    // A file that one search passes over may be reached by another.
    const state = byPath.get(skill.path)?.state
    if (!state || state === 'skipped' || state === 'disabled') byPath.set(skill.path, skill)
  }
  const settled = withRaces(run, settleNames(run, [...byPath.values()], 'last'))
  warnOfRaces(run, settled)

  const whyDenied = denials(run, primaryLayers(run), 'skill')
  const allowed = settled.map((skill): Skill => {
    const reason = ['offered', 'explicit'].includes(skill.state) && whyDenied(skill.name)
    return reason ? { ...skill, state: 'disabled', reason, isRace: undefined } : skill
  })
  const found = withEntries(allowed, ({ name, description, path = '' }) =>
    xmlEntry(name, description, escapeXml(path, { "'": '&#39;' })),
  )
  const entries = entriesOf(found.filter(({ entry }) => entry).sort((a, b) => localeOrder(a.name, b.name))).join('\n')
  return { found, listing: entries && `<available_skills>\n${entries}\n</available_skills>` }
}

function skillFolders(run: Run): SkillFolder[] {
  const { path } = run
  const external = [...new Set([run.home, ...walk(run)])].flatMap((folder) => [
    { path: path.join(folder, '.claude', 'skills'), off: claudeSkillsOff(run), searchesDotFolders: true },
    { path: path.join(folder, '.agents', 'skills'), off: sharedSkillsOff(run), searchesDotFolders: true },
  ])
  const own = ownFolders(run).flatMap((folder) =>
    OWN_FOLDERS.map((name) => ({ ...folder, path: path.join(folder.path, name) })),
  )
  const config = valueAt(merged(layersOf(run)), 'skills')
  if (stringsIn(valueAt(config, 'urls')).length > 0) {
    run.warn('opencode downloads more skills from `skills.urls`. Foreword fetches nothing, so those are not shown.')
  }
  const configured = pathsToFollow(run, 'skills.paths', stringsIn(valueAt(config, 'paths')))
  return [
    ...external,
    ...own,
    ...configured.map((written) => ({ path: path.resolve(run.realCwd, withHome(run, written)) })),
  ]
}

function skillsIn(run: Run, { path: folder, off, searchesDotFolders }: SkillFolder): Skill[] {
  return walkFolder(run, folder, { enters: ({ names }) => names.at(-1) !== '.git' })
    .filter(({ names }) => names.at(-1)?.toLowerCase() === 'skill.md')
    .map(({ path, names }): Skill => {
      if (names.at(-1) !== 'SKILL.md')
        return leftOut(run, path, 'skipped', 'opencode needs the name spelled exactly `SKILL.md`.')
      if (!searchesDotFolders && names.some((name) => name.startsWith('.'))) {
        return leftOut(
          run,
          path,
          'skipped',
          `In ${run.show(folder)}, opencode skips folders whose names start with a dot.`,
        )
      }
      const skill = readSkill(run, path, parseSkill)
      return off ? { ...skill, state: 'disabled', reason: off.reason } : skill
    })
}

/** Two paths to one file are no race: the text is the same whichever is kept. */
function withRaces(run: Run, found: readonly Skill[]): Skill[] {
  const competes = ({ state }: Skill): boolean => ['offered', 'explicit', 'shadowed'].includes(state)
  const byName = groupBy(found.filter(competes), ({ name }) => name)
  const realOf = ({ path = '' }: Skill): string | undefined => run.files.realPath(path)
  return found.map((skill) => {
    const namesakes = competes(skill) ? (byName.get(skill.name) ?? []) : []
    const rival = namesakes.find((each) => each !== skill && realOf(each) !== realOf(skill))
    if (!rival && skill.state === 'shadowed')
      return { ...skill, reason: `It is the same file as ${run.show(skill.other ?? '')}.` }
    if (!rival) return skill
    const reason = `${run.show(rival.path ?? '')} has the same name, and which of them opencode takes varies from start to start.`
    return { ...skill, isRace: true, reason }
  })
}

function warnOfRaces(run: Run, found: readonly Skill[]): void {
  const names = [...new Set(found.filter(({ state }) => state === 'shadowed').map(({ name }) => code(name)))]
  if (names.length === 0) return
  const shown = names.length > MAX_NAMES_SHOWN ? [...names.slice(0, MAX_NAMES_SHOWN), 'others'] : names
  run.warn(
    `Several skills share a name: ${list(shown)}. opencode keeps whichever it finishes reading last, which varies from run to run. This preview takes the last one found.`,
  )
}
