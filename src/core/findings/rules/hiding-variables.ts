// A variable that sends an agent to another folder, where the user's own guidance is not.
import type { Agent } from '../../agent-kit/agent'
import { Run } from '../../agent-kit/run'
import { isWithin } from '../../disk/paths'
import { Place } from '../../disk/place'
import { AgentView } from '../../preview/agent-view'
import { identityOf, reaches } from '../../preview/arrival'
import { code } from '../../text/words'
import type { Audit } from '../audit'
import { hasSubstance, liesIn } from '../texts'
import type { Report } from '../types'

const guidancePlaces = (agent: Agent, place: Place): string[] =>
  agent
    .personal(new Run(place, agent.name))
    .flatMap(({ path, kind, role }) => ((kind === 'file' && !role) || kind === 'rules' ? path : []))

export function* hidingVariables(audit: Audit): Iterable<Report> {
  if (!audit.isPersonal) return
  const { top } = audit
  const isIn = (places: readonly string[], at: string): boolean => places.some((own) => isWithin(top.path, own, at))
  for (const visitor of audit.visitors) {
    const { agent } = visitor
    for (const variable of Object.keys(agent.variables).filter((name) => top.machine.env[name])) {
      const unset = new Place({ ...top.machine, env: { ...top.machine.env, [variable]: undefined } }, top.cwd)
      const [now, usual] = [guidancePlaces(agent, top), guidancePlaces(agent, unset)]
      const [moved, left] = [now.filter((at) => !usual.includes(at)), usual.filter((at) => !now.includes(at))]
      const got = visitor.startedIn(top.cwd).sources.filter(reaches)
      // With guidance of its own, the other folder is a second profile.
      if (moved[0] === undefined || got.some(({ path }) => isIn(moved, path))) continue
      const texts = got.flatMap(({ path }) => audit.open(path) ?? [])
      for (const source of new AgentView(agent, unset).sources()) {
        const file = reaches(source) && !source.importedBy && isIn(left, source.path) && audit.open(source.path)
        if (!file || !hasSubstance(file) || texts.some((text) => liesIn(file, text))) continue
        const folder = audit.show(top.path.dirname(moved[0]))
        yield {
          id: 'no-effect',
          agent: agent.id,
          path: identityOf(source),
          isOfLine: true,
          text: variable,
          cause: 'variable',
          title: () => 'A variable hides a personal file',
          message: (who) => `${code(variable)} hides ${audit.show(source.path)} from ${who}.`,
          reason: `${agent.name} looks in ${folder} instead.`,
          advice: 'Move the file to that folder, link to it from there, or unset the variable.',
        }
      }
    }
  }
}
