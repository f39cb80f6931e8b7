import { useState, type ReactElement } from 'react'
import type { EditEffect } from '../../../core'
import { Colours, useColours } from '../../parts/preview/colours'
import { Columns } from '../../parts/preview/columns'
import { agentInfo, useApp } from '../../state/app'
import { useAnswer } from '../../state/use-answer'
import { Select } from '../../ui/select'

const NONE = [] as const

/** One agent's preview, with the unsaved text in place of the file. */
export function SidePreview({ path, text, effect }: { path: string; text: string; effect: EditEffect }): ReactElement {
  const agents = useApp(({ settings }) => settings.agents)
  const [picked, setPicked] = useState<string>()
  const agent =
    picked ?? effect.receptions.find(({ folders, isEverywhere }) => folders > 0 || isEverywhere)?.agent ?? agents[0]
  const question = agent ? { cwd: effect.folder, agents: [agent], standIn: { path, text } } : undefined
  const { value: comparison, error } = useAnswer('preview.compare', question)
  const colours = useColours(comparison?.previews ?? NONE)
  return (
    <Colours value={colours}>
      <Select
        label="Agent to preview"
        options={agents.map((id) => [id, agentInfo(id).name])}
        value={agent ?? ''}
        onChange={setPicked}
      />
      {error && <p className="error">{error}</p>}
      {comparison && <Columns previews={comparison.previews} />}
    </Colours>
  )
}
