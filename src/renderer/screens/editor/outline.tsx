import { EditorView } from '@codemirror/view'
import type { ReactElement } from 'react'
import { useStore } from 'zustand'
import type { OutlineRow, Room } from '../../../core'
import { agentInfo, useApp } from '../../state/app'
import { showFolder } from '../../state/preview'
import { useAnswer } from '../../state/use-answer'
import { Badge } from '../../ui/badge'
import { showDialog } from '../../ui/dialogs'
import { compact, number } from '../../ui/format'
import { Menu } from '../../ui/menu'
import { PathText } from '../../ui/path-text'
import { Prose } from '../../ui/prose'
import { Stale } from '../../ui/stale'
import type { Buffer } from './buffer'
import { DESTINATIONS, MoveSection, type Kind } from './move-section'
import './outline.css'

/** The headings of the text with their cost, and the room that it leaves under each limit. */
export function Outline({ buffer }: { buffer: Buffer }): ReactElement {
  const { text, file } = useStore(buffer.store)
  const agents = useApp(({ settings }) => settings.agents)
  const { value, earlier, error, isPending } = useAnswer('sections.outline', { path: file.path, text, agents })
  const outline = value ?? earlier
  if (!outline) {
    return error ? (
      <p className="error">
        <Prose>{error}</Prose>
      </p>
    ) : (
      <p className="faint">Counting…</p>
    )
  }
  const { rows, rooms, subfolders } = outline
  const canMove = !file.lock && !file.isOfPlugin && file.isUtf8

  function show({ line }: OutlineRow): void {
    const { view } = buffer
    const { from } = view.state.doc.line(Math.min(line, view.state.doc.lines))
    view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: 'start' }) })
    view.focus()
  }
  const movesOf = (row: OutlineRow): { label: string; run: () => void }[] =>
    (Object.keys(DESTINATIONS) as Kind[]).map((kind) => ({
      label: `Move to a ${DESTINATIONS[kind].toLowerCase()}…`,
      run: () => showDialog(<MoveSection buffer={buffer} text={text} row={row} kind={kind} subfolders={subfolders} />),
    }))

  return (
    <Stale when={isPending}>
      <section className="outline" aria-label="Room left">
        <h2>Room left</h2>
        {rooms.length === 0 && (
          <p className="faint">This file does not count toward any of your agents’ size limits.</p>
        )}
        {[...rooms]
          .sort((a, b) => shareLeft(a) - shareLeft(b))
          .map((room, index) => (
            <RoomLeft key={index} room={room} />
          ))}
      </section>
      <section className="outline" aria-label="Sections">
        <div className="line-up">
          <h2>Sections</h2>
          <span className="spacer" />
          <small className={canMove ? 'faint above-tokens' : 'faint'}>≈ tokens</small>
        </div>
        {!rows && <p className="faint">This file is too large to outline.</p>}
        {rows?.length === 0 && <p className="faint">Give it headings, and each section can be moved from here.</p>}
        <ul>
          {rows?.map((row) => (
            <li key={row.line} className="line-up" style={{ paddingLeft: row.depth * 10 }}>
              <button className="link clip" title={row.title} onClick={() => show(row)}>
                {row.title || 'No title'}
              </button>
              {row.whyFixed && <small className="faint">{row.whyFixed}</small>}
              <span className="spacer" />
              <span className={canMove && row.whyFixed ? 'figure above-tokens' : 'figure'}>{compact(row.tokens)}</span>
              {canMove && !row.whyFixed && <Menu label={`Move “${row.title}”`} items={movesOf(row)} />}
            </li>
          ))}
        </ul>
      </section>
    </Stale>
  )
}

const shareLeft = ({ way, max }: Room): number => (way.at(-1)?.left ?? max) / max

function RoomLeft({ room: { agent, max, unit, isShared, way } }: { room: Room }): ReactElement {
  const { name } = agentInfo(agent)
  return (
    <div role="group" aria-label={name} className="room">
      <p>
        <b>{name}</b>{' '}
        <span className="faint">
          {number(max)} {unit} {isShared ? 'for all files' : 'for each file'}
        </span>
      </p>
      <ul>
        {way.map(({ folder, shown, left }, depth) => (
          <li key={folder} className="line-up" style={{ paddingLeft: Math.min(depth, 5) * 10 }}>
            <button className="link line-up" onClick={() => showFolder(folder, agent)}>
              <PathText>{shown}</PathText>
            </button>
            <span className="spacer" />
            {left < 0 ? (
              <Badge tone="bad">{number(-left)} over</Badge>
            ) : (
              <span className="figure">{number(left)} left</span>
            )}
          </li>
        ))}
      </ul>
    </div>
  )
}
