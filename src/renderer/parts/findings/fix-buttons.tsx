import { ChevronDown } from 'lucide-react'
import type { ReactElement } from 'react'
import type { Finding } from '../../../core'
import type { Input } from '../../../shared/api'
import type { ListedFinding } from '../../../shared/findings'
import { PERSONAL } from '../../../shared/projects'
import { call } from '../../state/api'
import { notifyOfFailure } from '../../state/app'
import { showDialog } from '../../ui/dialogs'
import { Menu } from '../../ui/menu'
import { onDemand } from '../../ui/on-demand'
import { useAction } from '../../ui/use-action'
import { review } from '../changes/review'
import { convert } from './convert'

const Share = onDemand(() => import('./share'))
const Slim = onDemand(() => import('./slim'))

export function share(project: string, folder?: string): void {
  showDialog(<Share project={project} folder={project === PERSONAL ? undefined : folder} />)
}

interface Props {
  selection: Omit<Input<'findings.planFix'>, 'means'>
  fixes: Finding['fixes']
  /** If the selection is one finding, or one pair of copies. */
  only?: ListedFinding
  isQuiet?: boolean
}

/** One fix is a button, and several are a menu. */
export function FixButton({ selection, fixes, only, isQuiet }: Props): ReactElement | null {
  const { run, isBusy } = useAction()
  const offers = fixes.map(({ means, label }) => ({
    label: `${label}…`,
    run: () =>
      // Which sections to move is the user's choice.
      means === 'files' && selection.group.split(':')[0] === 'cut'
        ? showDialog(<Slim selection={selection} />)
        : run(() => review(call('findings.planFix', { ...selection, means })).catch(notifyOfFailure)),
  }))
  // Copies that differ can be merged only by a person.
  if (only?.id === 'drift') offers.push({ label: 'Merge and share…', run: () => share(only.project, only.folder) })
  if (only?.id === 'encoding' && only.cause === 'unmarked')
    offers.push({ label: 'Convert to UTF-8…', run: () => run(() => convert(only.path).catch(notifyOfFailure)) })
  const className = isQuiet ? 'button plain' : 'button'
  const [first] = offers
  if (!first) return null
  if (offers.length === 1 || isBusy) {
    return (
      <button className={className} disabled={isBusy} onClick={first.run}>
        {isBusy ? 'Trying the fix…' : isQuiet ? 'Fix…' : first.label}
      </button>
    )
  }
  return (
    <Menu label="Fixes" items={offers}>
      <button className={className}>
        Fix <ChevronDown size={14} />
      </button>
    </Menu>
  )
}
