import { Tabs } from 'radix-ui'
import { memo, useCallback, useState, type ReactElement } from 'react'
import type { Channel, Preview } from '../../../core'
import { describeParts } from '../../../shared/context'
import { agentInfo } from '../../state/app'
import { showContext, usePreview, type RevealRequest } from '../../state/preview'
import { CopyButton } from '../../ui/copy-button'
import { EmptyState } from '../../ui/empty-state'
import { count } from '../../ui/format'
import { SkillList } from './skill-list'
import { TextView } from './text-view'

type Tab = 'preamble' | 'onRead' | 'system' | 'skills'

const TAB_OF: Record<Channel, Tab> = {
  preamble: 'preamble',
  onRead: 'onRead',
  systemReplacement: 'system',
  systemAppended: 'system',
}

function tabWith({ segments }: Preview, path: string): Tab | undefined {
  const channels = Object.keys(TAB_OF) as Channel[]
  const channel = channels.find((each) =>
    segments[each]?.some((segment) => segment.kind !== 'wrapper' && segment.source === path),
  )
  return channel && TAB_OF[channel]
}

export function ColumnTabs({ preview }: { preview: Preview }): ReactElement {
  const { agent, system } = preview
  const { name } = agentInfo(agent)
  const revealed = usePreview((state) => (state.revealed?.agent === agent ? state.revealed : undefined))
  const read = usePreview((state) => state.read)
  // The user's choice of tab holds until they ask for another place in the text, or another file to read.
  const [choice, setChoice] = useState<{ tab: Tab; revealed?: RevealRequest; read?: string }>()
  const called = (revealed && tabWith(preview, revealed.path)) ?? (read ? 'onRead' : 'preamble')
  const tab = choice && choice.read === read && (!revealed || choice.revealed === revealed) ? choice.tab : called

  const isInexact = !preview.hasExactText && tab !== 'skills'
  const systemText = [system?.replacement, system?.appended].filter(Boolean).join('\n\n')
  const copied = {
    preamble: preview.preamble,
    onRead: preview.onRead,
    system: systemText,
    skills: preview.skillListing.text,
  }[tab]
  // A new function would make every tab draw again.
  const choose = useCallback((next: string) => setChoice({ tab: next as Tab, revealed, read }), [revealed, read])
  return (
    <Tabs.Root className="column-tabs" value={tab} onValueChange={choose}>
      <div className="tab-bar">
        <TabList
          name={name}
          hasOnRead={preview.onRead !== ''}
          hasSystem={system && (system.replacement !== null || system.appended !== '')}
          skills={preview.skills.length}
        />
        <CopyButton text={copied} label={`Copy ${name}’s exact text`} />
      </div>
      <Tabs.Content value={tab} tabIndex={-1} key={tab}>
        {isInexact && (
          <EmptyState title="No exact text">{`${name} is known from its docs, which say which files apply but not how they are put together. Select a file above to see when it applies.`}</EmptyState>
        )}
        {tab === 'preamble' && !isInexact && <Preamble preview={preview} revealed={revealed} />}
        {tab === 'onRead' && !isInexact && (
          <OnRead preview={preview} revealed={revealed} hasFile={read !== undefined} />
        )}
        {tab === 'system' && <System preview={preview} revealed={revealed} />}
        {tab === 'skills' && <SkillList preview={preview} />}
      </Tabs.Content>
    </Tabs.Root>
  )
}

interface TabListProps {
  name: string
  hasOnRead: boolean
  /** Absent for an agent without system-prompt files. */
  hasSystem?: boolean
  skills: number
}

const TabList = memo(function TabList({ name, hasOnRead, hasSystem, skills }: TabListProps): ReactElement {
  return (
    <Tabs.List aria-label={`Parts of ${name}’s preview`}>
      <Tabs.Trigger value="preamble">Preamble</Tabs.Trigger>
      <Tabs.Trigger value="onRead">On read{hasOnRead && <i className="dot" />}</Tabs.Trigger>
      {hasSystem !== undefined && (
        <Tabs.Trigger value="system">System{hasSystem && <i className="dot" />}</Tabs.Trigger>
      )}
      <Tabs.Trigger value="skills">Skills {skills}</Tabs.Trigger>
    </Tabs.List>
  )
})

interface PartProps {
  preview: Preview
  revealed?: RevealRequest
}

function Preamble({ preview: { agent, segments, sources, startup }, revealed }: PartProps): ReactElement {
  const { name } = agentInfo(agent)
  if (!segments.preamble?.length) {
    const why = `${name} gets no preamble in this folder. Select a file above to see why.`
    if (!startup?.total) return <EmptyState title="Nothing is sent">{why}</EmptyState>
    const rest = `The ${count(startup.total, 'token')} above are for other things: ${describeParts(startup.parts)}.`
    const button = (
      <button className="button" onClick={() => showContext(agent)}>
        Show the context
      </button>
    )
    return <EmptyState title="No preamble is sent" actions={button}>{`${why} ${rest}`}</EmptyState>
  }
  return <TextView label={`${name}’s preamble`} segments={segments.preamble} sources={sources} revealed={revealed} />
}

function OnRead({
  preview: { agent, segments, sources, cost },
  revealed,
  hasFile,
}: PartProps & { hasFile: boolean }): ReactElement {
  const { name, facts } = agentInfo(agent)
  if (!segments.onRead)
    return <EmptyState title={`${name} attaches nothing on read`}>Only its preamble reaches the model.</EmptyState>
  if (segments.onRead.length === 0) {
    return (
      <EmptyState
        title={hasFile ? 'Nothing is attached for this file' : 'Choose a file after “then reads”'}
      >{`What ${name} attaches: ${facts.onRead.replace(/^[A-Z]/, (letter) => letter.toLowerCase())}`}</EmptyState>
    )
  }
  return (
    <>
      <p className="tab-note">Attached once it has read the file: about {count(cost?.onRead ?? 0, 'token')}.</p>
      <TextView label={`${name}’s on-read text`} segments={segments.onRead} sources={sources} revealed={revealed} />
    </>
  )
}

function System({ preview: { agent, segments, sources }, revealed }: PartProps): ReactElement {
  const { name } = agentInfo(agent)
  const { systemReplacement: replacement, systemAppended: appended } = segments
  if (!replacement && !appended?.length)
    return (
      <EmptyState title="The built-in system prompt">{`No file replaces ${name}’s system prompt here, or adds to it.`}</EmptyState>
    )
  return (
    <>
      {replacement && (
        <p className="tab-note">
          In place of the built-in system prompt{replacement.length === 0 ? ': nothing, as the file is empty.' : ':'}
        </p>
      )}
      {!!replacement?.length && (
        <TextView label={`${name}’s system prompt`} segments={replacement} sources={sources} revealed={revealed} />
      )}
      {!!appended?.length && <p className="tab-note">Added after the system prompt:</p>}
      {!!appended?.length && (
        <TextView
          label={`Added to ${name}’s system prompt`}
          segments={appended}
          sources={sources}
          revealed={revealed}
        />
      )}
    </>
  )
}
