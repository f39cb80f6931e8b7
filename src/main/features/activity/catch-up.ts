// Brings what has been read up to date with the transcripts on the disk.
import { runsOf, strayUsesOf, type AgentRun, type PassedOver, type StrayUse } from '../../../core'
import type { Found } from '../transcripts/find'
import { nothingPassedOver, type ReadTranscript, type ToRead } from '../transcripts/read'

/** The two long steps, on whichever threads suit the door. */
export interface Work {
  find(request: { agents?: readonly string[] }): Found | Promise<Found>
  read(files: ToRead[]): Promise<ReadTranscript[]>
}

export interface Known {
  transcripts: ReadTranscript[]
  runs: AgentRun[]
  strayUses: StrayUse[]
  passedOver: PassedOver
  /** The agents of which something could not be opened. */
  incomplete: string[]
}

export function knownFrom(transcripts: ReadTranscript[], unlisted: readonly string[] = []): Known {
  const passedOver = { ...nothingPassedOver(), unreadable: unlisted.length }
  for (const each of transcripts)
    for (const why of Object.keys(passedOver) as (keyof PassedOver)[]) passedOver[why] += each.passedOver[why]
  const unopened = transcripts.filter((each) => each.passedOver.unreadable > 0).map(({ agent }) => agent)
  const incomplete = [...new Set([...unlisted, ...unopened])]
  return { transcripts, runs: runsOf(transcripts), strayUses: strayUsesOf(transcripts), passedOver, incomplete }
}

/** A transcript that is gone takes its run along. With `agents`, those of the others are left as they were. */
export async function catchUp(
  work: Work,
  before: readonly ReadTranscript[],
  agents?: readonly string[],
): Promise<{ known: Known; hasChanged: boolean }> {
  const { transcripts, unlisted } = await work.find({ agents })
  const byPath = new Map(before.map((each) => [each.path, each]))
  const all = transcripts.map((found) => ({ found, earlier: byPath.get(found.path) }))
  const kept = [
    ...before.filter(({ agent }) => agents && !agents.includes(agent)),
    ...all.flatMap(({ found, earlier }) => (earlier?.stamp === found.stamp ? earlier : [])),
  ]
  const stale = all.filter(({ found, earlier }) => earlier?.stamp !== found.stamp)
  const read = stale.length > 0 ? await work.read(stale) : []
  return { known: knownFrom([...kept, ...read], unlisted), hasChanged: read.length > 0 || kept.length < before.length }
}
