import { useState, type ReactElement } from 'react'
import type { EditEffect } from '../../../core'
import { Colours, useColours } from '../../parts/preview/colours'
import { Columns } from '../../parts/preview/columns'
import { agentInfo, useApp } from '../../state/app'
import { useAnswer } from '../../state/use-answer'
import { Select } from '../../ui/select'
import { Stale } from '../../ui/stale'

const NONE = [] as const

interface Props {
  path: string
  text: string
  effect: EditEffect
  isEffectStale: boolean
}

/** One agent's preview, with the unsaved text in place of the file. */
export function SidePreview({ path, text, effect, isEffectStale }: Props): ReactElement {
  const agents = useApp(({ settings }) => settings.agents)
  const [picked, setPicked] = useState<string>()
  const agent =
    picked ?? effect.receptions.find(({ folders, isEverywhere }) => folders > 0 || isEverywhere)?.agent ?? agents[0]
  const question = agent ? { cwd: effect.folder, agents: [agent], standIn: { path, text } } : undefined
  const { value, earlier, error, isPending } = useAnswer('preview.compare', question)
  const comparison = value ?? earlier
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
      {comparison && (
        <Stale when={isPending || isEffectStale}>
          <Columns previews={comparison.previews} />
        </Stale>
      )}
    </Colours>
  )
}
