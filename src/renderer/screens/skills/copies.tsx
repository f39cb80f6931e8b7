import type { ReactElement } from 'react'
import type { SkillRow } from '../../../core'
import { Patch } from '../../parts/changes/patch'
import { call } from '../../state/api'
import { attempt } from '../../state/app'
import { fromHome } from '../../state/paths'
import { go } from '../../state/route'
import { Badge } from '../../ui/badge'
import { Dialog } from '../../ui/dialog'
import { closeDialog, showDialog } from '../../ui/dialogs'
import { PathText } from '../../ui/path-text'

const MAX_SHOWN = 50

/** The other skills of one name. */
export function Copies({
  row,
  rows,
  text,
}: {
  row: SkillRow
  rows: readonly SkillRow[]
  text?: string
}): ReactElement | null {
  const others = rows.filter(({ key, name }) => key !== row.key && name.toLowerCase() === row.name.toLowerCase())
  async function compare(other: SkillRow, ownText: string): Promise<void> {
    const detail = await call('skills.detail', { key: other.key, agents: [] })
    showDialog(
      <Dialog
        title="How they differ"
        about={`From \`${fromHome(row.path)}\` to \`${fromHome(other.path)}\`.`}
        size="large"
        onClose={closeDialog}
      >
        <div className="file-change">
          <Patch before={{ state: 'text', text: ownText }} after={{ state: 'text', text: detail.text }} />
        </div>
      </Dialog>,
    )
  }
  if (others.length === 0) return null
  return (
    <section aria-labelledby="copies-heading">
      <h2 id="copies-heading">Others of this name</h2>
      <ul className="card">
        {others.slice(0, MAX_SHOWN).map((other) => (
          <li key={other.key} className="line-up">
            <button className="link line-up" onClick={() => go({ screen: 'skill', key: other.key })}>
              <PathText>{fromHome(other.path)}</PathText>
            </button>
            <Badge tone={other.stamp === row.stamp ? 'quiet' : 'warn'}>
              {other.stamp === row.stamp ? 'same text' : 'differs'}
            </Badge>
            <span className="spacer" />
            {text !== undefined && other.stamp !== row.stamp && other.kind !== 'entry' && (
              <button className="button plain" onClick={() => attempt(compare(other, text))}>
                Compare
              </button>
            )}
          </li>
        ))}
      </ul>
    </section>
  )
}
