import path from 'node:path'
import {
  agentById,
  AgentView,
  catalogOf,
  Failure,
  folderOf,
  InputError,
  isPersonalPath,
  isWithin,
  keyOf,
  namesIn,
  rowOf,
  selectAgents,
  type Files,
} from '../../../core'
import type { Handlers } from '../../../shared/api'
import { PERSONAL } from '../../../shared/projects'
import type { Listing, SkillDetail } from '../../../shared/skills'
import type { EngineContext } from '../context'
import { placeFor, type SkillList } from './skill-list'

const SCRIPT = /\.(sh|bash|zsh|fish|py|rb|pl|php|[cm]?[jt]s|ps1|bat|cmd|exe)$/i

export function catalogHandlers(
  context: EngineContext,
  skills: SkillList,
): Handlers<'skills.catalog' | 'skills.detail' | 'skills.tryMessage'> {
  return {
    async 'skills.catalog'({ cwd, agents }) {
      const countTokens = await context.tokenCounter()
      return context.watching(['skills', cwd], (machine) => {
        const place = placeFor(machine, cwd)
        const views = selectAgents(agents).map((agent) => new AgentView(agent, place))
        const listings = views.map((view): Listing => {
          const { found, listing, budget } = view.skills()
          return {
            agent: view.agent.id,
            skills: found.filter(({ state }) => state === 'offered').length,
            tokens: countTokens(listing),
            budget,
          }
        })
        const all = skills.all()
        if (cwd === undefined) return { rows: all, listings }

        const near = new Map(
          all
            .filter(({ project }) => project === PERSONAL || isWithin(path, project, place.realCwd))
            .map((row) => [row.key, row]),
        )
        const known = [...near.values()].flatMap(({ kind, paths }) => (kind === 'entry' ? [] : paths))
        skills.inFolder = catalogOf(place, views, known).map((entry) => {
          const project =
            near.get(keyOf(entry))?.project ?? (isPersonalPath(place, entry.paths[0] ?? '') ? PERSONAL : place.project)
          return rowOf(place, entry, { project, folder: project === PERSONAL ? undefined : cwd }, countTokens)
        })
        return { rows: skills.inFolder, listings }
      })
    },

    async 'skills.detail'({ key, cwd, agents }) {
      const countTokens = await context.tokenCounter()
      const [row] = skills.find([key])
      return context.watching(['skill', key], (machine) => {
        const place = placeFor(machine, cwd ?? row?.folder)
        const views = selectAgents(agents).map((agent) => new AgentView(agent, place))
        const entry = catalogOf(place, views, row?.kind === 'entry' ? [] : row?.paths).find(
          (each) => keyOf(each) === key,
        )
        if (!entry) throw new InputError(`${key} is no longer a skill.`)
        const verdicts = Object.entries(entry.agents).map(([id, verdict]) => {
          const canTurnOff = verdict.offered && agentById(id).remedies?.turnOffSkill !== undefined
          return [id, { ...verdict, canTurnOff, tokens: countTokens(verdict.entry ?? '') }] as const
        })
        const text = entry.kind === 'entry' ? entry.description : (place.files.text(entry.path) ?? '')
        return {
          text: text.replace(/^\uFEFF|\r(?=\n)/g, ''),
          verdicts: Object.fromEntries(verdicts),
          ...bundledWith(place.files, entry.path),
        }
      })
    },

    'skills.tryMessage': ({ agent: id, cwd, message }) =>
      context.watching(['message', cwd], (machine) => {
        const view = new AgentView(agentById(id), placeFor(machine, cwd))
        const names = view.skills().found.flatMap(({ state, name }) => (state === 'offered' ? name : []))
        return { sent: view.agent.messages?.expand(view.run, message) ?? message, names: names.sort() }
      }),
  }
}

function bundledWith(files: Files, skillFile: string): Pick<SkillDetail, 'bundled' | 'trouble'> {
  const folder = folderOf(files, skillFile)
  try {
    const names = folder ? namesIn(files, folder).filter((name) => name !== path.basename(skillFile)) : []
    const bundled = names.map((name) => {
      const at = path.join(path.dirname(skillFile), name)
      const stat = files.stat(at)
      const file = stat instanceof Failure || stat.kind !== 'file' ? undefined : stat
      return { path: at, name, size: file?.size, isScript: SCRIPT.test(name) || (file?.isExecutable ?? false) }
    })
    return { bundled }
  } catch (error) {
    return { bundled: [], trouble: (error as Error).message }
  }
}
