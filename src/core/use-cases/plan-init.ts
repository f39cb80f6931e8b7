import { selectAgents } from '../agents/select'
import { InputError } from '../base/input-error'
import type { Task } from '../base/task'
import { replacing } from '../changes/change'
import { forProject, PlanBuilder, skipping, type NamedPlan, type Plan } from '../changes/plan'
import { textFile } from '../disk/contents'
import { isWithin } from '../disk/paths'
import { Place } from '../disk/place'
import { CONFIG_NAME, readConfig } from '../findings/config'
import { impersonal } from '../findings/impersonal'
import { placeSkill } from '../setup/place-skill'
import { configText, workflowText } from '../setup/texts'
import { code } from '../text/words'

export interface InitRequest {
  /** The ids of the user's agents. A config that is there already may name others. */
  agents: readonly string[]
  /** The agents were asked for by name, and so hold whatever the config says. */
  overridesConfig?: boolean
  /** Asks for a workflow that uses this action. */
  action?: string
  skill?: boolean
}

/** Sets up the repository that holds the folder, or else the folder itself. It only adds files. */
export function* planInit(
  { machine, path, repository, realCwd }: Place,
  request: InitRequest,
): Task<NamedPlan & { agents: string[] }> {
  const top = repository && !isWithin(path, repository.top, machine.home) ? repository.top : realCwd
  if (isWithin(path, top, machine.home)) throw new InputError(`${top} is not a project. Name a project’s folder.`)
  // What is committed must serve those who have none of this user's skills and settings.
  const place = new Place(impersonal(machine, top), top)
  const agreed = request.overridesConfig ? undefined : readConfig(place.files, top).agents
  const agents = selectAgents(agreed ?? request.agents)
  const ids = agents.map(({ id }) => id)

  const builder = new PlanBuilder(machine)
  builder.add(adding(place, CONFIG_NAME, configText(ids)))
  if (request.action !== undefined)
    builder.add(adding(place, '.github/workflows/foreword.yml', workflowText(request.action)))
  if (request.skill) builder.add(yield* placeSkill(place, agents))
  const { plan } = builder
  return {
    ...plan,
    agents: ids,
    summary: `Set up Foreword in ${code(path.basename(top))}`,
    writes: forProject(top, plan.writes),
  }
}

function adding({ files, path, cwd }: Place, name: string, text: string): Plan {
  const at = path.join(cwd, name)
  if (!files.isPresent(at)) return { writes: [replacing(files, at, textFile(text))], notes: [] }
  return files.text(at) === text ? skipping() : skipping(`${code(name)} is there already, and is left as it is.`)
}
