import isEqual from 'fast-deep-equal'
import { CornerDownRight } from 'lucide-react'
import { memo, useState, type ReactElement } from 'react'
import type { Source } from '../../../core'
import { agentInfo } from '../../state/app'
import { fromHome } from '../../state/paths'
import { reveal } from '../../state/preview'
import { openFile } from '../../state/route'
import { count, plain } from '../../ui/format'
import { Prose } from '../../ui/prose'
import { useFileColour } from './colours'
import { FateBadge } from './fate-badge'
import { ScopeMark } from './scope-mark'

const MAX_SHOWN = 200

const hasText = ({ fate }: Source): boolean => fate === 'sent' || fate === 'cut' || fate === 'on-read'

/** In the agent's own order, except that the files which it merely names or has waiting come last. */
function inDisplayOrder(sources: readonly Source[]): Source[] {
  const rank = ({ fate, isNamedOnly, importedBy }: Source): number =>
    !importedBy && (fate === 'on-read' || isNamedOnly) ? 1 : 0
  const importsOf = (parent: Source): Source[] =>
    sources.filter(({ importedBy }) => importedBy === parent.path).flatMap((child) => [child, ...importsOf(child)])
  const paths = new Set(sources.map(({ path }) => path))
  const tops = sources
    .filter(({ importedBy }) => !importedBy || !paths.has(importedBy))
    .sort((a, b) => rank(a) - rank(b))
  return [...new Set([...tops.slice(0, MAX_SHOWN).flatMap((top) => [top, ...importsOf(top)]), ...sources])]
}

export const SourceList = memo(function SourceList({
  agent,
  label,
  sources,
}: {
  agent: string
  label: string
  sources: readonly Source[]
}): ReactElement {
  const [opened, setOpened] = useState<string>()
  const colourOf = useFileColour()

  function toggle(source: Source): void {
    setOpened(opened === source.path ? undefined : source.path)
    if (hasText(source)) reveal({ agent, path: source.path, line: source.lost?.from })
  }

  return (
    <ul className="source-list" aria-label={label}>
      {inDisplayOrder(sources)
        .slice(0, MAX_SHOWN)
        .map((source) => (
          <li key={source.path} data-fate={source.fate} style={hasText(source) ? colourOf(source.path) : undefined}>
            <button
              aria-expanded={opened === source.path}
              title={`${source.shown} (${source.scope} file)\n${plain(source.reason)}`}
              onClick={() => toggle(source)}
              onDoubleClick={() => source.role !== 'settings' && openFile(source.path)}
            >
              {source.importedBy && <CornerDownRight size={12} className="faint" aria-label="imported" />}
              <ScopeMark scope={source.scope} />
              <span className="clip start mono path">
                <bdi>{source.shown}</bdi>
              </span>
              <span className="spacer" />
              <span className="scope" aria-hidden>
                {source.scope}
              </span>
              <FateBadge {...source} />
            </button>
            {opened === source.path && <Reason agent={agent} source={source} />}
          </li>
        ))}
      {sources.length > MAX_SHOWN && (
        <li className="faint reason">and {count(sources.length - MAX_SHOWN, 'more file')}</li>
      )}
    </ul>
  )
}, isEqual)

const bringIntoView = (element: HTMLElement | null): void => void element?.scrollIntoView({ block: 'nearest' })

function Reason({ agent, source }: { agent: string; source: Source }): ReactElement {
  const { path, role, fate, scope, shown, reason, realPath, importedBy, tokens, lost } = source
  const more = [
    importedBy && `It is imported by \`${fromHome(importedBy)}\`.`,
    realPath && `It leads to \`${fromHome(realPath)}\`.`,
    tokens && `${agentInfo(agent).hasExactText ? 'About' : 'Roughly'} ${count(tokens, 'token')}.`,
  ]
  return (
    <p className="reason" ref={bringIntoView}>
      <Prose>{[`\`${shown}\`, a ${scope} file.`, reason, ...more].filter(Boolean).join(' ')}</Prose>{' '}
      {role !== 'settings' && (
        <button className="link edit" onClick={() => openFile(path, lost?.from)}>
          {fate === 'missing' ? 'Make it' : 'Edit'}
        </button>
      )}
    </p>
  )
}
