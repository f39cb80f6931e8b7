import { TriangleAlert } from 'lucide-react'
import type { ReactElement } from 'react'
import { Prose } from '../../ui/prose'

/** Something that a preview rests on and the user should know. */
export function Warning({ text }: { text: string }): ReactElement {
  return (
    <p className="caveat" role="note">
      <TriangleAlert size={13} />
      <span>
        <Prose>{text}</Prose>
      </span>
    </p>
  )
}
