import type { Agent } from '../agent-kit/agent'
import { agents as allAgents } from '../agents/registry'
import { selectAgents } from '../agents/select'
import { InputError } from '../base/input-error'
import { writingThrough } from '../changes/change'
import { textFile, type Write } from '../disk/contents'
import { OverlayDisk } from '../disk/overlay-disk'
import { ancestors } from '../disk/paths'
import { pathOf, Place, type Machine } from '../disk/place'
import { AgentView } from '../preview/agent-view'
import { arrives, identityOf } from '../preview/arrival'
import { definitionAt, isAvailable } from '../preview/definitions'
import { listedVerdict } from '../preview/why-listed'
import { nowhere } from '../projects/personal'
import { code } from '../text/words'
import { candidatesFor, personalFilesOf } from './candidates'
import { fillTemplate } from './fill'
import { foldersBelow, isUsable, sideEffectsOfFile } from './side-effects'
import type { Purpose } from './types'

export interface Wish {
  purpose: Purpose
  agents: string[]
  /** The project or package folder; for anything personal leave it out. */
  folder?: string
  /** Of a rule, a skill, a sub-agent or a style. */
  name?: string
}

export interface Proposal {
  path: string
  exists: boolean
  /** Of the wished agents, proved on an overlay. */
  readers: string[]
  others: { agent: string; reason: string }[]
  /** Sentences, such as that the new file would hide another from some agent. */
  sideEffects: string[]
}

// Agents skip a blank file, and send equal texts once.
const TRIAL_TEXT = 'Text that stands in for a file that is not written yet.\n'
const TRIAL_FRONT_MATTER: Partial<Record<Purpose, string>> = {
  rule: '---\n[[field scope]]\n---\n',
  skill: '---\nname: [[field skill]]\ndescription: A skill that is not written yet.\n---\n',
  'sub-agent': '---\nname: [[field file]]\ndescription: A sub-agent that is not written yet.\n---\n',
}
const TRIAL_TOML = 'name = [[field file]]\ndescription = "Not written yet."\ndeveloper_instructions = "None yet."\n'
const NAMED: readonly Purpose[] = ['rule', 'skill', 'sub-agent', 'output-style']

/** Names and places for a new file, best first: most wished agents reached, fewest side effects. */
export function proposeFiles(machine: Machine, wish: Wish): Proposal[] {
  const wished = selectAgents(wish.agents)
  const place = placeFor(machine, wish)
  return candidatesFor(place, wished, wish)
    .flatMap(proposer(place, wished, wish))
    .sort(
      (a, b) =>
        b.readers.length - a.readers.length ||
        a.sideEffects.length - b.sideEffects.length ||
        Number(b.exists) - Number(a.exists),
    )
}

/**
 * The personal file that most of these agents read, or else the best one to make.
 * With one agent: the first of its own that exists, else its preferred one.
 */
export function personalFileFor(machine: Machine, agents: string[]): Proposal | undefined {
  const wish: Wish = { purpose: 'personal', agents }
  const [agent, ...more] = selectAgents(agents)
  if (!agent || more.length > 0) {
    const proposals = proposeFiles(machine, wish)
    return proposals.find(({ exists, readers }) => exists && readers.length > 0) ?? proposals[0]
  }
  const place = nowhere(machine)
  const own = personalFilesOf(place, agent)
  const chosen = own.find(({ path }) => place.files.isFile(path)) ?? own.find(({ preferred }) => preferred)
  return chosen && proposer(place, [agent], wish)(chosen.path)[0]
}

function placeFor(machine: Machine, { purpose, folder }: Wish): Place {
  if (purpose === 'personal' || (!folder && NAMED.includes(purpose))) return nowhere(machine)
  if (!folder) throw new InputError(`A ${purpose} file needs a folder.`)
  const path = pathOf(machine)
  if (!path.isAbsolute(folder)) throw new InputError(`${code(folder)} is not a full path.`)
  const place = new Place(machine, path.resolve(folder))
  if (!place.files.isFolder(place.cwd)) throw new InputError(`${code(folder)} is not a folder.`)
  return place
}

/** Tries paths one by one. A path where no file can be written gives no proposal. */
function proposer(place: Place, wished: readonly Agent[], { purpose, folder }: Wish): (path: string) => Proposal[] {
  const { machine, files } = place
  const isSkill = purpose === 'skill'
  const isDefinition = purpose === 'sub-agent' || purpose === 'output-style'
  const isPersonal = purpose === 'personal' || !folder
  // Every agent, since a file that is meant for one can take guidance away from another.
  const folders = [place.cwd, ...(isPersonal || isSkill || isDefinition ? [] : foldersBelow(place))]
  const views = folders.flatMap((cwd) => allAgents.map((agent) => new AgentView(agent, place.at(cwd))))

  return (path) => {
    const write = trialWrite(place, path, purpose)
    if (!write) return []
    const hasText = /\S/.test(files.text(path) ?? '')
    const tried = hasText
      ? place
      : new Place({ ...machine, disk: new OverlayDisk(machine.disk, place.path, [write]) }, place.cwd)
    const comparisons = views.map((before) => ({
      before,
      after: hasText ? before : new AgentView(before.agent, tried.at(before.place.cwd)),
    }))
    const proposal: Proposal = {
      path,
      exists: files.isFile(path),
      readers: [],
      others: [],
      sideEffects: sideEffectsOfFile(place, comparisons, isSkill),
    }
    for (const { after } of wished.flatMap((agent) => comparisons.find(({ before }) => before.agent === agent) ?? [])) {
      const whyNot = isDefinition ? whyNotAvailable : isSkill ? whyNotOffered : whyNotRead
      const reason = whyNot(after, path, isPersonal)
      if (reason === undefined) proposal.readers.push(after.agent.id)
      else proposal.others.push({ agent: after.agent.id, reason })
    }
    return [proposal]
  }
}

function trialWrite({ files, path }: Place, at: string, purpose: Purpose): Write | undefined {
  const nearest = ancestors(path, path.dirname(at)).find((folder) => files.isPresent(folder))
  if (nearest && !files.isFolder(nearest)) return undefined
  const body = (TRIAL_FRONT_MATTER[purpose] ?? '') + TRIAL_TEXT
  const { text, fields } = fillTemplate(
    { id: '', title: '', about: '', purpose, body, tomlBody: TRIAL_TOML },
    files,
    at,
  )
  const scopeAt = purpose === 'rule' ? fields[0]?.from : undefined
  const whole = scopeAt === undefined ? text : `${text.slice(0, scopeAt)}src/**${text.slice(scopeAt)}`
  try {
    return writingThrough(files, at, textFile(whole))
  } catch (error) {
    if (error instanceof InputError) return undefined
    throw error
  }
}

function whyNotRead(view: AgentView, path: string, isPersonal: boolean): string | undefined {
  const real = view.place.files.realPath(path)
  const isRead = view.sources().some((source) => identityOf(source) === real && arrives(source))
  return isRead ? undefined : view.verdictOn(path, isPersonal).reason
}

function whyNotAvailable(view: AgentView, path: string): string | undefined {
  const definition = definitionAt(view, path)
  if (definition && isAvailable(definition)) return undefined
  return listedVerdict(view, path)?.reason ?? `${view.agent.name} does not look there.`
}

function whyNotOffered(view: AgentView, path: string): string | undefined {
  const { files } = view.place
  const met = view.skills().found.filter((skill) => skill.path && files.realPath(skill.path) === files.realPath(path))
  if (met.some(isUsable)) return undefined
  const folder = files.path.dirname(files.path.dirname(path))
  return met[0]?.reason ?? `${view.agent.name} does not look for skills in ${view.run.show(folder)}.`
}
