import { useState, type ReactElement } from 'react'
import type { AgentContext, Measured } from '../../../core'
import {
  groupsOf,
  LISTED,
  type ContextPlugin,
  type Item,
  type KindGroup,
  type OriginGroup,
} from '../../../shared/context'
import { yourRun } from '../../parts/activity/words'
import { review } from '../../parts/changes/review'
import { RACE, STATES } from '../../parts/skills/states'
import { call } from '../../state/api'
import { agentInfo, attempt } from '../../state/app'
import { fromHome } from '../../state/paths'
import { openFile } from '../../state/route'
import { Badge, type Tone } from '../../ui/badge'
import { EmptyState } from '../../ui/empty-state'
import { number } from '../../ui/format'
import { Prose } from '../../ui/prose'
import { sizeOf } from './measured'

const FIRST_SHOWN = 8

type Look = [label: string, tone: Tone]

const ITEM_STATES: Record<Item['state'], Look> = {
  ...STATES,
  sent: ['sent', 'good'],
  runs: ['runs', 'info'],
  unused: ['not chosen', 'quiet'],
}
const PLUGIN_STATES: Record<ContextPlugin['state'], Look> = {
  ...STATES,
  loaded: ['loaded', 'good'],
  failed: ['does not load', 'bad'],
}

/** Where a switch is turned. */
interface Where {
  agent: string
  cwd: string
}

/** What a hook or a server added to the last run, and that run in words. */
type Observe = (item: Item) => { tokens: number; run: string } | undefined

interface Props {
  context: AgentContext
  cwd: string
  measured?: Measured
}

export function ContextTable({ context, cwd, measured }: Props): ReactElement {
  const { agent } = context
  const observe: Observe = (item) => {
    const size = measured && sizeOf(item, context.items, measured.sizes)
    return size && { tokens: size.tokens, run: yourRun(measured.run) }
  }
  const { name } = agentInfo(agent)
  const groups = groupsOf(context)
  if (groups.length === 0)
    return (
      <EmptyState title="Nothing is loaded">{`${name} gets no guidance, skill or plugin in this folder. The Text view says why it skips a file.`}</EmptyState>
    )
  return (
    <table className="grid" aria-label={`What ${name} loads`}>
      <thead>
        <tr>
          <th>Name</th>
          <th className="figure">≈ Tokens</th>
          <th>State</th>
          <th>
            <span className="spoken">Switch</span>
          </th>
        </tr>
      </thead>
      {groups.map((group, index) => (
        <tbody key={`${group.name} ${group.plugin && index}`}>
          <OriginRow group={group} where={{ agent, cwd }} />
          {group.kinds.map((kind) => (
            <KindRows key={kind.name} kind={kind} where={{ agent, cwd }} observe={observe} />
          ))}
        </tbody>
      ))}
    </table>
  )
}

function OriginRow({ group: { name, plugin, tokens }, where }: { group: OriginGroup; where: Where }): ReactElement {
  const to = plugin?.canTurn
  return (
    <tr className="origin">
      <th scope="rowgroup" title={plugin?.id}>
        <b>{name}</b>
      </th>
      <td className="figure">{tokens > 0 && <b>{number(tokens)}</b>}</td>
      <td>{plugin && <State look={PLUGIN_STATES[plugin.state]} reason={plugin.reason} />}</td>
      <td>
        {to && (
          <Switch
            to={to}
            name={`the plugin ${plugin.name}`}
            onTurn={() => review(call('plugins.planSwitch', { ...where, id: plugin.id, to }))}
          />
        )}
      </td>
    </tr>
  )
}

function KindRows({
  kind: { name, tokens, items },
  where,
  observe,
}: {
  kind: KindGroup
  where: Where
  observe: Observe
}): ReactElement {
  const [isWhole, setIsWhole] = useState(false)
  // What is turned off costs nothing and so comes last, but it is what the user comes back for.
  const first = items.filter((item, index) => index < FIRST_SHOWN || item.canTurn === 'on')
  return (
    <>
      <tr className="kind">
        <th scope="row">
          {name} {items.length > 1 && `(${number(items.length)})`}
        </th>
        <td className="figure">{tokens > 0 && items.length > 1 && number(tokens)}</td>
        <td colSpan={2} />
      </tr>
      {(isWhole ? items : first).map((item, index) => (
        <ItemRow
          key={`${item.name} ${item.path} ${item.state === 'runs' && index}`}
          item={item}
          where={where}
          observed={observe(item)}
        />
      ))}
      {first.length < items.length && (
        <tr className="item">
          <td colSpan={4}>
            <button className="link faint" aria-expanded={isWhole} onClick={() => setIsWhole(!isWhole)}>
              {isWhole ? 'Show fewer' : `Show ${number(items.length - first.length)} more`}
            </button>
          </td>
        </tr>
      )}
    </>
  )
}

/** Settings and programs may hold keys, so they are named and not opened. */
const canOpen = ({ kind, path = '' }: Item): boolean =>
  !['hook', 'mcp-server', 'code', 'setting'].includes(kind) && !/\.jsonc?$/i.test(path)

function ItemRow({ item, where, observed }: { item: Item; where: Where; observed: ReturnType<Observe> }): ReactElement {
  const { name, path, state, reason = '', listed, isRace, tokens, canTurn: to } = item
  const isLink = path !== undefined && canOpen(item)
  const file =
    path === undefined || isLink ? '' : `${state === 'runs' ? 'Turned on in' : 'From'} \`${fromHome(path)}\`.`
  const why = observed ? `Measured in ${observed.run}.` : state === 'sent' && tokens !== undefined ? '' : reason
  return (
    <tr className="item">
      <th scope="row">
        {isLink ? (
          <button className="link" title={path} onClick={() => openFile(path)}>
            {name}
          </button>
        ) : (
          name
        )}
      </th>
      <td className="figure">
        {observed ? (
          <i>{number(observed.tokens)}</i>
        ) : state === 'runs' ? (
          <span className="faint">unknown</span>
        ) : (
          tokens !== undefined && number(tokens)
        )}
      </td>
      <td>
        <State
          look={listed ? [LISTED[listed], 'warn'] : isRace ? RACE : ITEM_STATES[state]}
          reason={`${why} ${file}`.trim()}
        />
      </td>
      <td>
        {to && path && (
          <Switch to={to} name={name} onTurn={() => review(call('skills.planSwitch', { ...where, path, to }))} />
        )}
      </td>
    </tr>
  )
}

/** The usual state is plain, so that the others stand out. */
function State({ look: [label, tone], reason = '' }: { look: Look; reason?: string }): ReactElement {
  return (
    <span className="faint">
      {tone === 'good' ? label : <Badge tone={tone}>{label}</Badge>}
      {reason && (tone === 'good' ? ' · ' : ' ')}
      <Prose>{reason}</Prose>
    </span>
  )
}

function Switch({
  to,
  name,
  onTurn,
}: {
  to: 'on' | 'off'
  name: string
  onTurn: () => Promise<unknown>
}): ReactElement {
  return (
    <button className="button plain" aria-label={`Turn ${to} ${name}`} onClick={() => attempt(onTurn())}>
      Turn {to}…
    </button>
  )
}
