// What a preview says that a run is sent, and all that this rests on.
import type { Agent } from '../agent-kit/agent'
import type { SentPart } from '../agent-kit/transcripts'
import { noDependencies, recordingDisk, type Dependencies } from '../disk/dependencies'
import { pathOf, type Machine } from '../disk/place'
import { AgentView } from '../preview/agent-view'
import { digestOf } from './notes'
import { placeOfRun } from './runs'

export interface Expectation {
  view: AgentView
  parts: SentPart[]
  digest: string
  asked: Dependencies
}

/** Undefined if the folder is gone, or the agent's transcripts do not hold its guidance. */
export function expectationOf(machine: Machine, agent: Agent, cwd: string): Expectation | undefined {
  const asked = noDependencies()
  const place = placeOfRun({ ...machine, disk: recordingDisk(machine.disk, pathOf(machine), asked) }, cwd)
  if (!place || !agent.transcripts?.expected) return undefined
  const view = new AgentView(agent, place)
  const parts = agent.transcripts.expected(view.guidance, view.run)
  // A copy, since later questions to the view are noted too.
  return { view, parts, digest: digestOf(parts), asked: structuredClone(asked) }
}
