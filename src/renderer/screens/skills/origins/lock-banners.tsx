import type { ReactElement } from 'react'
import { PERSONAL } from '../../../../shared/projects'
import type { Catalog } from '../../../../shared/skills'
import { count, list } from '../../../ui/format'
import { Prose } from '../../../ui/prose'
import { installMissing } from './fetching'

const MAX_NAMED = 3

function some(all: readonly string[]): string {
  const names = [...new Set(all)].map((name) => `\`${name.slice(0, 80)}\``)
  return list(names.length > MAX_NAMED ? [...names.slice(0, MAX_NAMED), `${names.length - MAX_NAMED} more`] : names)
}

/** What the lock files have to say. */
export function LockBanners({ catalog: { missing, lockTroubles } }: { catalog: Catalog }): ReactElement {
  const from = [...new Set(missing.map(({ project }) => project ?? PERSONAL))]
  const which = `${some(missing.map(({ name }) => name))}, from ${some(missing.map(({ source }) => source))}`
  return (
    <>
      {lockTroubles.slice(0, MAX_NAMED).map((trouble) => (
        <div key={trouble} className="banner">
          <p>
            <Prose>{trouble}</Prose>
          </p>
        </div>
      ))}
      {missing.length > 0 && (
        <div className="banner">
          <p>
            <Prose>{`${count(missing.length, 'skill')} in a lock file ${missing.length === 1 ? 'is' : 'are'} not on this machine: ${which}.`}</Prose>
          </p>
          <button className="button" onClick={() => installMissing(from)}>
            Install…
          </button>
        </div>
      )}
    </>
  )
}
