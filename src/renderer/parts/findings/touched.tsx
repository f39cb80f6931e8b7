import type { ReactElement } from 'react'
import type { WeighedGroup } from '../../state/use-findings'
import { count, number } from '../../ui/format'

export function Touched({ group: { touched } }: { group: WeighedGroup }): ReactElement | null {
  if (!touched) return null
  return (
    <p className="touched">
      Touched {number(touched.runs)} of your {count(touched.of.runs, 'run')} in {count(touched.of.days, 'day')}
    </p>
  )
}
