import { randomUUID } from 'node:crypto'
import { ABSENT, asInstalled, InputError, type Candidate, type Locked, type Locks } from '../../../../core'
import type { Caller, Handlers } from '../../../../shared/api'
import type { originCalls } from '../../../../shared/calls/origins'
import type { Offer } from '../../../../shared/skills'
import { BaseCache } from '../../../history/base-cache'
import type { History } from '../../../history/history'
import { inSlices } from '../../../platform/in-slices'
import { tokenCounter } from '../../../platform/tokens'
import type { EngineContext } from '../../context'
import type { Workspace } from '../../projects/workspace'
import { maskedText } from '../../reviews/review-of'
import type { Reviews } from '../../reviews/reviews'
import { projectAt } from '../destination'
import type { SkillList } from '../skill-list'
import { Fetcher, type Fetched } from './fetcher'
import { offerOf } from './offer-of'

// Each holds its skills' files, and no window says when it is done with one.
const MAX_OFFERS = 4

export function originHandlers(
  context: EngineContext,
  workspace: Workspace,
  skills: SkillList,
  history: History,
  reviews: Reviews,
): Handlers<keyof typeof originCalls> {
  const offers = new Map<string, Candidate[]>()

  async function offer(caller: Caller, fetch: (fetcher: Fetcher) => Promise<Fetched>): Promise<Offer> {
    const fetched = await fetch(new Fetcher(context.freshMachine(), context.dataFolder, history, caller))
    const shown = await inSlices(offerOf(context.freshMachine(), fetched, await tokenCounter()), caller)
    // The version that was installed may be known now, and with it whether a skill is edited.
    context.emit({ name: 'preview.stale', payload: null })
    const id = randomUUID()
    offers.set(id, fetched.candidates)
    for (const old of [...offers.keys()].slice(0, -MAX_OFFERS)) offers.delete(old)
    return { id, ...shown }
  }

  function candidateAt(id: string, index: number): Candidate {
    const candidate = offers.get(id)?.[index]
    if (!candidate) throw new InputError('That list is out of date. Close it, and ask again.')
    return candidate
  }

  function entriesOf(locks: Locks, keys?: readonly string[]): Locked[] {
    const chosen = keys ? skills.find(keys) : skills.all()
    return [...new Set(chosen.flatMap((skill) => (skill.plugin === undefined && locks.entryOf(skill)) || []))]
  }

  return {
    'skills.fetch': ({ source, to }, caller) =>
      offer(caller, (fetcher) => fetcher.fromSource(source, projectAt(workspace, to))),

    'skills.fetchUpdates': ({ keys }, caller) =>
      offer(caller, (fetcher) => fetcher.fromLocks(entriesOf(fetcher.locks, keys))),

    'skills.fetchMissing': ({ from }, caller) =>
      offer(caller, (fetcher) => {
        const { locks } = fetcher
        const entries = [...new Set(from)].flatMap((each) => locks.entriesOf(projectAt(workspace, each)))
        return fetcher.fromLocks(entries.filter((locked) => locks.foldersOf(locked).length === 0))
      }),

    'skills.fetchedFile'({ offer: id, index, name }) {
      const candidate = candidateAt(id, index)
      return maskedText(asInstalled(context.freshMachine(), candidate, candidate.upstream.files).get(name) ?? ABSENT)
    },

    async 'skills.planInstall'({ offer: id, chosen, resolutions, agents = context.agents }, caller) {
      const candidates = [...new Set(chosen)].map((index) => candidateAt(id, index))
      const review = await reviews.plan({ kind: 'install', candidates, resolutions, agents }, caller)
      for (const { upstream } of candidates) await new BaseCache(context.dataFolder).keep(upstream)
      return review
    },
  }
}
