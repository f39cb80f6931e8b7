import type { ReactElement } from 'react'
import { create } from 'zustand'
import type { PersonalLocation } from '../../../core'
import { PERSONAL } from '../../../shared/projects'
import { share } from '../../parts/findings/fix-buttons'
import { ProjectFindings } from '../../parts/findings/project-findings'
import { editPersonalFile } from '../../parts/new-file/edit-personal-file'
import { Location } from '../../parts/projects/location'
import { keyOf } from '../../state/address-fields'
import { attempt, useApp } from '../../state/app'
import { keepInAddress } from '../../state/route'
import { useAnswer } from '../../state/use-answer'
import { Choice } from '../../ui/choice'
import { ScreenHeader } from '../../ui/screen-header'
import { PersonalCosts } from './personal-costs'
import '../../parts/projects/projects.css'

const GROUPS: Record<string, [about: string, holds: (location: PersonalLocation) => boolean]> = {
  Guidance: [
    'These apply to every project.',
    ({ kind, role }) => kind === 'rules' || (kind === 'file' && role !== 'settings'),
  ],
  'Skills and commands': [
    'These are offered in every project.',
    ({ kind }) => kind === 'skills' || kind === 'commands',
  ],
  'Sub-agents and output styles': [
    'These can be used in every project.',
    ({ kind }) => kind === 'sub-agents' || kind === 'styles',
  ],
  Settings: ['These change what the agents read.', ({ role }) => role === 'settings'],
}

const WHOSE = { mine: 'My agents', all: 'All agents' }

const useWhose = create<{ whose: keyof typeof WHOSE }>(() => ({ whose: 'mine' }))
keepInAddress(['personal'], useWhose, { whose: keyOf(WHOSE) })

export function PersonalScreen(): ReactElement {
  const agents = useApp(({ settings }) => settings.agents)
  const { whose } = useWhose()
  const { value: all = [], isPending } = useAnswer('personal.locations', { agents })
  const shown = all
    .filter((each) => whose === 'all' || each.files.length > 0 || each.agents.some((id) => agents.includes(id)))
    .sort((a, b) => Number(b.isPresent) - Number(a.isPresent))
  return (
    <>
      <ScreenHeader isBusy={isPending}>
        <h1>Personal files</h1>
        <span className="spacer" />
        <Choice
          label="Whose places"
          options={WHOSE}
          value={whose}
          onChange={(next) => useWhose.setState({ whose: next })}
        />
        <button className="button" onClick={() => share(PERSONAL)}>
          Share with all agents
        </button>
        <button className="button primary" onClick={() => attempt(editPersonalFile())}>
          Edit my personal file
        </button>
      </ScreenHeader>
      <div className="page">
        <PersonalCosts agents={agents} />
        <ProjectFindings project={PERSONAL} />
        {Object.entries(GROUPS).map(
          ([title, [about, holds]]) =>
            shown.some(holds) && (
              <section key={title} aria-label={title}>
                <h2>{title}</h2>
                <p className="faint">{about}</p>
                <ul className="card">
                  {shown.filter(holds).map((location) => (
                    <Location key={location.path} location={location} />
                  ))}
                </ul>
              </section>
            ),
        )}
      </div>
    </>
  )
}
