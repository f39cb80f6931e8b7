import { Popover } from 'radix-ui'
import type { ReactElement, ReactNode } from 'react'

interface Props {
  /** A button. */
  trigger: ReactElement
  label: string
  children: ReactNode
  align?: 'start' | 'end'
  className?: string
  open?: boolean
  onOpenChange?: (open: boolean) => void
}

export function Popup({ trigger, label, children, align = 'start', className = '', ...state }: Props): ReactElement {
  return (
    <Popover.Root {...state}>
      <Popover.Trigger asChild>{trigger}</Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className={`popup ${className}`}
          align={align}
          sideOffset={6}
          collisionPadding={12}
          aria-label={label}
        >
          {children}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  )
}
