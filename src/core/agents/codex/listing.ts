// The list of skills as the model gets it: aliases for the folders, and what the budget leaves of each line.
import type { Skills } from '../../agent-kit/agent'
import type { Run } from '../../agent-kit/run'
import type { Skill } from '../../agent-kit/types'
import { slashRelative } from '../../disk/paths'
import { byteOrder } from '../../text/order'
import { number } from '../../text/words'
import { budgetOf, fit, tableCost, type Fitted } from './budget'
import { setting, type Config } from './config'
import type { SkillFolder } from './skill-folders'

const OWNERS: SkillFolder['owner'][] = ['built-in', 'system', 'project', 'personal']
const NO_DESCRIPTIONS = {
  listed: 'name-only',
  reason: 'Codex sends no descriptions unless `features.omit_skill_descriptions` is false.',
} as const

export interface Searched extends SkillFolder {
  found: Skill[]
}

interface Row {
  skill: Skill
  folder: SkillFolder
}

/** One way to write the list: with aliases, or with absolute paths. */
interface Form extends Fitted {
  /** For each row, in order. */
  locations: string[]
}

export function listingOf(run: Run, config: Config, searched: Searched[]): Skills {
  const max = budgetOf(run, config)
  const rows = OWNERS.flatMap((owner) =>
    searched
      .flatMap((folder) => (folder.owner === owner ? folder.found.map((skill) => ({ skill, folder })) : []))
      .sort(({ skill: a }, { skill: b }) => byteOrder(a.name, b.name) || byteOrder(a.path ?? '', b.path ?? '')),
  )
  const offered = rows.filter(({ skill }) => skill.state === 'offered')
  const aliasOf = aliasFolders(searched)
  const aliases = new Map([...new Set(aliasOf.values())].map((folder, index) => [folder, `r${index}`]))
  const tableRow = ([folder, alias]: [string, string]): string => `- \`${alias}\` = \`${folder}\``
  const tableBytes = Buffer.byteLength([...aliases].map((each) => `${tableRow(each)}\n`).join(''))
  const aliased = offered.map(({ skill, folder }) => {
    const top = aliasOf.get(folder) ?? folder.path
    return `${aliases.get(top)}/${slashRelative(run.path, top, skill.path ?? '')}`
  })
  const absolute = offered.map(({ skill }) => (skill.path ?? '').replaceAll(run.path.sep, '/'))

  function bestForm(hasDescriptions: boolean): Form {
    const form = (locations: string[], table: number): Form => {
      const lines = offered.map(({ skill }, at) => ({
        bare: lineOf(skill.name, '', locations[at]),
        description: hasDescriptions ? skill.description : '',
      }))
      return { locations, ...fit(lines, max, table) }
    }
    const [short, long] = [form(aliased, tableCost(tableBytes, hasDescriptions)), form(absolute, 0)]
    const lead = short.listed - long.listed || short.codePoints - long.codePoints || long.cost - short.cost
    return { ...(lead > 0 ? short : long), needed: Math.min(short.needed, long.needed) }
  }

  const hasDescriptions = setting(config.all, 'features', 'omit_skill_descriptions')?.value === false
  const described = bestForm(true)
  const sent = hasDescriptions ? described : bestForm(false)
  const outcomes = new Map(
    offered.map(({ skill }, at): [Skill, Skill] => {
      const kept = sent.descriptions[at]
      if (kept === undefined) return [skill, dropped(skill, max)]
      const entry = lineOf(skill.name, kept, sent.locations[at])
      // With descriptions off, `description` is what the model would get if they were turned on.
      const description = described.descriptions[at] ?? ''
      return [
        skill,
        { ...skill, description, entry, ...(hasDescriptions ? shortening(skill, kept, max) : NO_DESCRIPTIONS) },
      ]
    }),
  )

  const isOwn = ({ folder }: Row): boolean => folder.owner !== 'built-in'
  const found = rows.filter(isOwn).map(({ skill }) => outcomes.get(skill) ?? { ...skill, listed: undefined })
  const entries = found.flatMap(({ entry }) => entry ?? [])
  const builtIn = searched.find(({ owner }) => owner === 'built-in')?.path
  const table = ['### Skill roots', ...[...aliases].filter(([folder]) => folder !== builtIn).map(tableRow)]
  const lines = [...(sent.locations === aliased ? table : []), '### Available skills', ...entries]
  if (sent.needed > max) {
    run.warn(`The skill list is too long for Codex’s budget of ${number(max)} tokens, so a part of it is not sent.`)
  }
  return {
    found,
    listing: entries.length > 0 ? lines.join('\n') : '',
    budget: { used: sent.needed, max, unit: 'tokens' },
  }
}

function lineOf(name: string, description: string, location = ''): string {
  return `- ${name}: ${description && `${description} `}(file: ${location})`
}

function shortening({ description, listed }: Skill, kept: string, max: number): Pick<Skill, 'listed' | 'reason'> {
  if (kept === description) return listed ? { reason: 'Codex cuts a description at 1,024 characters.' } : {}
  const left = kept === '' ? 'none' : `the first ${number([...kept].length)} characters`
  const reason = `The skill list has a budget of ${number(max)} tokens, which leaves ${left} of its description.`
  return { listed: kept === '' ? 'name-only' : 'cut', reason }
}

function dropped(skill: Skill, max: number): Skill {
  const reason = `The skill list has a budget of ${number(max)} tokens, and no room is left for its line. The model is not told.`
  return { ...skill, state: 'skipped', listed: 'nothing', reason }
}

/** For each folder that gives a skill, the folder that its alias stands for. */
function aliasFolders(searched: Searched[]): Map<SkillFolder, string> {
  const counts = new Map<unknown, number>()
  const countIn = ({ found }: Searched): number => found.filter(({ state }) => state === 'offered').length
  for (const folder of searched) counts.set(folder.from, (counts.get(folder.from) ?? 0) + countIn(folder))
  return new Map(
    searched
      .filter((folder) => countIn(folder) > 0)
      .map((folder) => [folder, (counts.get(folder.from) === 1 && folder.market) || folder.path]),
  )
}
