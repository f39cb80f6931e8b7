import { useState, type ReactElement } from 'react'
import type { SkillRow } from '../../../core'
import type { SkillDifference } from '../../../shared/skills'
import { Patch } from '../../parts/changes/patch'
import { call } from '../../state/api'
import { attempt } from '../../state/app'
import { fromHome } from '../../state/paths'
import { go } from '../../state/route'
import { Badge } from '../../ui/badge'
import { Dialog } from '../../ui/dialog'
import { closeDialog, showDialog } from '../../ui/dialogs'
import { count } from '../../ui/format'
import { PathText } from '../../ui/path-text'

const MAX_SHOWN = 50
const MAX_OPEN = 10

/** The other skills of one name. */
export function Copies({ row, rows }: { row: SkillRow; rows: readonly SkillRow[] }): ReactElement | null {
  const others = rows.filter(({ key, name }) => key !== row.key && name.toLowerCase() === row.name.toLowerCase())
  async function compare(other: SkillRow): Promise<void> {
    const files = await call('skills.compare', { key: row.key, other: other.key })
    showDialog(
      <Dialog
        title={`They differ in ${count(files.length, 'file')}`}
        about={`From this skill, \`${fromHome(row.path)}\`, to the other, \`${fromHome(other.path)}\`.`}
        size="large"
        onClose={closeDialog}
      >
        {files.map((file, index) => (
          <Difference key={file.name} {...file} startsOpen={index < MAX_OPEN} />
        ))}
      </Dialog>,
    )
  }
  if (others.length === 0) return null
  return (
    <section aria-labelledby="copies-heading">
      <h2 id="copies-heading">Others with this name</h2>
      <ul className="card">
        {others.slice(0, MAX_SHOWN).map((other) => (
          <li key={other.key} className="line-up">
            <button className="link line-up" onClick={() => go({ screen: 'skill', key: other.key })}>
              <PathText>{fromHome(other.path)}</PathText>
            </button>
            <Badge tone={other.stamp === row.stamp ? 'quiet' : 'warn'}>
              {other.stamp === row.stamp ? 'identical' : 'differs'}
            </Badge>
            <span className="spacer" />
            {other.stamp !== row.stamp && !row.isEntry && !other.isEntry && (
              <button className="button plain" onClick={() => attempt(compare(other))}>
                Compare
              </button>
            )}
          </li>
        ))}
      </ul>
    </section>
  )
}

function Difference({
  name,
  before,
  after,
  runs,
  startsOpen,
}: SkillDifference & { startsOpen: boolean }): ReactElement {
  const [isOpen, setIsOpen] = useState(startsOpen)
  return (
    <details className="file-change" open={isOpen} onToggle={({ currentTarget }) => setIsOpen(currentTarget.open)}>
      <summary>
        <code>{name}</code> {before.state === 'absent' && <Badge tone="quiet">only in the other</Badge>}
        {after.state === 'absent' && <Badge tone="quiet">only in this skill</Badge>}
        {runs && <Badge tone="warn">executable only in {runs === 'before' ? 'this skill' : 'the other'}</Badge>}
      </summary>
      {isOpen && <Patch before={before} after={after} />}
    </details>
  )
}
