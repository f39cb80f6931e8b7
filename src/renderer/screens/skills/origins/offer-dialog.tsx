import { useState, type ReactElement } from 'react'
import type { Resolution } from '../../../../core'
import { PERSONAL } from '../../../../shared/projects'
import type { Offer, OfferedSkill, SkillConflict, Unavailable } from '../../../../shared/skills'
import { AgentTicks } from '../../../parts/agents/agent-ticks'
import { review } from '../../../parts/changes/review'
import { DiscardMerge } from '../../../parts/findings/share-merge'
import { call } from '../../../state/api'
import { useApp } from '../../../state/app'
import { projectName } from '../../../state/projects'
import { Badge } from '../../../ui/badge'
import { Dialog } from '../../../ui/dialog'
import { closeDialog, showDialog } from '../../../ui/dialogs'
import { count, list } from '../../../ui/format'
import { Prose } from '../../../ui/prose'
import { useAction } from '../../../ui/use-action'
import { MergeConflict } from './conflicts'
import { OfferedDetail } from './offered-detail'
import './origins.css'

interface Choices {
  ticked: number[]
  agents: string[]
  /** By path. */
  resolutions: Record<string, Resolution>
}

interface Props {
  title: string
  offer: Offer
  /** On coming back from the review. */
  earlier?: Choices
}

const isWanted = ({ state }: OfferedSkill): boolean => state !== 'current'

/** Fetched skills, to be read and chosen among before the review. */
export function OfferDialog({ title, offer, earlier }: Props): ReactElement {
  const wanted = offer.skills.filter(isWanted)
  const skills = [...wanted, ...offer.skills.filter((skill) => !isWanted(skill))]
  const [choices, setChoices] = useState<Choices>(
    earlier ?? { ticked: wanted.map(({ index }) => index), agents: useApp.getState().settings.agents, resolutions: {} },
  )
  const [shown, setShown] = useState(skills[0])
  const [merging, setMerging] = useState<SkillConflict>()
  const [isLeaving, setIsLeaving] = useState(false)
  const { run, isBusy, error } = useAction()
  const { ticked, agents, resolutions } = choices
  const chosen = wanted.filter(({ index }) => ticked.includes(index))
  const openIn = ({ conflicts }: OfferedSkill): number => conflicts.filter(({ path }) => !resolutions[path]).length
  const open = chosen.reduce((sum, skill) => sum + openIn(skill), 0)
  const canReview = chosen.length > 0 && open === 0 && agents.length > 0 && !isBusy
  const tick = (indexes: number[]): void => setChoices({ ...choices, ticked: indexes })

  function resolve({ path, stamp }: SkillConflict, choice: Resolution['choice']): void {
    setChoices({ ...choices, resolutions: { ...resolutions, [path]: { path, stamp, choice } } })
    setMerging(undefined)
  }
  function plan(signal: AbortSignal): Promise<unknown> {
    const input = { offer: offer.id, chosen: ticked, agents, resolutions: Object.values(resolutions) }
    const back = (): void => showDialog(<OfferDialog title={title} offer={offer} earlier={choices} />)
    return review(call('skills.planInstall', input, { signal }), undefined, back)
  }

  if (isLeaving) return <DiscardMerge onKeep={() => setIsLeaving(false)} onDiscard={closeDialog} />
  if (merging) {
    const choice = resolutions[merging.path]?.choice
    const onDone = (text: string): void => resolve(merging, { text })
    return <MergeConflict conflict={merging} choice={choice} onDone={onDone} onCancel={() => setMerging(undefined)} />
  }
  const hasTyped = Object.values(resolutions).some(({ choice }) => typeof choice !== 'string')
  const actions = wanted.length > 0 && (
    <>
      {open > 0 && <span className="offer-status faint">{count(open, 'conflict')} to settle first</span>}
      <button className="button primary" disabled={!canReview}>
        Review {count(chosen.length, 'skill')}
      </button>
    </>
  )
  return (
    <Dialog
      title={title}
      about={summaryOf(offer)}
      size={wanted.length > 0 ? 'large' : offer.unavailable.length > 0 ? 'medium' : 'small'}
      actions={actions}
      error={error}
      onClose={() => (hasTyped ? setIsLeaving(true) : closeDialog())}
      onSubmit={() => canReview && run(plan)}
    >
      {offer.unavailable.length > 0 && <NotAvailable skills={offer.unavailable} />}
      {shown && wanted.length > 0 && (
        <div className="offer">
          <ul aria-label="Skills found">
            {wanted.length > 1 && (
              <li>
                <label className="check faint">
                  <input
                    type="checkbox"
                    checked={chosen.length === wanted.length}
                    onChange={({ target }) => tick(target.checked ? wanted.map(({ index }) => index) : [])}
                  />
                  All
                </label>
              </li>
            )}
            {skills.map((skill) => (
              <li key={skill.index} data-shown={skill === shown}>
                <input
                  type="checkbox"
                  aria-label={`Take ${skill.name}`}
                  disabled={!isWanted(skill)}
                  checked={ticked.includes(skill.index)}
                  onChange={({ target }) =>
                    tick(target.checked ? [...ticked, skill.index] : ticked.filter((each) => each !== skill.index))
                  }
                />
                <button type="button" className="stack" aria-current={skill === shown} onClick={() => setShown(skill)}>
                  <span className="line-up">
                    <b className="clip">{skill.name}</b>
                    <span className="spacer" />
                    <Standing skill={skill} open={openIn(skill)} />
                  </span>
                  <small className="faint clip">{projectName(skill.project ?? PERSONAL)}</small>
                </button>
              </li>
            ))}
          </ul>
          <OfferedDetail
            key={shown.index}
            offer={offer.id}
            skill={shown}
            resolutions={resolutions}
            onResolve={resolve}
            onMerge={setMerging}
          />
        </div>
      )}
      {wanted.some(({ state }) => state === 'new') && (
        <AgentTicks
          label="New skills are for"
          value={agents}
          onChange={(next) => setChoices({ ...choices, agents: next })}
        />
      )}
    </Dialog>
  )
}

function summaryOf({ skills, unavailable }: Offer): string {
  const those = (state: OfferedSkill['state']): number => skills.filter((skill) => skill.state === state).length
  const parts = [
    those('new') > 0 && count(those('new'), 'new skill'),
    those('update') > 0 && count(those('update'), 'update'),
    those('current') > 0 && `${count(those('current'), 'skill')} up to date`,
    unavailable.length > 0 && `${count(unavailable.length, 'skill')} not available`,
  ].filter((part) => part !== false)
  if (parts.length === 0) return 'There is nothing to fetch: no lock file names a source for these skills.'
  return `${list(parts)}.${skills.some(isWanted) ? ' Nothing is written until you have reviewed the change.' : ''}`
}

function Standing({ skill: { state, cautions }, open }: { skill: OfferedSkill; open: number }): ReactElement {
  if (state === 'current') return <Badge tone="quiet">up to date</Badge>
  if (open > 0) return <Badge tone="bad">{count(open, 'conflict')}</Badge>
  if (cautions.length > 0) return <Badge tone="warn">{count(cautions.length, 'caution')}</Badge>
  return <Badge tone={state === 'new' ? 'good' : 'info'}>{state}</Badge>
}

/** A source that fails does so for all its skills, which is said once. */
function NotAvailable({ skills }: { skills: readonly Unavailable[] }): ReactElement {
  const namesFor = (reason: string): string[] => skills.flatMap((each) => (each.reason === reason ? each.name : []))
  return (
    <ul className="warning not-available" aria-label="Not available" tabIndex={0}>
      {[...new Set(skills.map(({ reason }) => reason))].map((reason) => (
        <li key={reason}>
          <b>{list(namesFor(reason))}:</b> <Prose>{reason}</Prose>
        </li>
      ))}
    </ul>
  )
}
