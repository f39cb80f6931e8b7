import type { ReactElement } from 'react'
import { call } from '../../state/api'
import { attempt, notify } from '../../state/app'
import { useAnswer } from '../../state/use-answer'

export function OwnTemplates(): ReactElement | null {
  const own = useAnswer('templates.list', null, 'templates.changed').value?.filter(({ isOwn }) => isOwn)
  async function remove(id: string, title: string, body: string): Promise<void> {
    await call('templates.remove', { id })
    notify(`The template “${title}” is removed.`, { label: 'Undo', run: () => call('templates.add', { title, body }) })
  }
  if (!own?.length) return null
  return (
    <section aria-labelledby="templates-heading">
      <h2 id="templates-heading">My templates</h2>
      <ul className="card">
        {own.map(({ id, title, body }) => (
          <li key={id} className="line-up">
            <b>{title}</b> <span className="faint clip">{body.slice(0, 200)}</span> <span className="spacer" />
            <button
              className="button plain"
              aria-label={`Remove ${title}`}
              onClick={() => attempt(remove(id, title, body))}
            >
              Remove
            </button>
          </li>
        ))}
      </ul>
    </section>
  )
}
