import { CornerDownRight } from 'lucide-react'
import { memo, type ReactElement } from 'react'
import type { Listing } from '../../../core'
import { MAX_CHOSEN_SKILLS } from '../../../shared/skills'
import { REDUCED, StateBadge } from '../../parts/skills/states'
import { agentInfo } from '../../state/app'
import { go } from '../../state/route'
import { Badge } from '../../ui/badge'
import { compact, count, number, plain } from '../../ui/format'
import { SortHeading } from '../../ui/sort-heading'
import { VirtualTable } from '../../ui/virtual-table'
import { EditedBadge } from './origins/edited-badge'
import { originName, shortSource, useSkills, type ListedSkill } from './store'

export function SkillTable({
  rows,
  listings,
}: {
  rows: readonly ListedSkill[]
  listings: readonly Listing[]
}): ReactElement {
  const { sorting, selected, cwd, tab } = useSkills()
  const showsListings = tab !== 'sub-agents'
  const sort = { sorting, onSort: (next: typeof sorting) => useSkills.setState({ sorting: next }) }
  const head = (
    <>
      <SortHeading by="name" {...sort} before={showsListings && <SelectAll rows={rows} />}>
        Name
      </SortHeading>
      <SortHeading by="always" {...sort}>
        ≈ Tokens always
      </SortHeading>
      <SortHeading by="loaded" {...sort}>
        ≈ Loaded
      </SortHeading>
      {listings.map((listing) => (
        <th key={listing.agent}>
          {agentInfo(listing.agent).name}
          {showsListings && <ListingUse {...listing} />}
        </th>
      ))}
    </>
  )
  const listed = cwd ? 'in this folder' : 'of personal and plugin skills. Choose a folder to add a project’s'
  const note = `Estimated tokens. “Tokens always” is the name and description, which most agents always send, with some text of their own. “Loaded” is the whole file. ${showsListings ? `Under each agent are the cost and the share of its budget for its whole list ${listed}.` : ''}`
  return (
    <VirtualTable
      rows={rows}
      rowHeight={52}
      label="Skills by agents"
      className="skill-table"
      head={head}
      footer={<p className="table-note">{rows.length === 0 ? 'Nothing matches.' : note}</p>}
    >
      {(row, index) => (
        // By place, so that a search refills the rows that are there instead of making new ones.
        <Line
          key={index}
          row={row}
          listings={listings}
          isSelected={selected.includes(row.key)}
          followsCopy={rows[index - 1]?.copies === row.copies}
        />
      )}
    </VirtualTable>
  )
}

function SelectAll({ rows }: { rows: readonly ListedSkill[] }): ReactElement {
  const ticked = useSkills(({ selected }) => selected.length)
  const keys = rows.slice(0, MAX_CHOSEN_SKILLS).map(({ key }) => key)
  const isAll = ticked > 0 && ticked >= keys.length
  const label = rows.length > keys.length ? `Select the first ${keys.length}` : 'Select all that are shown'
  return (
    <input
      ref={(box) => {
        if (box) box.indeterminate = ticked > 0 && !isAll
      }}
      type="checkbox"
      aria-label={label}
      title={label}
      disabled={rows.length === 0}
      checked={isAll}
      onChange={() => useSkills.setState({ selected: isAll ? [] : keys })}
    />
  )
}

function ListingUse({ skills, tokens, isRough, budget, reduced }: Listing): ReactElement {
  const title = `${count(skills, 'skill')} offered${budget ? `. The agent’s whole list, with any built-in skills that count toward its limit, takes ${number(budget.used)} of ${number(budget.max)} ${budget.unit}` : ''}`
  const losses = Object.entries(reduced).filter(([, total]) => total > 0) as [keyof typeof REDUCED, number][]
  return (
    <small title={title} data-over={budget && budget.used > budget.max}>
      {tokens > 0 ? `${isRough ? 'roughly' : '≈'} ${compact(tokens)} tokens` : '–'}
      {budget && tokens > 0 && ` · ${Math.ceil((100 * budget.used) / budget.max)}% full`}
      {losses.map(([how, total]) => (
        <div key={how}>
          {number(total)} {REDUCED[how][0]}
        </div>
      ))}
    </small>
  )
}

interface LineProps {
  row: ListedSkill
  listings: readonly Listing[]
  isSelected: boolean
  followsCopy: boolean
}

const Line = memo(function Line({ row, listings, isSelected, followsCopy }: LineProps): ReactElement {
  const { key, name, description, kind, copies, problems, cost, agents, origin } = row
  const open = (): void => go({ screen: 'skill', key })
  const toggle = (): void =>
    useSkills.setState(({ selected }) => ({
      selected: isSelected ? selected.filter((other) => other !== key) : [...selected, key],
    }))
  const differ = copies.some(({ stamp }) => stamp !== row.stamp)
  return (
    <tr>
      <th scope="row">
        <div className="line-up">
          {kind !== 'sub-agent' && (
            <input
              type="checkbox"
              aria-label={`Select ${name} in ${originName(row)}`}
              checked={isSelected}
              onChange={toggle}
            />
          )}
          {followsCopy && <CornerDownRight size={14} className="faint" aria-label="same name" />}
          <button className="link stack" onClick={open}>
            <span className="line-up">
              <b className="clip">{name}</b>
              <small className="faint clip">
                {originName(row)}
                {origin && ` · ${shortSource(origin.source)}`}
              </small>
              {origin && <EditedBadge isEdited={origin.isEdited} />}
              {copies.length > 1 && !followsCopy && (
                <Badge tone={differ ? 'warn' : 'quiet'}>
                  {copies.length} {differ ? 'that differ' : 'copies'}
                </Badge>
              )}
              {problems.length > 0 && (
                <Badge tone="warn" title={plain(problems.join(' '))}>
                  not valid
                </Badge>
              )}
            </span>
            <span className="faint clip">{description.slice(0, 200) || '\u00a0'}</span>
          </button>
        </div>
      </th>
      <td>{compact(cost.always)}</td>
      <td>{cost.loaded > 0 && compact(cost.loaded)}</td>
      {listings.map(({ agent }) => (
        <td key={agent} onClick={open}>
          {agents[agent] ? (
            <StateBadge {...agents[agent]} />
          ) : (
            <span className="faint" title="Not in a folder that this agent searches">
              –
            </span>
          )}
        </td>
      ))}
    </tr>
  )
})
