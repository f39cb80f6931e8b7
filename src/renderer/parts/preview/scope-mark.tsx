import { Folder, Package, User } from 'lucide-react'
import { memo, type ReactElement } from 'react'
import type { Scope } from '../../../core'

const ICONS = { personal: User, project: Package, folder: Folder }

/** A file's scope as a shape, in the file's colour. */
export const ScopeMark = memo(function ScopeMark({ scope }: { scope: Scope }): ReactElement {
  const Icon = ICONS[scope]
  return <Icon size={13} strokeWidth={2.4} className="scope-mark" role="img" aria-label={`${scope} file`} />
})
