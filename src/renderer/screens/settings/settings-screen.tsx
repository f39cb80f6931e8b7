import type { ReactElement } from 'react'
import { useAnswer } from '../../state/use-answer'
import { AgentChoices } from './agent-choices'
import { LibraryFolder } from './library-folder'
import { OwnTemplates } from './own-templates'
import { Transcripts } from './transcripts'
import { Variables } from './variables'
import './settings.css'

export function SettingsScreen(): ReactElement {
  const { value: environment } = useAnswer('settings.environment', null, 'settings.changed')
  return (
    <>
      <header className="toolbar">
        <h1>Settings</h1>
      </header>
      <div className="page">
        {environment && <AgentChoices installed={environment.installed} />}
        {environment && <LibraryFolder />}
        {environment && <Transcripts />}
        {environment && <Variables environment={environment} />}
        <OwnTemplates />
      </div>
    </>
  )
}
